// Checks a GLSL shader together with the other stages of its program, and tells which names the stages share.

import { checkRequest } from "../../api/operations.ts";
import type { CheckOptions } from "../../api/options.ts";
import { unitFor } from "../../api/units.ts";
import { checkedLevels } from "../../api/warnings.ts";
import { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Position } from "../../core/source/sources.ts";
import type { Module } from "../../core/tree/module.ts";
import { Basic } from "../../core/types/basic.ts";
import { isUniformOrBuffer, Storage } from "../../core/types/qualifier.ts";
import { innermost, selectableMembers, typeName } from "../../core/types/queries.ts";
import { Compilation } from "../../driver/compilation.ts";
import type { Unit } from "../../driver/interfaces.ts";
import { ALL_PARTS } from "../../driver/parts/all.ts";
import { describeLinked } from "../../driver/parts/reflector.ts";
import { link, parse } from "../../driver/pipeline.ts";
import { Analysis } from "./analysis.ts";
import type { Entity } from "./entity.ts";
import { GlslRecording } from "./glsl.ts";

export interface StageSource {
  readonly text: string;
  readonly options: CheckOptions;
}

/** A shader among its other stages. */
export interface Staged {
  readonly analysis: Analysis;
  readonly module: Module;
}

/** While any stage has errors of its own, or needs text that an engine adds, nothing is linked. */
export function analyzeStage(own: StageSource, others: readonly StageSource[]): Staged {
  const recording = new GlslRecording();
  const onSkipped = (start: Position, end: Position): void => void recording.skipped.push([start, end]);
  const [plain, ...rest] = [own, ...others].map(
    ({ text, options }) => unitFor("check", text, options, { error: undefined }) as Unit<"glsl">,
  );
  const unit = { ...plain, options: { ...plain.options, onSkipped, observer: recording } };
  const compilation = new Compilation(ALL_PARTS, checkedLevels(own.options.warnings));
  const { sources, diagnostics } = compilation;
  const request = checkRequest([unit], rest.length > 0, { keepUncalled: true, validatesInterfaces: true });

  const parsed = parse(compilation, request);
  const [files, ownDiagnostics] = [[...sources.files], [...diagnostics.all]];
  if (!compilation.hasErrors) parsed.push(...parse(compilation, { ...request, units: rest, lints: false }));
  const isIncomplete = compilation.hasErrors || parsed.some((module) => module.needsUnseenText);
  if (parsed.length > 1 && isIncomplete) return analyzeStage(own, []);

  const beforeLinking = diagnostics.all.length;
  const modules = link(compilation, request, parsed);
  const ofLinking = diagnostics.all
    .slice(beforeLinking)
    .filter(
      ({ code, position }) => code === "link-mismatch" || position < (sources.files[files.length]?.base ?? Infinity),
    );
  const layOut = () => new Diagnostics().attempt(() => describeLinked(modules, compilation.layout));
  const seen = { files, fileAt: (position: Position) => sources.fileAt(position) };
  return { analysis: new Analysis(recording, seen, [...ownDiagnostics, ...ofLinking], layOut), module: parsed[0] };
}

/** What stands in another stage for an input, an output, a uniform, or the block or member of one. */
export function counterpartOf(entity: Entity, from: Staged, to: Staged): Entity | undefined {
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
