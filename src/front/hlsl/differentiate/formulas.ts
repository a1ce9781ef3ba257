// From the text of a rule to checked code, for the types that it is used with.

import { Context } from "../check/context.ts";
import { requireType } from "../check/conversions.ts";
import { checkExpression } from "../check/expressions.ts";
import { declareLibraryText } from "../check/library.ts";
import { type Expr, Form, variableExpr } from "../program/code.ts";
import { emptyCode, madeVariable, type VariableDecl } from "../program/declarations.ts";
import type { Scope } from "../program/scope.ts";
import { keyOfTerms, type Ty } from "../program/terms.ts";
import type { Specializer } from "../specialize/specializer.ts";
import type { DeclaratorSyntax, ExpressionSyntax } from "../syntax/nodes.ts";
import { mapOperands, operandsIn } from "./operands.ts";
import type { LetStep } from "./steps.ts";

export interface Formula {
  readonly code: Expr;
  /** What stands for each of the names in it. */
  readonly variables: readonly VariableDecl[];
}

const OPERANDS = ["x", "y", "z"];

export class Formulas {
  private readonly parsed = new Map<string, { scope: Scope; syntax: ExpressionSyntax }>();
  private readonly checked = new Map<string, Formula>();

  constructor(private readonly specializer: Specializer) {}

  /** `types` are those of the operands, and then those of `r` and `d` if it has them. A list in braces becomes a `wanted`. */
  formula(text: string, names: readonly string[], types: readonly Ty[], wanted: Ty): Formula {
    const key = `${keyOfTerms([...types, wanted])} ${text}`;
    let formula = this.checked.get(key);
    if (formula === undefined) {
      const { checker, diagnostics } = this.specializer;
      const { scope, syntax } = this.#parse(text);
      const cx = new Context(checker, scope.nested(), Infinity, emptyCode(), diagnostics);
      const variables = types.map((type, i) => madeVariable(cx.scope, syntax.position, names[i], type));
      for (const each of variables) cx.scope.add(each.name, each);
      const code = checkExpression(cx, syntax);
      formula = { code: code.kind === Form.List ? requireType(cx, code, wanted) : code, variables };
      this.checked.set(key, formula);
    }
    return formula;
  }

  /** What a built-in function is made of. */
  definition(text: string, operands: readonly Expr[], result: Ty): Formula {
    return this.formula(
      text,
      OPERANDS,
      operands.map(({ type }) => type),
      result,
    );
  }

  /** One operand's share in a derivative. */
  share(text: string, { target, value }: LetStep, derivative: Expr, wanted: Ty): Expr {
    const operands = operandsIn(value);
    const given = [...operands, variableExpr(value.position, target), derivative];
    const names = [...OPERANDS.slice(0, operands.length), "r", "d"];
    const { code, variables } = this.formula(
      text,
      names,
      given.map(({ type }) => type),
      wanted,
    );
    const placed = (node: Expr): Expr =>
      node.kind === Form.Variable
        ? given[variables.indexOf(node.variable)]
        : { ...mapOperands(node, placed), position: value.position };
    return placed(code);
  }

  #parse(text: string): { scope: Scope; syntax: ExpressionSyntax } {
    let parsed = this.parsed.get(text);
    if (parsed === undefined) {
      const [{ scope, syntax }] = declareLibraryText(
        this.specializer.checker,
        `static const float rule = ${text};`,
        true,
        new Map(),
      );
      parsed = { scope, syntax: (syntax as DeclaratorSyntax).initializer as ExpressionSyntax };
      this.parsed.set(text, parsed);
    }
    return parsed;
  }
}
