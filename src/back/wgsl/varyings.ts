// Fits what a vertex shader gives to what its fragment shader takes. WebGPU wants one type on both sides of a location,
// and has only sixteen locations.
//
// The fragment shader is written first, and chooses the fields. If its inputs fit, each has its own location. Otherwise
// their components are packed four to a location.

import { vectorName } from "./types.ts";
import type { WgslWriter } from "./writer.ts";

/** WebGPU's default `maxInterStageShaderVariables`. */
const LOCATIONS = 16;

/** A scalar or vector at one of the source's locations. */
export interface Varying {
  readonly location: number;
  readonly scalar: string;
  readonly width: number;
  /** Its `@interpolate` after a space, or nothing. */
  readonly interpolation: string;
  /** The place in the shader that holds it. */
  readonly text: string;
}

/** A member of the struct between the stages. Its `text` suggests its name. */
export interface Field extends Varying {
  /** For each component, the varying's location and the component there. */
  readonly contents: readonly (readonly [location: number, component: number])[];
}

export function fragmentFields(w: WgslWriter, inputs: readonly Varying[], builtInCount: number): Field[] {
  const { hasVertexStage, clipLocations } = w.program;
  const room = LOCATIONS - Math.max(builtInCount, clipLocations);
  const fits = inputs.length <= room && inputs.every(({ location }) => location < LOCATIONS - clipLocations);
  const fields = fits || !hasVertexStage ? inputs.map(fieldOf) : packed(inputs);
  if (hasVertexStage && fields.length > room) {
    const needed = fields.length + LOCATIONS - room;
    w.warn(`even packed, the varyings need a device whose 'maxInterStageShaderVariables' is ${needed}`);
  }
  w.program.varyings = { fields, isPacked: !fits };
  return fields;
}

/** What the fragment shader takes, and as many of the other outputs as have room. */
export function vertexFields({ program }: WgslWriter, outputs: readonly Varying[]): Field[] {
  if (program.varyings === undefined) return outputs.map(fieldOf);
  const { fields, isPacked } = program.varyings;
  const isSpare = ({ location }: Varying): boolean =>
    !isPacked && location < LOCATIONS - program.clipLocations && fields.every((field) => field.location !== location);
  return [...fields, ...outputs.filter(isSpare).map(fieldOf)].sort((a, b) => a.location - b.location);
}

function fieldOf(varying: Varying): Field {
  return { ...varying, contents: Array.from({ length: varying.width }, (_, i) => [varying.location, i]) };
}

function packed(inputs: readonly Varying[]): Field[] {
  const kindOf = ({ scalar, interpolation }: Varying): string => scalar + interpolation;
  const fields: Field[] = [];
  for (const kind of new Set(inputs.map(kindOf))) {
    // With the widest first, few vectors are split.
    const alike = inputs.filter((each) => kindOf(each) === kind).sort((a, b) => b.width - a.width);
    const components = alike.flatMap((each) => fieldOf(each).contents);
    for (let first = 0; first < components.length; first += 4) {
      const contents = components.slice(first, first + 4);
      fields.push({
        ...alike[0],
        location: fields.length,
        width: contents.length,
        text: `packed${fields.length}`,
        contents,
      });
    }
  }
  return fields;
}

export function typeOf({ scalar, width }: Varying): string {
  return vectorName(scalar, width);
}

/** The value of a field, from the vertex shader's outputs. What they lack is zero. */
export function fieldValue(w: WgslWriter, field: Field, outputs: readonly Varying[]): string {
  const sources = field.contents.map(([location, component]): Source => {
    const output = outputs.find((each) => each.location === location);
    if (output !== undefined && output.scalar !== field.scalar) {
      w.refuse(`'${output.text}' is written as ${output.scalar}, and the fragment shader reads it as ${field.scalar}`);
    }
    return output !== undefined && component < output.width
      ? [output, component]
      : [{ text: `${field.scalar}()`, width: 1 }, 0];
  });
  return gathered(typeOf(field), sources);
}

/** The value of an input, from the fields. Their `text` is how the entry point reaches them. */
export function inputValue(input: Varying, fields: readonly Field[]): string {
  const sources = fields.flatMap((field) =>
    field.contents.flatMap(([location], i): Source[] => (location === input.location ? [[field, i]] : [])),
  );
  return gathered(typeOf(input), sources);
}

type Source = readonly [holder: Pick<Varying, "text" | "width">, component: number];

function gathered(type: string, sources: readonly Source[]): string {
  const runs: { readonly holder: Source[0]; letters: string }[] = [];
  for (const [holder, component] of sources) {
    if (runs.at(-1)?.holder !== holder) runs.push({ holder, letters: "" });
    runs[runs.length - 1].letters += "xyzw"[component];
  }
  const parts = runs.map(({ holder, letters }) => holder.text + (letters.length === holder.width ? "" : `.${letters}`));
  return parts.length === 1 ? parts[0] : `${type}(${parts.join(", ")})`;
}
