// The state of one run of the emitter.

import type { Details, Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { SpirvVersion } from "../../../core/source/target.ts";
import type { Module } from "../../../core/tree/module.ts";
import { type Expression, expressionOf, type FunctionNode, type IntrinsicNode } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import type { Constant } from "../../../core/types/constant.ts";
import { Precision } from "../../../core/types/qualifier.ts";
import type { Member, Operand, Type } from "../../../core/types/type.ts";
import type { Block, SpirvFunction } from "../../../spirv/builder/blocks.ts";
import { CodeWriter, type Tracer } from "../../../spirv/builder/code.ts";
import type { ConstantPool } from "../../../spirv/builder/constants.ts";
import { ModuleBuilder } from "../../../spirv/builder/module.ts";

import type { SpirvType, TypeTable } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import type { BuiltIn } from "../../../spirv/generated/enums.ts";
import type { Needs } from "../../../spirv/needs.ts";
import type { EmitOptions } from "./options.ts";
import type { EmitParts } from "./parts.ts";

export const STANDARD_SET = "GLSL.std.450";

/** What the emitter tells as it goes. Without debug information there is none, so that costs nothing. */
export interface DebugInfo extends Tracer {
  /** The code that follows is this function's. The entry point may be entered twice, first for the globals. */
  enterFunction?(declared: DeclaredFunction): void;
  enterScope?(start: Position): void;
  leaveScope?(): void;
  /** A call has been written. */
  called?(): void;
  usesType?(type: Type): void;
  /** `id` is a pointer, or the value of a constant. */
  declared?(variable: Variable, id: Id): void;
  finish?(): void;
}

/**
 * The folders build on one another: state, declare, code, intrinsics, debug. Where the language is recursive, as when
 * the length of an array is an expression, an earlier one reaches a later one through these.
 */
export interface Callbacks {
  specialized(e: Emitter, node: Expression): Id;
  intrinsic(e: Emitter, node: IntrinsicNode): Id;
  debugInfo(e: Emitter): DebugInfo | undefined;
}

/** A variable or a part of one. */
export interface Region {
  readonly variable: Variable;
  /** The members and elements that lead to the part. */
  readonly path: readonly number[];
}

export enum Passing {
  /** A pointer to a copy that the caller makes. */
  Copy,
  /** A pointer to the argument itself, for what cannot be copied. */
  Reference,
  Value,
}

export interface DeclaredFunction {
  readonly node: FunctionNode;
  readonly spirv: SpirvFunction;
  /** For each parameter. */
  readonly passings: readonly Passing[];
  /** What it and its callees write outside themselves, once that has been asked. */
  globalWrites: readonly Region[] | undefined;
  /** With several entry points: the variables that its body mentions, of those that an entry point must list. */
  globals: readonly Id[] | undefined;
  /** Whether its code would be another in some other stage. */
  dependsOnStage: boolean;
}

export interface DeclaredReference {
  readonly pointer: SpirvType;
  /** Undefined while the pointer is only declared ahead. */
  referent: SpirvType | undefined;
}

export class Emitter {
  /** One for each entry point. */
  readonly modules: readonly Module[];
  readonly callbacks: Callbacks;
  readonly options: EmitOptions;
  readonly parts: EmitParts;
  readonly version: SpirvVersion;
  readonly builder: ModuleBuilder;
  readonly types: TypeTable;
  readonly constants: ConstantPool;
  readonly code: CodeWriter;
  readonly debug: DebugInfo | undefined;
  readonly entryPoints: SpirvFunction[] = [];
  /** Under it, coherence is said at each access, and not by decorations. */
  readonly usesVulkanModel: boolean;

  // What has been declared so far.
  readonly valueTypes = new Map<Type, SpirvType>();
  /** By the expression that gives the length of an array. */
  readonly lengths = new Map<object, Id>();
  /** A struct has one type for each packing and matrix order that it is used with. */
  readonly structTypes = new Map<readonly Member[], Map<string, SpirvType>>();
  /** So that a large table is not gone through again each time that it is read. */
  readonly aggregateConstants = new Map<Constant, Id>();
  /** Tells the variables that this run has given an `id`. A module may be emitted more than once. */
  readonly stamp = Symbol();
  /** By the name of the block. */
  readonly references = new Map<string, DeclaredReference>();
  readonly rayBuiltIns = new Map<BuiltIn, Id>();
  /** The variables that an entry point must list if it uses them, in order of id. */
  readonly interface: Id[] = [];

  // The entry point being written.
  module: Module;
  entryPoint: SpirvFunction;
  /** What its calls mean, by mangled name. */
  readonly functions = new Map<string, DeclaredFunction>();

  // Where the code being written stands.
  returnPrecision = Precision.None;
  breakTarget: Block | undefined = undefined;
  continueTarget: Block | undefined = undefined;
  /** How many selections, switches and loops are open. */
  depth = 0;
  /** With several entry points: the variables that the function has mentioned. */
  mentions: Set<Id> | undefined = undefined;
  /** Set by code that the stage has a say in. */
  dependsOnStage = false;

  private readonly diagnostics: Diagnostics;
  private readonly idTypes: ModuleBuilder["valueTypes"];

  constructor(
    modules: readonly Module[],
    options: EmitOptions,
    parts: EmitParts,
    callbacks: Callbacks,
    diagnostics: Diagnostics,
  ) {
    const module = modules[0];
    this.modules = modules;
    this.callbacks = callbacks;
    this.module = module;
    this.options = options;
    this.parts = parts;
    this.diagnostics = diagnostics;
    this.version = module.target.spirv;
    this.usesVulkanModel = modules.some(({ modes }) => modes.switches.has("use_vulkan_memory_model"));
    this.builder = new ModuleBuilder(this.version, (message) => this.exceed(message));
    this.builder.prefersReplication = module.modes.switches.has("use_replicated_composites");
    this.builder.truncatesHalves = module.conventions.truncatesHalves || module.quirks.fixesLiteralTypes === true;
    this.builder.keepsPositions = options.keepsPositions === true;
    this.idTypes = this.builder.valueTypes;
    this.types = this.builder.types;
    this.constants = this.builder.constants;
    // Debug information must be made before anything else takes an id.
    this.debug = callbacks.debugInfo(this);
    this.builder.importSet(STANDARD_SET);
    this.code = new CodeWriter(this.builder, !module.isLibrary, this.debug);
    this.entryPoint = this.code.function;
  }

  typeOf(value: Id): SpirvType {
    return this.idTypes[value] ?? this.builder.typeOf(value);
  }

  /** A pointer, or for a constant or a read-only parameter its value. Undefined until the variable is declared. */
  idOf(variable: Variable): Id | undefined {
    return variable.idStamp === this.stamp ? variable.id : undefined;
  }

  setId(variable: Variable, id: Id): void {
    variable.idStamp = this.stamp;
    variable.id = id;
  }

  /** The value as a constant, if SPIR-V can compute it when specializing. */
  specialized(operand: Operand): Id {
    return this.callbacks.specialized(this, expressionOf(operand));
  }

  require(needs: Needs | undefined): void {
    if (needs?.extension !== undefined) this.builder.requireExtension(needs.extension);
    if (needs?.capabilities !== undefined)
      for (const capability of needs.capabilities) this.builder.require(capability);
  }

  /** Ends the run with an error at the code being written. */
  unsupported(message: string, details?: Details): never {
    return this.diagnostics.fatal(this.code.position, "unsupported", message, details);
  }

  /** Reports a mistake in the source that shows only once types are laid out. */
  refuseLayout(position: Position, message: string): void {
    this.diagnostics.error(position, "layout-conflict", message);
  }

  /** The same, for one of SPIR-V's limits. */
  exceed(message: string): never {
    return this.diagnostics.fatal(this.code.position, "limit", message);
  }
}
