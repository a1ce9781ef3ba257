import { describe, expect, test } from "vitest";
import { testAgainst } from "../cli/reference.ts";
import { glslang, testWithValidator, validationError } from "../support.ts";

const files = {
  "a.frag": `#version 450
#extension GL_GOOGLE_include_directive : require
#include "half.h"
layout(location = 0) out vec4 color;
layout(binding = 0) uniform Block { mat4 m; bool flags[2]; } block;
layout(binding = 1) uniform sampler2D image;
void main() {
  float unset;
  const int TWO = 2;
  for (int i = 0; i < TWO; i++) {
    float unset = halve(float(i),
                        color.x);
    if (block.flags[i] && unset > 1.0) break;
    color += unset;
  }
  color = block.m *
    texture(image, color.xy);
}
`,
  "half.h": "float halve(float x, const float y) {\n  return x / 2.0 + y;\n}\n",
  "moved.vert": `#version 450
#extension GL_GOOGLE_cpp_style_line_directive : require
void main() {
#line 500
  gl_Position = vec4(1);
#line 40 "template.in"
  gl_PointSize = 1.0;
}
`,
  "part.vert": "#version 450\nfloat part = 1.0;\n",
  "marked.vert":
    "#version 450\n#extension GL_EXT_nonuniform_qualifier : enable\nnonuniformEXT float g;\nvoid main() { g = 1.0; }",
  "list.comp": `#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node { Node next; int value; };
layout(push_constant) uniform Start { Node first; };
void main() { first.next.value = 1; }
`,
  "long.vert": `#version 450\n// ${"é".repeat(200_000)}\nvoid main() {}\n`,
  "p.frag": `Texture2D t; SamplerState s;
struct Material { Texture2D map; };
float4 look(Material m, float2 uv) { if (uv.x < 0) return 0; float4 texel = m.map.Sample(s, uv); return texel; }
float4 main(float2 uv : UV) : SV_Target { Material m = { t }; float unused; { float4 c = look(m, uv); return c; } }
`,
};

function compiled(args) {
  const { status, stdout, written } = glslang(`-V --spirv-dis -o out ${args}`, files);
  expect(status).toBe(0);
  return { text: stdout, words: new Uint32Array(Uint8Array.from(written.out).buffer) };
}

/** The records by id, as their name and operands. A string or a number stands in the place of its id. */
function recordsOf(args) {
  const { text } = compiled(args);
  const strings = new Map([...text.matchAll(/(%\w+) = OpString "([^"]*)"/g)].map(([, id, value]) => [id, value]));
  const plain = (word) => strings.get(word) ?? word.replace("%uint_", "");
  const rows = [...text.matchAll(/(%\w+) = OpExtInst %void %\w+ Debug(.*)/g)];
  const byId = new Map(rows.map(([, id, rest]) => [id, rest.split(" ").map(plain)]));
  const all = (kind) => [...byId.values()].filter(([name]) => name === kind).map((row) => row.slice(1));
  const lines = () => all("Line").map(([source, line]) => `${byId.get(source)[1]}:${line}`);
  return { byId, all, lines };
}

describe("-g", () => {
  test("has the text of each file, and a line for each statement and closing brace", () => {
    const { text } = compiled("-g a.frag");
    expect(text).toContain(`#line 1\n${files["a.frag"].replaceAll('"', '\\"')}"`);
    expect(text).toContain(`OpSource GLSL 450 %2 "${files["half.h"]}"`);
    expect(new Set(text.match(/(?<=OpLine )%\d+ \d+/g))).toEqual(
      new Set([...[7, 10, 11, 12, 13, 14, 16, 17, 18].map((line) => `%1 ${line}`), "%2 1", "%2 2"]),
    );
  });

  test("is undone by a later -g0, and changes nothing else in the code", () => {
    const opcodes = (args) =>
      compiled(args)
        .text.match(/^ +(%\w+ = )?Op(?!Line|String|Source)\w+/gm)
        ?.map((line) => line.split("Op")[1]);
    expect(compiled("-g -g0 a.frag").text).not.toMatch(/OpLine|OpName|OpSource/);
    expect(opcodes("-g a.frag")).toEqual(opcodes("a.frag"));
  });

  for (const args of [
    "-V -g a.frag",
    "-G -g a.frag",
    "--target-env vulkan1.2 -g a.frag",
    "-V -g moved.vert",
    "-V -g moved.vert part.vert",
  ]) {
    testAgainst("glslang", args, files);
  }
  testAgainst("glslang", "-V -g -D -Od -e main p.frag", files);
});

describe("-gV", () => {
  test("puts each local in its scope, even one that takes no code", () => {
    const { all, byId } = recordsOf("-gV a.frag");
    const locals = all("LocalVariable").map(([name, , , line, , scope]) => `${name}:${line} ${byId.get(scope)[0]}`);
    expect(locals).toEqual([
      "x:1 Function",
      "y:1 Function",
      "unset:8 Function",
      "TWO:9 Function",
      "i:10 LexicalBlock",
      "unset:11 LexicalBlock",
    ]);
    expect([all("Declare").length, all("Value").length]).toEqual([4, 2]);
  });

  test("describes globals with the types of the source", () => {
    const { all, byId } = recordsOf("-gV a.frag");
    expect(
      all("GlobalVariable")
        .map(([name]) => name)
        .sort(),
    ).toEqual(["block", "color", "image"]);
    expect(
      all("TypeComposite")
        .map(([name]) => name)
        .sort(),
    ).toEqual(["Block", "sampler2D"]);
    const [, flags] = all("TypeMember").find(([name]) => name === "flags");
    const [kind, element, length] = byId.get(flags);
    expect([kind, byId.get(element)[1], length]).toEqual(["TypeArray", "bool", "2"]);
  });

  test("follows includes and #line", () => {
    expect(recordsOf("-gV a.frag").lines()).toEqual(expect.arrayContaining(["./half.h:2", "a.frag:14", "a.frag:18"]));
    expect(recordsOf("-gVS moved.vert").lines()).toEqual([
      "moved.vert:3",
      "moved.vert:500",
      "template.in:40",
      "template.in:41",
    ]);
  });

  test("has the text only with -gVS", () => {
    expect(recordsOf("-gV a.frag").all("Source").sort()).toEqual([["./half.h"], ["a.frag"]]);
    expect(recordsOf("-gVS a.frag").all("Source")).toContainEqual(["./half.h", files["half.h"]]);
  });

  test("cuts a long text between characters", () => {
    const { all } = recordsOf("-gVS long.vert");
    expect(all("Source")[0][1] + all("SourceContinued").join("")).toBe(files["long.vert"]);
  });

  test("keeps HLSL's variables through legalizing, but for those that hold textures", () => {
    const { all, byId } = recordsOf("-gVS -D -e main p.frag");
    const declared = all("Declare").map(([local]) => byId.get(local)[1]);
    expect(declared).toEqual(expect.arrayContaining(["uv", "unused", "c", "texel"]));
    expect(declared).not.toContain("m");
  });
});

for (const level of ["-g", "-gV", "-gVS", "-gVS -O"]) {
  testWithValidator(`${level} gives valid modules`, () => {
    for (const input of ["a.frag", "moved.vert", "list.comp", "marked.vert", "long.vert", "-D -e main p.frag"]) {
      expect(validationError(compiled(`${level} ${input}`).words), input).toBe("");
    }
  });
}
