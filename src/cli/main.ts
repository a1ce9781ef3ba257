// The command, as a function.

import { Arguments } from "./arguments.ts";
import { COMMANDS } from "./commands.ts";
import { runGlslang } from "./glslang/index.ts";
import { runGlslc } from "./glslc/index.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { CommandError, type Io, Status } from "./io.ts";
import { Session } from "./session.ts";
import { VERSION } from "./version.ts";

export type { Io, Stream } from "./io.ts";

/** Returns the exit status. It never ends the process, and keeps nothing from one call to the next. */
export function main(args: readonly string[], io: Io): number {
  try {
    return dispatch(args, io);
  } catch (error) {
    const message = error instanceof CommandError ? error.message : `internal error, a fault in Shadewright: ${error}`;
    io.stderr.write(`shadewright: error: ${message}\n`);
    return Status.Usage;
  }
}

function dispatch(args: readonly string[], io: Io): Status {
  if (args.length === 0) {
    io.stderr.write(generalHelp());
    return Status.Usage;
  }
  const [name, ...words] = args;
  if (name === "glslang") return runGlslang(words, io);
  if (name === "glslc") return runGlslc(words, io);
  if (name === "--version" || name === "-v") return answer(io, `shadewright ${VERSION}\n`);
  if (name === "--help" || name === "-h" || name === "help") {
    return words.length > 0 ? dispatch([words[0], "--help"], io) : answer(io, generalHelp());
  }

  const command = COMMANDS.find((each) => each.name === name);
  if (command === undefined) {
    const names = COMMANDS.map((each) => each.name).join(", ");
    throw new CommandError(`'${name}' is not a command; the commands are ${names}, glslang and glslc`);
  }
  const parsed = new Arguments(name, words, command.options);
  if (parsed.has("help")) return answer(io, commandHelp(command));
  if (parsed.paths.length === 0) throw new CommandError(`'${name}' needs a file, or - for standard input`);
  return command.run(new Session(parsed, io));
}

function answer(io: Io, text: string): Status {
  io.stdout.write(text);
  return Status.Success;
}
