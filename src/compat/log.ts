// Diagnostics as glslang's log has them. Tools read the severity, file and line; the wording is our own, except for
// the lines that turn up in the logs of shaders that compile, which builds compare or filter.

import type { Code } from "../core/source/codes.ts";
import type { Diagnostic } from "../core/source/diagnostics.ts";
import { Limit } from "../core/source/limits.ts";
import { NOWHERE, type Position, type Sources } from "../core/source/sources.ts";

export interface LogStyle {
  readonly showsWarnings: boolean;
  readonly showsColumns: boolean;
  /** Given, it is put before each relative path. */
  readonly folder?: string | undefined;
}

/** Words a diagnostic as glslang does, or gives nothing where our own message is to stand. */
type Wording = (facts: readonly string[], diagnostic: Diagnostic) => string | undefined;

const unquoted = (subject: string): string => subject.replace(/^'(.*)'$/, "$1");
const warning =
  (wording: (facts: readonly string[]) => string | undefined): Wording =>
  (facts, { severity }) =>
    severity === "warning" ? wording(facts) : undefined;

const IGNORED: Readonly<Record<string, string | undefined>> = {
  initializer: "Ignoring initializer for uniform ",
  register: "ignoring shader_profile ",
  typedef: "struct-member initializers ignored ",
  "immediate sampler state": "unimplemented ",
};

const WORDINGS: Readonly<Partial<Record<Code, Wording>>> = {
  "wrong-stage": ([subject, stage]) => stage && `'${unquoted(subject)}' : not supported in this stage: ${stage}`,
  "unknown-layout": ([name, equals]) =>
    equals && `'${name}' : there is no such layout identifier for this stage taking an assigned value `,
  "buffer-outside-block": () => "'buffer' : buffers can be declared only as blocks ",
  "location-overlap": ([location]) => location && `'location' : overlapping use of location ${location}`,
  "unknown-extension": ([name]) => `'#extension' : extension not supported: ${name}`,
  deprecated: warning(
    ([subject, version]) => `${unquoted(subject)} deprecated in version ${version}; may be removed in future release`,
  ),
  "extension-in-use": warning(([subject, name]) => `extension ${name} is being used for ${unquoted(subject)}`),
  "unsized-binding": warning(
    () => "'[]' : assuming binding count of one for compile-time checking of binding numbers for unsized array ",
  ),
  "wrong-target": warning(
    ([subject]) =>
      subject &&
      `'${subject}' : Generating SPIR-V array-of-arrays, but Vulkan only supports single array level for this resource `,
  ),
  "default-precision": warning(
    () =>
      "'' : all default precisions are highp; use precision statements to quiet warning, e.g.:\n" +
      '         "precision mediump int; precision highp float;" ',
  ),
  "empty-last-case": warning(() => "'switch' : last case/default label not followed by statements "),
  "return-conversion": warning(
    () => "'return' : type conversion on return values was not explicitly allowed until version 420 ",
  ),
  "reserved-name": warning(([name, directive]) =>
    directive
      ? `'${directive}' : names containing consecutive underscores are reserved: ${name}`
      : name && `'${name}' : identifiers containing consecutive underscores ("__") are reserved `,
  ),
  "line-continuation": warning(([outcome]) =>
    outcome === "continues"
      ? "'line continuation' : used at end of comment; the following line is still part of the comment "
      : "'line continuation' : used at end of comment, but this version does not provide line continuation ",
  ),
  version: ([unknown], { severity }) =>
    severity === "warning"
      ? "compilation for SPIR-V does not support the compatibility profile"
      : unknown && "version not supported",
  "bad-macro": warning(() => "'#define' : missing space after macro name "),
  pragma: warning(([name, value]) =>
    value ? `'${value}' : unknown pack_matrix pragma value ` : name && `'#pragma ${name}' : not implemented `,
  ),
  ignored: ([name, what]) => `'${name}' : ${IGNORED[what ?? name] ?? `ignoring layout qualifier for uniform ${what}`}`,
  "bad-constructor": warning(() => "'' : typecast is unary operator and takes only a single expression "),
  "bad-attribute": warning(([name, fault, place]) => {
    if (place === undefined) return undefined;
    if (fault.startsWith("means")) return `'' : attribute does not apply to a ${place} `;
    if (place !== "loop") return "'' : attribute with arguments not recognized, skipping ";
    return `'${name}' : expected ${fault.endsWith("integer") ? "a single integer argument" : "no arguments"} `;
  }),
  truncation: () => "'' : mul() matrix size mismatch ",
  "bad-initializer": warning(
    ([name]) => `'${name}' : variable with qualifier 'const' not initialized; zero initializing `,
  ),
  "es-units": ([others]) =>
    others === "es"
      ? "Cannot attach multiple ES shaders of the same type to a single program"
      : "Cannot mix ES profile with non-ES profile shaders",
  "instance-name": ([, , , block, stage, name, otherStage, otherName]) =>
    "Matched shader interfaces are using different instance names.\n" +
    `    ${stage} stage: Block: ${block} Instance: ${name}: ""\n` +
    `    ${otherStage} stage: Block: ${block} Instance: ${otherName}: ""`,
};

