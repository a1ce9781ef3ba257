// What lowering shares: the state of the whole file, that of the entry point at hand, and that of the function.

import type { Code } from "../../../../core/source/codes.ts";
import type { Diagnostics } from "../../../../core/source/diagnostics.ts";
import type { Position, Sources } from "../../../../core/source/sources.ts";
import { isAmong, type Stages, stageNames } from "../../../../core/source/stage.ts";
import type { Declared } from "../../../../core/tree/interface.ts";
import type { Primitive } from "../../../../core/tree/modes.ts";
import type { Module } from "../../../../core/tree/module.ts";
import type {
  CallNode,
  CompoundNode,
  Expression,
  FunctionNode,
  SequenceNode,
  Statement,
} from "../../../../core/tree/nodes.ts";
import { changeOrigin, type Origin } from "../../../../core/tree/origin.ts";
import type { Quirks } from "../../../../core/tree/quirks.ts";
import type { UserFunction, Variable } from "../../../../core/tree/symbols.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import { UNSET } from "../../../../core/types/layout.ts";
import { Precision, type Qualifier, TEMPORARY } from "../../../../core/types/qualifier.ts";
import type { Member, ReferenceType, StructType, Type } from "../../../../core/types/type.ts";
import { SpirvVersion } from "../../../../spirv/version.ts";
import type { HlslOptions } from "../../dialect/options.ts";
import type { FieldSlot } from "../../program/bitfields.ts";
import type { Expr } from "../../program/code.ts";
import type { BufferDecl, Decl, FunctionDecl, PatchRole, VariableDecl } from "../../program/declarations.ts";
import type { HlslObserver } from "../../program/observer.ts";
import type { Program } from "../../program/program.ts";
import type { Ty } from "../../program/terms.ts";
import { Modifier } from "../../syntax/modifiers.ts";
import { type Named, NONE } from "../../syntax/nodes.ts";
import { Buffers } from "./buffers.ts";
import type { Flattened, Parts } from "./flattened.ts";

export interface LoweringInput {
  readonly options: HlslOptions;
  readonly sources: Sources;
  readonly diagnostics: Diagnostics;
  readonly observer: HlslObserver | undefined;
  /** By declaration, its record for reflection, if that is kept. */
  readonly roots: ReadonlyMap<Decl, Declared> | undefined;
  /** Every function and global is lowered, in the order of the text. */
  readonly keepsUnreached: boolean;
}

/** What a templated type says of a declaration, beyond the type in its angle brackets. */
export type Role = "constant-buffer" | "parameter-block" | "texture-buffer" | PatchRole | "stream";

/** A global, a member, a parameter or a result, before it is split, flattened or gathered. */
export interface Declaration {
  readonly name: string;
  readonly position: Position;
  readonly type: Type;
  readonly precision: Precision;
  readonly modifiers: Modifier;
  /** What its modifiers, its attributes and its register say. The storage is settled by what it becomes. */
  readonly qualifier: Qualifier;
  readonly role: Role | undefined;
  /** Of a geometry shader's input or stream. */
  readonly primitive: Primitive | undefined;
  readonly semantic: Named | undefined;
  readonly counterBinding: number;
  /** What each variable that is made of it starts from. */
  readonly origin: Origin | undefined;
}

export function plainDeclaration(
  name: string,
  position: Position,
  type: Type,
  own = TEMPORARY,
  role?: Role,
): Declaration {
  return {
    name,
    position,
    type,
    precision: Precision.None,
    modifiers: Modifier.None,
    qualifier: own,
    role,
    primitive: undefined,
    semantic: undefined,
    counterBinding: UNSET,
    origin: undefined,
  };
}

/** The origin of a field, or of an element, of what has this one. */
export function originOfPart(origin: Origin | undefined, part: string | number): Origin | undefined {
  if (origin?.root === undefined) return origin;
  const { fields = NONE, elements = NONE } = origin;
  return changeOrigin(
    origin,
    typeof part === "string" ? { fields: [...fields, part] } : { elements: [...elements, part] },
  );
}

