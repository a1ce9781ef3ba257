// Gathering qualifiers as they are read, and joining them to a type.

import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import {
  Flag,
  GLOBAL,
  hasFlag,
  isStageInterface,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  storageNames,
  withFlags,
  withLayout,
  withStorage,
} from "../../../core/types/qualifier.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import type { QualifierMeaning } from "../language/keywords.ts";
import type { Context } from "./context.ts";
import type { DeclaredType, Qualifiers, StageSetting } from "./declared.ts";
import { noticeDefaults, settlePrecision } from "./default-precision.ts";
import { checkGlobalType } from "./interface.ts";

export function addQualifier(
  context: Context,
  gathered: Qualifiers,
  position: Position,
  word: string,
  meaning: QualifierMeaning,
): void {
  const { dialect, diagnostics } = context;

  const { flag = Flag.None, memory = Memory.None, precision } = meaning;
  const before = gathered.qualifier;
  const refuse = (fault: string): void =>
    diagnostics.error(gathered.position, "bad-qualifier", `'${word}' ${fault}`, { start: position });

  if (meaning.isGlobal && !context.scopes.isGlobal) {
    diagnostics.error(position, "bad-qualifier", `'${word}' is only allowed at global scope`);
  }
  if (!gathered.isEmpty && !dialect.has(features.anyQualifierOrder) && isOutOfOrder(gathered, meaning)) {
    refuse("is out of order: before GLSL 4.20 and ES 3.10 it is invariance, interpolation, storage, then precision");
  }
  if (
    (flag && hasFlag(before, rivalsOf(flag))) ||
    (before.memory & memory) !== 0 ||
    (precision && gathered.precision)
  ) {
    refuse("repeats or contradicts an earlier qualifier");
  }
  let storage = combineStorage(before.storage, storageOf(meaning, dialect.stage));
  if (storage === undefined) {
    refuse(`cannot go with '${storageNames[before.storage]}'`);
    storage = before.storage;
  }
  gathered.qualifier = qualifier(storage, before.flags | flag, before.memory | memory, undefined, before.layout);

  if (meaning.heap !== undefined) gathered.qualifier = withLayout(gathered.qualifier, { heap: meaning.heap });
  if (flag === Flag.Precise) context.module.hasPrecise = true;
  if (precision !== undefined && context.obeysPrecision) {
    noticeDefaults(context, position);
    gathered.precision = precision;
  }
}

/** The flags of which a declaration may have only one. */
function rivalsOf(flag: Flag): Flag {
  if (flag & Flag.Interpolation) return Flag.Interpolation;
  return flag & Flag.Auxiliary ? Flag.Auxiliary : flag;
}

function storageOf({ storage = Storage.Temporary }: QualifierMeaning, stage: Stage): Storage {
  if (storage !== "varying") return storage;
  return stage === Stage.Vertex ? Storage.Out : Storage.In;
}

function combineStorage(a: Storage, b: Storage): Storage | undefined {
  if (a === Storage.Temporary || b === Storage.Temporary) return a === Storage.Temporary ? b : a;
  const other = a === Storage.ParameterIn ? b : b === Storage.ParameterIn ? a : undefined;
  if (other === Storage.Const) return Storage.ReadOnly;
  return other === Storage.ParameterOut ? Storage.ParameterInOut : undefined;
}

/** The place of a qualifier in the order that early versions demand; 0 for one that may stand anywhere. */
function rank(flags: Flag, hasStorage: boolean, hasPrecision: boolean): number {
  const places = [Flag.Precise, Flag.Invariant, Flag.Interpolation, Flag.Auxiliary].map((flag) => (flags & flag) !== 0);
  return [...places, hasStorage, hasPrecision].lastIndexOf(true) + 1;
}

function isOutOfOrder({ qualifier: before, precision }: Qualifiers, next: QualifierMeaning): boolean {
  if (next.storage === Storage.Const && before.storage >= Storage.ParameterIn) return true;
  const place = rank(next.flag ?? Flag.None, next.storage !== undefined, next.precision !== undefined);
  return place > 0 && place < rank(before.flags, before.storage !== Storage.Temporary, precision !== Precision.None);
}

/** Outside a parameter list, `in` and `out` mean the stage's inputs and outputs. */
export function settleStorage(context: Context, position: Position, written: Qualifier): Qualifier {
  const { dialect, diagnostics, scopes, module } = context;
  let settled = written;
  if (written.storage >= Storage.ParameterIn) {
    const word = `'${storageNames[written.storage]}'`;
    if (written.storage > Storage.ParameterOut || !scopes.isGlobal) {
      diagnostics.error(position, "bad-qualifier", `${word} is not allowed here`);
    }
    dialect.require(position, features.inOutStorage, `${word} at global scope`);
    settled = withStorage(written, written.storage === Storage.ParameterOut ? Storage.Out : Storage.In);
  } else if (written.storage === Storage.Temporary && scopes.isGlobal) {
    settled = withStorage(written, Storage.Global);
  }
  if (hasFlag(settled, Flag.NonUniform) && settled.storage > Storage.Global && settled.storage !== Storage.In) {
    diagnostics.error(position, "bad-qualifier", `'nonuniformEXT' cannot go with '${storageNames[settled.storage]}'`);
  }
  const isInvariant = settled.storage === Storage.Out && module.modes.switches.has("invariant_all");
  return isInvariant ? withFlags(settled, settled.flags | Flag.Invariant) : settled;
}

export function checkInvariant({ dialect, diagnostics }: Context, position: Position, declared: Qualifier): void {
  if (!hasFlag(declared, Flag.Invariant) || declared.storage === Storage.Out) return;
  const allowsInputs = dialect.version < (dialect.isEs ? 300 : 420) && dialect.stage !== Stage.Vertex;
  if (!allowsInputs || declared.storage !== Storage.In) {
    diagnostics.error(
      position,
      "bad-qualifier",
      `only ${allowsInputs ? "an input or " : ""}an output can be 'invariant'`,
    );
  }
}

export function rejectSettings({ diagnostics }: Context, position: Position, settings: readonly StageSetting[]): void {
  if (settings.length === 0) return;
  for (const { id } of settings) {
    diagnostics.error(position, "bad-layout", `'${id}' describes the whole stage, and cannot go with a declaration`);
  }
}

/** The type of a variable declaration, or of a function's result. */
export function qualifyType(context: Context, written: Qualifiers, type: Type): DeclaredType {
  const { position, settings } = written;
  let settled = context.scopes.isGlobal ? GLOBAL : written.qualifier;
  if (!written.isEmpty) {
    settled = settleStorage(context, position, written.qualifier);
    checkInvariant(context, position, settled);
    checkGlobalType(context, position, type, settled);
    // glslang takes such a global for a local of the entry point. Linking mends that where it would be wrong.
    if (settled.storage === Storage.Global && (settled.memory || hasFlag(settled, Flag.NonUniform)))
      settled = withStorage(settled, Storage.Temporary);
    if (isInterpolated(context, settled) && !hasFlag(settled, Flag.Interpolation | Flag.PerVertex)) {
      settled = withFlags(settled, settled.flags | Flag.Smooth);
    }
  }
  if (type.kind === TypeKind.Array) context.dialect.require(position, features.arrayObjects, "a length after the type");
  return {
    position,
    type,
    qualifier: settled,
    precision: settlePrecision(context, position, type, written.precision),
    settings,
  };
}

function isInterpolated({ dialect }: Context, declared: Qualifier): boolean {
  return (
    isStageInterface(declared) && dialect.stage === (declared.storage === Storage.Out ? Stage.Vertex : Stage.Fragment)
  );
}
