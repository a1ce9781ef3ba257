// Alias analysis: a function must not reach one variable in two ways if it writes to it in either.
// `swap(&a, &a)` is an error, and so is `f(&g)` if `f` writes through its pointer and also reads `g`.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { reachedFrom } from "../index/order.ts";
import { Access } from "../model/enumerants.ts";
import { calleeOf, rootOf } from "../model/memory.ts";
import type { Program } from "../model/program.ts";
import { DeclarationKind, type FunctionDeclaration, type ValueDeclaration } from "../model/syntax.ts";
import { Kind } from "../model/types.ts";

type Accesses = Map<ValueDeclaration, Access>;

export function checkAliases({ pointerCalls }: Program, diagnostics: Diagnostics): void {
  const known = new Map<FunctionDeclaration, Accesses>();
  for (const call of pointerCalls) {
    const callee = calleeOf(call) as FunctionDeclaration;
    const passed: Accesses = new Map();
    call.args.forEach((arg, i) => {
      if (arg.type.kind !== Kind.Pointer) return;
      const root = rootOf(arg);
      const { accessed } = callee.parameters[i];
      if (root.isGlobal && !known.has(callee)) known.set(callee, globalAccessesOf(callee));
      const byArgument = conflicts(accessed, passed.get(root));
      if (byArgument || (root.isGlobal && conflicts(accessed, known.get(callee)?.get(root)))) {
        const how = byArgument ? "through another argument" : "by its name";
        const message = `'${callee.name.text}' also reaches '${root.name.text}' ${how}, and writes to it`;
        diagnostics.error(arg.start, "bad-argument", message, { start: arg.start, end: arg.end, hint: "pass a copy" });
      }
      passed.set(root, accessed | (passed.get(root) ?? Access.None));
    });
  }
}

function conflicts(a: Access, b: Access = Access.None): boolean {
  return a !== Access.None && b !== Access.None && ((a | b) & Access.Write) !== 0;
}

/** What a function and all that it calls do to the module's variables. */
function globalAccessesOf(root: FunctionDeclaration): Accesses {
  const all: Accesses = new Map();
  for (const reached of reachedFrom([root])) {
    if (reached.kind !== DeclarationKind.Function) continue;
    for (const [variable, access] of reached.globalAccesses)
      all.set(variable, access | (all.get(variable) ?? Access.None));
  }
  return all;
}
