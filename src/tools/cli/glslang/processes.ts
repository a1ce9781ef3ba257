// How debug information says that a shader was compiled. The words and their order are glslang's.

import type { ResourceKind } from "../../../compat/slots.ts";
import type { Stage } from "../../../core/source/stage.ts";
import { SpirvVersion, type Target } from "../../../core/source/target.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { CommandLine, Switch } from "./command-line.ts";

type Table = readonly (readonly [Switch, string])[];

const BEFORE_TARGET: Table = [
  ["assign-bindings", "auto-map-bindings"],
  ["assign-locations", "auto-map-locations"],
  ["flatten-arrays", "flatten-uniform-arrays"],
  ["hlsl-registers", "hlsl-iomap"],
  ["invert-y", "invert-y"],
  ["directx-position-w", "dx-position-w"],
  ["bind-per-kind", "bindings-per-resource-type"],
  ["discard-terminates", "discard-is-terminate"],
];

const AFTER_TARGET: Table = [
  ["relaxed", "relaxed-errors"],
  ["no-warnings", "suppress-warnings"],
  ["keep-uncalled", "keep-uncalled"],
  ["relax-binding-limits", "relax-set-binding-limits"],
];

const SHIFT_NOUNS: Readonly<Record<ResourceKind, string>> = {
  sampler: "sampler",
  texture: "texture",
  image: "image",
  "uniform-buffer": "ubo",
  "storage-buffer": "ssbo",
  uav: "uav",
  "combined-sampler": "combined-sampler",
  "acceleration-structure": "as",
};

const BUFFERS: readonly ResourceKind[] = ["uniform-buffer", "storage-buffer", "uav"];

const PRAGMAS: readonly string[] = ["use_vulkan_memory_model", "use_variable_pointers"];

type Process = string | false;

export function glslangProcesses(line: CommandLine, module: Module, unitCount: number): string[] {
  // glslang forgets the rest when it merges units.
  if (unitCount > 1) return targetProcesses(module.target).filter((process) => process !== false);
  const { entryPoint, sourceEntryPoint, switches } = line;
  const chosen = (table: Table): string[] => table.filter(([name]) => switches.has(name)).map(([, words]) => words);
  const kinds: ResourceKind[] = [
    "sampler",
    "texture",
    "image",
    ...BUFFERS,
    "combined-sampler",
    "acceleration-structure",
  ];
  return [
    entryPoint !== undefined && `entry-point ${entryPoint}`,
    ...line.preambleProcesses,
    ...kinds.flatMap((kind) => shifts(line, module.stage, kind)),
    switches.has("no-storage-format") && "no-storage-format",
    resourceSets(line, module.stage),
    ...chosen(BEFORE_TARGET),
    ...targetProcesses(module.target),
    ...chosen(AFTER_TARGET),
    sourceEntryPoint !== undefined && `source-entrypoint ${sourceEntryPoint}`,
    ...sourceProcesses(line, module),
  ].filter((process) => process !== false);
}

/** glslc tells glslang fewer things, and in another order. */
export function glslcProcesses(line: CommandLine, module: Module): string[] {
  const { switches } = line;
  const kinds: ResourceKind[] = ["image", "sampler", "texture", ...BUFFERS];
  return [
    `entry-point ${module.entryPointName}`,
    switches.has("assign-bindings") && "auto-map-bindings",
    switches.has("assign-locations") && "auto-map-locations",
    ...kinds.flatMap((kind) => shifts(line, module.stage, kind)),
    switches.has("hlsl-registers") && "hlsl-iomap",
    resourceSets(line, module.stage),
    switches.has("invert-y") && "invert-y",
    ...targetProcesses(module.target),
    ...sourceProcesses(line, module),
  ].filter((process) => process !== false);
}

function sourceProcesses({ sourceEntryPoint }: CommandLine, { hasHlslOffsets, language, modes }: Module): Process[] {
  const pragmas = [...modes.switches].filter((name) => PRAGMAS.includes(name));
  return [
    hasHlslOffsets && "hlsl-offsets",
    language === "glsl" && sourceEntryPoint === undefined && "entry-point main",
    ...pragmas.map((name) => name.replaceAll("_", "-")),
  ];
}

/** The shift for all sets, and then each set's own. */
function shifts(line: CommandLine, stage: Stage, kind: ResourceKind): string[] {
  const applying = line.shifts.filter((each) => each.kind === kind && (each.stage ?? stage) === stage);
  const amounts = [...new Map(applying.map(({ set = -1, amount }) => [set, amount]))];
  return amounts
    .filter(([, amount]) => amount !== 0)
    .sort(([a], [b]) => a - b)
    .map(([set, amount]) => `shift-${SHIFT_NOUNS[kind]}-binding ${amount}${set < 0 ? "" : ` ${set}`}`);
}

function resourceSets({ defaultSets, registers }: CommandLine, stage: Stage): Process {
  const places = registers.filter((each) => (each.stage ?? stage) === stage);
  const words = places.map(({ register, set, binding }) => `${register} ${set} ${binding}`);
  if (defaultSets.has(stage)) words.unshift(`${defaultSets.get(stage)}`);
  return words.length > 0 && `resource-set-binding ${words.join(" ")}`;
}

function targetProcesses({ client, spirv, vulkanMinor }: Target): Process[] {
  return [
    `client ${client}100`,
    spirv > SpirvVersion.V1_0 && `target-env spirv1.${(spirv >> 8) & 0xff}`,
    client === "vulkan" ? `target-env vulkan1.${vulkanMinor}` : "target-env opengl",
  ];
}
