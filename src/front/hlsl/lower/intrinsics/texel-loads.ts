// Reading texels by their coordinates, and giving a texel the type that its texture was declared with.

import { NOWHERE, type Position } from "../../../../core/source/sources.ts";
import { constructNode, swizzleNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic } from "../../../../core/types/basic.ts";
import {
  coordinateCount,
  Dimension,
  isArrayed,
  isMultisample,
  SamplerForm,
  type SamplerType,
} from "../../../../core/types/sampler.ts";
import {
  INT,
  type NumericType,
  scalarOrVectorType,
  type Type,
  TypeKind,
  UINT,
  vectorType,
} from "../../../../core/types/type.ts";
import { assign } from "../values/assignments.ts";
import { callIntrinsic, component, element, implicitMember, int, Steps, store, uint } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import type { Lowering } from "../values/state.ts";
import { storeAsFloat } from "../values/unlegalized.ts";
import type { MethodCall } from "./calls.ts";

type Site = Pick<MethodCall, "context" | "position">;

/** With the layer, if there are layers. */
export function addressType(type: SamplerType, basic: Basic, extra = 0): NumericType {
  return scalarOrVectorType(basic, coordinateCount(type) + Number(isArrayed(type)) + extra);
}

export function texelType({ texel, sampled }: SamplerType): Type {
  return texel ?? vectorType(sampled, 4);
}

/** SPIR-V reads four components, whatever the texture was declared with. */
export function readTexel(
  { context, position }: Site,
  type: SamplerType,
  name: string,
  args: Expression[],
): Expression {
  const four = callIntrinsic(position, vectorType(type.sampled, 4), name, args);
  four.precision = args[0].precision;
  return asTexel({ context, position }, type, four, name === "subpassLoad");
}

interface Read {
  /** Of the intrinsic that gives no status. */
  readonly name: string;
  readonly operands: readonly Expression[];
  /** The operands that follow the place for the texel. */
  readonly last: readonly Expression[];
  /** The type of the result, if that is not a texel. */
  readonly whole: Type | undefined;
}

/** A read that also tells, in `status`, what `CheckAccessFullyMapped` asks about. */
export function readSparse(
  { context, position }: MethodCall,
  type: SamplerType,
  read: Read,
  status: Expression,
): Expression {
  const { name, operands, last, whole } = read;
  const steps = new Steps(position);
  const texel = steps.temporary("@texel", whole ?? vectorType(type.sampled, 4));
  const code = callIntrinsic(position, INT, `sparse${name[0].toUpperCase()}${name.slice(1)}`, [
    ...operands,
    texel,
    ...last,
  ]);
  steps.add(assign(context, position, Operator.Assign, status, code));
  return steps.yielding(whole ? texel : asTexel({ context, position }, type, texel, true));
}

function asTexel(
  { context, position }: Site,
  { texel }: SamplerType,
  four: Expression,
  keepsPosition: boolean,
): Expression {
  if (texel === undefined) return four;
  if (texel.kind !== TypeKind.Struct)
    return constructNode(position, texel, [keepsPosition ? four : { ...four, position: NOWHERE }]);
  const steps = new Steps(position);
  const components = steps.save("@sampleResultShadow", { ...four, position: NOWHERE });
  const result = steps.temporary("@sampleStructTemp", texel);
  const targets = texel.members.flatMap((member, i) => {
    const part = implicitMember(position, result, i);
    return member.type.kind === TypeKind.Scalar
      ? [part]
      : Array.from({ length: member.type.size }, (_, k) => element(position, part, k));
  });
  for (const [i, target] of targets.entries()) {
    const write = context.quirks.readsStructTexelsAsFloats && target.kind === NodeKind.Index ? storeAsFloat : store;
    steps.add(write(position, target, element(position, components, uint(position, i))));
  }
  return steps.yielding(result);
}

/** `texture[coordinates]`. `selector` is the level or the sample, where one is chosen. */
export function indexTexture(
  context: Lowering,
  position: Position,
  texture: Expression,
  type: SamplerType,
  given: Expression,
  selector: Expression | undefined,
): Expression {
  const coordinates = toType(
    context,
    given,
    addressType(type, given.type.basic === Basic.Int ? Basic.Int : Basic.Uint),
  );
  const args = [texture, coordinates];
  if (isMultisample(type) || (type.form !== SamplerForm.Image && type.dimension !== Dimension.Buffer))
    args.push(selector ? toType(context, selector, selector.type.basic === Basic.Int ? INT : UINT) : int(position, 0));
  const name = type.form === SamplerForm.Image ? "imageLoad" : "texelFetch";
  if (type.texel?.kind === TypeKind.Struct) return readTexel({ context, position }, type, name, args);
  const load = callIntrinsic(position, texelType(type), name, args);
  load.precision = texture.precision;
  return load;
}

/** `Load`. A texture with levels takes the level as the last of its coordinates. */
export function loadTexel(call: MethodCall, type: SamplerType): Expression {
  const { context, position, object, args } = call;
  const isPlain = type.form === SamplerForm.Image || type.dimension === Dimension.Buffer;
  const required = isMultisample(type) ? 2 : 1;
  const most = required + Number(!isPlain);

  // glslang takes the last component for the level, however few there are.
  const isShort = context.quirks.keepsIllegalForms && most > required && required === 1 && args[0].type.size > 1;
  const full = addressType(type, Basic.Int);
  const address = isShort ? scalarOrVectorType(Basic.Int, Math.min(args[0].type.size - 1, full.size)) : full;
  const steps = new Steps(position);
  const operands = [object];
  if (isPlain || isMultisample(type)) {
    operands.push(...args.slice(0, required).map((each, i) => toType(context, each, i === 0 ? address : INT)));
  } else {
    const packed = steps.stable(toType(context, args[0], vectorType(Basic.Int, address.size + 1)));
    operands.push(
      swizzleNode(position, address, packed, [0, 1, 2].slice(0, address.size)),
      component(position, packed, address.size),
    );
  }
  const hasOffset = args.length > required && !isPlain;
  if (hasOffset) operands.push(toType(context, args[required], offsetType(type)));
  const name = type.form === SamplerForm.Image ? "imageLoad" : hasOffset ? "texelFetchOffset" : "texelFetch";
  if (args.length > most)
    return steps.yielding(readSparse(call, type, { name, operands, last: [], whole: undefined }, args[most]));
  return steps.yielding(readTexel(call, type, name, operands));
}

export function offsetType(type: SamplerType): NumericType {
  return scalarOrVectorType(Basic.Int, coordinateCount(type));
}
