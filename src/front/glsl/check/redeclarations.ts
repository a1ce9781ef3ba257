// Saying more of a variable that exists: redeclaring a built-in one, or making any `invariant` or `precise`.

import type { Position } from "../../../core/source/sources.ts";
import { Stages } from "../../../core/source/stage.ts";
import { SymbolKind, type Variable } from "../../../core/tree/symbols.ts";
import { givenFields, type Layout, UNSET } from "../../../core/types/layout.ts";
import { Flag, hasFlag, Memory, Precision, Storage, withFlags, withLayout } from "../../../core/types/qualifier.ts";
import { sameType, typeName } from "../../../core/types/queries.ts";
import { type Member, TypeKind } from "../../../core/types/type.ts";
import type { Name } from "../../preprocess/tokens.ts";
import type { Feature } from "../language/dialect.ts";
import * as esPack from "../language/es-pack.ts";
import type { Context } from "./context.ts";
import type { Initializer, Qualifiers, StageSetting } from "./declared.ts";
import { initialize } from "./initializers.ts";
import { adoptBuiltIn, lookUp, membersOf } from "./names.ts";
import { checkPerVertexArray, isSizedByLayout } from "./per-vertex-arrays.ts";
import { checkInvariant, rejectSettings } from "./qualifiers.ts";
import { applyFragmentSettings } from "./stage-layout.ts";
import { redeclareArray } from "./variables.ts";

interface Redeclarable {
  readonly needs: Feature;
  /** The flags that it may be given. */
  readonly takes?: Flag;
  /** The fields of its layout that it may be given. */
  readonly layout?: readonly (keyof Layout)[];
  /** The layout qualifiers for the stage that it may carry. */
  readonly settings?: RegExp;
  /** Too late once it has been used. */
  readonly precedesUse?: boolean;
}

const IN_ES = { es: 320, esExtensions: esPack.ioBlocks };
const SIZED: Redeclarable = { needs: { desktop: 130, ...IN_ES } };
const DISTANCES: Redeclarable = { needs: { ...SIZED.needs, webGl: 300 } };
const COLOUR: Redeclarable = { needs: { desktop: 130 }, takes: Flag.Interpolation };
const SEPARABLE: Redeclarable = {
  needs: { desktopExtensions: ["GL_ARB_separate_shader_objects"], removedFromCore: 150 },
  precedesUse: true,
};

const redeclarable: Readonly<Record<string, Redeclarable | undefined>> = {
  gl_FragCoord: {
    needs: { desktop: 140, desktopExtensions: ["GL_ARB_fragment_coord_conventions"], ...IN_ES },
    settings: /^(origin_upper_left|pixel_center_integer)$/,
  },
  gl_FragDepth: {
    needs: {
      desktop: 420,
      desktopExtensions: ["GL_ARB_conservative_depth"],
      es: 320,
      esExtensions: [...esPack.ioBlocks, "GL_EXT_conservative_depth"],
    },
    settings: /^depth_/,
  },
  gl_TexCoord: { needs: { desktop: 0 } },
  gl_ClipDistance: DISTANCES,
  gl_CullDistance: DISTANCES,
  gl_SampleMask: { ...SIZED, layout: ["overridesCoverage"] },
  gl_Layer: { ...SIZED, layout: ["isViewportRelative", "secondaryViewOffset"] },
  gl_FragStencilRefARB: { needs: { desktop: 140 }, settings: /^stencil_ref_/ },
  gl_ShadingRateEXT: SIZED,
  gl_PrimitiveShadingRateEXT: SIZED,
  gl_PrimitiveIndicesNV: SIZED,
  gl_PrimitivePointIndicesEXT: SIZED,
  gl_PrimitiveLineIndicesEXT: SIZED,
  gl_PrimitiveTriangleIndicesEXT: SIZED,
  gl_EnableOpacityMicromapEXT: {
    needs: { extensions: ["GL_EXT_opacity_micromap_ray_query_mode"] },
  },
  gl_FrontColor: COLOUR,
  gl_BackColor: COLOUR,
  gl_FrontSecondaryColor: COLOUR,
  gl_BackSecondaryColor: COLOUR,
  gl_SecondaryColor: COLOUR,
  gl_Color: { ...COLOUR, needs: { desktop: 130, stages: Stages.Fragment } },
  gl_Position: SEPARABLE,
  gl_PointSize: SEPARABLE,
  gl_ClipVertex: SEPARABLE,
  gl_FogFragCoord: SEPARABLE,
};