export interface StructInfo {
  /** By field of the source. */
  readonly slots: readonly FieldSlot[];
  /** By member: the bitfields in it that have names. Undefined if the struct has none. */
  readonly bitfields: readonly (readonly Bitfield[] | undefined)[] | undefined;
  /** The struct whose members it starts with. */
  readonly base: Type | undefined;
  /** Whether it is all scalars and vectors, at any depth, so that no part of it can be indexed into memory. */
  readonly isPlain: boolean;
  /** The struct as it is in a buffer, where the layouts of its members count. */
  laidOut: StructType | undefined;
}

export interface Bitfield extends FieldSlot {
  readonly type: Type;
}

/** What a variable of the source has become: a variable, or a part of one. */
export type Lowered = Variable | Expression;

/** A function, or the initializer of a global. */
export interface Frame {
  readonly definition: FunctionDecl | undefined;
  readonly node: FunctionNode | undefined;
  readonly locals: Map<VariableDecl, Lowered>;
  readonly calls: CallNode[];
  /** What is to be done for each entry point that reaches it. */
  readonly requirements: (() => void)[];
}

/** For code that is in no function of the source. */
export function newFrame(): Frame {
  return { definition: undefined, node: undefined, locals: new Map(), calls: [], requirements: [] };
}

/** A function, as it is lowered for one way of being given its arguments. */
export interface Instance {
  readonly definition: FunctionDecl;
  readonly signature: UserFunction;
  /** By parameter, its variable, unless it is a place. */
  readonly variables: readonly (Variable | undefined)[];
  readonly frame: Frame;
  isLowered: boolean;
}

/** The functions of one file. */
export class Functions {
  readonly nodes = new Map<UserFunction, Instance>();
  /** Those whose bodies are still to be lowered. */
  readonly waiting: Instance[] = [];
  /** By the function or, if it is given places or depends on the entry point, by a key that tells those too. */
  readonly instances = new Map<FunctionDecl | string, Instance>();
  /** How many functions have had each mangled name. Two modules may have functions of one, and two types be spelt alike. */
  readonly nameCounts = new Map<string, number>();
}

/** What sets a global before the entry point runs. */
export interface Initializer {
  readonly node: SequenceNode;
  readonly frame: Frame;
  readonly variable: Variable;
}

/** The wrapper around an entry point. */
export interface Wrapper {
  readonly node: FunctionNode;
  readonly statements: Statement[];
  /** The function as it was written, and its parameters. */
  readonly signature: UserFunction;
  readonly parameters: readonly Declaration[];
  readonly variables: readonly Variable[];
  /** The wrapper's variable for each parameter. */
  readonly args: readonly Expression[];
  /** By parameter, what it is copied from. */
  readonly inputs: readonly (Expression | undefined)[];
  /** The outputs of a geometry shader. */
  readonly stream: Expression | undefined;
}

/** The inputs and outputs of one entry point. */
export class StageInterface {
  wrapper: Wrapper | undefined = undefined;
  readonly nextLocations = { input: 0, output: 0 };
  /** By storage and built-in. */
  readonly builtIns = new Map<string, Variable>();
  /** The clip and cull distances as they were declared, with the number of each one's semantic. */
  readonly distances = new Map<Variable, number>();
  /** The calls of `Append`, with what each appends. They are filled in once the stream's variables exist. */
  readonly appends = new Map<CompoundNode, Expression>();
  /** The system values that stand in a struct for each vertex, though the stage has only one. */
  readonly singles = new Set<Variable>();
  /** The inputs that are read by vertex, and the arrays that have taken their places. */
  readonly byVertex = new Map<Variable, Variable>();
  /** In Slang, the indices that count from the start of a draw, and the built-in that has the start. */
  readonly drawIndices = new Map<Variable, BuiltInName>();
  /** Of the hits that it reports. */
  attributesType: Type | undefined = undefined;
  /** By storage and location. */
  readonly taken = new Map<string, Variable>();
}

export class Lowering {
  readonly options: HlslOptions;
  readonly diagnostics: Diagnostics;
  readonly quirks: Quirks;

