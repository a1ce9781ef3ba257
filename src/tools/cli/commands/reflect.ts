// `shadewright reflect`, and the reflection that `compile` writes beside its modules.

import { reflect } from "../../../api/index.ts";
import { isOneOf, STAGE_NAMES, type StageName } from "../../../api/names.ts";
import type { CompileOptions } from "../../../api/options.ts";
import { type ReflectOptions, SCHEMAS } from "../../../api/reflect-options.ts";
import { stageOfSuffix } from "../../../core/source/languages.ts";
import type { Reflected } from "../../../driver/interfaces.ts";
import { LAYOUT_NAMES } from "../../../middle/layout/rules.ts";
import { SLANG_STAGES } from "../../../middle/reflect/json.ts";
import type { Output } from "../shared/files.ts";
import { CommandError, type Status } from "../shared/io.ts";
import type { Arguments } from "./arguments.ts";
import { toJson } from "./json.ts";
import { type Session, STANDARD_STREAM, withOptionErrors } from "./session.ts";

const EMITTED = ["json", "ts"] as const;

export function runReflect(session: Session): Status {
  const { args } = session;
  const output = args.get("output") ?? STANDARD_STREAM;
  const form = args.choice("emit", EMITTED) ?? formOf(output);
  const shaders = args.paths.map((path) =>
    session.apply(path, (source, { language, stage, path, include, defines }) => ({
      source,
      language,
      stage,
      path,
      include,
      defines,
    })),
  );
  const { stage, defines, ...common } = session.settingsFor(args.paths[0]).options;
  const options: ReflectOptions = {
    ...common,
    ...entryPointsOf(args),
    layout: args.choice("layout", LAYOUT_NAMES),
    usage: args.has("usage"),
    schema: args.choice("schema", SCHEMAS),
    emit: form === "ts" ? form : undefined,
  };
  const result = withOptionErrors(() => reflect(shaders, options));
  const { reflection, typescript } = result;
  if (args.has("json")) return session.report(result, { reflection, typescript }, output);
  if (result.ok) session.deliver(output, textOf(result));
  return session.report(result);
}

/** The library's options for what `compile` is told by --layout and --reflect. */
export function reflectionOptions(args: Arguments): Pick<CompileOptions, "layout" | "reflect"> {
  const path = args.get("reflect");
  if (path === STANDARD_STREAM) throw new CommandError("--reflect needs a file; 'shadewright reflect' prints");
  return {
    layout: args.choice("layout", ["vulkan"]),
    reflect: path !== undefined && (formOf(path) === "ts" ? "ts" : true),
  };
}

export function reflectionOutputs(args: Arguments, result: Reflected): Output[] {
  const path = args.get("reflect");
  return path === undefined ? [] : [{ path, content: textOf(result) }];
}

function formOf(path: string): (typeof EMITTED)[number] {
  return /\.[cm]?ts$/i.test(path) ? "ts" : "json";
}

function textOf({ reflection, typescript }: { reflection?: object | undefined; typescript?: string }): string {
  return typescript ?? `${toJson(reflection ?? {}, 4)}\n`;
}

/** One `--entry NAME` is as in `compile`, and so serves for GLSL too. */
function entryPointsOf(args: Arguments): Pick<ReflectOptions, "entry" | "entryPoints"> {
  const given = args.all("entry");
  const entryPoints = given.map((text) => {
    const [, name = text, word] = /^(.*[^:]):([^:]+)$/.exec(text) ?? [];
    return { name, stage: word === undefined ? undefined : stageNamed(word) };
  });
  const isPlain = given.length <= 1 && !given[0]?.includes(":");
  return isPlain ? { entry: given[0] } : { entry: undefined, entryPoints };
}

/** By our name for it, by Slang's, or by its suffix. */
function stageNamed(word: string): StageName {
  if (isOneOf(STAGE_NAMES, word)) return word;
  const stage =
    stageOfSuffix(word) ?? (SLANG_STAGES as readonly string[]).indexOf(word === "pixel" ? "fragment" : word);
  if (stage < 0)
    throw new CommandError(`in --entry, the stage must be one of ${STAGE_NAMES.join(", ")}, and not '${word}'`);
  return STAGE_NAMES[stage];
}
