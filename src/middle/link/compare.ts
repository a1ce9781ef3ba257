// Whether two declarations of one global agree: GLSL 4.60, 4.3.3 to 4.3.9. The first takes on what only the second says.

import { stageNames } from "../../core/source/stage.ts";
import { isAnonymous, type Variable } from "../../core/tree/symbols.ts";
import { type Layout, UNSET } from "../../core/types/layout.ts";
import { Flag, isUniformOrBuffer, type Qualifier, withLayout } from "../../core/types/qualifier.ts";
import { innermost, sameType, typeName } from "../../core/types/queries.ts";
import { type Member, type Type, TypeKind, UNSIZED } from "../../core/types/type.ts";
import { isIndexedPastSize, learnSizes } from "./array-sizes.ts";
import { type Declaration, interfaceName, isBlock, isBuiltIn, membersOf, perVertexType } from "./declarations.ts";
import type { LinkReport } from "./report.ts";

/** The second declaration is in another unit of the stage, in another stage, or the input that the first feeds. */
export type Relation = "units" | "stages" | "output-to-input";

interface Mismatch {
  readonly rule: string;
  readonly particulars: string;
}

/** The flags that must agree within a stage. Between stages, only `patch` must. */
const FLAG_GROUPS = [
  [Flag.Invariant, "'invariant'"],
  [Flag.Precise, "'precise'"],
  [Flag.Interpolation | Flag.Auxiliary, "interpolation and auxiliary storage"],
] as const;

/** Only one of the declarations need give these. */
const OPTIONAL_FIELDS = ["location", "binding"] as const;
const VARIABLE_FIELDS = ["matrixOrder", "packing", "component", "index"] as const;
const MEMBER_FIELDS = ["matrixOrder", "offset", "align", "location", "component"] as const;

/** Members that an extension adds to `gl_PerVertex` in some stages only. */
const STAGE_BOUND_MEMBERS = ["gl_SecondaryPositionNV", "gl_PositionPerViewNV"];

export function reconcile(first: Declaration, second: Declaration, relation: Relation, report: LinkReport): void {
  const [a, b] = [first.variable, second.variable];
  const [aType, bType] =
    relation === "output-to-input" ? [perVertexType(first), perVertexType(second)] : [a.type, b.type];
  const subject = `'${interfaceName(b)}'`;
  const mismatches: Mismatch[] = [];
  if (isIndexedPastSize(aType, bType)) {
    mismatches.push({ rule: "an array is indexed past the size that it has elsewhere", particulars: subject });
  }
  if (relation !== "output-to-input") learnSizes(aType, bType);
  const typeMismatch = compareTypes(aType, bType, subject);
  if (typeMismatch !== undefined) mismatches.push(typeMismatch);
  const aspects = [...differingQualifiers(a, b, relation), ...(typeMismatch ? [] : differingMembers(a, b))];
  if (a.value && b.value && !a.value.every((scalar, i) => scalar === b.value?.[i])) aspects.push("the initializer");
  for (const aspect of aspects) mismatches.push({ rule: `declarations disagree on ${aspect}`, particulars: subject });

  for (const { rule, particulars } of mismatches) report.error("link-mismatch", rule, particulars, b.position);
  compareInstanceNames(first, second, report);
  adopt(a, b);
}

function adopt(a: Variable, b: Variable): void {
  a.value ??= b.value;
  for (const field of ["binding", "location"] as const) {
    const value = b.qualifier.layout[field];
    if (a.qualifier.layout[field] === UNSET && value !== UNSET)
      a.qualifier = withLayout(a.qualifier, { [field]: value });
  }
}

function compareTypes(a: Type, b: Type, subject: string): Mismatch | undefined {
  const [aInner, bInner] = [innermost(a), innermost(b)];
  const particulars = `${subject} is both '${typeName(a)}' and '${typeName(b)}'`;
  if (aInner.kind === TypeKind.Struct && bInner.kind === TypeKind.Struct && aInner.name === bInner.name) {
    const mismatch = compareMembers(aInner.members, bInner.members, subject);
    if (mismatch !== undefined) return mismatch;
  } else if (aInner !== bInner) return { rule: "declarations disagree on the type", particulars };
  return haveCompatibleLengths(a, b) ? undefined : { rule: "declarations disagree on array sizes", particulars };
}

function comparedMembers(members: readonly Member[]): Member[] {
  return members.filter(({ isHidden, name }) => !isHidden && !STAGE_BOUND_MEMBERS.includes(name));
}

