// The inputs and outputs of the stage, made from the parameters and the result of the entry point.

import { Limit } from "../../../../core/source/limits.ts";
import { NOWHERE } from "../../../../core/source/sources.ts";
import { Stage } from "../../../../core/source/stage.ts";
import { variableNode } from "../../../../core/tree/build.ts";
import { hasReportedLocations } from "../../../../core/tree/interface.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { changeOrigin, type Origin, parseSemantic } from "../../../../core/tree/origin.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Basic, isFloating } from "../../../../core/types/basic.ts";
import { changeLayout, NO_LAYOUT, UNSET } from "../../../../core/types/layout.ts";
import { interfaceLocationCount, isArrayedPerVertex, locationCount } from "../../../../core/types/locations.ts";
import {
  Flag,
  GLOBAL,
  Memory,
  type Qualifier,
  qualifier,
  Storage,
  withLayout,
} from "../../../../core/types/qualifier.ts";
import { componentCount, flatLength, innermost, isNumeric } from "../../../../core/types/queries.ts";
import {
  type ArrayLength,
  arrayType,
  type Member,
  type StructType,
  type Type,
  TypeKind,
  UINT,
  withBasic,
} from "../../../../core/types/type.ts";
import { Decoration } from "../../../../spirv/generated/enums.ts";
import { splitElements } from "../resources/arrays.ts";
import { withInnermost } from "../values/buffers.ts";
import { quotedType } from "../values/conversions.ts";
import { type Parts, standIn } from "../values/flattened.ts";
import { type Declaration, type Lowering, originOfPart } from "../values/state.ts";
import { builtInKey } from "../values/system-values.ts";
import { arrayedSystemValue } from "../values/unlegalized.ts";
import { checkOrdinary, isAvailable, NAMED_VALUES, type SystemValue, systemValueOf, targetOf } from "./semantics.ts";

export type Direction = Storage.In | Storage.Out;

