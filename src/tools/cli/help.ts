// The help texts, made from the tables of commands and options.

import { STAGE_NAMES } from "../../api/names.ts";
import { COMMANDS, type Command } from "./command-table.ts";
import { OPTIONS, type OptionName } from "./commands/arguments.ts";
import { hlslFlags } from "./shared/hlsl-flags.ts";

const STAGES_NOTE = `A file's suffix gives its stage, as in blur.frag or blur.frag.glsl. The file - is standard input.
The stages are ${STAGE_NAMES.slice(0, 6).join(", ")},
${STAGE_NAMES.slice(6).join(", ")}.
`;

export const SERVER_HELP = `Usage: shadewright lsp
  serve an editor, by the Language Server Protocol on standard input and output

Defines, include folders and the target come from the nearest shadewright.json.
`;

export function generalHelp(): string {
  const rows = COMMANDS.map(({ name, summary }) => `  ${name.padEnd(12)}${summary}\n`);
  return `Usage: shadewright COMMAND [option]... FILE

Commands:
${rows.join("")}  lsp         serve an editor, by the Language Server Protocol
  glslang     take glslang's flags and give its output; see 'shadewright glslang --help'
  glslc       the same for glslc
  dxc         take the flags of DXC, and give its bindings, locations and names
  slangc      the same for slangc

Options:
${optionRows([...new Set(COMMANDS.flatMap(({ options }) => options))])}${row("    --version", "print the version")}
${STAGES_NOTE}
Examples:
${COMMANDS.map(exampleRows).join("")}  shadewright glslang -V blur.frag -o blur.spv

The exit status is 0 for success, 1 for a bad command line or file, and 2 for a shader with errors.
`;
}

export function commandHelp(command: Command): string {
  const { name, operands, summary, options } = command;
  return `Usage: shadewright ${name} [option]... ${operands}
  ${summary}

Options:
${optionRows(options)}
${options.includes("stage") ? `For HLSL and Slang:\n${hlslRows()}\n${STAGES_NOTE}\n` : ""}Examples:
${exampleRows(command)}`;
}

function optionRows(names: readonly OptionName[]): string {
  const rows = names.map((name) => {
    const option = OPTIONS[name];
    return row(`${"short" in option ? `-${option.short},` : "   "} --${name} ${option.operand}`, option.help);
  });
  return rows.join("");
}

function hlslRows(): string {
  return hlslFlags()
    .map(([usage, help]) => `  ${usage}\n${row("", help)}`)
    .join("");
}

function row(usage: string, help: string): string {
  return `  ${usage.padEnd(28)}${help}\n`;
}

function exampleRows({ name, examples }: Command): string {
  return examples.map((example) => `  shadewright ${name} ${example}\n`).join("");
}
