// `shadewright tree`: the typed tree as glslang prints it, or as JSON.

import { publicDiagnostics } from "../../../api/diagnostics.ts";
import { check } from "../../../api/index.ts";
import { checkModule } from "../../../api/operations.ts";
import type * as Tree from "../../../api/tree.ts";
import { WHOLE } from "../../../api/whole.ts";
import { printTree } from "../../../compat/tree.ts";
import { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Status } from "../shared/io.ts";
import { Deferred } from "./json.ts";
import { type Session, STANDARD_STREAM } from "./session.ts";

type Struct = Extract<Tree.Type, { members: unknown }>;

export function runTree(session: Session): Status {
  const output = session.args.get("output") ?? STANDARD_STREAM;
  if (session.args.has("json")) {
    const result = session.apply(session.onlyPath, check);
    return session.report(result, { tree: withStructTable(result.tree) }, output);
  }
  const result = session.apply(session.onlyPath, (source, options) => checkModule(WHOLE, source, options));
  if (!result.ok) return session.report(result);
  const [module, faults] = [result.module(), new Diagnostics()];
  const text = faults.attempt(() => printTree(module, faults));
  if (text !== undefined) session.deliver(output, text);
  const diagnostics = [...result.diagnostics, ...publicDiagnostics(faults.all, module.sources)];
  return session.report({ ok: text !== undefined, diagnostics });
}

/**
 * Spelling out a struct at each use would take text in proportion to the square of the source. So a use has only its `id`,
 * an index into the root's `structs`. A block, which is the type of one global, has its members in `globals` too.
 */
function withStructTable(tree: Tree.Shader): object {
  const ids = new Map<Struct, number>();
  const idOf = (type: Struct): number => ids.get(type) ?? ids.set(type, ids.size).size - 1;
  const whole = (type: Struct): object => ({ ...type, id: idOf(type) });
  const shown = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    const type = value as Struct;
    if ("members" in type && !("id" in type)) return { kind: type.kind, name: type.name, id: idOf(type) };
    return new Deferred(() => (Array.isArray(value) ? value.map(shown) : fieldsOf(value)));
  };
  const fieldsOf = (value: object): object =>
    Object.fromEntries(Object.entries(value).map(([key, part]) => [key, shown(part)]));
  const numberParts = (type: Tree.Type): void => {
    if (type.kind === "array") numberParts(type.element);
    else if ("members" in type) idOf(type);
  };
  // By then every use has been written. The loop takes in the structs that it adds.
  const structs = new Deferred(() => {
    for (const { members } of ids.keys()) for (const { type } of members) numberParts(type);
    return [...ids.keys()].map((type) => shown(whole(type)));
  });
  const globals = tree.globals.map((each) => (each.type.kind === "block" ? { ...each, type: whole(each.type) } : each));
  return { ...fieldsOf({ ...tree, globals }), structs };
}
