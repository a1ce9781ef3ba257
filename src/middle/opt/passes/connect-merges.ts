// In a continue construct every path must come to the back edge, even from a merge block that cannot be reached.
// Inlining puts such blocks there, as after an `if` whose arms both returned. `analyzeFlow` undoes this, so it is last.

import { branchTo, Factory } from "../../ir/factory.ts";
import type { IrModule } from "../../ir/module.ts";

export function connectMerges(module: IrModule): void {
  let factory: Factory | undefined;
  for (const { blocks } of module.functions) {
    for (const block of blocks) {
      const target = block.mergeOf && block.isInContinuing && !block.isReachable ? block.construct?.merge : undefined;
      if (target === undefined) continue;
      factory ??= new Factory(module);
      block.exit = branchTo(target);
      for (const phi of target.phis) {
        phi.args.push(factory.undefinedValue(phi.type));
        phi.blocks.push(block);
      }
    }
  }
}