/** A variable or, in a block without an instance name, a member; and the variable that holds it. */
function findObject(context: Context, name: Name): { object: Variable | Member; holder: Variable } | undefined {
  const symbol = lookUp(context, name);
  if (symbol?.kind === SymbolKind.Variable) return { object: symbol.variable, holder: symbol.variable };
  if (symbol?.kind !== SymbolKind.BlockMember) return undefined;
  return { object: membersOf(symbol.variable)[symbol.index], holder: symbol.variable };
}

/** Gives false, having done nothing, if this is not a built-in that can be redeclared here. */
export function redeclareBuiltIn(
  context: Context,
  fresh: Variable,
  settings: readonly StageSetting[],
  initializer: Initializer | undefined,
): boolean {
  const { position, name, type, qualifier } = fresh;
  const rule = redeclarable[name];
  const found = findObject(context, context.intern(name));
  if (rule === undefined || found === undefined || !context.scopes.isGlobal || !context.dialect.has(rule.needs))
    return false;
  const { object, holder } = found;
  const refuse = (fault: string): void => context.diagnostics.error(position, "redeclaration", `'${name}' ${fault}`);
  adoptBuiltIn(context, holder);

  const takes = rule.takes ?? Flag.None;
  const changed = (qualifier.flags ^ object.qualifier.flags) & (Flag.Flat | Flag.NoPerspective | Flag.Auxiliary);
  const fields = givenFields(qualifier.layout);
  const hasOthers = qualifier.memory !== Memory.None || fields.some((field) => !rule.layout?.includes(field));
  if ((changed & ~takes) !== 0 || hasOthers || qualifier.storage !== object.qualifier.storage) {
    refuse("cannot be redeclared with these qualifiers");
  }
  object.qualifier = withFlags(object.qualifier, (object.qualifier.flags & ~takes) | (qualifier.flags & takes));
  for (const field of hasOthers ? [] : fields)
    object.qualifier = withLayout(object.qualifier, { [field]: qualifier.layout[field] });
  if (initializer !== undefined) initialize(context, position, holder, initializer);
  if (rule.precedesUse && context.module.accessedInterface.has(name)) refuse("cannot be redeclared after its use");

  rejectSettings(
    context,
    position,
    settings.filter(({ id }) => !rule.settings?.test(id)),
  );
  if (rule.settings !== undefined) applyFragmentSettings(context, position, name, settings);
  if (type.kind === TypeKind.Array) {
    redeclareArray(context, position, object, type);
    if (isSizedByLayout(context, holder)) checkPerVertexArray(context, position, holder);
  } else if (!sameType(type, object.type)) refuse(`is '${typeName(object.type)}', and its type cannot change`);
  return true;
}

/** `invariant name;` and its kin. */
export function requalify(context: Context, written: Qualifiers, position: Position, name: Name): void {
  const { diagnostics, module } = context;
  const { qualifier } = written;
  const refuse = (fault: string): void => diagnostics.error(position, "redeclaration", `'${name.text}' ${fault}`);
  rejectSettings(context, position, written.settings);
  const found = findObject(context, name);
  if (found === undefined) {
    diagnostics.error(position, "undeclared", `there is no variable '${name.text}'`);
    return;
  }
  const added = Flag.Invariant | Flag.Precise | Flag.SpecConstant;
  const hasLayout = givenFields(qualifier.layout).some((field) => field !== "constantId");
  const hasOthers =
    qualifier.storage !== Storage.Temporary || qualifier.memory !== Memory.None || written.precision !== Precision.None;
  if (hasOthers || hasLayout || hasFlag(qualifier, ~added)) {
    refuse("exists already, and can only be made 'invariant' or 'precise', or be given a 'constant_id'");
    return;
  }
  const { object, holder } = found;
  if (name.text === "gl_FrontFacing") context.dialect.refuseInWebGl(position, "an invariant 'gl_FrontFacing'");
  if (name.binding === undefined) adoptBuiltIn(context, holder, false);
  if (hasFlag(qualifier, Flag.Invariant | Flag.Precise) && module.accessedInterface.has(name.text)) {
    refuse("cannot be given a qualifier after its use");
  }
  object.qualifier = withFlags(object.qualifier, object.qualifier.flags | qualifier.flags);
  const { constantId } = qualifier.layout;
  if (constantId !== UNSET) object.qualifier = withLayout(object.qualifier, { constantId });
  checkInvariant(context, position, object.qualifier);
}
