// Checks a function: its attributes, parameters and result, and then its body.

import { Limit } from "../../../core/source/limits.ts";
import { Stages } from "../../../core/source/stage.ts";
import { commonScalar, concreteScalar } from "../model/conversions.ts";
import { type Attribute, Behavior, type FunctionDeclaration, type Identifier, Phase } from "../model/syntax.ts";
import {
  has,
  INVALID,
  type Io,
  isInteger,
  Kind,
  Scalar,
  scalarType,
  Trait,
  type Type,
  typeName,
  VOID,
} from "../model/types.ts";
import { applyFilterAttributes, checkIo, find, Site, validAttributes } from "./attributes.ts";
import type { Checker } from "./checker.ts";
import { constantInteger, convert } from "./constants.ts";
import { checkValue } from "./expressions.ts";
import { checkBody } from "./statements.ts";
import { countFault, resolveType } from "./types.ts";

export const STAGE_ATTRIBUTES: ReadonlyMap<string, Stages> = new Map([
  ["vertex", Stages.Vertex],
  ["fragment", Stages.Fragment],
  ["compute", Stages.Compute],
]);

export function checkFunction(c: Checker, declaration: FunctionDeclaration): void {
  const { body, name, position, parameters } = declaration;
  if (body === undefined) return;
  const { filters } = c;
  const attributes = validAttributes(c, declaration.attributes, Site.Function);
  if (attributes.length > 0) checkFunctionAttributes(c, declaration, attributes);
  if (parameters.length > Limit.Parameters) {
    c.error(position, "limit", `a function may have at most ${Limit.Parameters} parameters`);
  }
  for (const parameter of parameters) {
    parameter.type = passedType(c, parameter.declaredType as Identifier, true);
    parameter.io = ioOf(c, declaration, parameter.attributes, parameter.type, parameter.position);
  }
  const { declaredType: result } = declaration;
  declaration.type = result === undefined ? VOID : passedType(c, result, false);
  declaration.resultIo =
    result && ioOf(c, declaration, declaration.resultAttributes, declaration.type, result.position);

  c.function = declaration;
  const behaviors = checkBody(c, declaration, body);
  c.function = undefined;
  c.filters = filters;
  if (result !== undefined && behaviors & Behavior.Next && !declaration.lacksStatements) {
    c.error(body.end, "missing-return", `'${name.text}' can come to its end without returning a value`);
  }
}

function passedType(c: Checker, node: Identifier, isParameter: boolean): Type {
  const type = resolveType(c, node);
  const fault = countFault(type);
  if (fault !== undefined) return c.errorIn(node, "limit", fault);
  if (has(type, Trait.Constructible) || (isParameter && type.kind >= Kind.Pointer)) return type;
  const hint = isParameter ? "pass a pointer to it" : undefined;
  return c.errorIn(node, "bad-function", `'${typeName(type)}' cannot be ${isParameter ? "passed" : "returned"}`, hint);
}

function ioOf(
  c: Checker,
  owner: FunctionDeclaration,
  given: readonly Attribute[],
  type: Type,
  at: number,
): Io | undefined {
  const attributes = validAttributes(c, given, Site.Parameter);
  if (attributes.length === 0) return undefined;
  if (owner.stage !== Stages.None) return checkIo(c, attributes, type, at);
  // An attribute that is not known may be a stage, misspelt.
  if (owner.attributes.every(({ text }) => text === "must_use" || text === "diagnostic")) {
    const [{ text, position }] = attributes;
    const hint = `give '${owner.name.text}' the attribute '@vertex', '@fragment' or '@compute'`;
    c.error(position, "bad-attribute", `'@${text}' is only for the inputs and outputs of an entry point`, hint);
  }
  return undefined;
}

function checkFunctionAttributes(c: Checker, declaration: FunctionDeclaration, attributes: readonly Attribute[]): void {
  const [stage, second] = attributes.filter(({ text }) => STAGE_ATTRIBUTES.has(text));
  if (second !== undefined) c.error(second.position, "bad-attribute", `this function is already '@${stage.text}'`);
  declaration.stage = (stage && STAGE_ATTRIBUTES.get(stage.text)) ?? Stages.None;
  const mustUse = find(attributes, "must_use");
  declaration.mustUse = mustUse !== undefined;
  if (mustUse !== undefined && declaration.declaredType === undefined) {
    c.error(mustUse.position, "bad-attribute", "'@must_use' is for a function that returns a value");
  }
  const size = find(attributes, "workgroup_size");
  if (size === undefined) {
    const isMissing = declaration.stage === Stages.Compute && attributes.length === declaration.attributes.length;
    if (isMissing) c.error(stage.position, "bad-attribute", "'@compute' needs '@workgroup_size'");
  } else if (declaration.stage === Stages.Compute) {
    checkWorkgroupSize(c, size);
    declaration.workgroupSize = size.args;
  } else {
    c.error(size.position, "bad-attribute", "'@workgroup_size' needs '@compute'");
  }
  applyFilterAttributes(c, attributes);
}

function checkWorkgroupSize(c: Checker, { args, position }: Attribute): void {
  const subject = "the size of a workgroup";
  let scalar = Scalar.AbstractInt;
  for (const arg of args) {
    if (checkValue(c, arg) !== INVALID && isInteger(arg.type.scalar))
      scalar = commonScalar(scalar, arg.type.scalar) || scalar;
  }
  let invocations = 1;
  for (const arg of args) {
    if (!convert(c, arg, scalarType(concreteScalar(scalar)), subject) || arg.phase === Phase.Override) continue;
    invocations *= constantInteger(c, arg, subject, 1) ?? 1;
  }
  if (invocations >= 2 ** 32) c.error(position, "limit", "a workgroup must have fewer than 2^32 invocations");
}