function compareMembers(all: readonly Member[], others: readonly Member[], subject: string): Mismatch | undefined {
  const [as, bs] = [comparedMembers(all), comparedMembers(others)];
  const spelled = ({ type, name }: Member): string => `'${typeName(type)} ${name}'`;
  const common = Math.min(as.length, bs.length);
  for (let i = 0; i < common; i++) {
    const [a, b] = [as[i], bs[i]];
    if (a.name === b.name && sameType(innermost(a.type), innermost(b.type)) && haveCompatibleLengths(a.type, b.type)) {
      continue;
    }
    return { rule: "declarations disagree on a member", particulars: `${subject} has ${spelled(a)} and ${spelled(b)}` };
  }
  const extra: Member | undefined = as[common] ?? bs[common];
  return extra && { rule: "a member is missing from one declaration", particulars: `${spelled(extra)} of ${subject}` };
}

/** An outermost size that is left out agrees with any. */
function haveCompatibleLengths(a: Type, b: Type): boolean {
  if (a.kind !== TypeKind.Array || b.kind !== TypeKind.Array) return a.kind === b.kind;
  const [aCount, bCount] = [a.length.count, b.length.count];
  return (aCount === bCount || aCount === UNSIZED || bCount === UNSIZED) && haveCompatibleLengths(a.element, b.element);
}

function differingQualifiers(a: Variable, b: Variable, relation: Relation): string[] {
  const [one, other] = [a.qualifier, b.qualifier];
  const aspects = differingLayout(one, other, VARIABLE_FIELDS);
  for (const field of OPTIONAL_FIELDS) {
    if (isGiven(one.layout, field) && isGiven(other.layout, field))
      aspects.push(...differingLayout(one, other, [field]));
  }
  if (isGiven(one.layout, "binding") && isGiven(other.layout, "binding")) {
    aspects.push(...differingLayout(one, other, ["offset"]));
  }
  if (relation !== "output-to-input" && one.storage !== other.storage) aspects.push("storage");
  if (one.memory !== other.memory) aspects.push("memory qualifiers");
  if (relation !== "output-to-input" && a.precision !== b.precision) aspects.push("precision");
  const flags = one.flags ^ other.flags;
  if (relation !== "units") return flags & Flag.Patch && !isBuiltIn(a) ? [...aspects, "'patch'"] : aspects;
  return [...aspects, ...FLAG_GROUPS.filter(([group]) => flags & group).map(([, aspect]) => aspect)];
}

function isGiven(layout: Layout, field: keyof Layout): boolean {
  return layout[field] !== UNSET;
}

function differingLayout(one: Qualifier, other: Qualifier, fields: readonly (keyof Layout)[]): string[] {
  const differing = fields.filter((field) => one.layout[field] !== other.layout[field]);
  return differing.map((field) => (field === "matrixOrder" ? "the order of matrices" : `the layout's ${field}`));
}

function differingMembers(a: Variable, b: Variable): Set<string> {
  const aspects = new Set<string>();
  if (!isBlock(a) || !isBlock(b)) return aspects;
  const others = comparedMembers(membersOf(b.type));
  comparedMembers(membersOf(a.type)).forEach(({ qualifier }, i) => {
    for (const aspect of differingLayout(qualifier, others[i].qualifier, MEMBER_FIELDS)) aspects.add(aspect);
  });
  return aspects;
}

function compareInstanceNames(first: Declaration, second: Declaration, report: LinkReport): void {
  const [a, b] = [first.variable, second.variable];
  if (!isBlock(a) || !isBlock(b) || a.qualifier.storage !== b.qualifier.storage) return;
  if (a.name === b.name || (isAnonymous(a) && isAnonymous(b))) return;
  const block = interfaceName(a);
  if (isUniformOrBuffer(a.qualifier) && isAnonymous(a) !== isAnonymous(b)) {
    const rule = "a uniform or buffer block must have an instance name everywhere or nowhere";
    report.error("link-mismatch", rule, `'${block}'`, b.position);
  }
  const shown = (variable: Variable): string => (isAnonymous(variable) ? "unnamed" : `'${variable.name}'`);
  const facts = [block, stageNames[first.stage].prose, a.name, stageNames[second.stage].prose, b.name];
  const particulars = `'${block}' is ${shown(a)} and ${shown(b)}`;
  report.warn("instance-name", "a block has different instance names", particulars, b.position, facts);
}