/** The input or output for one parameter or result: a variable or, for a struct, what stands for several. */
export function declareVarying(context: Lowering, declaration: Declaration, storage: Direction): Expression {
  const { name, type } = declaration;
  const builder = new VaryingBuilder(context, declaration, storage);
  if (innermost(type).kind !== TypeKind.Struct) {
    builder.countElements(flatLength(type));
    const leaf = builder.leaf(name, type, declaration, declaration.qualifier.flags, declaration.origin);
    builder.finish();
    return variableNode(NOWHERE, leaf);
  }
  const outer = qualifier(storage, declaration.qualifier.flags);
  if (context.quirks.keepsVaryingTypes && componentCount(type) === 0) {
    // An empty struct needs no variable. glslang gives it one, which the entry point does not list.
    return variableNode(NOWHERE, variable(name, type, qualifier(storage), declaration.precision, declaration.position));
  }
  const isPerVertex = type.kind === TypeKind.Array && isArrayedPerVertex(outer, context.module.stage);
  if (isPerVertex) {
    builder.countElements(type.length.count);
    builder.vertices = type.length;
  }
  const parts = builder.split(name, isPerVertex ? type.element : type, declaration, outer.flags, declaration.origin);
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
    private readonly context: Lowering,
    private readonly whole: Declaration,
    private readonly storage: Direction,
  ) {
    this.nextLocation = this.#givenLocation(whole);
  }

  countElements(count: number): void {
    this.elements += count;
    if (this.elements <= Limit.VaryingElements) return;
    const message = `the arrays in an input or output may have at most ${Limit.VaryingElements} elements`;
    this.context.diagnostics.fatal(this.whole.position, "limit", message);
  }

  split(name: string, type: Type, declaration: Declaration, flags: Flag, origin: Origin | undefined): Parts {
    if (type.kind === TypeKind.Struct) {
      return type.members.map((member) => {
        const own = this.#declarationOf(member, type, declaration);
        const isSystem = this.#systemValue(own) !== undefined;
        const path = `${isSystem ? this.whole.name : name}.${member.name}`;
        const all = flags | own.qualifier.flags;
        if (!isSystem) return this.split(path, member.type, own, all, originOfPart(origin, member.name));
        const leaf = this.leaf(path, member.type, own, all, originOfPart(origin, member.name));
        const { module, stage } = this.context;
        const { type: whole } = this.whole;
        const isArrayed =
          module.quirks.keepsVaryingTypes && whole.kind === TypeKind.Array && this.vertices === undefined;
        return isArrayed && !stage.distances.has(leaf) ? arrayedSystemValue(leaf, whole.length, this.index) : leaf;
      });
    }
    if (type.kind !== TypeKind.Array) return this.leaf(name, type, declaration, flags, origin);
    this.countElements(type.length.count);
    const start = this.#givenLocation(declaration);
    if (start !== UNSET && this.nextLocation === UNSET) this.nextLocation = start;
    const parts = splitElements(this.context, declaration.position, type.length, (i) => {
      if (type === this.whole.type) this.index = i;
      return this.split(`${name}[${i}]`, type.element, declaration, flags, originOfPart(origin, i));
    });
    if (this.#givenLocation(this.whole) === UNSET) this.nextLocation = UNSET;
    return parts;
  }

  leaf(name: string, declared: Type, declaration: Declaration, flags: Flag, origin: Origin | undefined): Variable {
    const { context, storage } = this;
    const { stage, module } = context;
    const system = this.#systemValue(declaration);
    // A pixel shader cannot read it, and a location for it would move the inputs after it away from their outputs.
    if (system === undefined && this.#isPointSizeOfPixel(declaration))
      return variable(name, declared, GLOBAL, declaration.precision, declaration.position);
    if (system !== undefined && !module.quirks.keepsVaryingTypes) this.#checkShape(declared, declaration, system);
    const own = this.#storedType(system?.retype?.(declared) ?? declared, system);
    const type = this.vertices === undefined || system?.isSingle ? own : arrayType(own, this.vertices);
    const { raw } = declaration.qualifier.layout;
    const layout = raw ? changeLayout(NO_LAYOUT, { raw: { decorations: raw.decorations } }) : NO_LAYOUT;
    const settled = qualifier(storage, this.#flagsFor(type, flags, system), Memory.None, system?.builtIn, layout);
    const made = variable(name, type, settled, declaration.precision, declaration.position);
    made.origin = origin;
    if (declaration.semantic !== undefined) module.hlslNotes?.semantics.set(made, declaration.semantic.name);
    if (raw?.decorations?.some(({ id }) => id === Decoration.BuiltIn || id === Decoration.Location))
      module.globals.push(made);
    else if (system === undefined) {
      made.qualifier = this.#withGivenLocation(made, declaration);
      if (declaration.semantic !== undefined) {
        const { name: word, index } = parseSemantic(declaration.semantic.name);
        const earlier = this.semanticCounts.get(declaration) ?? 0;
        this.semanticCounts.set(declaration, earlier + locationCount(own, false));
        made.origin = changeOrigin(origin, {
          semantic: { name: word, index: index + earlier },
          isLocationGiven: made.qualifier.layout.location !== UNSET,
        });
      }
      this.ordinary.push(made);

      if (context.options.refusesInvalidCode) checkOrdinary(context, declaration, storage);
    } else if (declaration.semantic && isDistance(system)) {
      if (!isFloating(type.basic))
        context.diagnostics.error(made.position, "bad-interface", `the distance '${name}' must be of floats`);
      stage.distances.set(made, parseSemantic(declaration.semantic.name).index);
    } else {
      const key = builtInKey(storage, system.builtIn);
      const earlier = stage.builtIns.get(key);
      if (earlier !== undefined) return earlier;
      stage.builtIns.set(key, made);
      if (system.isSingle) stage.singles.add(made);
      const { countsFromDraw } = context.options;
      if (system.start && (countsFromDraw === true || countsFromDraw === system.start))
        stage.drawIndices.set(made, system.start);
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
      const count = interfaceLocationCount(part.type, part.qualifier, module.stage, !module.quirks.keepsVaryingTypes);
      if (part.qualifier.layout.location === UNSET) {
        part.qualifier = withLayout(part.qualifier, { location: stage.nextLocations[counter] });
        stage.nextLocations[counter] += count;
        if (options.hasSlangLayout && hasReportedLocations(module.stage, this.storage)) {
          // It is yet to be moved to where nothing else is.
          module.globals.push(part);
          continue;
        }
      }
      const rival = this.#occupy(part, count);
      if (rival !== undefined)
        diagnostics.error(part.position, "layout-conflict", `'${part.name}' and '${rival.name}' share a location`);
      module.globals.push(part);
    }
  }

  /** Gives the first that was in any of its locations. */
  #occupy(part: Variable, count: number): Variable | undefined {
    const { taken } = this.context.stage;
    const { location, index, component } = part.qualifier.layout;
    const lane = ` ${this.storage} ${Math.max(index, 0)} ${Math.max(component, 0)}`;
    let rival: Variable | undefined;
    for (let i = 0; i < Math.min(count, 64); i++) {
      const key = `${location + i}${lane}`;
      rival ??= taken.get(key);
      taken.set(key, part);
    }
    return rival;
  }

  /** As in DXC, a system value on a struct goes to its only member. glslang ignores it. */
  #declarationOf(member: Member, { members }: StructType, outer: Declaration): Declaration {
    const { module, options, diagnostics } = this.context;
    const own = this.context.members.get(member) ?? outer;
    const { semantic } = outer;
    if (semantic === undefined || module.quirks.ignoresSemanticsOnStructs || this.#systemValue(outer) === undefined)
      return own;
    if (members.length === 1 && own.semantic === undefined) return { ...own, semantic };
    if (member === members[0] && this.index === 0 && options.refusesInvalidCode) {
      const hint = "put it on a member";
      diagnostics.warn(semantic.position, "ignored", `'${semantic.name}' is ignored on this struct`, { hint });
    }
    return own;
  }

  #isPointSizeOfPixel({ semantic, qualifier: written }: Declaration): boolean {
    const { module } = this.context;
    const builtIn = written.builtIn ?? (semantic && systemValueOf(this.context, semantic)?.builtIn);
    return builtIn === "PointSize" && module.stage === Stage.Fragment && !module.quirks.keepsVaryingTypes;
  }

  /** Its components may be of any kind, and an input may have fewer than SPIR-V's. */
  #checkShape(type: Type, { name, position, semantic }: Declaration, system: SystemValue): void {
    const { diagnostics, module } = this.context;
    const { exactType = UINT, retype, isSingle } = system;
    const mayBeArray =
      retype?.(type).kind === TypeKind.Array ||
      (!isSingle && this.vertices === undefined && isArrayedPerVertex(qualifier(this.storage), module.stage));
    const one = mayBeArray && type.kind === TypeKind.Array ? type.element : type;
    const isShort = this.storage === Storage.Out && one.size > 1 && one.size < exactType.size;
    if (isDistance(system) || (one.kind <= TypeKind.Vector && one.size <= exactType.size && !isShort)) return;
    const message = `'${semantic?.name ?? name}' is ${quotedType({ type: exactType })}, and cannot be ${quotedType({ type })}`;
    diagnostics.fatal(position, "bad-interface", message);
  }

  /** No input or output can be of bools, and a system value has one type, but for its sign. */
  #storedType(type: Type, system: SystemValue | undefined): Type {
    if (this.context.quirks.keepsVaryingTypes || (system && isDistance(system))) return type;
    const one = innermost(type);
    if (system === undefined)
      return isNumeric(one) && one.basic === Basic.Bool ? withInnermost(type, withBasic(one, Basic.Uint)) : type;
    const { exactType = UINT } = system;
    const isSigned = type.basic === Basic.Int && exactType.basic === Basic.Uint;
    return withInnermost(type, isSigned ? withBasic(exactType, Basic.Int) : exactType);
  }

  #systemValue({ semantic, qualifier: written }: Declaration): SystemValue | undefined {
    const { stage } = this.context.module;
    const value = written.builtIn
      ? NAMED_VALUES.find((each) => each?.builtIn === written.builtIn)
      : semantic && systemValueOf(this.context, semantic);
    if (value === undefined || !isAvailable(value, stage, this.storage === Storage.In)) return undefined;
    if (value.builtIn === "BaryCoordKHR" && written.flags & Flag.NoPerspective)
      return { ...value, builtIn: "BaryCoordNoPerspKHR" };
    if (this.storage === Storage.In || (value.asOutput === undefined && !value.isSingle)) return value;
    return { ...value, builtIn: value.asOutput ?? value.builtIn, isSingle: value.isSingle && stage !== Stage.Mesh };
  }

  #givenLocation({ semantic, qualifier: written }: Declaration): number {
    if (written.layout.location !== UNSET) return written.layout.location;
    if (semantic === undefined) return UNSET;
    return (this.storage === Storage.Out ? targetOf(this.context, semantic) : undefined) ?? UNSET;
  }

  #withGivenLocation({ type, qualifier: settled }: Variable, declaration: Declaration): Qualifier {
    const { module, stage } = this.context;
    const { index, component } = declaration.qualifier.layout;
    const location = this.nextLocation === UNSET ? this.#givenLocation(declaration) : this.nextLocation;
    if (this.nextLocation !== UNSET) {
      const { nextLocations } = stage;
      this.nextLocation += interfaceLocationCount(type, settled, module.stage, !module.quirks.keepsVaryingTypes);
      if (this.storage === Storage.Out && declaration !== this.whole)
        nextLocations.output = Math.max(nextLocations.output, this.nextLocation);
    }

    // Only a target has an index, though its struct may serve elsewhere too.
    const isTarget = this.storage === Storage.Out && module.stage === Stage.Fragment;
    if (location === UNSET && index === UNSET && component === UNSET) return settled;
    return withLayout(settled, {
      location,
      index: isTarget || module.quirks.keepsVaryingTypes ? index : UNSET,
      component,
    });
  }

  /** What means nothing in this stage is dropped, since one struct often serves two stages. */
  #flagsFor(type: Type, written: Flag, system: SystemValue | undefined): Flag {
    const { stage } = this.context.module;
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
