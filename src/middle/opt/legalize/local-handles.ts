// glslang declares a local or static variable that holds a texture as it does a uniform one, but without a binding.

import { Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { isDecorated } from "../../ir/annotations.ts";
import { Factory } from "../../ir/factory.ts";
import type { IrModule } from "../../ir/module.ts";
import { pointeeOf } from "../../ir/types.ts";

/** Their access chains are mended when they become local. One that cannot become so is a violation. */
export function privatizeHandles(module: IrModule): void {
  const variables = module.globals.filter(
    (each) =>
      each.op === Op.Variable &&
      each.literals[0] === StorageClass.UniformConstant &&
      ![Decoration.DescriptorSet, Decoration.Binding, Decoration.Location].some((kind) => isDecorated(each, kind)),
  );
  if (variables.length === 0) return;
  const factory = new Factory(module);
  for (const variable of variables) {
    variable.type = factory.pointerType(StorageClass.Private, pointeeOf(variable.type));
    variable.literals = [StorageClass.Private];
  }
  const moved = new Set(variables);
  module.globals = module.globals.filter((each) => !moved.has(each)).concat(variables);
}
