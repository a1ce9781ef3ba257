// Joins modules of one version of SPIR-V, each with entry points of its own, into one.

import { Decoration, Op } from "../../spirv/generated/enums.ts";
import { isDecorated } from "../ir/annotations.ts";
import { resolve, resolveArgs } from "../ir/edit.ts";
import { forEachInstruction, type Instruction, type IrModule, NONE } from "../ir/module.ts";
import { readModule } from "../ir/read.ts";
import { isLogicalPointer } from "../ir/types.ts";
import { writeModule } from "../ir/write.ts";
import { compactIds } from "./passes/compact-ids.ts";

export function joinModules(binaries: readonly Uint32Array[]): Uint32Array {
  if (binaries.length === 1) return binaries[0];
  const modules = binaries.map(readModule);
  const all = <Item>(section: (module: IrModule) => Item[]): Item[] => modules.flatMap(section);
  const sharing = new Sharing();
  const joined: IrModule = {
    ...modules[0],
    preamble: joinPreambles(sharing.distinct(all((each) => each.preamble))),
    debug: sharing.distinct(all((each) => each.debug)),
    globals: sharing.distinct(all((each) => each.globals)),
    entryPoints: all((each) => each.entryPoints),
    modes: all((each) => each.modes),
    functions: all((each) => each.functions),
    trailer: all((each) => each.trailer),
  };
  for (const each of [...joined.modes, ...joined.globals, ...joined.trailer]) redirect(each);
  for (const entryPoint of joined.entryPoints) entryPoint.variables = [...new Set(entryPoint.variables.map(resolve))];
  for (const func of joined.functions) {
    [func.definition, ...func.parameters, ...func.variables].forEach(redirect);
    forEachInstruction(func, redirect);
  }
  compactIds(joined);
  return writeModule(joined);
}

const PREAMBLE_ORDER = [Op.Capability, Op.Extension, Op.ExtInstImport];

/** The models that ask for more have the higher numbers. */
function joinPreambles(preamble: readonly Instruction[]): Instruction[] {
  const models = preamble.filter(({ op }) => op === Op.MemoryModel);
  const literals = [0, 1].map((i) => Math.max(...models.map((model) => model.literals[i])));
  return [...PREAMBLE_ORDER.flatMap((op) => preamble.filter((each) => each.op === op)), { ...models[0], literals }];
}

function redirect(each: Instruction): void {
  each.type = resolve(each.type);
  resolveArgs(each);
  if (each.line?.file.replacement) each.line = { ...each.line, file: resolve(each.line.file) };
}

/** Finds the declarations that an earlier module has made too. */
class Sharing {
  private readonly numbers = new Map<Instruction, number>([[NONE, 0]]);
  private readonly known = new Map<string, Instruction>();

  distinct(declarations: readonly Instruction[]): Instruction[] {
    return declarations.filter((each) => {
      redirect(each);
      const key = this.keyOf(each);
      each.replacement = key === undefined ? undefined : this.known.get(key);
      if (each.replacement !== undefined) return false;
      if (key !== undefined) this.known.set(key, each);
      this.numbers.set(each, this.numbers.size);
      return true;
    });
  }

  /** Undefined for what stays apart: a stage's own variables, and types that are declared ahead. */
  private keyOf(each: Instruction): string | undefined {
    const { op, type, args, literals, names, decorations } = each;
    if (op === Op.Variable && !isDecorated(each, Decoration.Binding)) return undefined;
    if (op === Op.TypePointer && !isLogicalPointer(each)) return undefined;
    const operands = [type, ...args].map((operand) => this.numbers.get(operand));
    if (operands.includes(undefined) || decorations.some((decoration) => decoration.args.length > 0)) return undefined;
    return JSON.stringify([op, operands, literals, names, decorations]);
  }
}
