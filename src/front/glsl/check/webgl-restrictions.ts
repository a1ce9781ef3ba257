// What WebGL refuses and GLSL ES allows: WebGL 1.0, "Supported GLSL Constructs", and WebGL 2.0, "Differences Between
// WebGL and OpenGL ES 3.0". It applies to text that goes to WebGL; for Vulkan these things are simply compiled.

import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { mayHaveEffect } from "../../../core/tree/effects.ts";
import { type Expression, Jump, type LoopNode, type Node, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { anyNode, walk } from "../../../core/tree/walk.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Storage } from "../../../core/types/qualifier.ts";
import { componentCount, containsArray, innermost, isNumeric, typeName } from "../../../core/types/queries.ts";
import { type Type, TypeKind, VOID } from "../../../core/types/type.ts";
import { WEBGL_EXTENSIONS } from "../language/webgl.ts";
import type { Context } from "./context.ts";

const STRUCT_DEPTH = 4;
/** Chromium refuses a variable of 64 KiB. */
const PRIVATE_COMPONENTS = 16_383;

/** Reports through `Dialect.refuseInWebGl`. Call it on a unit without errors. */
export function checkWebGlRestrictions(context: Context): void {
  const { module, dialect } = context;
  for (const global of module.globals) checkVariable(context, global);
  for (const item of module.items) {
    if (item.kind === NodeKind.Function) {
      for (const { variable } of item.locals) checkVariable(context, variable);
      for (const { callee, position } of item.calls) {
        if (!callee.isDefined) dialect.refuseInWebGl(position, `a call of '${callee.name}', which has no body`);
      }
    }
    walk(item, (node) => checkNode(context, node));
  }
}

export function checkWebGlName({ dialect }: Context, position: Position, name: string): void {
  if (/^_?webgl_/.test(name)) dialect.refuseInWebGl(position, `the name '${name}': it keeps those with 'webgl_'`);
  else if (name.includes("__")) dialect.refuseInWebGl(position, `the name '${name}': it keeps those with '__'`);
  else if (/^(?:image[12]D(?:Array)?Shadow|samplerExternalOES)$/.test(name)) {
    dialect.refuseInWebGl(position, `the name '${name}', which is a reserved word`);
  }
}

export function checkWebGlBuiltIn({ dialect, module }: Context, position: Position, name: string): void {
  for (const [extension, { variables }] of WEBGL_EXTENSIONS) {
    if (!variables?.includes(name) || module.extensions.has(extension)) continue;
    dialect.refuseInWebGl(position, `'${name}' without '#extension ${extension}'`);
  }
}

export function checkWebGlStruct(context: Context, position: Position, type: Type): void {
  if (type.kind !== TypeKind.Struct) return;
  for (const member of type.members) checkWebGlName(context, member.position, member.name);
  if (structDepth(type) === STRUCT_DEPTH + 1) {
    context.dialect.refuseInWebGl(position, `structs that are nested more than ${STRUCT_DEPTH} deep`);
  }
}

/** It looks no deeper than the limit, since structs that share their members can double at each level. */
function structDepth(type: Type, levelsLeft = STRUCT_DEPTH + 2): number {
  const inner = innermost(type);
  if (inner.kind !== TypeKind.Struct || levelsLeft === 0) return 0;
  const kinds = new Set(inner.members.map((member) => innermost(member.type)));
  return 1 + [...kinds].reduce((deepest, each) => Math.max(deepest, structDepth(each, levelsLeft - 1)), 0);
}

/** WebGL 1 lets a global be computed from constants, uniforms and other globals, since old pages do that. */
export function isWebGl1Initializer(value: Expression): boolean {
  return !anyNode(value, (node) => {
    if (node.kind !== NodeKind.Variable) return mayHaveEffect(node);
    const { storage } = node.qualifier;
    return (storage > Storage.Const && storage !== Storage.Uniform) || node.type.basic === Basic.Sampler;
  });
}

function checkVariable({ dialect, options }: Context, { name, type, qualifier, position }: Variable): void {
  const { storage, layout } = qualifier;
  if (storage <= Storage.Const && componentCount(type) > PRIVATE_COMPONENTS) {
    dialect.refuseInWebGl(position, `a variable as large as '${name}'`);
  }
  const { MaxVertexAttribs } = options.resources;
  if (storage === Storage.In && dialect.stage === Stage.Vertex && layout.location >= MaxVertexAttribs) {
    dialect.refuseInWebGl(position, `an attribute at a location past ${MaxVertexAttribs - 1}`);
  }
}

function checkNode({ dialect, module }: Context, node: Node): void {
  const refuse = (what: string): void => dialect.refuseInWebGl(node.position, what);
  const isSecond = dialect.version === 300;
  switch (node.kind) {
    case NodeKind.Conditional:
      if (node.type === VOID ? isSecond : !isNumeric(node.type)) refuse(`'?:' on '${typeName(node.type)}'`);
      break;
    case NodeKind.Binary: {
      const operands = node.operator === Operator.Comma && isSecond ? [node.left.type, node.right.type] : [];
      const unfit = operands.find((type) => type === VOID || containsArray(type));
      if (unfit !== undefined) refuse(`the operator ',' on '${typeName(unfit)}'`);
      break;
    }
    case NodeKind.Index: {
      const isLaterTarget =
        node.base.qualifier.builtIn === "FragData" &&
        node.index.kind === NodeKind.Constant &&
        node.index.value[0] !== 0;
      if (isLaterTarget && !module.extensions.has("GL_EXT_draw_buffers")) {
        refuse("an element of 'gl_FragData' but the first, without '#extension GL_EXT_draw_buffers'");
      }
      break;
    }
    case NodeKind.Switch:
      for (const each of node.body.statements) {
        if (each.kind !== NodeKind.Case || each.label === undefined || each.label.type === node.selector.type) continue;
        dialect.refuseInWebGl(each.position, "a label whose type is not the selector's");
      }
      break;
    case NodeKind.Loop:
      if (isSecond && isEndless(node)) refuse("a loop that has no end");
  }
}

function isEndless({ condition, body, testsFirst }: LoopNode): boolean {
  const isTrue = condition?.kind === NodeKind.Constant && condition.value[0] === 1;
  return testsFirst && (condition === undefined || isTrue) && !(body !== undefined && leaves(body));
}

/** Whether it has a `return`, or a `break` that is not an inner loop's or switch's. */
function leaves(body: Node): boolean {
  let breaks = false;
  walk(body, (node) => {
    breaks ||= node.kind === NodeKind.Jump && node.jump === Jump.Break;
    return node.kind !== NodeKind.Loop && node.kind !== NodeKind.Switch;
  });
  return breaks || anyNode(body, (node) => node.kind === NodeKind.Jump && node.jump === Jump.Return);
}
