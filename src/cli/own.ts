// Chooses among Shadewright's own commands, and answers `--help` and `--version`.

import { Arguments } from "./arguments.ts";
import { COMMANDS } from "./commands.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { CommandError, type Io, Status } from "./io.ts";
import { Session } from "./session.ts";
import { VERSION } from "./version.ts";

/** `args` start with the name of the command. */
export function runOwn(args: readonly string[], io: Io): Status | Promise<Status> {
  if (args.length === 0) {
    io.stderr.write(generalHelp());
    return Status.Usage;
  }
  const [name, ...words] = args;
  if (name === "--version" || name === "-v") return answer(io, `shadewright ${VERSION}\n`);
  if (name === "--help" || name === "-h" || name === "help") {
    return words.length > 0 ? runOwn([words[0], "--help"], io) : answer(io, generalHelp());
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
