// The minifiers, as a part of the driver.

import { minifyGlsl } from "../../minify/glsl/index.ts";
import { minifyWgsl } from "../../minify/wgsl/index.ts";

/** `kept` are more names that a host uses. */
export function minifyText(text: string, language: "glsl" | "wgsl", kept: readonly string[]): string {
  return (language === "glsl" ? minifyGlsl : minifyWgsl)(text, kept);
}
