// Reading texels by their coordinates, and giving a texel the type that its texture was declared with.

import { NOWHERE, type Position } from "../../source/sources.ts";
import { constructNode, swizzleNode } from "../../tree/build.ts";
import type { Expression } from "../../tree/nodes.ts";
import { Basic, isIntegral } from "../../types/basic.ts";
import {
  coordinateCount,
  Dimension,
  isArrayed,
  isMultisample,
  SamplerForm,
  type SamplerType,
} from "../../types/sampler.ts";
import { INT, type NumericType, scalarOrVectorType, type Type, TypeKind, vectorType } from "../../types/type.ts";
import { asInteger } from "../check/access.ts";
import type { MethodCall } from "../check/calls.ts";
import type { Context } from "../check/context.ts";
import { errorValue, quotedType, requireType } from "../check/conversions.ts";
import { callIntrinsic, component, element, implicitMember, int, Steps, store, uint } from "../lower/build.ts";

/** With the layer, if there are layers. */
export function addressType(type: SamplerType, basic: Basic, extra = 0): NumericType {
  return scalarOrVectorType(basic, coordinateCount(type) + Number(isArrayed(type)) + extra);
}

export function texelType({ texel, sampled }: SamplerType): Type {
  return texel ?? vectorType(sampled, 4);
}

/** SPIR-V reads four components, whatever the texture was declared with. */
export function readTexel(position: Position, type: SamplerType, name: string, args: Expression[]): Expression {
  const { texel } = type;
  const four = callIntrinsic(position, vectorType(type.sampled, 4), name, args);
  four.precision = args[0].precision;
  if (texel === undefined) return four;
  if (texel.kind !== TypeKind.Struct)
    return constructNode(position, texel, [name === "subpassLoad" ? four : { ...four, position: NOWHERE }]);
  const steps = new Steps(position);
  const components = steps.save("@sampleResultShadow", { ...four, position: NOWHERE });
  const result = steps.temporary("@sampleStructTemp", texel);
  const targets = texel.members.flatMap((member, i) => {
    const part = implicitMember(position, result, i);
    return member.type.kind === TypeKind.Scalar
      ? [part]
      : Array.from({ length: member.type.size }, (_, k) => element(position, part, k));
  });
  for (const [i, target] of targets.entries())
    steps.add(store(position, target, element(position, components, uint(position, i))));
  return steps.yielding(result);
}

/** `texture[coordinates]`. `selector` is the level or the sample, where one is chosen. */
export function indexTexture(
  context: Context,
  position: Position,
  texture: Expression,
  type: SamplerType,
  given: Expression,
  selector: Expression | undefined,
): Expression {
  if ((type.form !== SamplerForm.Texture && type.form !== SamplerForm.Image) || type.dimension === Dimension.Cube) {
    context.diagnostics.error(position, "bad-index", `${quotedType(texture)} cannot be indexed`);
    return errorValue(position);
  }
  const coordinates = requireType(
    context,
    given,
    addressType(type, isIntegral(given.type.basic) ? given.type.basic : Basic.Uint),
  );
  const args = [texture, coordinates];
  if (type.form === SamplerForm.Texture && type.dimension !== Dimension.Buffer)
    args.push(selector ? asInteger(selector) : int(position, 0));
  const name = type.form === SamplerForm.Image ? "imageLoad" : "texelFetch";
  if (type.texel?.kind === TypeKind.Struct) return readTexel(position, type, name, args);
  const load = callIntrinsic(position, texelType(type), name, args);
  load.precision = texture.precision;
  return load;
}

/** `Load`. A texture with levels takes the level as the last of its coordinates. */
export function loadTexel({ context, position, object, args }: MethodCall, type: SamplerType): Expression | undefined {
  const isPlain = type.form === SamplerForm.Image || type.dimension === Dimension.Buffer;
  const required = isMultisample(type) ? 2 : 1;
  if (args.length < required || args.length > required + Number(!isPlain) || type.dimension === Dimension.Cube)
    return undefined;
  const address = addressType(type, Basic.Int);
  const steps = new Steps(position);
  const operands = [object];
  if (isPlain || isMultisample(type)) {
    operands.push(...args.slice(0, required).map((each, i) => requireType(context, each, i === 0 ? address : INT)));
  } else {
    const packed = steps.stable(requireType(context, args[0], addressType(type, Basic.Int, 1)));
    operands.push(
      swizzleNode(position, address, packed, [0, 1, 2].slice(0, address.size)),
      component(position, packed, address.size),
    );
  }
  const hasOffset = args.length > required;
  if (hasOffset) operands.push(requireType(context, args[required], offsetType(type)));
  const name = type.form === SamplerForm.Image ? "imageLoad" : hasOffset ? "texelFetchOffset" : "texelFetch";
  return steps.yielding(readTexel(position, type, name, operands));
}

export function offsetType(type: SamplerType): NumericType {
  return scalarOrVectorType(Basic.Int, coordinateCount(type));
}
