// Working out what the checker had to leave until the arguments of a generic were known.

import { termValue } from "../check/constants.ts";
import { cast, construct, defaultValue } from "../check/constructors.ts";
import { conformsTo } from "../check/facets.ts";
import { expansionSteps } from "../check/substitution.ts";
import { initializerOf, selfOfFields } from "../check/variables.ts";
import {
  boolExpr,
  callExpr,
  compositeExpr,
  type Expr,
  errorExpr,
  Form,
  memberExpr,
  type PendingExpr,
  rootOf,
  sequenceExpr,
} from "../program/code.ts";
import type { VariableDecl } from "../program/declarations.ts";
import { INT_TY, isExistential, Kind, type Term, type Ty, VOID_TY } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { coerce } from "./calls.ts";
import { requestDerivative } from "./derivatives.ts";
import { sumOfDerivatives, zeroDerivative } from "./differentials.ts";
import { Rewriter } from "./rewriter.ts";

export function resolvePending(rewriter: Rewriter, node: PendingExpr, type: Ty): Expr {
  const { cx } = rewriter;
  const { position, operation } = node;
  if (operation === "expand") return expandPack(rewriter, node, type);
  if (operation === "forward" || operation === "backward") return requestDerivative(rewriter, node, operation);
  const typeArgs = rewriter.terms(node.typeArgs);
  if (operation === "each") return memberExpr(position, type, rewriter.expression(node.args[0]), rewriter.element);
  if (operation === "is" || operation === "as") return testType(rewriter, node, type, typeArgs);
  const args = rewriter.list(node.args);
  switch (operation) {
    case "term":
      return rewriter.open(
        termValue(cx, position, typeArgs[0].kind === Kind.Pack ? (type.args[0] ?? INT_TY) : type, typeArgs[0]),
      );
    case "default":
      return rewriter.open(defaultValue(cx, position, type));
    case "construct":
      return rewriter.rebuild(args, () => construct(cx, position, type, args));
    case "cast":
      return rewriter.rebuild(args, () =>
        args.length === 1 ? cast(cx, position, type, args[0]) : construct(cx, position, type, args),
      );
    case "dzero":
      return zeroDerivative(rewriter, position, typeArgs[0]);
    case "dadd":
      return sumOfDerivatives(rewriter, typeArgs[0], args[0], args[1]);
    case "dynamic":
      return rewriter.specializer.unions.fromBytes(rewriter, position, type, args[0], args[1]);
    default:
      return inlineInitializer(rewriter, node.variable as VariableDecl, typeArgs, args[0]) ?? errorExpr(position);
  }
}

function inlineInitializer(
  { specializer, user }: Rewriter,
  variable: VariableDecl,
  typeArgs: readonly Term[],
  self: Expr | undefined,
): Expr | undefined {
  const { checker } = specializer;
  const own = new Rewriter(specializer, user, variable.scope.generics, typeArgs);
  if (self?.kind === Form.Variable) own.variables.set(selfOfFields(checker, variable), self.variable);
  const initializer = initializerOf(checker, variable);
  return initializer && checker.nest(variable.position, () => own.expression(initializer));
}

function expandPack(rewriter: Rewriter, { position, args: [pattern], typeArgs: packs }: PendingExpr, type: Ty): Expr {
  const { typeArgs, element, variables } = rewriter;
  const outer = new Set(variables.keys());
  const elements = (expansionSteps(packs, rewriter.generics, typeArgs) ?? NONE).map(({ args }, i) => {
    rewriter.typeArgs = args;
    rewriter.element = i;
    const value = rewriter.expression(pattern);
    // The temporaries of each element have its own types.
    for (const each of variables.keys()) if (!outer.has(each) && each.name.startsWith("@")) variables.delete(each);
    return value;
  });
  rewriter.typeArgs = typeArgs;
  rewriter.element = element;
  return pattern.type === VOID_TY
    ? sequenceExpr(position, elements)
    : compositeExpr(Form.Aggregate, position, type, elements);
}

function testType(
  rewriter: Rewriter,
  { position, operation, args }: PendingExpr,
  result: Ty,
  [declared, wanted]: readonly Term[],
): Expr {
  const given = args[0] && rewriter.open(args[0]);
  const answer = (own: Rewriter, type: Ty, value: Expr | undefined): Expr => {
    const isIt = conformsTo(own.cx, type, wanted);
    if (operation === "is") return boolExpr(position, isIt);
    if (!isIt || value === undefined) return compositeExpr(Form.Fill, position, result, NONE);
    return compositeExpr(Form.Aggregate, position, result, [boolExpr(position, true), coerce(own, value, wanted)]);
  };
  if (given !== undefined && isExistential(given.type)) {
    const test = rewriter.specializer.unions.mapping(
      position,
      operation,
      given.type,
      wanted,
      result,
      rewriter.user,
      (own, value) => answer(own, value.type, value),
    );
    return callExpr(position, result, { function: test, typeArgs: NONE }, undefined, [given]);
  }
  const value = answer(rewriter, given?.type ?? declared, given);
  // The operand is evaluated whatever the answer is.
  return given === undefined || rootOf(given).kind === Form.Variable || value.kind === Form.Aggregate
    ? value
    : sequenceExpr(position, [given], value);
}
