// Functions and their calls. SPIR-V's functions take few kinds of pointer and the text languages' none, so:
//
// - A pointer to a local is passed by copying in and out. Alias analysis has shown that nothing can tell.
// - For any other pointer, a texture or a sampler, the function is lowered once for each place that it is given.
//   `f(&data.items[i])` becomes `f_1(i)`, in which `*p` is `data.items[index]`.

import { callNode, functionNode, sequenceNode, variableNode } from "../../../core/tree/build.ts";
import { type Expression, type FunctionNode, NodeKind } from "../../../core/tree/nodes.ts";
import { type UserFunction, type Variable, variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { PARAMETER_IN, Precision, qualifier, Storage, TEMPORARY } from "../../../core/types/qualifier.ts";
import { type Type as TreeType, UINT } from "../../../core/types/type.ts";
import { Access, AddressSpace } from "../model/enumerants.ts";
import type { Block, Call, FunctionDeclaration, ValueDeclaration } from "../model/syntax.ts";
import { Kind } from "../model/types.ts";
import { convert, element, math, member } from "./build.ts";
import { lowerValue, lowerView } from "./expressions.ts";
import { IMMUTABLE, type Item, type Lowering, type View } from "./lowering.ts";
import { lowerStatements } from "./statements.ts";
import { lowerType } from "./types.ts";

const MOST_INSTANCES = 4096;
const IN_OUT = qualifier(Storage.ParameterInOut);

/** Whether the function is lowered anew for each place that is passed for it. */
export function isBoundParameter({ type }: ValueDeclaration): boolean {
  return type.kind >= Kind.Pointer && type.space !== AddressSpace.Function;
}

export function lowerFunctionCall(l: Lowering, node: Call, callee: FunctionDeclaration): Expression {
  // What a pointer leads to is read only once all the arguments have been evaluated.
  const isOrdered = node.args.some(({ type }) => type.kind === Kind.Pointer);
  const args: Expression[] = [];
  const bound: View[] = [];
  let key = "";
  node.args.forEach((arg, i) => {
    if (arg.type.kind < Kind.Pointer) {
      args.push(isOrdered ? l.hold(lowerValue(l, arg)) : lowerValue(l, arg));
      return;
    }
    const view = lowerView(l, arg, true);
    if (!isBoundParameter(callee.parameters[i])) {
      args.push(view.place);
      return;
    }
    bound.push(view);
    key += `${pathOf(view.place, args)}${view.bytes ? "*" : ""};`;
    if (view.bytes === undefined) return;
    // A parameter may see less of a buffer than there is.
    const { kind, count } = callee.parameters[i].type.element;
    args.push(
      view.bytes.offset,
      kind === Kind.Buffer && count > 0 ? math("min", view.bytes.end, count) : view.bytes.end,
    );
  });
  const item = functionItem(l, callee, key, bound);
  const call = callNode(node.position, (item.node as FunctionNode).signature, args);
  l.noteCall(call, item);
  return call;
}

/** Names the way from a global to a place, such as `data.2[]`, and adds the indices on that way to `indices`. */
function pathOf(place: Expression, indices: Expression[]): string {
  if (place.kind === NodeKind.Member) return `${pathOf(place.base, indices)}.${place.index}`;
  if (place.kind !== NodeKind.Index) return place.kind === NodeKind.Variable ? place.variable.name : "";
  const path = pathOf(place.base, indices);
  indices.push(convert(place.index, Basic.Uint));
  return `${path}[]`;
}

/** The same way, with new indices. */
function retraced(place: Expression, nextIndex: () => Expression): Expression {
  if (place.kind === NodeKind.Member) return member(retraced(place.base, nextIndex), place.index);
  return place.kind === NodeKind.Index ? element(retraced(place.base, nextIndex), nextIndex()) : place;
}

/** Its body is lowered later. `bound` has the views for the parameters that are bound, and `key` names them. */
export function functionItem(l: Lowering, declaration: FunctionDeclaration, key = "", bound: View[] = []): Item {
  const instances = l.instances.get(declaration) ?? new Map<string, Item>();
  l.instances.set(declaration, instances);
  const known = instances.get(key);
  if (known !== undefined) return known;
  const { name, position } = declaration;
  if (instances.size === MOST_INSTANCES) {
    const message = `'${name.text}' is called with more than ${MOST_INSTANCES} different sets of pointers and textures`;
    l.diagnostics.fatal(position, "limit", message);
  }
  const parameters: Variable[] = [];
  const locals = declaration.parameters.map((parameter) =>
    lowerParameter(l, parameter, isBoundParameter(parameter) ? bound.shift() : undefined, parameters),
  );
  const signature = signatureOf(
    name.text,
    `${name.text}(${instances.size};`,
    parameters,
    lowerType(l, declaration.type),
    position,
  );
  const node = functionNode(position, signature, parameters);
  const item: Item = { uses: new Set(), node, global: undefined, rank: l.ranks.get(declaration) ?? 0 };
  instances.set(key, item);
  l.pending.push(() => {
    const body = declaration.body as Block;
    l.item = item;
    l.locals = locals;
    node.body = sequenceNode(body.position, lowerStatements(l, body.statements));
    node.end = body.end;
  });
  return item;
}

export function signatureOf(
  name: string,
  mangledName: string,
  parameters: Variable[],
  returnType: TreeType,
  position: number,
): UserFunction {
  return {
    name,
    parameters,
    returnType,
    returnQualifier: TEMPORARY,
    returnPrecision: Precision.None,
    intrinsic: undefined,
    mangledName,
    position,
    isPrototyped: true,
    isDefined: true,
  };
}

/** Adds the parameters of the tree that stand for one of the source. */
function lowerParameter(
  l: Lowering,
  parameter: ValueDeclaration,
  given: View | undefined,
  parameters: Variable[],
): View {
  const { name, position, accessed } = parameter;
  const isPointer = parameter.type.kind === Kind.Pointer;
  const type = isPointer ? parameter.type.element : parameter.type;
  const add = (suffix: string, own: TreeType, kind = IMMUTABLE): Expression => {
    parameters.push(variable(name.text + suffix, own, kind, Precision.None, position));
    return variableNode(position, parameters[parameters.length - 1]);
  };
  if (given === undefined) {
    const kind = !isPointer ? IMMUTABLE : accessed & Access.Write ? IN_OUT : PARAMETER_IN;
    return { type, place: add("", lowerType(l, type), kind), bytes: undefined };
  }
  const place = retraced(given.place, () => add("_index", UINT));
  return { type, place, bytes: given.bytes && { offset: add("_offset", UINT), end: add("_end", UINT) } };
}
