// `shadewright check`: each file by itself, and then together those whose names make them the stages of one program.

import { normalize } from "node:path";
import type { Diagnostic } from "../../../api/diagnostics.ts";
import { check } from "../../../api/index.ts";
import { checkStagesWith } from "../../../api/operations.ts";
import type { CheckOptions, Source } from "../../../api/options.ts";
import { stageOf } from "../../../api/units.ts";
import { WHOLE } from "../../../api/whole.ts";
import { programOf } from "../../project/stages.ts";
import type { Status } from "../shared/io.ts";
import type { Session } from "./session.ts";

export function runCheck(session: Session): Status {
  const { paths } = session.args;
  const results = paths.map((path) => session.apply(path, check));
  const sound = new Map(paths.map((path, i) => [normalize(path), results[i].ok ? path : undefined]));
  const programs = [...sound.keys()].flatMap((path) => {
    const program = programOf(path, { isFile: (each) => sound.has(each) });
    return program.length > 1 && program[0] === path ? [program] : [];
  });
  const mismatches = programs.flatMap((program) => {
    const given = program.flatMap((path) => sound.get(path) ?? []);
    return given.length === program.length ? mismatchesIn(session, given) : [];
  });
  return session.report({
    ok: results.every(({ ok }) => ok) && mismatches.length === 0,
    diagnostics: [...results.flatMap((each) => each.diagnostics), ...mismatches],
  });
}

function mismatchesIn(session: Session, paths: readonly string[]): Diagnostic[] {
  const stages = paths.map((path) =>
    session.apply(path, (source, options): [Source, CheckOptions] => [source, options]),
  );
  const isApart = stages.some(([, { warnings }]) => warnings?.["link-mismatch"] === "off");
  const distinct = new Set(stages.flatMap(([source, options]) => stageOf(source, options) ?? []));
  return isApart || distinct.size < stages.length ? [] : checkStagesWith(WHOLE, stages);
}
