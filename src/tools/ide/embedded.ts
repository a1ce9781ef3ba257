// Finds the shaders in a script: template literals that are marked with `/* glsl */` or `/* wgsl */`, or tagged so.

export interface Embedded {
  readonly language: "glsl" | "wgsl";
  /** Between the backticks. */
  readonly start: number;
  readonly end: number;
  /** The name that it is assigned to, if any. */
  readonly label: string;
  /** What only the script can fill in: substitutions and escapes. */
  readonly holes: readonly (readonly [start: number, end: number])[];
}

const MARK = /(?:\/\*\s*(glsl|wgsl)\s*\*\/\s*|\b(glsl|wgsl))`/gi;
const LABEL = /(\w+)["']?\s*(?::\s*string\s*)?[:=]\s*$/;
const LABEL_REACH = 80;
const IN_LITERAL = /\\[\s\S]|\$\{|`/g;
const IN_SUBSTITUTION = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}`]/g;

export function embeddedIn(script: string): Embedded[] {
  const found: Embedded[] = [];
  MARK.lastIndex = 0;
  for (let mark = MARK.exec(script); mark !== null; mark = MARK.exec(script)) {
    // As in a comment that quotes the word.
    if (mark[2] !== undefined && /[`./]/.test(script[mark.index - 1])) continue;
    const start = MARK.lastIndex;
    const { end, holes } = literalFrom(script, start);
    const label = LABEL.exec(script.slice(Math.max(mark.index - LABEL_REACH, 0), mark.index))?.[1] ?? "";
    found.push({ language: (mark[1] ?? mark[2]).toLowerCase() === "glsl" ? "glsl" : "wgsl", start, end, label, holes });
    MARK.lastIndex = end + 1;
  }
  return found;
}

/**
 * The shader alone, with each character at its offset in the script. A hole among other code becomes a name that nothing
 * declares. No line break comes first, since a script may trim the text before its `#version`.
 */
export function shaderText(script: string, { start, end, holes }: Embedded): string {
  let text = "";
  let done = start;
  for (const [first, last] of holes) {
    const standsAlone =
      /(^|[\n;{}])[ \t]*$/.test(script.slice(Math.max(start, first - LABEL_REACH), first)) &&
      /^[ \t]*[\r\n`]/.test(script.slice(last, last + LABEL_REACH));
    const isBlank = standsAlone || script[first] === "\\";
    text += script.slice(done, first) + (isBlank ? " " : "x").repeat(last - first);
    done = last;
  }
  return (text + script.slice(done, end)).trimStart().padStart(end);
}

function literalFrom(script: string, start: number): Pick<Embedded, "end" | "holes"> {
  const holes: [number, number][] = [];
  /** The backticks and braces that are open within a substitution. */
  const open: string[] = [];
  for (let at = start; ; ) {
    const pattern = open.at(-1) === "{" ? IN_SUBSTITUTION : IN_LITERAL;
    pattern.lastIndex = at;
    const found = pattern.exec(script);
    if (found === null) return { end: script.length, holes };
    const [text] = found;
    at = pattern.lastIndex;
    if (open.length === 0 && text === "`") return { end: found.index, holes };
    if (open.length === 0) holes.push([found.index, at]);
    holes[holes.length - 1][1] = at;
    if (text === "}" || (text === "`" && open.at(-1) === "`")) open.pop();
    else if (text === "`" || (text.endsWith("{") && text[0] !== "\\")) open.push(text[text.length - 1]);
  }
}
