// The inputs and outputs of the stage, made from the parameters and the result of the entry point.

import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { variableNode } from "../../../core/tree/build.ts";
import { hasReportedLocations } from "../../../core/tree/interface.ts";
import type { CompoundNode, Expression } from "../../../core/tree/nodes.ts";
import { parseSemantic } from "../../../core/tree/origin.ts";
import { type Variable, variable } from "../../../core/tree/symbols.ts";
import { Basic, isFloating, isIntegral } from "../../../core/types/basic.ts";
import type { BuiltInName } from "../../../core/types/built-ins.ts";
import { NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import { interfaceLocationCount, isArrayedPerVertex, locationCount } from "../../../core/types/locations.ts";
import {
  Flag,
  GLOBAL,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  withFlags,
  withLayout,
} from "../../../core/types/qualifier.ts";
import { componentCount, flatLength, innermost, isNumeric } from "../../../core/types/queries.ts";
import type { Member, StructType } from "../../../core/types/type.ts";
import { type ArrayLength, arrayType, type Type, TypeKind, UINT, withBasic } from "../../../core/types/type.ts";
import { withInnermost } from "../check/buffers.ts";
import type { Context } from "../check/context.ts";
import { quotedType } from "../check/conversions.ts";
import type { Declaration } from "../check/declared.ts";
import { standIn } from "./copies.ts";
import type { EntryPoint } from "./entry-point.ts";
import type { Parts } from "./flatten.ts";
import { splitElements } from "./flatten.ts";
import {
  checkOrdinary,
  isAvailable,
  namedValues,
  type SystemValue,
  splitSemantic,
  systemValueOf,
  targetOf,
} from "./semantics.ts";
import { arrayedSystemValue } from "./unlegalized.ts";

export class StageInterface {
  entryPoint: EntryPoint | undefined = undefined;
  readonly nextLocations = { input: 0, output: 0 };
  /** By storage and built-in. */
  readonly builtIns = new Map<string, Variable>();
  /** The clip and cull distances as they were declared, with the number of each one's semantic. */
  readonly distances = new Map<Variable, number>();
  /** The calls of `Append`, with what each appends. They are filled in once the stream's variables exist. */
  readonly appends = new Map<CompoundNode, Expression>();
  /** The system values that stand in a struct for each vertex, though the stage has only one. */
  readonly singles = new Set<Variable>();
  /** The payloads that it passes to other shaders, by storage and type. */
  readonly passed = new Map<string, Variable>();
  /** The inputs that are read by vertex, and the arrays that have taken their places. */
  readonly byVertex = new Map<Variable, Variable>();
  /** In Slang, the indices that count from the start of a draw, and the built-in that has the start. */
  readonly drawIndices = new Map<Variable, BuiltInName>();
  /** Whether any view is rasterizer ordered. */
  isOrdered = false;
  /** Of the hits that it reports. */
  attributesType: Type | undefined = undefined;
  /** By storage and location. */
  readonly taken = new Map<string, Variable>();
}

export type Direction = Storage.In | Storage.Out;

export function builtInKey(storage: Storage, builtIn: BuiltInName | undefined): string {
  return `${storage} ${builtIn}`;
}

/** The input or output for one parameter or result: a variable or, for a struct, what stands for several. */
export function declareVarying(context: Context, declaration: Declaration, storage: Direction): Expression {
  const { name, type } = declaration;
  const builder = new VaryingBuilder(context, declaration, storage);
  if (innermost(type).kind !== TypeKind.Struct) {
    builder.countElements(flatLength(type));
    const leaf = builder.leaf(name, type, declaration, declaration.qualifier.flags);
    builder.finish();
    return variableNode(NOWHERE, leaf);
  }
  const outer = qualifier(storage, declaration.qualifier.flags);
  if (context.module.quirks.keepsIllegalForms && componentCount(type) === 0) {
    // An empty struct needs no variable. glslang gives it one, which the entry point does not list.
    return variableNode(NOWHERE, variable(name, type, qualifier(storage), declaration.precision, declaration.position));
  }
  const isPerVertex = type.kind === TypeKind.Array && isArrayedPerVertex(outer, context.options.stage);
  if (isPerVertex) {
    builder.countElements(type.length.count);
    builder.vertices = type.length;
  }
  const parts = builder.split(name, isPerVertex ? type.element : type, declaration, outer.flags);
  builder.finish();
  return standIn(context, { qualifier: outer }, type, {
    parts: "length" in parts ? parts : [parts],
    vertex: isPerVertex ? "open" : undefined,
  });
}

function isDistance({ builtIn }: SystemValue): boolean {
  return builtIn === "ClipDistance" || builtIn === "CullDistance";
}

class VaryingBuilder {
  /** Each part of an array of structs that has an element for each vertex is such an array itself. */
  vertices: ArrayLength | undefined = undefined;
  private readonly ordinary: Variable[] = [];
  /** The parts of a struct with a location, or with a target as its semantic, follow on from there. */
  private nextLocation: number;
  /** The element of the whole that is being split. */
  private index = 0;
  private elements = 0;
  private readonly semanticCounts = new Map<Declaration, number>();

  constructor(
    private readonly context: Context,
    private readonly whole: Declaration,
    private readonly storage: Direction,
  ) {
    this.nextLocation = this.givenLocation(whole);
  }

  countElements(count: number): void {
    this.elements += count;
    if (this.elements <= Limit.VaryingElements) return;
    const message = `the arrays in an input or output may have at most ${Limit.VaryingElements} elements`;
    this.context.diagnostics.fatal(this.whole.position, "limit", message);
  }

  split(name: string, type: Type, declaration: Declaration, flags: Flag): Parts {
    if (type.kind === TypeKind.Struct) {
      return type.members.map((member) => {
        const own = this.declarationOf(member, type, declaration);
        const isSystem = this.systemValue(own) !== undefined;
        const path = `${isSystem ? this.whole.name : name}.${member.name}`;
        const all = flags | own.qualifier.flags;
        if (!isSystem) return this.split(path, member.type, own, all);
        const leaf = this.leaf(path, member.type, own, all);
        const { module, stage } = this.context;
        const { type: whole } = this.whole;
        const isArrayed =
          module.quirks.keepsIllegalForms && whole.kind === TypeKind.Array && this.vertices === undefined;
        return isArrayed && !stage.distances.has(leaf) ? arrayedSystemValue(leaf, whole.length, this.index) : leaf;
      });
    }
    if (type.kind !== TypeKind.Array) return this.leaf(name, type, declaration, flags);
    this.countElements(type.length.count);
    const start = this.givenLocation(declaration);
    if (start !== UNSET && this.nextLocation === UNSET) this.nextLocation = start;
    const parts = splitElements(this.context, declaration.position, type.length, (i) => {
      if (type === this.whole.type) this.index = i;
      return this.split(`${name}[${i}]`, type.element, declaration, flags);
    });
    if (this.givenLocation(this.whole) === UNSET) this.nextLocation = UNSET;
    return parts;
  }

  leaf(name: string, declared: Type, declaration: Declaration, flags: Flag): Variable {
    const { context, storage } = this;
    const { stage, module } = context;
    const system = this.systemValue(declaration);
    // A pixel shader cannot read it, and a location for it would move the inputs after it away from their outputs.
    if (system === undefined && this.isPointSizeOfPixel(declaration))
      return variable(name, declared, GLOBAL, declaration.precision, declaration.position);
    if (system !== undefined && !module.quirks.keepsIllegalForms) this.checkShape(declared, declaration, system);
    const own = this.storedType(system?.retype?.(declared) ?? declared, system);
    const type = this.vertices === undefined || system?.isSingle ? own : arrayType(own, this.vertices);
    const settled = qualifier(storage, this.flagsFor(type, flags, system), Memory.None, system?.builtIn, NO_LAYOUT);
    const made = variable(name, type, settled, declaration.precision, declaration.position);
    if (declaration.semantic !== undefined) module.hlslNotes?.semantics.set(made, declaration.semantic.name);
    if (system === undefined) {
      made.qualifier = this.withGivenLocation(made, declaration);
      if (declaration.semantic !== undefined) {
        const { name: word, index } = parseSemantic(declaration.semantic.name);
        const earlier = this.semanticCounts.get(declaration) ?? 0;
        this.semanticCounts.set(declaration, earlier + locationCount(own, false));
        made.origin = {
          semantic: { name: word, index: index + earlier },
          isLocationGiven: made.qualifier.layout.location !== UNSET,
        };
      }
      this.ordinary.push(made);
      // The drop-ins, which do not recover, must accept what glslang accepts.
      if (context.options.onError === "recover") checkOrdinary(context, declaration, storage);
    } else if (declaration.semantic && isDistance(system)) {
      if (!isFloating(type.basic))
        context.diagnostics.error(made.position, "bad-interface", `the distance '${name}' must be of floats`);
      stage.distances.set(made, splitSemantic(declaration.semantic).index);
    } else {
      const key = builtInKey(storage, system.builtIn);
      const earlier = stage.builtIns.get(key);
      if (earlier !== undefined) return earlier;
      stage.builtIns.set(key, made);
      if (system.isSingle) stage.singles.add(made);
      if (system.start && context.options.countsFromDraw) stage.drawIndices.set(made, system.start);
      module.globals.push(made);
      if (system.depth !== undefined) {
        module.modes.depth ??= system.depth;
        module.modes.switches.add("depth_replacing");
      }
    }
    return made;
  }

  /** Gives locations to the parts that have none, and makes them globals. */
  finish(): void {
    const { stage, module, options, diagnostics } = this.context;
    const counter = this.storage === Storage.In ? "input" : "output";
    for (const part of this.ordinary) {
      const count = interfaceLocationCount(part.type, part.qualifier, options.stage, !module.quirks.keepsIllegalForms);
      if (part.qualifier.layout.location === UNSET) {
        part.qualifier = withLayout(part.qualifier, { location: stage.nextLocations[counter] });
        stage.nextLocations[counter] += count;
        if (options.hasSlangLayout && hasReportedLocations(options.stage, this.storage)) {
          // It is yet to be moved to where nothing else is.
          module.globals.push(part);
          continue;
        }
      }
      const { location, index, component } = part.qualifier.layout;
      const keys = Array.from(
        { length: Math.min(count, 64) },
        (_, i) => `${counter} ${location + i} ${Math.max(index, 0)} ${Math.max(component, 0)}`,
      );
      const rival = keys.map((key) => stage.taken.get(key)).find((other) => other !== undefined);
      if (rival !== undefined)
        diagnostics.error(part.position, "layout-conflict", `'${part.name}' and '${rival.name}' share a location`);
      for (const key of keys) stage.taken.set(key, part);
      module.globals.push(part);
    }
  }

  /** As in DXC, a system value on a struct goes to its only member. glslang ignores it. */
  private declarationOf(member: Member, { members }: StructType, outer: Declaration): Declaration {
    const { module, options, diagnostics } = this.context;
    const own = this.context.members.get(member) ?? outer;
    const { semantic } = outer;
    if (semantic === undefined || module.quirks.keepsIllegalForms || this.systemValue(outer) === undefined) return own;
    if (members.length === 1 && own.semantic === undefined) return { ...own, semantic };
    if (member === members[0] && this.index === 0 && options.onError === "recover") {
      const hint = "put it on a member";
      diagnostics.warn(semantic.position, "ignored", `'${semantic.name}' is ignored on this struct`, { hint });
    }
    return own;
  }

  private isPointSizeOfPixel({ semantic, qualifier: written }: Declaration): boolean {
    const { module } = this.context;
    const builtIn = written.builtIn ?? (semantic && systemValueOf(this.context, semantic)?.builtIn);
    return builtIn === "PointSize" && module.stage === Stage.Fragment && !module.quirks.keepsIllegalForms;
  }

  /** Its components may be of any kind, and an input may have fewer than SPIR-V's. */
  private checkShape(type: Type, { name, position, semantic }: Declaration, system: SystemValue): void {
    const { diagnostics, options } = this.context;
    const { exactType = UINT, retype, isSingle } = system;
    const mayBeArray =
      retype?.(type).kind === TypeKind.Array ||
      (!isSingle && this.vertices === undefined && isArrayedPerVertex(qualifier(this.storage), options.stage));
    const one = mayBeArray && type.kind === TypeKind.Array ? type.element : type;
    const isShort = this.storage === Storage.Out && one.size > 1 && one.size < exactType.size;
    if (isDistance(system) || (one.kind <= TypeKind.Vector && one.size <= exactType.size && !isShort)) return;
    const message = `'${semantic?.name ?? name}' is ${quotedType({ type: exactType })}, and cannot be ${quotedType({ type })}`;
    diagnostics.fatal(position, "bad-interface", message);
  }

  /** No input or output can be of bools, and a system value has one type, but for its sign. */
  private storedType(type: Type, system: SystemValue | undefined): Type {
    if (this.context.module.quirks.keepsIllegalForms || (system && isDistance(system))) return type;
    const one = innermost(type);
    if (system === undefined)
      return isNumeric(one) && one.basic === Basic.Bool ? withInnermost(type, withBasic(one, Basic.Uint)) : type;
    const { exactType = UINT } = system;
    const isSigned = type.basic === Basic.Int && exactType.basic === Basic.Uint;
    return withInnermost(type, isSigned ? withBasic(exactType, Basic.Int) : exactType);
  }

  private systemValue({ semantic, qualifier: written }: Declaration): SystemValue | undefined {
    const { stage } = this.context.options;
    const value = written.builtIn
      ? Object.values(namedValues).find((each) => each?.builtIn === written.builtIn)
      : semantic && systemValueOf(this.context, semantic);
    if (value === undefined || !isAvailable(value, stage, this.storage === Storage.In)) return undefined;
    if (value.builtIn === "BaryCoordKHR" && written.flags & Flag.NoPerspective)
      return { ...value, builtIn: "BaryCoordNoPerspKHR" };
    if (this.storage === Storage.In) return value;
    return { ...value, builtIn: value.asOutput ?? value.builtIn, isSingle: value.isSingle && stage !== Stage.Mesh };
  }

  private givenLocation({ semantic, qualifier: written }: Declaration): number {
    if (written.layout.location !== UNSET) return written.layout.location;
    if (semantic === undefined) return UNSET;
    return (this.storage === Storage.Out ? targetOf(this.context, semantic) : undefined) ?? UNSET;
  }

  private withGivenLocation({ type, qualifier: settled }: Variable, declaration: Declaration): Qualifier {
    const { options, module, stage } = this.context;
    const { index, component } = declaration.qualifier.layout;
    const location = this.nextLocation === UNSET ? this.givenLocation(declaration) : this.nextLocation;
    if (this.nextLocation !== UNSET) {
      const { nextLocations } = stage;
      this.nextLocation += interfaceLocationCount(type, settled, options.stage, !module.quirks.keepsIllegalForms);
      if (this.storage === Storage.Out && declaration !== this.whole)
        nextLocations.output = Math.max(nextLocations.output, this.nextLocation);
    }
    // Only a target has an index, though its struct may serve elsewhere too.
    const isTarget = this.storage === Storage.Out && options.stage === Stage.Fragment;
    return withLayout(settled, {
      location,
      index: isTarget || module.quirks.keepsIllegalForms ? index : UNSET,
      component,
    });
  }

  /** What means nothing in this stage is dropped, since one struct often serves two stages. */
  private flagsFor(type: Type, written: Flag, system: SystemValue | undefined): Flag {
    const { stage } = this.context.options;
    const isInput = this.storage === Storage.In;
    let flags = written & (Flag.Precise | Flag.PerPrimitive);
    if (stage === (isInput ? Stage.TessEvaluation : Stage.TessControl))
      flags |= system?.isPerPatch ? Flag.Patch : written & Flag.Patch;
    if (isInput ? stage === Stage.Fragment : stage !== Stage.Fragment)
      flags |= written & (Flag.Interpolation | Flag.Centroid | Flag.Sample);
    const canInterpolate = isFloating(type.basic) && type.basic !== Basic.Double;
    return isInput && stage === Stage.Fragment && !canInterpolate ? (flags & Flag.Precise) | Flag.Flat : flags;
  }
}

/** An input that a function stands for. It is no global of the module, so only code that is reached declares it. */
export function builtInInput(context: Context, position: Position, builtIn: BuiltInName, type: Type): Expression {
  const { builtIns } = context.stage;
  const key = builtInKey(Storage.In, builtIn);
  const flags = context.options.stage === Stage.Fragment && isIntegral(type.basic) ? Flag.Flat : Flag.None;
  const input =
    builtIns.get(key) ??
    variable(`@gl_${builtIn}`, type, qualifier(Storage.In, flags, Memory.None, builtIn), Precision.None, position);
  builtIns.set(key, input);
  const node = variableNode(position, input);
  // glslang's tree does not show that it is flat, though its SPIR-V does.
  node.qualifier = withFlags(node.qualifier, Flag.None);
  return node;
}
