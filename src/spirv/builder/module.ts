// Builds a SPIR-V module: hands out ids, holds the sections as words, and joins them at the end.
//
// Ids go in order of demand and are never compacted, so the order of the calls made here is part of the output.

import { AddressingModel, Capability, Decoration, MemoryModel, Op } from "../generated/enums.ts";
import type { SpirvVersion } from "../version.ts";
import { Annotations } from "./annotations.ts";
import { appendInOrder, type SpirvFunction } from "./blocks.ts";
import { ConstantPool } from "./constants.ts";
import { NarrowTypes } from "./narrow-types.ts";
import { type Binary, joinRuns, run } from "./positions.ts";
import { SampledImages } from "./sampled-images.ts";
import { type SpirvType, TypeTable } from "./types.ts";
import { appendAll, appendString, head, type Id, NO_WORDS } from "./words.ts";

const MAGIC = 0x07230203;

// Two of SPIR-V's universal limits.
const LARGEST_BOUND = 0x3f_ffff;
const LONGEST_INSTRUCTION = 0xffff;

export class ModuleBuilder {
  readonly version: SpirvVersion;
  addressingModel = AddressingModel.Logical;
  memoryModel = MemoryModel.GLSL450;
  /** Whether a composite of equal parts is to name only one. */
  prefersReplication = false;
  /** Whether a constant of 16 bits is rounded toward zero, and not to the nearest. */
  truncatesHalves = true;
  /** Whether the positions of instructions are wanted. */
  keepsPositions = false;
  /** Whether anything looks at instructions as they are made. If not, the commonest are written straight to their block. */
  isWatched = false;
  readonly capabilities = new Set<Capability>();

  // Sections that callers append to.
  readonly entryPoints: number[] = [];
  readonly executionModes: number[] = [];
  private readonly strings: number[] = [];
  private readonly stringIds = new Map<string, Id>();
  /** `OpSource` and `OpSourceExtension`. */
  readonly sources: number[] = [];
  readonly processes: number[] = [];
  /** Types, constants and the variables outside functions. */
  readonly globals = run([]);
  /** The variables that hold references, and that have not been said to be `restrict`. */
  readonly referenceHolders = new Set<Id>();
  readonly functions: SpirvFunction[] = [];

  readonly annotations: Annotations = new Annotations(this);
  readonly types: TypeTable = new TypeTable(this);
  readonly constants: ConstantPool = new ConstantPool(this);
  readonly narrowTypes: NarrowTypes = new NarrowTypes(this);
  readonly sampledImages = new SampledImages();
  /** By id; undefined for what is not a value. Its length is the next id. */
  readonly valueTypes: (SpirvType | undefined)[] = [undefined];

  private readonly extensions = new Set<string>();
  private readonly imports = new Map<string, Id>();
  private readonly exceed: (message: string) => never;

  /** `exceed` is called when the module would pass one of SPIR-V's limits. */
  constructor(version: SpirvVersion, exceed: (message: string) => never) {
    this.version = version;
    this.exceed = exceed;
  }

  newId(): Id {
    return this.newValue(undefined);
  }

  newValue(type: SpirvType | undefined): Id {
    const bound = this.valueTypes.push(type);
    if (bound > LARGEST_BOUND) this.exceed(`the shader needs more than the ${LARGEST_BOUND} ids that SPIR-V allows`);
    return bound - 1;
  }

  /** The next id. */
  get bound(): Id {
    return this.valueTypes.length;
  }

  typeOf(value: Id): SpirvType {
    const type = this.valueTypes[value];
    if (type === undefined) throw new Error(`id ${value} is not a value`);
    return type;
  }

  require(capability: Capability): void {
    this.capabilities.add(capability);
  }

  /** Declares an extension, unless the version of SPIR-V has taken it in. */
  requireExtension(name: string, coreSince?: SpirvVersion): void {
    if (coreSince === undefined || this.version < coreSince) this.extensions.add(name);
  }

  /** Whether a composite is made from one part, by an instruction that this then declares the needs of. */
  replicates(type: SpirvType, parts: readonly Id[]): boolean {
    if (!this.prefersReplication && type.op !== Op.TypeVectorIdEXT) return false;
    if (parts.length === 0 || parts.some((part) => part !== parts[0])) return false;
    this.require(Capability.ReplicatedCompositesEXT);
    this.requireExtension("SPV_EXT_replicated_composites");
    return true;
  }

