// Ways of making a fold out of a rule for one component.

import { type Constant, floatResult, floatValue, type Scalar } from "../types/constant.ts";
import type { ConstantArgument, Fold } from "./intrinsic.ts";

/** A scalar argument stands for every component. */
export function componentOf({ value }: ConstantArgument, index: number): Scalar {
  return value[value.length === 1 ? 0 : index];
}

export function byComponent(rule: (components: readonly Scalar[], args: readonly ConstantArgument[]) => Scalar): Fold {
  return (args, result) =>
    Array.from({ length: result.size * (result.columns || 1) }, (_, index) =>
      rule(
        args.map((argument) => componentOf(argument, index)),
        args,
      ),
    );
}

export function ofFloats(rule: (x: number, y: number, z: number) => number): Fold {
  return byComponent(([x, y = 0, z = 0]) =>
    floatResult(rule(floatValue(x), floatValue(y), floatValue(z)), x, Number.isNaN(floatValue(y)) ? y : z),
  );
}

/** For the functions of the C library that answer an argument outside their domain with a positive NaN. */
export function ofFloatsInDomain(rule: (x: number) => number): Fold {
  return byComponent(([x]) => (Number.isNaN(floatValue(x)) ? x : rule(floatValue(x))));
}

/** For a rule that takes whole vectors. */
export function ofVectors(rule: (...vectors: number[][]) => number[]): Fold {
  return (args): Constant => {
    const cause = args.flatMap(({ value }) => value).find((scalar) => Number.isNaN(floatValue(scalar))) ?? 0;
    return rule(...args.map(({ value }) => value.map(floatValue))).map((result) => floatResult(result, cause));
  };
}
