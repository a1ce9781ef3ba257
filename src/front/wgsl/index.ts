import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { SourceFile } from "../../core/source/sources.ts";
import { checkAliases } from "./analyze/aliases.ts";
import { checkUniformity } from "./analyze/uniformity.ts";
import { checkModule } from "./check/module.ts";
import { indexModule } from "./index/order.ts";
import type { Program } from "./model/program.ts";
import { parseModule } from "./parse/declarations.ts";
import { scan } from "./parse/scanner.ts";

export function checkWgsl(file: SourceFile, diagnostics: Diagnostics): Program | undefined {
  return diagnostics.attempt(() => {
    const errorsBefore = diagnostics.errorCount;
    const unit = parseModule(scan(file.text, file.base), diagnostics);
    const program = checkModule(unit, indexModule(unit, diagnostics), diagnostics);
    const isValid = diagnostics.errorCount === errorsBefore;
    checkAliases(program, diagnostics);
    if (isValid) checkUniformity(program, diagnostics);
    return program;
  });
}