  // The file.
  readonly types = new Map<Ty, Type>();
  readonly structs = new Map<Type, StructInfo>();
  readonly members = new Map<Member, Declaration>();
  readonly buffers: Buffers;
  readonly functions = new Functions();
  /** In the order in which they are to run. */
  readonly initializers: Initializer[] = [];
  readonly variables = new Map<VariableDecl, Lowered>();
  readonly blocks = new Map<BufferDecl, Variable>();
  /** The variables that stand for several, and have no storage of their own. */
  readonly flattened = new Map<Variable, Flattened>();
  /** For a texture that has been sampled, the variable that serves without and with comparison. */
  readonly textureModes = new Map<Variable, (Variable | undefined)[]>();
  /** What is made once for each key: the views of heaps, the payloads of rays, the built-ins that functions read. */
  readonly keyed = new Map<string, Variable>();
  readonly pointers = new Map<string, ReferenceType>();
  /** The values that can only be made in the variable that is to hold them, with what makes each there. */
  readonly unplaced = new Map<Expression, (target: Expression) => Expression>();
  /** For the elements of an array of structs whose resources are arrays: the parts of one, by any index. */
  readonly indexers = new Map<readonly Parts[], (index: Expression) => Parts>();
  /** What needs every struct to be complete. */
  readonly postponed: (() => void)[] = [];
  parameterBlockCount = 0;
  elementsSplit = 0;
  hasOrderedViews = false;
  hasPrecise = false;
  needsLegalization = false;
  private readonly numbers = new Map<object, number>();

  // The entry point.
  stage = new StageInterface();
  frame = newFrame();

  /**
   * `globals` lists the resources and the globals of the file. Where there is one entry point, it is the module's own
   * list, in which glslang has the inputs and outputs among them. `lengthOf` lowers the length of an array.
   */
  constructor(
    readonly program: Program,
    readonly input: LoweringInput,
    public module: Module,
    readonly globals: Variable[],
    readonly lengthOf: (length: Expr) => Expression,
  ) {
    this.options = input.options;
    this.diagnostics = input.diagnostics;
    this.quirks = module.quirks;
    this.buffers = new Buffers(input.options, this.quirks, program);
  }

  /** The same for one object, and for no other. It makes a key of what has no name. */
  numberOf(object: object): number {
    const number = this.numbers.get(object) ?? this.numbers.size;
    this.numbers.set(object, number);
    return number;
  }

  /** For what holds only in code that an entry point reaches. When it runs, `module` and `stage` are that entry point's. */
  whenReached(action: () => void): void {
    this.frame.requirements.push(action);
  }

  errorWhenReached(position: Position, code: Code, message: string): void {
    this.whenReached(() => this.diagnostics.error(position, code, message));
  }
}

export function requireStage(context: Lowering, position: Position, name: string, stages: Stages): void {
  if (context.quirks.declaresOtherStages) return;
  context.whenReached(() => {
    const { stage } = context.module;
    if (!isAmong(stage, stages))
      context.diagnostics.error(
        position,
        "wrong-stage",
        `'${name}' cannot be used in the ${stageNames[stage].prose} stage`,
      );
  });
}

/** Raises the target if it was not given, and otherwise reports one that is too old. */
export function requireSpirv(context: Lowering, position: Position, subject: string, least: SpirvVersion): void {
  context.whenReached(() => {
    const { module, options, diagnostics, quirks } = context;
    const { target } = module;
    if (target.spirv >= least || target.client === "none") return;
    const [vulkanMinor, spirv] = least > SpirvVersion.V1_3 ? [2, SpirvVersion.V1_5] : [1, SpirvVersion.V1_3];
    if (options.raisesTarget) module.target = { ...target, vulkanMinor, spirv };
    else if (!quirks.keepsIllegalForms || least > SpirvVersion.V1_3) {
      diagnostics.fatal(position, "wrong-target", `${subject} needs SPIR-V 1.${(least >> 8) & 0xff}`, {
        hint: `compile for vulkan1.${vulkanMinor}`,
      });
    }
  });
}
