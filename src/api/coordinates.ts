// What a back end does about coordinates, where the source was written for an API that has others than the target.

import type { Corrections } from "../back/transforms/lower-left-origin.ts";
import type { Coordinates } from "../core/tree/module.ts";
import type { BackEnd, Text } from "../driver/interfaces.ts";
import type { IrModule } from "../middle/ir/module.ts";
import { Op, SourceLanguage } from "../spirv/generated/enums.ts";
import { asOutput, type IrBackEnd } from "./back-end.ts";
import { flag } from "./validate.ts";

/** For WebGPU, Direct3D and Metal, which agree. */
export interface CoordinateOptions {
  /** Maps OpenGL's clip-space depths of -1 to 1 to 0 to 1. If left out, it is done for OpenGL's source. */
  readonly correctDepth?: boolean | undefined;
  /** Negates the Y of the position that a vertex shader gives. */
  readonly flipY?: boolean | undefined;
  /** Leaves `gl_FragCoord` and `dFdy` of OpenGL's source counting from the top, as the target's do. */
  readonly upperLeftOrigin?: boolean | undefined;
}

export const COORDINATE_OPTION_NAMES = ["correctDepth", "flipY", "upperLeftOrigin"] as const;

export function checkCoordinateOptions(options: CoordinateOptions): void {
  for (const name of COORDINATE_OPTION_NAMES) flag(name, options[name]);
}

export function correctionsFor(options: CoordinateOptions, expected: Coordinates): Corrections {
  const { correctDepth = expected !== "vulkan", flipY = false, upperLeftOrigin = false } = options;
  // With `flipY` the rows themselves are in OpenGL's order.
  const flipsDerivatives = expected !== "vulkan" && !flipY && !upperLeftOrigin;
  return { correctDepth, flipY, flipsDerivatives, flipsFragCoord: flipsDerivatives && expected === "opengl" };
}

/** For a module from elsewhere. Only a version of GLSL that Vulkan lacks is sure to be OpenGL's. */
export function coordinatesOf({ debug }: IrModule): Coordinates {
  const [language, version] = debug.find(({ op }) => op === Op.Source)?.literals ?? [];
  const first = language === SourceLanguage.ESSL ? 310 : language === SourceLanguage.GLSL ? 140 : 0;
  return version < first ? "opengl" : "vulkan";
}

/** A value for `output` that the driver can tell which coordinates the source expects. */
export function adaptableOutput<Name extends string, Output extends Text>(
  backEndFor: (coordinates: Coordinates) => IrBackEnd<Name, Output>,
): BackEnd<Name, Output> {
  const adaptedTo = (coordinates: Coordinates): BackEnd<Name, Output> => asOutput(backEndFor(coordinates));
  return Object.assign(adaptedTo("vulkan"), { adaptedTo });
}
