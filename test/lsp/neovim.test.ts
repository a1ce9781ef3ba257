import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { folderWith, testWithTools } from "../support.ts";

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Opens each file as a user would, and then renames and formats with Neovim's own commands. */
const SESSION = `
local function wait(what, condition) assert(vim.wait(60000, condition, 20), "no " .. what) end
local seen = {}
for _, name in ipairs({ "bad.frag", "bad.hlsl", "bad.slang", "bad.wgsl", "bad.ts" }) do
  vim.cmd.edit(name)
  wait("diagnostics for " .. name, function() return #vim.diagnostic.get(0) > 0 end)
  local mark = vim.diagnostic.get(0)[1]
  seen[name] = vim.api.nvim_buf_get_text(0, mark.lnum, mark.col, mark.end_lnum, mark.end_col, {})[1]
end

vim.cmd.edit("mesh.vert")
wait("server", function() return #vim.lsp.get_clients({ bufnr = 0, method = "textDocument/formatting" }) > 0 end)
vim.fn.search("tint")
local place = vim.lsp.util.make_position_params(0, "utf-16")
seen.hover = select(2, next(vim.lsp.buf_request_sync(0, "textDocument/hover", place, 60000))).result.contents.value
vim.lsp.buf.rename("shade")
wait("rename", function() return vim.fn.search("shade", "n") > 0 end)
vim.lsp.buf.format({ timeout_ms = 60000 })
vim.cmd("silent wall")
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
`;

testWithTools(
  ["nvim"],
  "Neovim, with the manual's settings, marks errors in each language, renames and formats",
  () => {
    const [, settings] = /```lua\n(.*?)```/s.exec(readFileSync(fromRoot("docs/editors.md"), "utf8"));
    const cwd = folderWith({
      "init.lua": settings,
      "session.lua": SESSION,
      "bin/shadewright": `#!/bin/sh\nexec "${process.execPath}" "${fromRoot("dist/bin.cjs")}" "$@"\n`,
      "shadewright.json": "{}",
      "bad.frag": "#version 450\nvoid main() { /* é😀 */ lost; }\n",
      "bad.hlsl": "float f() { return lost; }\n",
      "bad.slang": "float f() { return lost; }\n",
      "bad.wgsl": "fn f() -> f32 { return lost; }\n",
      "bad.ts": "export const code = /* wgsl */ `@compute @workgroup_size(lost) fn f() {}`;\n",
      "mesh.vert": "#version 450\nout vec3 tint;\nvoid main(){tint=vec3(1);}\n",
      "mesh.frag": "#version 450\nin vec3 tint; out vec3 c;\nvoid main() { c = tint; }\n",
    });
    chmodSync(join(cwd, "bin/shadewright"), 0o755);
    const homes = ["CONFIG", "DATA", "STATE", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, join(cwd, ".home")]);
    const env = { ...process.env, ...Object.fromEntries(homes), PATH: join(cwd, "bin") + delimiter + process.env.PATH };
    const args = ["--headless", "-u", "init.lua", "-n", "-l", "session.lua"];
    const { status, stderr } = spawnSync("nvim", args, { cwd, env, encoding: "utf8" });
    expect(status, stderr).toBe(0);

    const read = (name) => readFileSync(join(cwd, name), "utf8");
    const { hover, ...marks } = JSON.parse(read("seen.json"));
    expect(Object.values(marks)).toEqual(Array(5).fill("lost"));
    expect(hover).toContain("out vec3 tint");
    expect(read("mesh.vert")).toBe("#version 450\nout vec3 shade;\nvoid main() { shade = vec3(1); }\n");
    expect(read("mesh.frag")).toBe("#version 450\nin vec3 shade; out vec3 c;\nvoid main() { c = shade; }\n");
  },
);
