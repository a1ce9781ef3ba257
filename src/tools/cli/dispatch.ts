// Chooses among Shadewright's own commands, and answers `--help` and `--version`.

import { serve } from "../lsp/main.ts";
import { VERSION } from "../shared/version.ts";
import { COMMANDS } from "./command-table.ts";
import { Arguments } from "./commands/arguments.ts";
import { Session } from "./commands/session.ts";
import { commandHelp, generalHelp, SERVER_HELP } from "./help.ts";
import { CommandError, type Io, Status } from "./shared/io.ts";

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

  if (name === "lsp") return runServer(words, io);

  const command = COMMANDS.find((each) => each.name === name);
  if (command === undefined) {
    const names = COMMANDS.map((each) => each.name).join(", ");
    throw new CommandError(
      `'${name}' is not a command; the commands are ${names}, lsp, glslang, glslc, dxc and slangc`,
    );
  }
  const parsed = new Arguments(name, words, command.options);
  if (parsed.has("help")) return answer(io, commandHelp(command));
  if (parsed.paths.length === 0) throw new CommandError(`'${name}' needs a file, or - for standard input`);
  return command.run(new Session(parsed, io));
}

/** The server outlives the call, on the process's own streams. Editors add the flags that it passes over. */
function runServer(words: readonly string[], io: Io): Status {
  if (words.includes("--help") || words.includes("-h")) return answer(io, SERVER_HELP);
  const unknown = words.find((word) => !/^(--stdio|--clientProcessId(=\d+)?|\d+)$/.test(word));
  if (unknown !== undefined) throw new CommandError(`'lsp' has no option ${unknown}`);
  serve();
  return Status.Success;
}

function answer(io: Io, text: string): Status {
  io.stdout.write(text);
  return Status.Success;
}
