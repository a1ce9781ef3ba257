// Checks GLSL, HLSL or Slang together with the other stages of its program, and tells which names the stages share.

import { checkRequest } from "../../api/operations.ts";
import type { CheckOptions } from "../../api/options.ts";
import { unitFor } from "../../api/units.ts";
import { checkedLevels } from "../../api/warnings.ts";
import { WHOLE } from "../../api/whole.ts";
import { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE, type Position } from "../../core/source/sources.ts";
import type { Module } from "../../core/tree/module.ts";
import { Basic } from "../../core/types/basic.ts";
import { isUniformOrBuffer, Storage } from "../../core/types/qualifier.ts";
import { innermost, selectableMembers, typeName } from "../../core/types/queries.ts";
import { Compilation } from "../../driver/compilation.ts";
import { type HlslUnit, isHlslUnit, type Unit } from "../../driver/interfaces.ts";
import { ALL_PARTS } from "../../driver/parts/all.ts";
import { describeLinked } from "../../driver/parts/reflector.ts";
import { hasEntryPoint, link, parse } from "../../driver/pipeline.ts";
import { Analysis } from "./analysis.ts";
import type { Entity } from "./entity.ts";
import { GlslRecording } from "./glsl.ts";
import { HlslRecording } from "./hlsl.ts";
import type { Findings } from "./recording.ts";

export interface StageSource {
  readonly text: string;
  readonly options: CheckOptions;
}

/** A shader among its other stages. */
export interface Staged {
  readonly analysis: Analysis;
  readonly module: Module;
}

/**
 * The others are left out while any stage has errors of its own, lacks an entry point, or needs text that an engine adds.
 * `isPart` is for a header of GLSL, which is not linked at all.
 */
export function analyzeStage(own: StageSource, others: readonly StageSource[], isPart = false): Staged {
  const [plain, ...rest] = [own, ...others].map(
    ({ text, options }) => unitFor("check", text, options, { library: WHOLE }) as Unit<"glsl"> | HlslUnit,
  );
  const [unit, recording] = recorded(plain, isPart ? versionFor(own.text) : undefined);
  const compilation = new Compilation(ALL_PARTS, checkedLevels(own.options.warnings));
  const { sources, diagnostics } = compilation;
  const request = checkRequest([unit], rest.length > 0, { keepUncalled: true, validatesInterfaces: rest.length > 0 });

  const parsed = parse(compilation, request);
  const [files, ownCount, ownModules] = [[...sources.files], diagnostics.all.length, parsed.length];
  if (!compilation.hasErrors) parsed.push(...parse(compilation, { ...request, units: rest, lints: false }));
  const isComplete = !compilation.hasErrors && parsed.every((each) => hasEntryPoint(each) && !each.needsUnseenText);
  if (parsed.length > ownModules && (!isComplete || parsed.length > rest.length + 1)) return analyzeStage(own, []);

  const parsedCount = diagnostics.all.length;
  const modules = !isPart && parsed.every(hasEntryPoint) ? link(compilation, request, parsed) : parsed;
  const ownEnd = sources.files[files.length]?.base ?? Infinity;
  const reported = diagnostics.all.filter(({ code, position }, i) => {
    if (i >= ownCount) return i >= parsedCount && (code === "link-mismatch" || position < ownEnd);
    // Others use what a header declares.
    return !isPart || (code !== "unused-variable" && position !== NOWHERE);
  });
  const layOut = () => new Diagnostics().attempt(() => describeLinked(modules, compilation.layout));
  const seen = { files, fileAt: (position: Position) => sources.fileAt(position) };
  return { analysis: new Analysis(recording, seen, reported, layOut), module: parsed[0] };
}

/** The unit with an observer, and what that finds. */
function recorded(unit: Unit<"glsl"> | HlslUnit, defaultVersion: number | undefined): [Unit, Findings] {
  const skipsOf = (findings: Findings) => (start: Position, end: Position) => void findings.skipped.push([start, end]);
  if (isHlslUnit(unit)) {
    const hlslObserver = new HlslRecording();
    const whole = { needsNoEntryPoint: true, keepsInterface: true, keepsUnreached: true };
    return [
      { ...unit, options: { ...unit.options, ...whole, hlslObserver, onSkipped: skipsOf(hlslObserver) } },
      hlslObserver,
    ];
  }
  const observer = new GlslRecording();
  const more = { observer, onSkipped: skipsOf(observer), ...(defaultVersion && { defaultVersion }) };
  return [{ ...unit, options: { ...unit.options, ...more } }, observer];
}

/** The newest, unless the header has words that only WebGL 1 still has. */
function versionFor(text: string): number {
  return /\b(texture2D\s*\(|textureCube\s*\(|gl_FragColor\b|(varying|attribute)\s+\w)/.test(text) ? 120 : 460;
}

/** What stands in another stage for an input, an output, a uniform, or the block or member of one. */
export function counterpartOf(entity: Entity, from: Staged, to: Staged): Entity | undefined {
  // HLSL's stages meet by semantics and registers, and not by names.
  if (from.analysis.recording.language !== "glsl") return undefined;
  const key = keyOf(entity);
  const [sent, received] = from.module.stage < to.module.stage ? [Storage.Out, Storage.In] : [Storage.In, Storage.Out];
  const has = ({ module }: Staged, storage: Storage): boolean => sharedNames(module, storage).includes(key);
  const isShared = (has(from, sent) && has(to, received)) || (has(from, Storage.Uniform) && has(to, Storage.Uniform));
  return isShared ? to.analysis.names.declarations.find((each) => keyOf(each.entity) === key)?.entity : undefined;
}

function keyOf({ kind, name, owner, isGlobal }: Entity): string {
  return owner !== undefined ? `${owner}.${name}` : isGlobal || kind === "block" ? name : "";
}

/** Buffers count as uniforms. The instance name of a block is each stage's own. */
function sharedNames({ globals }: Module, storage: Storage): string[] {
  return globals
    .filter(({ qualifier }) =>
      storage === Storage.Uniform ? isUniformOrBuffer(qualifier) : qualifier.storage === storage,
    )
    .flatMap(({ name, type }) => {
      const inner = innermost(type);
      const members = selectableMembers(inner).map((member) => `${typeName(inner)}.${member.name}`);
      if (members.length === 0) return name;
      return [...(inner.basic === Basic.Block ? [] : [name]), typeName(inner), ...members];
    });
}
