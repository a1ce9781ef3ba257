// Each test puts one mistake into a valid module.

import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { Diagnostics } from "../../src/core/source/diagnostics.ts";
import { verify, watchPasses } from "../../src/driver/parts/verifier.ts";
import { nameOf } from "../../src/middle/ir/annotations.ts";
import { Factory } from "../../src/middle/ir/factory.ts";
import { readModule } from "../../src/middle/ir/read.ts";
import { pointeeOf } from "../../src/middle/ir/types.ts";
import { writeModule } from "../../src/middle/ir/write.ts";
import { verifyModule } from "../../src/middle/verify/index.ts";
import { Decoration, ExecutionModel, Op, StorageClass } from "../../src/spirv/generated/enums.ts";
import { spirvOf } from "../support.ts";

const SHADER = `
layout(push_constant) uniform Push { vec2 scale; float items[2]; int count; } push;
layout(binding = 0) uniform sampler2D map;
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
void halve(inout float x) { x *= 0.5; }
void main() {
  vec4 local = texture(map, push.scale);
  for (int i = 0; i < push.count; i++) {
    if (i > index && sin(local.y) > 0.0) local += vec4(push.scale, push.items[i], 1); else halve(local.x);
  }
  color = local;
}`;

function opened() {
  const module = readModule(spirvOf(SHADER));
  const blocks = module.functions.flatMap((func) => func.blocks);
  const code = blocks.flatMap(({ phis, body, exit }) => [...phis, ...body, exit]);
  const first = (op) => code.find((each) => each.op === op);
  const global = (name) => module.globals.find((each) => nameOf(each) === name);
  return { module, blocks, first, global, factory: new Factory(module) };
}

const without = (target, kind) => {
  target.decorations = target.decorations.filter((each) => each.kind !== kind);
};
const selectionIn = (blocks) => blocks.findLast(({ merge, continuing }) => merge && !continuing);

test("a valid module has no fault", () => {
  expect(verifyModule(opened().module, true)).toEqual([]);
});

test.each([
  ["needs operands of its result's type", ({ first, factory }) => first(Op.FAdd).args.fill(factory.boolean(true), 1)],
  ["one boolean as its condition", ({ first }) => first(Op.BranchConditional).args.fill(first(Op.SLessThan).args[0])],
  ["needs a value of the type", ({ first, factory }) => first(Op.Store).args.fill(factory.boolean(true), 1)],
  ["add up to its result", ({ first }) => first(Op.CompositeConstruct).args.pop()],
  [
    "too few coordinates",
    ({ first, factory }) => {
      const { args, type } = first(Op.ImageSampleImplicitLod);
      args[1] = factory.float(type.args[0], 1);
    },
  ],
  [
    "keep the storage class",
    ({ first, factory }) => {
      const chain = first(Op.AccessChain);
      chain.type = factory.pointerType(StorageClass.Function, pointeeOf(chain.type));
    },
  ],
  [
    "only a whole variable",
    ({ blocks, first }) => {
      const call = first(Op.FunctionCall);
      call.args[1] = blocks.find(({ body }) => body.includes(call)).body.find(({ op }) => op === Op.AccessChain);
    },
  ],
  [
    "does not dominate it",
    ({ blocks, first }) =>
      blocks
        .find(({ exit }) => exit.op === Op.Return)
        .body.at(-1)
        .args.fill(first(Op.FAdd), 1),
  ],
  ["does not dominate it", ({ blocks }) => blocks[0].body.reverse()],
  ["one value for each way", ({ first }) => first(Op.Phi).blocks.pop()],
  ["has no merge block", ({ blocks }) => Object.assign(selectionIn(blocks), { merge: undefined })],
  [
    "heads no loop",
    ({ blocks }) =>
      Object.assign(
        blocks.find((block) => block.continuing),
        { continuing: undefined },
      ),
  ],
  [
    "leaves a construct",
    ({ blocks }) => {
      const inner = selectionIn(blocks);
      const loop = blocks.find((block) => block.continuing);
      inner.exit.blocks[0].exit.blocks = [inner.exit.blocks[1]];
      Object.assign(inner.exit.blocks[1].exit, { blocks: [loop.merge] });
      inner.exit.blocks[1].merge = undefined;
      loop.merge = inner.merge;
      inner.merge = blocks.find(({ exit }) => exit.op === Op.Return);
    },
  ],
  [
    "cannot have the decoration Binding",
    ({ global }) => Object.assign(global("push"), { decorations: global("map").decorations }),
  ],
  ["needs a set and a binding", ({ global }) => without(global("map"), Decoration.Binding)],
  ["needs a location", ({ global }) => without(global("color"), Decoration.Location)],
  ["must be flat", ({ global }) => without(global("index"), Decoration.Flat)],
  ["must be a block", ({ global }) => without(global("Push"), Decoration.Block)],
  [
    "members that overlap",
    ({ global }) =>
      global("Push")
        .decorations.findLast(({ kind }) => kind === Decoration.Offset)
        .literals.fill(12),
  ],
  ["not in the interface", ({ module }) => module.entryPoints[0].variables.pop()],
  ["a stage with derivatives", ({ module }) => Object.assign(module.entryPoints[0], { model: ExecutionModel.Vertex })],
])("%s", (words, spoil) => {
  const parts = opened();
  spoil(parts);
  expect(
    verifyModule(parts.module, true)
      .map(({ message }) => message)
      .join("\n"),
  ).toContain(words);
});

test("a fault is reported at the position of its instruction, and with the pass that left it", () => {
  const { module, first, factory } = opened();
  Object.assign(first(Op.FAdd), { position: 77, type: factory.boolType() });
  const [finished, watched] = [new Diagnostics(), new Diagnostics()];
  verify(writeModule(module), true, finished);
  watchPasses(watched)(module, module.functions[0], "propagate");
  expect(finished.all).toMatchObject([{ code: "invalid-spirv", position: 77 }]);
  expect(watched.all[0].message).toBe("the SPIR-V is invalid after propagate: OpFAdd must give floats");
});

test("validating changes no word, and takes only its own values", () => {
  const compiled = (validate) => compile(`#version 450\n${SHADER}`, { stage: "fragment", optimize: true, validate });
  expect(compiled("passes").spirv).toEqual(compiled(false).spirv);
  expect(compiled(true).diagnostics).toEqual([]);
  expect(() => compiled("yes")).toThrow("'validate'");
});
