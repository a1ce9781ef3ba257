// Values of interfaces. Each is a tag and a payload that can hold any type that the program puts into it.
//
// The bytes are as Slang has them, so that a buffer can hold one: 8 that are unused, 8 that start with the tag, and
// then the payload. A type that holds a resource cannot be made into bytes, and gets a member of its own.

import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { Basic } from "../../../core/types/basic.ts";
import { attributeValues } from "../check/annotations.ts";
import { conformsTo } from "../check/facets.ts";
import { stableValue } from "../check/places.ts";
import { extentOf } from "../check/sizes.ts";
import { containsTy, fieldsOf, hasResource, selfTypeOf } from "../check/types.ts";
import {
  assignExpr,
  blockStmt,
  callExpr,
  compositeExpr,
  constantExpr,
  type Expr,
  Form,
  indexExpr,
  intExpr,
  intrinsicExpr,
  memberExpr,
  returnStmt,
  type Stmt,
  variableExpr,
} from "../program/code.ts";
import {
  type Decl,
  type Field,
  type FunctionDecl,
  functionDecl,
  Home,
  isOutput,
  madeVariable,
  type VariableDecl,
} from "../program/declarations.ts";
import { NOT_GENERIC } from "../program/scope.ts";
import { applied, spell } from "../program/spelling.ts";
import { isExistential, Kind, keyOfTerms, type Term, type Ty, UINT_TY, VOID_TY, vectorTy } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { coerce } from "./calls.ts";
import { Rewriter } from "./rewriter.ts";
import type { Specializer } from "./specializer.ts";

interface Union {
  /** What has been put into it, so far. */
  readonly members: Set<Ty>;
  readonly tags: Map<Ty, number>;
  /** Each is told of every member, whenever that comes. */
  readonly listeners: ((member: Ty) => void)[];
}

function tagIn({ tags }: Union, member: Ty): number {
  let tag = tags.get(member);
  if (tag === undefined) {
    const taken = new Set(tags.values());
    for (tag = 0; taken.has(tag); ) tag++;
    tags.set(member, tag);
  }
  return tag;
}

const [TAG, PAYLOAD] = [1, 2];
const WORD_BYTES = 4;

export function tagOf(union: Expr): Expr {
  const { position } = union;
  return indexExpr(position, UINT_TY, memberExpr(position, vectorTy(Basic.Uint, 2), union, TAG), intExpr(position, 0));
}

export class Unions {
  private readonly all = new Map<Ty, Union>();
  /** What needs the layouts, which are not known until all members are. */
  private readonly unfinished: (() => void)[] = [];
  /** By dispatcher, what gives it a body from the cases that it has so far. Only those that have new cases. */
  private readonly unclosed = new Map<FunctionDecl, () => void>();
  /** The functions that pack a value or unpack it. */
  readonly packers = new Set<FunctionDecl>();
  private readonly settling = new Set<Ty>();
  private readonly searched = new Set<Ty>();
  /** Stands for the source of the functions that are made here. */
  private anchor: Decl | undefined = undefined;

  constructor(private readonly specializer: Specializer) {}

  #unionOf(type: Ty): Union {
    let union = this.all.get(type);
    if (union === undefined) {
      union = { members: new Set(), tags: new Map(), listeners: [] };
      // The types that are given no number have one in the order of the source, as a host expects.
      for (const { type: own, bound, tag } of this.specializer.checker.conformances)
        if (bound === type && tag !== undefined) union.tags.set(own, tag);
      for (const each of this.#implementationsOf(type)) tagIn(union, each);
      this.all.set(type, union);
    }
    return union;
  }

