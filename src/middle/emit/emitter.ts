// The state of one run of the emitter.

import type { Needs } from "../../core/intrinsics/intrinsic.ts";
import type { Details, Diagnostics } from "../../core/source/diagnostics.ts";
import type { Position } from "../../core/source/sources.ts";
import type { SpirvVersion } from "../../core/source/target.ts";
import type { Module } from "../../core/tree/module.ts";
import type { FunctionNode } from "../../core/tree/nodes.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import type { Constant } from "../../core/types/constant.ts";
import { Precision } from "../../core/types/qualifier.ts";
import type { Member, Type } from "../../core/types/type.ts";
import type { Block, SpirvFunction } from "../../spirv/builder/blocks.ts";
import { CodeWriter } from "../../spirv/builder/code.ts";
import type { ConstantPool } from "../../spirv/builder/constants.ts";
import { ModuleBuilder } from "../../spirv/builder/module.ts";
import type { SpirvType, TypeTable } from "../../spirv/builder/types.ts";
import type { Id } from "../../spirv/builder/words.ts";
import type { Heaps } from "./code/heaps.ts";
import type { Region } from "./code/side-effects.ts";
import type { DebugInfo } from "./debug/index.ts";
import { debugInfoFor } from "./debug/index.ts";
import { PositionMarks } from "./debug/lines.ts";
import type { EmitOptions } from "./options.ts";

export const STANDARD_SET = "GLSL.std.450";

export interface DeclaredFunction {
  readonly node: FunctionNode;
  readonly spirv: SpirvFunction;
  /** What it and its callees write outside themselves, once that has been asked. */
  globalWrites?: readonly Region[];
}

export interface DeclaredReference {
  readonly pointer: SpirvType;
  /** Undefined while the pointer is only declared ahead. */
  referent: SpirvType | undefined;
}

export class Emitter {
  readonly module: Module;
  readonly options: EmitOptions;
  readonly version: SpirvVersion;
  readonly builder: ModuleBuilder;
  readonly types: TypeTable;
  readonly constants: ConstantPool;
  readonly code: CodeWriter;
  readonly debug: DebugInfo | undefined;
  readonly entryPoint: SpirvFunction;
  /** Under it, coherence is said at each access, and not by decorations. */
  readonly usesVulkanModel: boolean;

  // What has been declared so far.
  readonly valueTypes = new Map<Type, SpirvType>();
  /** A struct has one type for each packing and matrix order that it is used with. */
  readonly structTypes = new Map<readonly Member[], Map<string, SpirvType>>();
  /** So that a large table is not gone through again each time that it is read. */
  readonly aggregateConstants = new Map<Constant, Id>();
  /** A pointer, or for a constant or a read-only parameter its value. */
  readonly variables = new Map<Variable, Id>();
  /** By the name of the block. */
  readonly references = new Map<string, DeclaredReference>();
  /** By mangled name. */
  readonly functions = new Map<string, DeclaredFunction>();
  /** The variables that the entry point lists, in order of id. */
  readonly interface: Id[] = [];

  heaps: Heaps | undefined = undefined;

  // Where the code being written stands.
  returnPrecision = Precision.None;
  breakTarget: Block | undefined = undefined;
  continueTarget: Block | undefined = undefined;
  /** How many selections, switches and loops are open. */
  depth = 0;

  private readonly diagnostics: Diagnostics;

  constructor(module: Module, options: EmitOptions, diagnostics: Diagnostics) {
    this.module = module;
    this.options = options;
    this.diagnostics = diagnostics;
    this.version = module.target.spirv;
    this.usesVulkanModel = module.modes.switches.has("use_vulkan_memory_model");
    this.builder = new ModuleBuilder(this.version, (message) => this.exceed(message));
    this.builder.prefersReplication = module.modes.switches.has("use_replicated_composites");
    this.types = this.builder.types;
    this.constants = this.builder.constants;
    this.debug = options.marksPositions
      ? new PositionMarks(this.builder)
      : options.debug && debugInfoFor(this, options.debug);
    this.builder.importSet(STANDARD_SET);
    this.code = new CodeWriter(this.builder, !module.isLibrary);
    this.code.tracer = this.debug;
    this.entryPoint = this.code.function;
  }

  typeOf(value: Id): SpirvType {
    return this.builder.typeOf(value);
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
