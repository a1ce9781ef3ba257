// Runs the preprocessor by itself.

import { Compilation } from "../../src/driver/compilation.ts";
import { ALL_PARTS } from "../../src/driver/parts/all.ts";
import { openSource } from "../../src/front/glsl/source.ts";
import { textOf } from "../../src/front/preprocess/lexeme.ts";
import { Token } from "../../src/front/preprocess/tokens.ts";
import { type Options, reported, unitOf } from "../support.ts";

export function read(source: string, options: Options = {}, stage = "frag") {
  const compilation = new Compilation(ALL_PARTS);
  const { sources, diagnostics } = compilation;
  const unit = unitOf(source, stage, options);
  const { tokens: stream, module, dialect } = openSource(unit.path, source, unit.options, sources, diagnostics);
  const tokens = [];
  diagnostics.attempt(() => {
    for (let kind = stream.next(); kind !== Token.End; kind = stream.next()) {
      const { value, basic, position } = stream;
      const text = kind === Token.String ? `"${stream.spelling()}"` : textOf(stream);
      tokens.push({ text, value, basic, position });
    }
  });
  return {
    tokens,
    module,
    dialect,
    text: tokens.map(({ text }) => text).join(" "),
    places: () => tokens.map(({ position }) => sources.locate(position)),
    errors: reported(compilation),
    warnings: reported(compilation, "warning"),
    messages: diagnostics.all.map(({ message }) => message),
  };
}

/** The tokens, with a space between each two. Throws if there is an error. */
export function expand(source: string, options?: Options) {
  const { text, errors, messages } = read(source, options);
  if (errors.length > 0) throw new Error(messages.join("\n"));
  return text;
}
