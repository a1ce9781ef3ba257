// Writing the model as a module for the host: the number of each binding, and a writer for each block.

import { isAmong, Stages } from "../../../core/source/stage.ts";
import { UNSET } from "../../../core/types/layout.ts";
import {
  type EntryPointLayout,
  isDescriptor,
  type ProgramLayout,
  registerLetterOf,
  slotOf,
  type TypeLayout,
  type VariableLayout,
} from "../../layout/model.ts";
import { leavesOf } from "../../layout/resources.ts";
import { SLANG_STAGES } from "../json.ts";
import type { BindingKind } from "../schema.ts";
import { type Bound, boundIn, measure } from "./bound.ts";
import { asTypeScript, distinctNames, type Entry, type Part, record, table, typeDeclaration } from "./script.ts";
import { Writers } from "./writers.ts";

/** What one graphics API adds to the module. */
export interface Additions {
  readonly bindings: readonly Entry[];
  /** `typeOf` gives the type of the value that a block is written from. */
  parts(typeOf: (name: string, content: TypeLayout) => string): Part[];
}

export function toTypeScript(program: ProgramLayout): string {
  return asTypeScript(moduleParts(program));
}

export function moduleParts(program: ProgramLayout, additions?: Additions): Part[] {
  const writers = new Writers(program.transposesMatrices);
  const bound = boundIn(program);
  const blocks = bound.flatMap(({ name, content }) =>
    content ? [{ name, ...blockText(name, content, writers) }] : [],
  );
  const distinct = (entries: readonly Entry[], named = distinctNames()): Entry[] =>
    entries.map(([name, text]) => [named(name), text]);
  const exported = [
    table("bindings", [...bound.flatMap((each) => bindingEntries(program, each)), ...(additions?.bindings ?? [])]),
    table("constants", distinct(program.parameters.flatMap(constantEntries))),
    table("entryPoints", distinct(entryPointEntries(program.entryPoints))),
    table(
      "blocks",
      blocks.map(({ name, code }) => [name, code]),
      blocks.map(({ name, declaration = "" }) => [name, declaration]),
    ),
    ...(additions?.parts((name, content) => writers.of(content, name).type) ?? []),
  ];
  return [...writers.interfaces.map(typeDeclaration), ...exported, ...[...writers.functions].map((code) => ({ code }))];
}

function bindingEntries(program: ProgramLayout, { name, slot, count }: Bound): Entry[] {
  const { kind, index, space } = slot;
  if (index === UNSET) return [];
  if (kind === "uniformLocation") return [[name, record([["location", index]])]];
  if (!isDescriptor(kind)) return [];
  const letter = registerLetterOf(kind);
  const place =
    program.hasDescriptorSets || letter === undefined
      ? { set: space, binding: index }
      : { space, register: index, kind: `"${letter}"` };
  return [[name, record(Object.entries(count === 1 ? place : { ...place, count }))]];
}

function constantEntries(parameter: VariableLayout): Entry[] {
  const { name, defaultValue } = parameter.declared;
  const id = slotOf(parameter, "specializationConstant")?.index;
  if (id === undefined) return [];
  return [[name, record(Object.entries(defaultValue === undefined ? { id } : { id, defaultValue }))]];
}

/** The stages of a GLSL program are all named `main`, so they go by their stages. */
function entryPointEntries(entryPoints: readonly EntryPointLayout[]): Entry[] {
  const areNamedApart = new Set(entryPoints.map(({ name }) => name)).size === entryPoints.length;
  return entryPoints.map(({ name, stage, parameters, result, groupSize }) => {
    const varyings = result === undefined ? parameters : [...parameters, result];
    const locations = (kind: BindingKind): string => record(varyings.flatMap((each) => leavesOf(each, kind)));
    const own = isAmong(stage, Stages.Workgroup)
      ? { workgroupSize: `[${groupSize.join(", ")}]` }
      : { inputs: locations("varyingInput"), outputs: locations("varyingOutput") };
    const text = record(Object.entries({ stage: `"${SLANG_STAGES[stage]}"`, ...own }));
    return [areNamedApart ? name : SLANG_STAGES[stage], text];
  });
}

function blockText(name: string, content: TypeLayout, writers: Writers): Part {
  const writer = writers.of(content, name);
  const { size, stride } = measure(content);
  const fields = (content.fields ?? content.element?.fields ?? []).flatMap((field) => leavesOf(field, "uniform"));
  const data = `{
    size: ${size},${stride === undefined ? "" : `\n    stride: ${stride},`}
    offsets: ${record(fields)},`;
  const code = `${data}
    write(buffer«: ArrayBufferLike», value«: ${writer.type}», byteOffset = 0)«: void» {
      const view = new DataView(buffer, byteOffset${stride === undefined ? `, ${size}` : ""});
      ${writer.store("0", "value")};
    },
  }`;
  return {
    code,
    declaration: `${data}\n    write(buffer: ArrayBufferLike, value: ${writer.type}, byteOffset?: number): void,\n  }`,
  };
}
