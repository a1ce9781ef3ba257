// Writing the model as the JSON of Slang's reflection, version 1.1. The keys come in Slang's order.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Limit } from "../../core/source/limits.ts";
import { NOWHERE } from "../../core/source/sources.ts";
import { isAmong, Stage, Stages } from "../../core/source/stage.ts";
import { type NumericShape, type ResourceShape, type Shape, stringHash } from "../../core/tree/interface.ts";
import { Basic, traits } from "../../core/types/basic.ts";
import { UNSET } from "../../core/types/layout.ts";
import { SamplerFlag } from "../../core/types/sampler.ts";
import {
  contentAfter,
  type EntryPointLayout,
  isDescriptor,
  type ProgramLayout,
  type ScopeLayout,
  type Slot,
  SPACES,
  sizeOf,
  slot,
  slotOf,
  type TypeLayout,
  taking,
  type VariableLayout,
} from "../layout/model.ts";
import { allResources } from "../layout/resources.ts";
import type {
  BindingKind,
  Placement,
  Quantity,
  ReflectedArray,
  ReflectedBinding,
  ReflectedEntryPoint,
  ReflectedOther,
  ReflectedResource,
  ReflectedScalar,
  ReflectedScope,
  ReflectedSize,
  ReflectedStorageBuffer,
  ReflectedStruct,
  ReflectedType,
  ReflectedValue,
  ReflectedVariable,
  Reflection,
  SlangStage,
  SlotBinding,
} from "./schema.ts";
import { initialValue, type Value } from "./values.ts";

/** Indexed by `Stage`. */
export const SLANG_STAGES: readonly SlangStage[] = [
  "vertex",
  "hull",
  "domain",
  "geometry",
  "fragment",
  "compute",
  "raygeneration",
  "intersection",
  "anyhit",
  "closesthit",
  "miss",
  "callable",
  "amplification",
  "mesh",
];

const SCALAR_NAMES: Readonly<Partial<Record<Basic, string>>> = {
  [Basic.Int]: "int32",
  [Basic.Uint]: "uint32",
  [Basic.Float]: "float32",
  [Basic.Double]: "float64",
  [Basic.FloatE4M3]: "float_e4m3",
  [Basic.FloatE5M2]: "float_e5m2",
};

export function toJson(program: ProgramLayout, withUsage: boolean, diagnostics: Diagnostics): Reflection {
  return new JsonWriter(program, diagnostics).write(withUsage);
}

export function scalarName(basic: Basic): string {
  return SCALAR_NAMES[basic] ?? traits[basic].name.replace(/_t$/, "");
}

/** An object without the keys that have no value, so that it equals what parsing its text gives. */
function present<Value extends object>(value: { [Key in keyof Value]: Value[Key] | undefined }): Value {
  const result: Partial<Value> = {};
  for (const key in value) if (value[key] !== undefined) result[key] = value[key];
  return result as Value;
}

function unlessEmpty<Item>(items: readonly Item[] | undefined): readonly Item[] | undefined {
  return items?.length ? items : undefined;
}

function quantity(count: number): Quantity {
  return Number.isFinite(count) ? count : "unbounded";
}

function jsonValue(value: Value): ReflectedValue {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : `${value}`;
  if (typeof value === "number") return Number.isFinite(value) ? value : `${value}`;
  if (typeof value === "boolean") return value;
  if (Array.isArray(value)) return value.map(jsonValue);
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, jsonValue(each)]));
}

class JsonWriter {
  private variableCount = 0;

  constructor(
    private readonly program: ProgramLayout,
    private readonly diagnostics: Diagnostics,
  ) {}

