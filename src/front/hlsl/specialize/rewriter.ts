// Copying one body or initializer with concrete types. What depended on them is checked again, by the checker's own rules.

import { Operator } from "../../../core/tree/operators.ts";
import { variableValue } from "../check/access.ts";
import { callIntrinsicFunction } from "../check/builtin-calls.ts";
import { evaluate } from "../check/constants.ts";
import type { Context } from "../check/context.ts";
import { hasDefault, membersNamed } from "../check/facets.ts";
import { functionsMeaning } from "../check/names.ts";
import { elementsOfPack } from "../check/packs.ts";
import { substitute } from "../check/substitution.ts";
import { intrinsicRow } from "../library/intrinsics.ts";
import {
  assignExpr,
  type BinaryExpr,
  type BlockStmt,
  binaryExpr,
  compositeExpr,
  conditionalExpr,
  type Expr,
  Form,
  type IntrinsicExpr,
  indexExpr,
  intrinsicExpr,
  memberExpr,
  unaryExpr,
  type VariableExpr,
  variableExpr,
} from "../program/code.ts";
import { type Decl, DeclKind, Home, isRequirement, type VariableDecl } from "../program/declarations.ts";
import type { Generics } from "../program/scope.ts";
import { spell } from "../program/spelling.ts";
import { isExistential, Kind, type Term, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { coerce, rewriteAccessor, rewriteCall } from "./calls.ts";
import { resolvePending } from "./pending.ts";
import type { Specializer } from "./specializer.ts";
import { StatementRewriter } from "./statements.ts";

export class Rewriter {
  readonly cx: Context;
  /** The copies of the variables whose types have changed. */
  readonly variables = new Map<VariableDecl, VariableDecl>();
  /** What has been rewritten, and has then become a part of code that is still to be. */
  private readonly finished = new Set<Expr>();
  /** The element that an `expand` is at. */
  element = 0;

  /** `user` is the function or the global that the code is for. */
  constructor(
    readonly specializer: Specializer,
    readonly user: Decl | undefined,
    readonly generics: Generics,
    public typeArgs: readonly (Term | undefined)[],
  ) {
    this.cx = specializer.newContext();
  }

  type(type: Ty): Ty {
    return substitute(this.cx, type, this.generics, this.typeArgs);
  }

  terms(list: readonly Term[]): readonly Term[] {
    return list.length === 0 ? list : list.map((each) => this.type(each));
  }

  body(body: BlockStmt): BlockStmt {
    return new StatementRewriter(this).block(body);
  }

  /** Lets the checker build on operands that are done, and specializes what it adds around them. */
  rebuild(operands: readonly (Expr | undefined)[], build: () => Expr): Expr {
    for (const each of operands) if (each !== undefined) this.finish(each);
    return this.open(build());
  }

  finish(node: Expr): Expr {
    this.finished.add(node);
    // The checker may take these apart.
    if (node.kind === Form.List || (node.kind === Form.Aggregate && node.type.kind === Kind.Pack))
      for (const each of node.args) this.finish(each);
    return node;
  }

  /** With exactly the type that the checker gave it. */
  expression(node: Expr): Expr {
    const value = this.open(node);
    return value.type === node.type ? value : coerce(this, value, this.type(node.type));
  }

  /** The elements of a pack stand each by itself. */
  list(nodes: readonly Expr[]): Expr[] {
    return nodes.flatMap((each) => elementsOfPack(this.expression(each)));
  }

  /** A copy, if its type changes or if each instance must have its own. */
  variable(declared: VariableDecl, type = this.type(declared.type)): VariableDecl {
    const known = this.variables.get(declared);
    if (known !== undefined || (type === declared.type && this.typeArgs.length === 0)) return known ?? declared;
    const copy = { ...declared, type, value: undefined, initializer: undefined };
    this.variables.set(declared, copy);
    return copy;
  }

  /** Where the checker gave it an interface, it may keep the type that it is known to have. */
  open(node: Expr): Expr {
    if (this.finished.size > 0 && this.finished.has(node)) return node;
    const { position } = node;
    const type = this.type(node.type);
    switch (node.kind) {
      case Form.Constant:
      case Form.Unsupported:
        return type === node.type ? node : { ...node, type };
      case Form.Variable:
        return this.#named(node);
      case Form.Member: {
        const base = this.expression(node.base);
        return memberExpr(position, type, base, node.index, node.isImplicit);
      }
      case Form.Index:
        return indexExpr(
          position,
          type,
          this.expression(node.base),
          this.expression(node.index),
          node.selector && this.expression(node.selector),
        );
      case Form.Swizzle:
        return { kind: node.kind, position, type, base: this.expression(node.base), components: node.components };
      case Form.Dereference:
        this.specializer.unions.admitAllIn(type);
        return { kind: node.kind, position, type, base: this.expression(node.base) };
      case Form.Unary:
        return unaryExpr(position, type, node.operator, this.expression(node.operand));
      case Form.Binary:
        return this.#chain(node);
      case Form.Assign: {
        const left = this.open(node.left);
        return assignExpr(
          position,
          left,
          node.operator === Operator.Assign
            ? coerce(this, this.open(node.right), left.type)
            : this.expression(node.right),
          node.operator,
        );
      }
      case Form.Conditional: {
        const condition = this.expression(node.condition);
        const known = this.knownTruth(condition);
        if (known !== undefined) return this.expression(known ? node.whenTrue : node.whenFalse);
        return conditionalExpr(
          position,
          type,
          condition,
          this.expression(node.whenTrue),
          this.expression(node.whenFalse),
          node.isEager,
        );
      }
      case Form.Convert: {
        const operand = this.open(node.operand);
        return isExistential(type) && !isExistential(operand.type) && operand.type.kind !== Kind.Object
          ? operand
          : coerce(this, operand, type);
      }
      case Form.Call:
        return rewriteCall(this, node);
      case Form.Accessor:
        return rewriteAccessor(this, node);
      case Form.Intrinsic:
        return this.#intrinsic(node, type);
      case Form.Assembly:
        return { ...node, type, args: node.args.map((each) => this.expression(each)), types: this.terms(node.types) };
      case Form.Sequence: {
        const statements = (this.statements ?? new StatementRewriter(this)).list(node.statements);
        return { kind: node.kind, position, type, statements, value: node.value && this.expression(node.value) };
      }
      case Form.Pending:
        return resolvePending(this, node, type);
      default:
        return compositeExpr(node.kind, position, type, this.list(node.args));
    }
  }

  /** What rewrites the statements around the expression, if there are any. */
  statements: StatementRewriter | undefined = undefined;

  /** In a generic, a branch that its arguments rule out need not make sense for them. */
  knownTruth(condition: Expr): boolean | undefined {
    const value =
      this.typeArgs.length > 0 || condition.kind === Form.Constant ? evaluate(this.cx, condition) : undefined;
    return value?.length === 1 ? Boolean(value[0]) : undefined;
  }

  #named(node: VariableExpr): Expr {
    const { specializer, user } = this;
    const { position, variable } = node;
    if (variable.home < Home.Static || variable.scope.function !== undefined)
      return variableExpr(position, this.variable(variable));
    const typeArgs = this.terms(node.typeArgs);
    if (typeArgs.length === 0) {
      specializer.reach(variable, user);
      return node;
    }
    const self = typeArgs[typeArgs.length - 1];
    const witness = isRequirement(variable)
      ? membersNamed(this.cx, self, variable.name).find(({ declared }) => !isRequirement(declared))
      : undefined;
    if (witness?.declared.kind === DeclKind.Variable)
      return this.open(variableValue(this.cx, position, witness.declared, witness.typeArgs));
    if (isRequirement(variable) && !hasDefault(variable))
      return this.cx.error(
        position,
        "unsupported",
        `'${variable.name}' of '${spell(self)}' is not known until the shader runs`,
      );
    return variableExpr(position, specializer.globalInstance(variable, typeArgs, user));
  }

  #chain(last: BinaryExpr): Expr {
    const chain: BinaryExpr[] = [];
    let first: Expr = last;
    for (; first.kind === Form.Binary && !this.finished.has(first); first = first.left) chain.push(first);
    return chain.reduceRight(
      (left: Expr, { position, type, operator, right, isEager }) =>
        binaryExpr(position, this.type(type), operator, left, this.expression(right), false, isEager),
      this.expression(first),
    );
  }

  #intrinsic(node: IntrinsicExpr, type: Ty): Expr {
    const { position, name, receiver, typeArgument } = node;
    const args = this.list(node.args);
    const row =
      receiver === "none" && node.args.some((each) => each.type.isDependent) ? intrinsicRow(name, true) : undefined;
    if (row?.signature !== undefined)
      return this.rebuild(args, () =>
        callIntrinsicFunction(this.cx, functionsMeaning(position, name, NONE, undefined, true), row, args),
      );
    this.specializer.unions.admitAllIn(type);
    const outputs = node.outputs.map((each) => each && this.type(each));
    return intrinsicExpr(
      position,
      type,
      name,
      args,
      outputs,
      typeArgument && { ...typeArgument, type: this.type(typeArgument.type) },
      receiver,
    );
  }
}
