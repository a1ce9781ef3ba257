// `shadewright minify`: a source as small text in its own language.

import { preprocess } from "../../../api/index.ts";
import { MINIFIED, minify } from "../../../api/minify.ts";
import { isOneOf } from "../../../api/names.ts";
import { sourceText } from "../../../core/source/decode.ts";
import { languageOfPath } from "../../../core/source/languages.ts";
import { IncludeSearch } from "../../project/includes.ts";
import { inlineIncludes } from "../../project/inline.ts";
import { CommandError, Status } from "../shared/io.ts";
import { type Session, STANDARD_STREAM } from "./session.ts";

export function runMinify(session: Session): Status {
  const { args, onlyPath: path } = session;
  const { options, folders } = session.settingsFor(path);
  const language = options.language ?? languageOfPath(path);
  if (!isOneOf(MINIFIED, language)) throw new CommandError("only GLSL and WGSL can be minified");
  const minified = (text: string): string => minify(text, { language, keep: args.all("keep") });
  const output = args.get("output") ?? STANDARD_STREAM;
  if (language === "wgsl") {
    const result = session.apply(path, preprocess);
    if (result.ok) session.deliver(output, minified(result.text));
    return session.report(result);
  }
  const search = new IncludeSearch(session.files, path, folders);
  const inlining = { defines: options.defines };
  const { text, missing } = inlineIncludes(sourceText(session.read(path)), path, search, inlining);
  if (missing.length > 0) throw new CommandError(`cannot include '${missing[0]}': there is no such file`);
  session.deliver(output, minified(text));
  return Status.Success;
}
