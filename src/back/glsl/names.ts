// The names that a declaration cannot have in any version of GLSL.

import { reserving } from "../structure/names.ts";

/** Keywords and reserved words, and the built-in functions, which GLSL ES does not let a shader hide. */
const WORDS = `main attribute const uniform varying buffer shared coherent volatile restrict readonly writeonly layout centroid
flat smooth noperspective patch sample break continue do for while switch case default if else subroutine in out inout float
double int uint void bool true false invariant precise discard return lowp mediump highp precision struct atomic_uint common
partition active asm class union enum typedef template this resource goto inline noinline public static extern external
interface long short half fixed unsigned superp input output filter sizeof cast namespace using packed row_major demote
nonuniformEXT terminateInvocation defined radians degrees pow exp log exp2 log2 sqrt inversesqrt abs sign floor trunc round
roundEven ceil fract mod modf min max clamp mix step smoothstep isnan isinf fma frexp ldexp length distance dot cross
normalize faceforward reflect refract ftransform matrixCompMult outerProduct transpose determinant inverse lessThan
lessThanEqual greaterThan greaterThanEqual equal notEqual any all not uaddCarry usubBorrow umulExtended imulExtended bitCount
findLSB findMSB barrier groupMemoryBarrier subpassLoad EmitVertex EndPrimitive EmitStreamVertex EndStreamPrimitive`;

const FAMILIES =
  /^(([dbiuhf]|[fiu]\d+)?(vec[234]|mat[234](x[234])?)|(u?int|float)\d+_t|a?(sin|cos|tan)h?|([iu](64)?)?(sampler|texture|image|subpassInput)(Shadow|MS|External\w+|([123]D|Cube|Buffer)(Rect|MS|Array|Shadow|Proj|Lod|Grad|EXT)*)?|texture(Size|Query\w+|Samples|(Proj|Lod|Grad|Gather|Offsets?)+)|texelFetch(Offset)?|image(Load|Store|Size|Samples|Atomic\w+)|atomic(Add|Min|Max|And|Or|Xor|Exchange|CompSwap|Counter\w*)|(dFd[xy]|fwidth)(Fine|Coarse)?|bitfield(Extract|Insert|Reverse)|\w+BitsTo[A-Z]\w+|(un)?pack(\d+|\w+\dx\d+)|interpolateAt\w+|memoryBarrier\w*|subgroup[A-Z]\w+|noise[1-4]|shadow[12]D\w*|SPEC_CONSTANT_\d+)$/;

const suffixed = /* @__PURE__ */ reserving(WORDS, FAMILIES);

export function unreserve(name: string): string {
  return suffixed(
    /^(web)?gl_/i.test(name) ? name.slice(name.indexOf("_") + 1).replace(/^(?=\d|(web)?gl_)/i, "v") : name,
  );
}
