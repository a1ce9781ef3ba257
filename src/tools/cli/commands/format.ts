// `shadewright format`: prints a file with its blanks in order, rewrites files, or says which it would rewrite.

import { isUtf8 } from "node:buffer";
import { encodingOf } from "../../../core/source/decode.ts";
import { isShaderPath, languageOfPath } from "../../../core/source/languages.ts";
import { format } from "../../format/index.ts";
import { kindOf, pathIn } from "../../project/disk.ts";
import { filesUnder } from "../../project/walk.ts";
import { Files } from "../shared/files.ts";
import { CommandError, Status } from "../shared/io.ts";
import { type Session, STANDARD_STREAM } from "./session.ts";

const INDENTS = ["tab", "1", "2", "3", "4", "8"];

export function runFormat(session: Session): Status {
  const { args, io } = session;
  const [writes, checks] = [args.has("write"), args.has("check")];
  if (writes && checks) throw new CommandError("give --write or --check, and not both");
  if (!writes && !checks) {
    if (args.paths.length > 1 || isFolder(session, args.paths[0]))
      throw new CommandError("only one file can be printed; for more, give --write or --check");
    io.stdout.write(formatted(session, args.paths[0]));
    return Status.Success;
  }
  if (writes && args.paths.includes(STANDARD_STREAM))
    throw new CommandError("--write takes files and folders, and - is neither");
  const changed = args.paths
    .flatMap((path) => (isFolder(session, path) ? [...filesUnder([path], io.cwd)].filter(isShaderPath) : path))
    .map((path) => ({ path, content: formatted(session, path) }))
    .filter(({ path, content }) => !content.equals(Buffer.from(session.read(path))));
  // The session's own files would refuse to write over what they have read.
  if (writes) new Files(io).write(changed);
  for (const { path } of changed) io.stdout.write(`${path}\n`);
  return checks && changed.length > 0 ? Status.CompileError : Status.Success;
}

function isFolder({ io }: Session, path: string): boolean {
  return kindOf(pathIn(io.cwd, path)) === "folder";
}

function formatted(session: Session, path: string): Buffer {
  const language = session.settingsFor(path).options.language ?? languageOfPath(path);
  const width = session.args.choice("indent", INDENTS) ?? "4";
  const indent = width === "tab" ? "\t" : " ".repeat(Number(width));
  return inOwnEncoding(path, Buffer.from(session.read(path)), (text) => format(text, { language, indent }));
}

/** Comments in an old encoding are taken byte by byte, and so come back as they were. */
function inOwnEncoding(path: string, bytes: Buffer, change: (text: string) => string): Buffer {
  const named = encodingOf(bytes);
  if (named !== "utf-8" && bytes.length % 2 > 0) throw new CommandError(`'${path}' ends within a character of UTF-16`);
  const inOrder = (each: Buffer): Buffer => (named === "utf-16be" ? Buffer.from(each).swap16() : each);
  const encoding = named !== "utf-8" ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  return inOrder(Buffer.from(change(inOrder(bytes).toString(encoding)), encoding));
}