/** glslang calls a warning about a version an error, and compiles; it calls HLSL's missing entry point a warning, and fails. */
const LABELS: Readonly<Partial<Record<Code, string>>> = { version: "ERROR", "unknown-entry-point": "WARNING" };

export function ownWording(diagnostic: Diagnostic): string {
  return WORDINGS[diagnostic.code]?.(diagnostic.facts ?? [], diagnostic) || diagnostic.message;
}

export function isFromLinker(facts: readonly string[] = []): boolean {
  return facts.length >= 3 && / stages?$/.test(facts[0]);
}

/** As in glslang, the first line is the same for every breach of a rule, and the particulars follow it. */
export function linkerWording(diagnostic: Diagnostic): string {
  const [, rule, particulars] = diagnostic.facts ?? [];
  if (diagnostic.code === "instance-name") return ownWording(diagnostic);
  if (diagnostic.code === "unknown-entry-point") return `Entry point not found: ${particulars}`;
  return particulars === "" ? rule : `${rule}:\n    ${particulars}`;
}

export class LogPrinter {
  constructor(
    private readonly sources: Sources,
    private readonly style: LogStyle,
  ) {}

  /** `wasStopped` says that the first error kept the rest of the source from being read. */
  unit(diagnostics: readonly Diagnostic[], wasStopped = false): string {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    let log = this.#lines(diagnostics, ({ position, code, facts }) => {
      if (position !== NOWHERE) return this.#place(position);
      if (code === "unsupported") return "0:0: ";
      return code === "version" && facts === undefined ? "#version: " : "";
    });
    let count = errors.length;
    const last = errors.at(-1);
    if (wasStopped && last !== undefined && last.position !== NOWHERE && last.code !== "syntax") {
      log += `ERROR: ${this.#place(last.position)}'' : compilation terminated \n`;
      count++;
    }
    return count === 0 ? log : `${log}ERROR: ${count} compilation errors.  No code generated.\n\n`;
  }

  /** The linker's diagnostics say in their first fact what was being linked. */
  link(diagnostics: readonly Diagnostic[]): string {
    return this.#lines(diagnostics, ({ facts, position }) => {
      if (isFromLinker(facts)) return `Linking ${facts?.[0]}: `;
      return position === NOWHERE ? "" : this.#place(position);
    });
  }

  #lines(diagnostics: readonly Diagnostic[], prefix: (diagnostic: Diagnostic) => string): string {
    let log = "";
    let errors = 0;
    for (const diagnostic of diagnostics) {
      const { severity, code, facts } = diagnostic;
      if (severity === "warning" && !this.style.showsWarnings && code !== "extension-in-use") continue;
      if (severity === "error" && ++errors > Limit.LoggedErrors) break;

      const label = LABELS[code] ?? severity.toUpperCase();
      log += `${label}: ${prefix(diagnostic)}${(isFromLinker(facts) ? linkerWording : ownWording)(diagnostic)}\n`;
    }
    return log;
  }

  #place(position: Position): string {
    const { file, label, line, column } = this.sources.locate(position);
    const { folder } = this.style;
    const given = label ?? (file.path || 0);
    const isRelative = typeof given === "string" && !/^([/\\]|[a-z]:)/i.test(given);
    const name = folder !== undefined && isRelative ? `${folder}/${given}` : given;
    return this.style.showsColumns ? `${name}:${line}:${column}: ` : `${name}:${line}: `;
  }
}
