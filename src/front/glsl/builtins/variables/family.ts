// The form of a family of built-in variables. declarations.ts describes the language that they are declared in.

import type { Resources } from "../../../../core/source/resources.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import type { Constant } from "../../../../core/types/constant.ts";
import type { Feature } from "../../language/dialect.ts";

export interface Declaration {
  /** Qualifiers and a type, such as "patch out highp float[4]". */
  readonly text: string;
  /** Where it exists. */
  readonly where: Feature;
  /** To be demanded at each use. */
  readonly needs?: Feature;
  readonly builtIn?: BuiltInName;
  /** For a constant. */
  readonly value?: (resources: Resources) => Constant;
}

/** By name, without `gl_`. Of several declarations, the first that the dialect has counts. */
export type Family = Record<string, Declaration | readonly Declaration[]>;

export function declared(text: string, builtIn: BuiltInName | undefined, where: Feature, needs?: Feature): Declaration {
  return { text, where, needs, builtIn };
}

export interface BlockDeclaration {
  readonly blockName: string;
  /** Undefined if the members' names stand by themselves. */
  readonly instanceName: string | undefined;
  /** With `block` for the type, such as "in block[]". */
  readonly text: string;
  readonly where: Feature;
  readonly needs?: Feature;
  /** In order, without their storage. */
  readonly members: Family;
}

/** What the compatibility profile keeps of the fixed-function pipeline. */
export const FIXED_FUNCTION: Feature = { desktop: 110, removedFromCore: 150, target: "not-vulkan" };
