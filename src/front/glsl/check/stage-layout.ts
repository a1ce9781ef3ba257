// Declarations of qualifiers alone, such as `layout(triangles) in;`. They set the stage's modes and the defaults.

import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import {
  DERIVATIVE_GROUPS,
  INTERLOCKS,
  type ModeSwitch,
  type Modes,
  type Primitive,
  STENCILS,
  vertexCounts,
} from "../../../core/tree/modes.ts";
import { SymbolKind } from "../../../core/tree/symbols.ts";
import { NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import {
  Flag,
  hasFlag,
  Memory,
  Precision,
  type Qualifier,
  Storage,
  storageNames,
  withFlags,
} from "../../../core/types/qualifier.ts";
import { setCaptureStride } from "./capture.ts";
import type { Context } from "./context.ts";
import type { Qualifiers, StageSetting } from "./declared.ts";
import { inheritLayout } from "./layout-defaults.ts";
import { isOneOf, meshVendor } from "./layout-ids.ts";
import { checkLayoutStorage, rejectFields } from "./layout-rules.ts";
import { adoptBuiltIn } from "./names.ts";
import { sizePerVertexArrays } from "./per-vertex-arrays.ts";
import { checkInvariant, settleStorage } from "./qualifiers.ts";

export function declareDefaults(context: Context, written: Qualifiers): void {
  const { position } = written;
  const qualifier = settleStorage(context, position, written.qualifier);
  const { storage } = qualifier;
  const refuse = (message: string): void => context.diagnostics.error(position, "bad-qualifier", message);
  if (written.settings.length === 1 && written.settings[0].id === "primitive_culling" && storage <= Storage.Global) {
    context.module.modes.switches.add("primitive_culling");
    return;
  }
  checkInvariant(context, position, qualifier);
  if (![Storage.In, Storage.Out, Storage.Uniform, Storage.Buffer, Storage.Shared].includes(storage)) {
    refuse("qualifiers by themselves need 'in', 'out', 'uniform' or 'buffer'");
    return;
  }
  if (
    hasFlag(qualifier, Flag.Interpolation | Flag.Auxiliary) ||
    qualifier.memory !== Memory.None ||
    written.precision !== Precision.None
  ) {
    refuse("only layout qualifiers can be made defaults");
  }
  // Within one declaration, the last word on a mode counts.
  const settings = new Map(written.settings.map((setting) => [modeOf(setting.id), setting]));
  for (const setting of settings.values()) applySetting(context, position, storage, setting);
  setDefaultLayout(context, position, qualifier);
}

function setDefaultLayout(context: Context, position: Position, qualifier: Qualifier): void {
  const { storage, layout } = qualifier;
  checkLayoutStorage(context, position, qualifier);
  const own = [
    "offset",
    "align",
    "binding",
    "location",
    "xfbOffset",
    "isPushConstant",
    "constantId",
    "isReference",
    "isShaderRecord",
  ] as const;
  rejectFields(context, position, layout, own, "cannot be made a default");
  if (storage === Storage.In) return;
  const defaults = inheritLayout(layout, context.layouts.get(storage));
  const { packing, matrixOrder, stream, xfbBuffer } = defaults;
  context.layouts.set(
    storage,
    storage === Storage.Out ? { ...NO_LAYOUT, stream, xfbBuffer } : { ...NO_LAYOUT, packing, matrixOrder },
  );
  if (storage === Storage.Out) setCaptureStride(context, position, defaults);
}

/** The modes that hold one value, which may be declared again only if it is the same. */
type SingleMode =
  | "vertices"
  | "invocations"
  | "inputPrimitive"
  | "outputPrimitive"
  | "spacing"
  | "winding"
  | "depth"
  | "interlock"
  | "primitives"
  | "views"
  | "stencil"
  | "derivativeGroup";

function setMode<Mode extends SingleMode>(
  { module, diagnostics }: Context,
  position: Position,
  id: string,
  mode: Mode,
  value: Modes[Mode],
): void {
  const { modes } = module;
  if (modes[mode] === undefined || modes[mode] === UNSET) modes[mode] = value;
  else if (modes[mode] !== value) {
    diagnostics.error(position, "layout-conflict", `'${id}' contradicts the earlier '${modes[mode]}'`);
  }
}

const OUTPUT_PRIMITIVES: readonly Primitive[] = ["points", "line_strip", "triangle_strip"];
const MESH_PRIMITIVES: readonly Primitive[] = ["points", "lines", "triangles"];
const PATCH_PRIMITIVES: readonly Primitive[] = ["triangles", "quads", "isolines"];
const SPACINGS = ["equal_spacing", "fractional_even_spacing", "fractional_odd_spacing"] as const;
const WINDINGS = ["cw", "ccw"] as const;
const DEPTHS = ["depth_any", "depth_greater", "depth_less", "depth_unchanged"] as const;
const INPUT_SWITCHES: readonly ModeSwitch[] = [
  "point_mode",
  "early_fragment_tests",
  "post_depth_coverage",
  "early_and_late_fragment_tests_amd",
  "non_coherent_attachment_readqcom",
  "full_quads",
  "quad_derivatives",
  "non_coherent_color_attachment_readext",
  "non_coherent_depth_attachment_readext",
  "non_coherent_stencil_attachment_readext",
];
const COORDINATE_SWITCHES: readonly ModeSwitch[] = ["origin_upper_left", "pixel_center_integer"];

/** The same for ids that exclude each other. */
function modeOf(id: string): unknown {
  const isPrimitive = id in vertexCounts || isOneOf(id, OUTPUT_PRIMITIVES) || isOneOf(id, PATCH_PRIMITIVES);
  return isPrimitive ? "primitive" : ([SPACINGS, WINDINGS].find((ids) => isOneOf(id, ids)) ?? id);
}

function applySetting(context: Context, position: Position, storage: Storage, setting: StageSetting): void {
  const isApplied =
    (storage === Storage.In && applyToInputs(context, position, setting)) ||
    (storage === Storage.Out && applyToOutputs(context, position, setting));
  if (!isApplied) {
    context.diagnostics.error(
      position,
      "bad-layout",
      `'${setting.id}' cannot be declared for '${storageNames[storage]}' by itself`,
    );
  }
}

/** Gives whether the setting is one for inputs. */
function applyToInputs(context: Context, position: Position, { id, value }: StageSetting): boolean {
  const { modes } = context.module;
  const isGeometry = context.dialect.stage === Stage.Geometry;
  const primitives = isGeometry ? (Object.keys(vertexCounts) as Primitive[]) : PATCH_PRIMITIVES;
  if (isOneOf(id, primitives) && context.dialect.stage !== Stage.Mesh) {
    setMode(context, position, id, "inputPrimitive", id);
    if (isGeometry) sizePerVertexArrays(context, position);
  } else if (isOneOf(id, SPACINGS)) setMode(context, position, id, "spacing", id);
  else if (isOneOf(id, WINDINGS)) setMode(context, position, id, "winding", id);
  else if (isOneOf(id, INTERLOCKS)) setMode(context, position, id, "interlock", id);
  else if (isOneOf(id, INPUT_SWITCHES)) modes.switches.add(id);
  else if (isOneOf(id, DERIVATIVE_GROUPS)) setMode(context, position, id, "derivativeGroup", id);
  else if (id.endsWith("qcom")) modes.tileRate["xyz".indexOf(id["shading_rate_".length])] = value;
  else if (id === "num_views") setMode(context, position, id, "views", value);
  else if (id === "invocations") setMode(context, position, id, "invocations", value);
  else if (id.startsWith("local_size_")) setLocalSize(context, position, id, value);
  else return false;
  if (id === "post_depth_coverage" && context.dialect.isOn("GL_ARB_post_depth_coverage"))
    modes.switches.add("early_fragment_tests");
  return true;
}

/** Gives whether the setting is one for outputs. */
function applyToOutputs(context: Context, position: Position, { id, value }: StageSetting): boolean {
  const isMesh = context.dialect.stage === Stage.Mesh;
  if (isOneOf(id, isMesh ? MESH_PRIMITIVES : OUTPUT_PRIMITIVES)) setMode(context, position, id, "outputPrimitive", id);
  else if (id === "vertices" || id === "max_vertices") setMode(context, position, id, "vertices", value);
  else if (id === "max_primitives") setMode(context, position, id, "primitives", value);
  else if (id.startsWith("blend_support_")) context.module.modes.blendEquations.add(id);
  else return false;
  if (id === "vertices" || isMesh) sizePerVertexArrays(context, position);
  return true;
}

/** Sets one axis of the workgroup's size, or its specialization constant, and `gl_WorkGroupSize` with it. */
function setLocalSize(context: Context, position: Position, id: string, value: number): void {
  const { diagnostics, module, options } = context;
  const axis = "xyz".indexOf(id["local_size_".length]);
  const isId = id.endsWith("_id");
  const values = isId ? module.modes.localSizeIds : module.modes.localSize;
  if (values[axis] !== UNSET && values[axis] !== value) {
    diagnostics.error(position, "layout-conflict", `'${id}' is already ${values[axis]}`);
    return;
  }
  values[axis] = value;
  const { stage } = context.dialect;
  const letter = (["X", "Y", "Z"] as const)[axis];
  const bound =
    options.resources[
      stage === Stage.Compute
        ? (`MaxComputeWorkGroupSize${letter}` as const)
        : (`Max${stage === Stage.Task ? "Task" : "Mesh"}WorkGroupSize${letter}_${meshVendor(context)}` as const)
    ];
  if (!isId && value > bound) diagnostics.error(position, "resource-limit", `'${id}' must be at most ${bound}`);

  const symbol = context.builtIns.lookUp("gl_WorkGroupSize");
  if (symbol?.kind !== SymbolKind.Variable) return;
  const { variable } = symbol;
  adoptBuiltIn(context, variable);
  variable.value = module.modes.localSize.map((size) => (size === UNSET ? 1 : size));
  if (isId) variable.qualifier = withFlags(variable.qualifier, variable.qualifier.flags | Flag.SpecConstant);
}

/** The settings that come with a redeclaration of `gl_FragCoord`, `gl_FragDepth` or `gl_FragStencilRefARB`. */
export function applyFragmentSettings(
  context: Context,
  position: Position,
  name: string,
  settings: readonly StageSetting[],
): void {
  const { modes, accessedInterface } = context.module;
  const refuse = (fault: string): void => context.diagnostics.error(position, "redeclaration", `'${name}' ${fault}`);
  const ids = settings.map(({ id }) => id);
  if (name !== "gl_FragCoord") {
    for (const id of ids) if (isOneOf(id, STENCILS)) setMode(context, position, id, "stencil", id);
    for (const id of ids) if (isOneOf(id, DEPTHS)) setMode(context, position, id, "depth", id);
    if (ids.length > 0 && accessedInterface.has(name)) refuse("cannot be redeclared after its use");
    return;
  }
  if (!modes.switches.has("frag_coord_redeclared")) {
    if (accessedInterface.has(name)) refuse("cannot be redeclared after its use");
  } else if (COORDINATE_SWITCHES.some((mode) => modes.switches.has(mode) !== ids.includes(mode))) {
    refuse("was redeclared before with another layout");
  }
  modes.switches.add("frag_coord_redeclared");
  for (const id of ids) if (isOneOf(id, COORDINATE_SWITCHES)) modes.switches.add(id);
}