  #implementationsOf(type: Ty): Ty[] {
    const { checker } = this.specializer;
    const cx = this.specializer.newContext();
    const named = checker.conformances.filter(({ bound }) => bound === type);
    if (named.length > 0) return named.map((each) => each.type);
    return type.kind === Kind.Associated
      ? []
      : checker.structs.map((each) => selfTypeOf(checker, each)).filter((each) => conformsTo(cx, each, type));
  }

  #admit(type: Ty, member: Ty): number {
    const union = this.#unionOf(type);
    const { members, listeners } = union;
    if (!members.has(member)) {
      members.add(member);
      for (const listener of listeners) this.specializer.later(() => listener(member));
    }
    return tagIn(union, member);
  }

  /** For a type whose values come from memory. */
  admitAllIn(type: Ty): void {
    if (type.numeric !== undefined || this.searched.has(type)) return;
    this.searched.add(type);
    const { checker } = this.specializer;
    if (!isExistential(type))
      for (const part of type.kind === Kind.Struct ? fieldsOf(checker, type).map((each) => each.type) : type.args)
        this.admitAllIn(part);
    else
      for (const each of this.#implementationsOf(type).filter((own) => !hasResource(checker, own)))
        this.#admit(type, each);
  }

  #madeFunction(
    position: Position,
    name: string,
    key: readonly Term[],
    parameter: Ty,
    result: Ty,
    user: Decl | undefined,
    define: (made: FunctionDecl) => void,
  ): FunctionDecl {
    const { specializer } = this;
    const { scope } = specializer;
    this.anchor ??= madeVariable(scope, position, "", VOID_TY);
    return specializer.once(this.anchor, `${name} ${keyOfTerms(key)}`, user, () => {
      const made = functionDecl(scope, scope.nested(), 0, { name: applied(name, key), position });
      made.parameters = [madeVariable(made.inner, position, "value", parameter, Home.Parameter)];
      made.result.type = result;
      define(made);
      return made;
    });
  }

  /** A function of a union, which computes its result from whatever that holds. */
  mapping(
    position: Position,
    name: string,
    from: Ty,
    subject: Ty,
    result: Ty,
    user: Decl | undefined,
    compute: (rewriter: Rewriter, value: Expr) => Expr,
  ): FunctionDecl {
    return this.#madeFunction(position, name, [from, subject], from, result, user, (made) =>
      this.defineBySwitch(made, made.parameters[0], compute),
    );
  }

  /** One of the two types is a union, or both are. */
  converter(position: Position, from: Ty, to: Ty, user: Decl | undefined): FunctionDecl {
    if (isExistential(from) && isExistential(to))
      return this.mapping(position, "convert", from, to, to, user, (_, value) => value);
    const packs = isExistential(to);
    const [union, member] = packs ? [to, from] : [from, to];
    const tag = this.#admit(union, member);
    return this.#madeFunction(position, packs ? "pack" : "unpack", [union, member], from, to, user, (made) => {
      const value = variableExpr(position, made.parameters[0]);
      this.packers.add(made);
      this.unfinished.push(() => {
        const result = packs
          ? this.#packed(union, constantExpr(position, UINT_TY, [tag]), value)
          : this.#unpacked(value, member);
        this.specializer.bodies.set(made, blockStmt(position, [returnStmt(position, result)]));
      });
    });
  }

  /** `createDynamicObject` */
  fromBytes({ user }: Rewriter, position: Position, type: Ty, tag: Expr, bytes: Expr): Expr {
    this.admitAllIn(type);
    const create = this.#madeFunction(position, "create", [type, bytes.type], bytes.type, type, user, (made) => {
      made.parameters = [madeVariable(made.inner, position, "tag", UINT_TY, Home.Parameter), ...made.parameters];
      const [own, value] = made.parameters.map((each) => variableExpr(position, each));
      this.unfinished.push(() =>
        this.specializer.bodies.set(made, blockStmt(position, [returnStmt(position, this.#packed(type, own, value))])),
      );
    });
    return callExpr(position, type, { function: create, typeArgs: NONE }, undefined, [tag, bytes]);
  }

  /** Gives the function a body with a case for each member of `subject`, as they come. An output is packed again. */
  defineBySwitch(made: FunctionDecl, subject: VariableDecl, compute: (rewriter: Rewriter, value: Expr) => Expr): void {
    const { specializer } = this;
    const { position, result } = made;
    const union = variableExpr(position, subject);
    const { members, tags, listeners } = this.#unionOf(subject.type);
    const cases: [tag: number, body: Stmt][] = [];
    const addCase = (member: Ty): void => {
      const own = new Rewriter(specializer, made, NOT_GENERIC, NONE);
      const value = own.cx.temporary(position, "@held", member);
      const steps: Stmt[] = [assignExpr(position, value, coerce(own, union, member))];
      const computed = compute(own, value);
      const answer =
        result.type === VOID_TY ? undefined : stableValue(own.cx, coerce(own, computed, result.type), steps);
      if (answer === undefined) steps.push(computed);
      if (isOutput(subject)) steps.push(assignExpr(position, union, coerce(own, value, subject.type)));
      cases.push([tags.get(member) ?? 0, blockStmt(position, [...steps, returnStmt(position, answer)])]);
      this.unclosed.set(made, close);
    };
    listeners.push(addCase);
    for (const member of members) specializer.later(() => addCase(member));

    const close = (): void => {
      // The last needs no test, and so a union of one type needs no switch.
      const [, last] = cases.at(-1) ?? [
        0,
        returnStmt(
          position,
          result.type === VOID_TY ? undefined : compositeExpr(Form.Fill, position, result.type, NONE),
        ),
      ];
      const selector = tagOf(union);
      const statements = cases
        .slice(0, -1)
        .flatMap(([tag, body]): Stmt[] => [
          { kind: Form.Case, position, value: constantExpr(position, UINT_TY, [tag]) },
          body,
        ]);
      specializer.bodies.set(
        made,
        blockStmt(
          position,
          statements.length === 0
            ? [last]
            : [{ kind: Form.Switch, position, selector, statements, hint: undefined }, last],
        ),
      );
    };
    this.unclosed.set(made, close);
  }

  /** Gives the dispatchers their bodies, as far as they are known. */
  closeSwitches(): void {
    for (const close of this.unclosed.values()) close();
    this.unclosed.clear();
  }

  /** Once nothing more can be reached. */
  finish(): void {
    this.closeSwitches();
    for (const step of this.unfinished.splice(0)) step();
  }

  /** Settles the layout of a union, and first those of the unions within its members. */
  fieldsOf(type: Ty): readonly Field[] {
    const { checker, diagnostics } = this.specializer;
    const known = checker.fields.get(type);
    if (known !== undefined) return known;
    const position = type.kind === Kind.Interface ? type.head.position : NOWHERE;
    if (this.settling.has(type))
      diagnostics.fatal(
        position,
        "bad-type",
        `a value of '${spell(type)}' would have to hold another, and so has no size`,
      );
    this.settling.add(type);
    const attribute =
      type.kind === Kind.Interface ? type.head.attributes.find(({ name }) => name === "anyvaluesize") : undefined;
    let bytes =
      attribute && type.kind === Kind.Interface ? Number(attributeValues(checker, type.head, attribute)[0] ?? 0) : 0;
    const own: Field[] = [];
    for (const member of this.#unionOf(type).members) {
      containsTy(checker, member, (part) => isExistential(part) && this.fieldsOf(part).length === 0);
      const size = extentOf(checker, member, "scalar")?.size;
      if (size === undefined) own.push({ name: `held${own.length}`, type: member, declared: undefined });
      else bytes = Math.max(bytes, size);
    }
    const field = (name: string, each: Ty): Field => ({ name, type: each, declared: undefined });
    const words = checker.terms.make(Kind.Tuple, undefined, new Array(Math.ceil(bytes / WORD_BYTES)).fill(UINT_TY));
    const fields = [
      field("unused", vectorTy(Basic.Uint, 2)),
      field("tag", vectorTy(Basic.Uint, 2)),
      field("payload", words),
      ...own,
    ];
    checker.fields.set(type, fields);
    return fields;
  }

  #packed(type: Ty, tag: Expr, value: Expr): Expr {
    const { position } = value;
    const fields = this.fieldsOf(type);
    const held = fields.findIndex((each, i) => i > PAYLOAD && each.type === value.type);
    const parts = fields.map((each, i) => {
      if (i === TAG) return compositeExpr(Form.Construct, position, each.type, [tag, intExpr(position, 0)]);
      if (i === PAYLOAD && held < 0) return intrinsicExpr(position, each.type, "bit_cast", [value]);
      return i === held ? value : compositeExpr(Form.Fill, position, each.type, NONE);
    });
    return compositeExpr(Form.Aggregate, position, type, parts);
  }

  #unpacked(union: Expr, member: Ty): Expr {
    const { position } = union;
    const fields = this.fieldsOf(union.type);
    const held = fields.findIndex((each, i) => i > PAYLOAD && each.type === member);
    return held < 0
      ? intrinsicExpr(position, member, "bit_cast", [memberExpr(position, fields[PAYLOAD].type, union, PAYLOAD)])
      : memberExpr(position, member, union, held);
  }
}
