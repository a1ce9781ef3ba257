// Chooses each resource's register. Its number is the binding, and its space the set, unless that is taken: in Direct3D
// an array has a register for each element, and shader model 5.0 has no spaces.

import type { Instruction } from "../../middle/ir/module.ts";
import { elementCount, pointeeOf } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { halfCount, handleTypeOf } from "../c-family/handles.ts";
import { dimensionsOf } from "../c-family/layouts.ts";
import { bindingOf, bufferKindOf, resourceOf, Slots, usedResources } from "../c-family/resources.ts";
import type { Resource, ResourceKind } from "../c-family/result.ts";
import { imageOf } from "../structure/images.ts";
import { resourceName, type Survey } from "../structure/survey.ts";
import { range } from "../structure/tree.ts";
import type { HlslWriter } from "./writer.ts";

export type RegisterClass = "b" | "t" | "u" | "s";

export interface Register {
  readonly number: number;
  readonly space: number;
}

/** How many of each shader model 5.0 has. */
const COUNTS_IN_5_0: Readonly<Record<RegisterClass, number>> = { b: 14, t: 128, u: 64, s: 16 };

/** A uniform buffer that the back end adds has this in place of a variable. */
export const WORKGROUP_COUNT = "WorkgroupCount";

function classesOf(variable: Instruction): RegisterClass[] {
  const type = handleTypeOf(variable);
  if (type.op === Op.TypeSampledImage) return halfCount(variable) === 2 ? ["t", "s"] : ["t"];
  if (type.op === Op.TypeImage) return [imageOf(type).isStorage ? "u" : "t"];
  if (type.op === Op.TypeSampler) return ["s"];
  const kind = bufferKindOf(variable);
  return [kind === "uniform" ? "b" : kind === "storage" ? "u" : "t"];
}

/** Resources of one binding and one class are aliases, in one stage or in several. */
function keyOf(variable: Instruction, kind: RegisterClass): string {
  return `${kind} ${bindingOf(variable) ?? resourceName(variable)}`;
}

/** The stages of a program draw on the same registers. */
export class Registers {
  private readonly chosen = new Map<string, Register>();
  private readonly tables = new Map<string, Slots>();

  constructor(surveys: readonly Survey[], hasSpaces: boolean) {
    const all = surveys
      .flatMap(usedResources)
      .flatMap((variable) => classesOf(variable).map((kind) => ({ variable, kind })));
    const rankOf = (variable: Instruction, kind: RegisterClass): number => {
      const [set, binding] = bindingOf(variable) ?? [-1, 0];
      if (set < 0 || (!hasSpaces && (set > 0 || binding >= COUNTS_IN_5_0[kind]))) return 3;
      // What is one register keeps its own, and an array that has no length goes after all else.
      const count = elementCount(pointeeOf(variable.type));
      return count === 1 ? 0 : count > 1 ? 1 : 2;
    };
    for (const rank of range(4)) {
      for (const { variable, kind } of all) {
        if (rankOf(variable, kind) !== rank) continue;
        const [set, binding] = (rank < 3 && bindingOf(variable)) || [0, 0];
        this.#choose(keyOf(variable, kind), kind, set, binding, elementCount(pointeeOf(variable.type)));
      }
    }
  }

  of(variable: Instruction, kind: RegisterClass): Register {
    return this.chosen.get(keyOf(variable, kind)) as Register;
  }

  /** For a buffer that the back end adds. */
  added(name: string): Register {
    return this.#choose(name, "b", 0, 0, 1);
  }

  #choose(key: string, kind: RegisterClass, space: number, wanted: number, count: number): Register {
    const table = this.tables.get(kind + space) ?? new Slots();
    const register = this.chosen.get(key) ?? { number: table.take(wanted, count), space };
    this.tables.set(kind + space, table);
    this.chosen.set(key, register);
    return register;
  }
}

/** Notes where a resource goes, and gives the annotation that says so. */
export function bindResource(w: HlslWriter, resource: Resource, kind: RegisterClass, register: Register): string {
  const { number, space } = register;
  const { set, binding, count, variable } = resource;
  if (!Number.isFinite(number))
    w.refuse(
      `'${variable}' has no register, since an array without a length has all that are left`,
      "give it another set",
    );
  if (count === 0) w.needs("arrays of resources without a length", "5.1");
  if (space > 0 || number + count > COUNTS_IN_5_0[kind]) w.needs(`register for '${variable}'`, "5.1");
  const text = `${kind}${number}${space > 0 ? `, space${space}` : ""}`;
  if (set !== undefined && (set !== space || binding !== number))
    w.warn(`in HLSL '${variable}' cannot have binding ${binding} of set ${set}, and has register(${text})`);
  w.bindings.push({ ...resource, register: kind + number, space });
  return `register(${text})`;
}

/** Declares a texture, a sampler or a byte address buffer, unless an alias of it has been, and names it. */
export function declareResource(
  w: HlslWriter,
  variable: Instruction,
  written: string,
  type: string,
  kind: ResourceKind,
  registerClass: RegisterClass,
): string {
  const register = w.program.registers.of(variable, registerClass);
  const dimensions = dimensionsOf(w, pointeeOf(variable.type));
  const key = `${registerClass}${register.number} ${register.space} ${type}${dimensions}`;
  const known = w.declared.get(key);
  const name = known ?? w.names.claim(written);
  const annotation = bindResource(w, resourceOf(variable, name, kind), registerClass, register);
  if (known === undefined) w.globals.push(`${type} ${name}${dimensions} : ${annotation};\n`);
  w.declared.set(key, name);
  return name;
}