  /** The id of an extended instruction set. */
  importSet(name: string): Id {
    let id = this.imports.get(name);
    if (id === undefined) {
      id = this.newId();
      this.imports.set(name, id);
    }
    return id;
  }

  /** Moves to another version of a set that has been imported. */
  renameImport(id: Id, name: string): void {
    for (const [known, knownId] of this.imports) if (knownId === id) this.imports.delete(known);
    this.imports.set(name, id);
  }

  /** The id of an `OpString`, made once for each text. */
  string(text: string): Id {
    let id = this.stringIds.get(text);
    if (id === undefined) {
      id = this.newId();
      this.stringIds.set(text, id);
      this.appendText(this.strings, Op.String, [id], text);
    }
    return id;
  }

  checkedHead(op: Op, length: number): number {
    if (length > LONGEST_INSTRUCTION) {
      this.exceed(`this needs an instruction of ${length} words, and SPIR-V allows ${LONGEST_INSTRUCTION}`);
    }
    return (length << 16) | op;
  }

  /** Adds a constant, or another value outside functions. */
  declare(op: Op, type: SpirvType, operands: readonly number[]): Id {
    const id = this.newValue(type);
    const { words } = this.globals;
    words.push(this.checkedHead(op, 3 + operands.length), type.id, id);
    appendAll(words, operands);
    return id;
  }

  /** Adds an instruction to a section. */
  append(section: number[], op: Op, operands: readonly number[], more = NO_WORDS): void {
    section.push(this.checkedHead(op, 1 + operands.length + more.length));
    appendAll(section, operands);
    if (more.length > 0) appendAll(section, more);
  }

  /** Adds an instruction whose operands end in a string. */
  appendText(section: number[], op: Op, operands: readonly number[], text: string): void {
    const start = section.length;
    section.push(0, ...operands);
    appendString(section, text);
    section[start] = this.checkedHead(op, section.length - start);
  }

  finish(generator: number): Binary {
    if (this.narrowTypes.areDeclared) this.narrowTypes.finish();
    if (this.referenceHolders.size > 0)
      for (const id of this.referenceHolders) this.annotations.decorate(id, Decoration.AliasedPointer);
    if (this.sampledImages.distantUses.length > 0) this.sampledImages.finish(this);
    const { annotations, functions } = this;
    const code = [this.globals];
    for (let i = 0; i < functions.length; i++) appendInOrder(functions[i], code);
    const opening = this.#preamble(generator).concat(this.entryPoints, this.executionModes, this.strings, this.sources);
    const decorations = annotations.decorationWords(this.#droppedResults());
    return joinRuns([run(opening), run(annotations.names), run(this.processes), run(decorations)].concat(code));
  }

  #preamble(generator: number): number[] {
    const words = [MAGIC, this.version, generator, this.valueTypes.length, 0];
    for (const capability of [...this.capabilities].sort((a, b) => a - b))
      words.push(head(Op.Capability, 2), capability);
    if (this.extensions.size > 0) {
      for (const name of [...this.extensions].sort()) this.appendText(words, Op.Extension, NO_WORDS, name);
    }
    this.imports.forEach((id, name) => {
      this.appendText(words, Op.ExtInstImport, [id], name);
    });
    words.push(head(Op.MemoryModel, 3), this.addressingModel, this.memoryModel);
    return words;
  }

  /** The results computed in blocks that nothing reaches. */
  #droppedResults(): Set<Id> | undefined {
    let dropped: Set<Id> | undefined;
    for (let k = 0; k < this.functions.length; k++) {
      const { blocks } = this.functions[k];
      for (let i = 1; i < blocks.length; i++) {
        const { words, isReached } = blocks[i];
        for (let at = 0; !isReached && at < words.length; at += words[at] >>> 16) {
          // Only an instruction with a result starts with a type and then a value of that type.
          if (words[at] >>> 16 < 3 || this.valueTypes[words[at + 2]]?.id !== words[at + 1]) continue;
          dropped ??= new Set();
          dropped.add(words[at + 2]);
        }
      }
    }
    return dropped;
  }
}
