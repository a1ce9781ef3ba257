// Alias analysis: a function must not reach one variable in two ways if it writes to it in either.
// `swap(&a, &a)` is an error, and so is `f(&g)` if `f` writes through its pointer and also reads `g`.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Access } from "../model/enumerants.ts";
import { calleeOf, rootOf } from "../model/memory.ts";
import type { Program } from "../model/program.ts";
import { type Declaration, DeclarationKind, type FunctionDeclaration, type ValueDeclaration } from "../model/syntax.ts";
import { Kind } from "../model/types.ts";

type Accesses = Map<ValueDeclaration, Access>;

export function checkAliases({ pointerCalls, ordered }: Program, diagnostics: Diagnostics): void {
  const roots = pointerCalls.flatMap(({ args }) => args.filter(({ type }) => type.kind === Kind.Pointer).map(rootOf));
  const known = accessesTo(new Set(roots.filter(({ isGlobal }) => isGlobal)), ordered);
  for (const call of pointerCalls) {
    const callee = calleeOf(call) as FunctionDeclaration;
    const passed: Accesses = new Map();
    call.args.forEach((arg, i) => {
      if (arg.type.kind !== Kind.Pointer) return;
      const root = rootOf(arg);
      const { accessed } = callee.parameters[i];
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

/** By function: what it and all that it calls do to the variables. */
function accessesTo(
  variables: ReadonlySet<ValueDeclaration>,
  ordered: readonly Declaration[],
): Map<Declaration | undefined, Accesses> {
  const byFunction = new Map<Declaration | undefined, Accesses>();
  for (const declaration of variables.size > 0 ? ordered : []) {
    if (declaration.kind !== DeclarationKind.Function) continue;
    const all: Accesses = new Map();
    for (const accesses of new Set([
      declaration.globalAccesses,
      ...declaration.uses.map((use) => byFunction.get(use.declaration)),
    ])) {
      for (const [variable, access] of accesses ?? []) {
        if (variables.has(variable)) all.set(variable, access | (all.get(variable) ?? Access.None));
      }
    }
    byFunction.set(declaration, all);
  }
  return byFunction;
}