  write(withUsage: boolean): Reflection {
    const { program } = this;
    const globalScope = this.#scope(program);
    const { hashedStrings, typeParameters } = program;
    return present<Reflection>({
      version: "1.1",
      parameters: globalScope.parameters,
      globalScope,
      entryPoints: unlessEmpty(program.entryPoints.map((each) => this.#entryPoint(each, withUsage))),
      typeParams: unlessEmpty(
        typeParameters.map(({ name, constraints }) => ({ name, constraints: constraints.map((c) => this.#type(c)) })),
      ),
      hashedStrings: unlessEmpty(hashedStrings) && Object.fromEntries(hashedStrings.map((s) => [s, stringHash(s)])),
      bindlessSpaceIndex: program.hasDescriptorSets ? firstFreeSpace(program) : undefined,
    });
  }

  /** What Slang does not tell is told only of our own binaries. */
  #extra<Value>(value: Value): Value | undefined {
    return this.program.origin === "rules" ? undefined : value;
  }

  /** A type that was laid out by Slang's rules has only Slang's keys. */
  #typeExtra<Value>(value: Value): Value | undefined {
    return this.program.origin === "module" ? value : undefined;
  }

  /** Slang says 0 for the buffer, wherever it is. */
  #scope({ parameters, buffer }: ScopeLayout): ReflectedScope {
    return present<ReflectedScope>({
      kind: buffer ? "constantBuffer" : "none",
      binding: buffer && bindingOf(this.#extra(buffer) ?? slot(buffer.kind)),
      parameters: parameters.map((each) => this.#parameter(each)),
    });
  }

  #entryPoint(entryPoint: EntryPointLayout, withUsage: boolean): ReflectedEntryPoint {
    const { name, stage, result, groupSize, groupSizeIds = [] } = entryPoint;
    const scope = this.#scope(entryPoint);
    const hasGroups = stage === Stage.Compute || this.#extra(isAmong(stage, Stages.Workgroup));
    const ids = groupSizeIds.map((id) => (id === UNSET ? null : id));
    return present<ReflectedEntryPoint>({
      name,
      stage: isAmong(stage, Stages.RayTracing) ? this.#extra(SLANG_STAGES[stage]) : SLANG_STAGES[stage],
      scope,
      parameters: unlessEmpty(scope.parameters),
      usesAnySampleRateInput: entryPoint.isPerSample || undefined,
      result: result && this.#parameter(result),
      threadGroupSize: hasGroups ? groupSize : undefined,
      threadGroupSizeIds: ids.some((id) => id !== null) ? ids : undefined,
      bindings: withUsage
        ? this.program.parameters.map((each) => ({ name: each.declared.name, ...this.#placement(each, entryPoint) }))
        : undefined,
      userAttribs: unlessEmpty(entryPoint.attributes),
    });
  }

  #parameter(variable: VariableLayout): ReflectedVariable {
    // A struct is spelt out wherever it is used, so a few lines can ask for any amount of text.
    if (++this.variableCount > Limit.ReflectedVariables) {
      this.diagnostics.fatal(
        NOWHERE,
        "limit",
        `the reflection has more than ${Limit.ReflectedVariables} variables and fields`,
      );
    }
    const { name, isShared, attributes, defaultValue, bitfields } = variable.declared;
    const initializer = this.#extra(initialValue(variable.declared));
    return present<ReflectedVariable>({
      name: name || undefined,
      shared: isShared || undefined,
      userAttribs: unlessEmpty(attributes),
      ...this.#placement(variable),
      defaultValue: this.#extra(defaultValue),
      initializer: initializer === undefined ? undefined : jsonValue(initializer),
      bitfields: this.#extra(bitfields)?.map(({ name: own, basic, offset, width }) => ({
        name: own,
        scalarType: scalarName(basic),
        bitOffset: offset,
        bitWidth: width,
      })),
      type: this.#laidOut(variable.type),
    });
  }

  #field(variable: VariableLayout): ReflectedVariable {
    const { name, type, ...rest } = this.#parameter(variable);
    return present<ReflectedVariable>({ name, type, ...rest });
  }

  #placement(variable: VariableLayout, user?: EntryPointLayout): Placement {
    const { declared, type, slots, stage, semantic } = variable;
    const { format, component } = declared.layout;
    const bindings = slots
      .filter(({ index }) => index !== UNSET || this.program.origin !== "module")
      .map((each) => {
        const binding = bindingOf(each, type);
        if (user === undefined || binding.kind === "uniform" || !this.#tracksUse(each.kind)) return binding;
        return { ...binding, used: user.uses(variable, each.kind) ? (1 as const) : (0 as const) };
      });
    return present<Placement>({
      stage: stage === undefined ? undefined : SLANG_STAGES[stage],
      ...oneOrMany(bindings),
      semanticName: semantic?.name,
      semanticIndex: semantic?.index || undefined,
      format,
      component: component === UNSET ? undefined : this.#extra(component),
    });
  }

  #tracksUse(kind: BindingKind): boolean {
    return isDescriptor(kind) || kind === SPACES || this.program.origin !== "rules";
  }

  #laidOut(layout: TypeLayout): ReflectedType {
    const sizes = layout.sizes.map(({ kind, count }) =>
      present<ReflectedSize>({
        kind,
        value: quantity(count),
        alignment: kind === "uniform" ? layout.alignment : undefined,
      }),
    );
    return { ...this.#type(layout.shape, layout), sizes };
  }

  /** Without a layout it gives the bare type. */
  #type(shape: Shape, layout?: TypeLayout): ReflectedType {
    const part = (inner: Shape): ReflectedType => (layout?.element ? this.#laidOut(layout.element) : this.#type(inner));
    switch (shape.kind) {
      case "scalar":
      case "vector":
      case "matrix":
        return this.#numeric(shape, layout?.stride ?? 0);
      case "array":
        return present<ReflectedArray>({
          kind: shape.kind,
          elementCount: shape.count,
          elementType: part(shape.element),
          uniformStride: layout?.stride || undefined,
        });
      case "struct":
        return present<ReflectedStruct>({
          kind: shape.kind,
          name: shape.name || undefined,
          fields:
            layout?.fields?.map((each) => this.#field(each)) ??
            shape.fields.map(({ name, shape: own }) => ({ name, type: this.#type(own) })),
          userAttribs: unlessEmpty(shape.attributes),
        });
      case "resource":
        return this.#resource(shape, shape.result && part(shape.result));
      case "shaderStorageBuffer":
        return present<ReflectedStorageBuffer>({
          kind: shape.kind,
          access: shape.access === "read" ? undefined : shape.access,
          elementType: part(shape.element),
        });
      case "constantBuffer":
      case "parameterBlock":
      case "textureBuffer":
      case "outputStream": {
        const content = layout?.content ?? contentAfter([], taking(shape.element, []));
        return {
          kind: shape.kind,
          elementType: this.#laidOut(withFieldsShifted(content)),
          containerVarLayout: oneOrMany((layout?.container ?? []).map((each) => bindingOf(each))),
          elementVarLayout: this.#field(content),
        };
      }
      default: {
        const { kind, name, isShadow } = shape;
        const named = kind === "pointer" ? { valueType: name } : { name };
        return present<ReflectedOther>({ kind, ...named, shadow: this.#typeExtra(isShadow || undefined) });
      }
    }
  }

  #numeric({ kind, basic, rows, columns, isRowMajor }: NumericShape, stride: number): ReflectedType {
    const elementType: ReflectedScalar = { kind: "scalar", scalarType: scalarName(basic) };
    if (kind === "scalar") return elementType;
    if (kind === "vector") return { kind, elementCount: columns, elementType };
    const storage = stride > 0 ? this.#typeExtra({ matrixStride: stride, rowMajor: isRowMajor }) : undefined;
    return { kind, rowCount: rows, columnCount: columns, elementType, ...storage };
  }

  #resource({ base, access, flags, isCombined }: ResourceShape, resultType: ReflectedType | undefined): ReflectedType {
    const has = (flag: SamplerFlag): true | undefined => (flags & flag) !== 0 || undefined;
    return present<ReflectedResource>({
      kind: "resource",
      baseShape: base,
      array: has(SamplerFlag.Arrayed),
      multisample: has(SamplerFlag.Multisample),
      feedback: access === "feedback" || undefined,
      combined: isCombined || undefined,
      shadow: this.#typeExtra(has(SamplerFlag.Shadow)),
      access: access === "read" ? undefined : access,
      resultType,
    });
  }
}

function bindingOf({ kind, index, space }: Slot, type?: TypeLayout): ReflectedBinding {
  const count = quantity((type && sizeOf(type, kind)) ?? 1);
  if (kind === "uniform") return { kind, offset: index, size: count, elementStride: type ? elementStride(type) : 0 };
  return present<SlotBinding>({ kind, space: space || undefined, index, count: count === 1 ? undefined : count });
}

function elementStride({ shape, stride }: TypeLayout): number {
  if (shape.kind === "vector") return traits[shape.basic].bits / 8;
  return shape.kind === "array" ? stride : 0;
}

function oneOrMany(bindings: readonly ReflectedBinding[]): Placement {
  if (bindings.length === 0) return {};
  return bindings.length === 1 ? { binding: bindings[0] } : { bindings };
}

/** The type of a buffer's content, with fields that count from the buffer and not from the content. */
function withFieldsShifted(content: VariableLayout): TypeLayout {
  const { type } = content;
  const shifted = (own: Slot): Slot => slot(own.kind, own.index + (slotOf(content, own.kind)?.index ?? 0), own.space);
  return type.fields ? { ...type, fields: type.fields.map((f) => ({ ...f, slots: f.slots.map(shifted) })) } : type;
}

function firstFreeSpace(program: ProgramLayout): number {
  const buffers = [program, ...program.entryPoints].flatMap(({ buffer }) => buffer ?? []);
  const slots = [...buffers, ...allResources(program).map((each) => each.slot)];
  const taken = new Set(slots.filter(({ kind }) => isDescriptor(kind)).map(({ space }) => space));
  let space = program.bindlessSet ?? 0;
  while (taken.has(space)) space++;
  return space;
}
