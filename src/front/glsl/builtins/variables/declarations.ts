// The language that built-in variables are declared in: qualifiers, then a type, as in "patch out highp float[4]".
//
// The qualifiers are GLSL's, with the precisions of words.ts and these:
//   own         glslang's tree shows the storage under a name of its own
//   varying     `flat` for integers and `smooth` for the rest, in the stages that interpolate
//   location0   `layout(location = 0)`
//   index1      `layout(index = 1)`
// A type is a keyword or the name of a struct. The length of an array is a number, a resource's name, or nothing.

import type { Resources } from "../../../../core/source/resources.ts";
import { Stage } from "../../../../core/source/stage.ts";
import { isIntegral } from "../../../../core/types/basic.ts";
import { changeLayout, NO_LAYOUT } from "../../../../core/types/layout.ts";
import { Flag, Memory, type Precision, type Qualifier, qualifier, Storage } from "../../../../core/types/qualifier.ts";
import { arrayLength, arrayType, type Type, UNSIZED } from "../../../../core/types/type.ts";
import type { Dialect } from "../../language/dialect.ts";
import { precisionNamed } from "../words.ts";
import type { Declaration } from "./family.ts";

const STORAGES: ReadonlyMap<string, Storage> = new Map([
  ["const", Storage.Const],
  ["in", Storage.In],
  ["out", Storage.Out],
  ["uniform", Storage.Uniform],
]);

const FLAGS: ReadonlyMap<string, Flag> = new Map([
  ["own", Flag.OwnStorageName],
  ["patch", Flag.Patch],
  ["perprimitive", Flag.PerPrimitive],
  ["perview", Flag.PerView],
]);

export interface Declared {
  readonly type: Type;
  readonly qualifier: Qualifier;
  readonly precision: Precision;
}

export interface Surroundings {
  readonly dialect: Dialect;
  readonly resources: Resources;
  /** Unless the declaration has one of its own. */
  readonly storage: Storage;
  typeNamed(word: string): Type;
}

export function readDeclaration(declaration: Pick<Declaration, "text" | "builtIn">, around: Surroundings): Declared {
  const { dialect } = around;
  const words = declaration.text.split(" ");
  const type = readType(words[words.length - 1], around);
  let storage = around.storage;
  let flags = Flag.None;
  for (const word of words) {
    storage = STORAGES.get(word) ?? storage;
    flags |= FLAGS.get(word) ?? Flag.None;
  }
  if (words.includes("varying")) flags |= interpolation(type, storage, dialect.stage);
  const memory = words.includes("volatile") ? Memory.Volatile : Memory.None;
  let layout = words.includes("location0") ? changeLayout(NO_LAYOUT, { location: 0 }) : NO_LAYOUT;
  if (words.includes("index1")) layout = changeLayout(layout, { index: 1 });
  if (storage === Storage.Out && dialect.stage === Stage.Geometry) layout = changeLayout(layout, { stream: 0 });
  return {
    type,
    qualifier: qualifier(storage, flags, memory, declaration.builtIn, layout),
    precision: precisionNamed(words.at(-2), dialect),
  };
}

function interpolation(type: Type, storage: Storage, stage: Stage): Flag {
  if (storage === Storage.Out) return stage === Stage.Vertex ? Flag.Smooth : Flag.None;
  if (stage !== Stage.Fragment) return Flag.None;
  return isIntegral(type.basic) ? Flag.Flat : Flag.Smooth;
}

function readType(word: string, around: Surroundings): Type {
  const [name, ...dimensions] = word.split("[");
  return dimensions.reduceRight(
    (element, dimension) => arrayType(element, arrayLength(readLength(dimension.slice(0, -1), around.resources))),
    around.typeNamed(name),
  );
}

function readLength(text: string, resources: Resources): number {
  if (text === "") return UNSIZED;
  return text in resources ? resources[text as keyof Resources] : Number(text);
}
