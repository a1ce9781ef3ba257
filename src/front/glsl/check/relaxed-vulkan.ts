// Lets a shader written for OpenGL compile for Vulkan: GL_EXT_vulkan_glsl_relaxed, glslang's `-R`.
//
// Loose uniforms are gathered into one block. Atomic counters become integers in a buffer for each binding. A sampler
// or image in a struct becomes a variable named by its path, `light.maps[1]`, and leaves an unused int in its place.

import { intrinsicNamed } from "../../../core/intrinsics/index.ts";
import { integerValue } from "../../../core/semantics/constness.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { Limit } from "../../../core/source/limits.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { binaryNode, constantNode, intrinsicNode, variableNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { isAnonymous, type Parameter, SymbolKind, type Variable, variable } from "../../../core/tree/symbols.ts";
import { Basic, isIntegral } from "../../../core/types/basic.ts";
import { NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import {
  Flag,
  isUniformOrBuffer,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  withLayout,
  withStorage,
} from "../../../core/types/qualifier.ts";
import { containsBasic, containsOpaque, innermost, isOpaque, sameType, typeName } from "../../../core/types/queries.ts";
import {
  arrayType,
  INT,
  member,
  type StructType,
  structType,
  type Type,
  TypeKind,
  UINT,
  VOID,
} from "../../../core/types/type.ts";
import type { Name } from "../../preprocess/tokens.ts";
import type { RelaxedVulkanOptions } from "../language/options.ts";
import { checkOpenLengths } from "./arrays.ts";
import type { Context } from "./context.ts";
import type { Declarator } from "./declared.ts";
import { inheritLayout } from "./layout-defaults.ts";
import { checkObjectLayout } from "./layout-rules.ts";
import { checkNotReserved, declare, membersOf, nextAnonymousName } from "./names.ts";
import { noteFirstLooseUniform } from "./opengl-source.ts";
import { errorValue } from "./values.ts";

/** OpenGL's names for built-in variables, and Vulkan's. */
export const VULKAN_RENAMES: ReadonlyMap<string, string> = new Map([
  ["gl_VertexID", "gl_VertexIndex"],
  ["gl_InstanceID", "gl_InstanceIndex"],
]);

/** Its second group is an operation that takes operands. */
const COUNTER_FUNCTION =
  /^atomicCounter(Increment|Decrement|(Add|Subtract|Min|Max|And|Or|Xor|Exchange|CompSwap)(?:ARB)?)?$/;

/** A sampler or image within a struct. */
interface Handle {
  /** From the struct, as in `.maps[1]`. */
  readonly path: string;
  readonly type: Type;
  readonly precision: Precision;
}

export class RelaxedVulkan {
  private readonly blocks = new Map<string, Variable>();
  private readonly plainStructs = new Map<StructType, StructType>();
  private readonly writtenStructs = new Map<Type, StructType>();

  constructor(private readonly options: RelaxedVulkanOptions) {}

  /** Declares a uniform that Vulkan would refuse, and says whether it was one. */
  gather(context: Context, uniform: Variable, declarator: Declarator, hasInitializer: boolean): boolean {
    const { name, type, position } = uniform;
    if (uniform.qualifier.storage !== Storage.Uniform) return false;
    if (isOpaque(type) && type.basic !== Basic.AtomicUint) {
      // OpenGL finds a sampler by its location, and Vulkan allows it none.
      if (this.options.takesOpenGl) uniform.qualifier = withLayout(uniform.qualifier, { location: UNSET });
      return false;
    }
    if (!context.scopes.isGlobal || name.startsWith("gl_")) return false;
    checkNotReserved(context, position, name);
    if (type.kind === TypeKind.Array) checkOpenLengths(context, position, type, uniform.qualifier, false);
    const ignore = (what: string): void =>
      context.diagnostics.warn(position, "ignored", `the ${what} of '${name}' is ignored`, { facts: [name, what] });
    if (uniform.qualifier.layout.location !== UNSET) ignore("location");
    if (hasInitializer) ignore("initializer");
    if (this.blocks.size === 0) noteFirstLooseUniform(context, uniform);
    if (type.basic === Basic.AtomicUint) this.#gatherCounter(context, uniform, declarator);
    else this.#gatherUniform(context, uniform, declarator);
    return true;
  }

  #gatherUniform(context: Context, uniform: Variable, declarator: Declarator): void {
    const { name, position } = uniform;
    const type = this.#withoutHandles(uniform.type);
    if (isRepeated(context, declarator, type)) return;
    if (uniform.qualifier.layout.binding !== UNSET) {
      context.diagnostics.error(position, "bad-layout", `'${name}' goes into a block, and cannot have a 'binding'`);
    }
    for (const handle of handlesOf(context, uniform)) {
      const hoisted = variable(name + handle.path, handle.type, qualifier(Storage.Uniform), handle.precision, position);
      if (handle.type.basic === Basic.AtomicUint) {
        context.diagnostics.error(position, "opaque-use", `the atomic counter '${hoisted.name}' cannot be in a struct`);
      }
      context.scopes.bind(context.intern(hoisted.name), { kind: SymbolKind.Variable, variable: hoisted });
      checkObjectLayout(context, position, hoisted);
      context.module.globals.push(hoisted);
    }
    const { name: blockName = "gl_DefaultUniformBlock", set = UNSET, binding = UNSET } = this.options.uniforms ?? {};
    const block = this.#block(context, position, blockName, Storage.Uniform, set, binding);
    addMember(context, block, declarator, {
      ...uniform,
      type,
      qualifier: withLayout(uniform.qualifier, { location: UNSET }),
    });
  }

  #gatherCounter(context: Context, counter: Variable, declarator: Declarator): void {
    const { name: prefix = "gl_AtomicCounterBlock", set = UNSET } = this.options.counters ?? {};
    const { binding, offset } = counter.qualifier.layout;
    const name = `${prefix}_${Math.max(binding, 0)}`;
    const type = withInnermost(counter.type, UINT);
    if (isRepeated(context, declarator, type)) return;
    // Counters are numbered apart from other resources in OpenGL, so their number is kept only if none can be chosen.
    const kept = context.options.assignsBindings ? UNSET : binding;
    const block = this.#block(context, counter.position, name, Storage.Buffer, set, kept);
    const shared = qualifier(Storage.Buffer, Flag.None, Memory.Coherent | Memory.Volatile);
    addMember(context, block, declarator, { ...counter, type, qualifier: withLayout(shared, { offset }) });
  }

  #block(context: Context, position: Position, name: string, storage: Storage, set: number, binding: number): Variable {
    const known = this.blocks.get(name);
    if (known !== undefined) return known;
    const layout = inheritLayout({ ...NO_LAYOUT, set, binding }, context.layouts.get(storage));
    const gathered = this.blockQualifier(name, qualifier(storage, Flag.Gathered, Memory.None, undefined, layout));
    const block = variable(
      nextAnonymousName(context),
      structType(name, [], Basic.Block),
      gathered,
      Precision.None,
      position,
    );
    this.blocks.set(name, block);
    checkObjectLayout(context, position, block);
    context.module.globals.push(block);
    return block;
  }

  /** The options can move a block, declared or gathered, to other storage. */
  blockQualifier(name: string, written: Qualifier): Qualifier {
    const storage = this.options.blockStorage?.get(name);
    if (storage === undefined || !isUniformOrBuffer(written)) return written;
    const moved = withStorage(written, storage === "buffer" ? Storage.Buffer : Storage.Uniform);
    if (storage === "push_constant") return withLayout(moved, { isPushConstant: true, set: UNSET, binding: UNSET });
    const { packing } = written.layout;
    return withLayout(moved, {
      isPushConstant: false,
      packing: storage === "uniform" && packing === "std430" ? "std140" : packing,
    });
  }

  /** The type with a placeholder for each handle. It is the same object each time for one struct. */
  #withoutHandles(type: Type): Type {
    const written = innermost(type);
    if (written.kind !== TypeKind.Struct || !containsOpaque(written)) return type;
    let plain = this.plainStructs.get(written);
    if (plain === undefined) {
      const members = written.members.map((each) =>
        isOpaque(each.type)
          ? { ...each, name: placeholderName(each.name), type: withInnermost(each.type, INT) }
          : { ...each, type: this.#withoutHandles(each.type) },
      );
      plain = structType(written.name, members, Basic.Struct);
      this.plainStructs.set(written, plain);
      this.writtenStructs.set(plain, written);
    }
    return withInnermost(type, plain);
  }

  #asWritten(type: Type): Type {
    const written = this.writtenStructs.get(innermost(type));
    return written === undefined ? type : withInnermost(type, written);
  }

  /** Each struct with handles is followed by a parameter for each of them. */
  expandParameters(context: Context, parameters: Variable[]): Variable[] {
    if (!parameters.some(({ type }) => containsOpaque(type))) return parameters;
    return parameters.flatMap((parameter) => {
      if (containsBasic(parameter.type, Basic.AtomicUint)) {
        context.diagnostics.error(
          parameter.position,
          "wrong-target",
          "for Vulkan, an atomic counter cannot be a parameter",
        );
      }
      const type = this.#withoutHandles(parameter.type);
      if (type === parameter.type) return [parameter];
      const { name, qualifier: passing, position } = parameter;
      const handles = handlesOf(context, parameter).map((handle) =>
        variable(name && name + handle.path, handle.type, passing, handle.precision, position),
      );
      return [{ ...parameter, type }, ...handles];
    });
  }

  /** For the mangled name, which spells the structs as they were written. */
  parametersAsWritten(parameters: readonly Parameter[]): readonly Parameter[] {
    if (this.writtenStructs.size === 0) return parameters;
    return parameters.map((parameter) => ({ ...parameter, type: this.#asWritten(parameter.type) }));
  }

  expandArguments(context: Context, args: Expression[]): Expression[] {
    if (this.writtenStructs.size === 0) return args;
    return args.flatMap((argument) => {
      const written = this.#asWritten(argument.type);
      if (written === argument.type) return [argument];
      const handles = handlesIn(written, argument.precision);
      return [argument, ...handles.map(({ path }) => hoistedHandle(context, argument.position, argument, path))];
    });
  }

  /** The name that a member has once its struct is rid of handles. */
  memberName(type: StructType, name: string): string {
    const written = this.writtenStructs.get(type)?.members.find((each) => each.name === name);
    return written !== undefined && isOpaque(written.type) ? placeholderName(name) : name;
  }

  /** Replaces a member or element that is a placeholder with the handle that it stands for. */
  resolveAccess(context: Context, access: Expression): Expression {
    if (access.type !== INT) return access;
    let step = access;
    while (step.kind === NodeKind.Index) step = step.base;
    if (step.kind !== NodeKind.Member || !selectedName(step).startsWith("/*")) return access;
    const handle = hoistedHandle(context, access.position, access, "");
    // glslang's tree gives no line to a handle that is a member of a uniform.
    if (step === access && handle.qualifier.storage === Storage.Uniform) handle.position = NOWHERE;
    return handle;
  }

  /** Rewrites a call on an atomic counter as one on its member of a buffer. Any other call gives undefined. */
  counterCall(context: Context, position: Position, name: Name, args: readonly Expression[]): Expression | undefined {
    if (name.binding !== undefined) return undefined;
    if (name.text === "memoryBarrierAtomicCounter" && args.length === 0) {
      return intrinsicNode(position, VOID, intrinsicNamed("memoryBarrierBuffer"), []);
    }
    const [matched, step, operation] = COUNTER_FUNCTION.exec(name.text) ?? [];
    if (matched === undefined) return undefined;
    const [counter, ...operands] = args;
    const count = operation === undefined ? 0 : operation === "CompSwap" ? 2 : 1;
    const areIntegers = operands.every(({ type }) => type.kind === TypeKind.Scalar && isIntegral(type.basic));
    if (operands.length !== count || !areIntegers || !isCounter(counter)) {
      const expected = ["", " and an integer", " and two integers"][count];
      context.diagnostics.error(position, "no-overload", `'${name.text}' takes a global atomic counter${expected}`);
      return errorValue(position);
    }
    const highp = <Node extends Expression>(node: Node): Node => Object.assign(node, { precision: Precision.High });
    const constant = (value: number): Expression => constantNode(position, UINT, [value >>> 0]);
    const atomic = (which: string, values: Expression[]): Expression =>
      highp(intrinsicNode(position, UINT, intrinsicNamed(`atomic${which}`), [counter, ...values]));
    if (operation !== undefined)
      return atomic(
        operation,
        operands.map((operand) => convertBasic(operand, Basic.Uint)),
      );
    if (step === undefined) return counter;
    if (step === "Increment") return atomic("Add", [constant(1)]);
    // Unlike every other atomic, this one gives the value after the change.
    return highp(binaryNode(position, UINT, Operator.Subtract, atomic("Add", [constant(-1)]), constant(1)));
  }
}

/** A uniform may be declared twice, as it may be in two units, if the type is the same. */
function isRepeated(context: Context, { position, name }: Declarator, type: Type): boolean {
  const earlier = context.scopes.declaredHere(name);
  if (earlier?.kind !== SymbolKind.BlockMember || !(earlier.variable.qualifier.flags & Flag.Gathered)) return false;
  const earlierType = membersOf(earlier.variable)[earlier.index].type;
  if (!sameType(earlierType, type)) {
    context.diagnostics.error(
      position,
      "redefinition",
      `'${name.text}' is already declared as '${typeName(earlierType)}'`,
    );
  }
  return true;
}

function addMember(context: Context, block: Variable, declarator: Declarator, loose: Variable): void {
  const members = membersOf(block);
  if (!declare(context, declarator, { kind: SymbolKind.BlockMember, variable: block, index: members.length })) return;
  members.push(member(loose.name, loose.type, loose.qualifier, loose.precision, loose.position));
}

function isCounter(node: Expression | undefined): boolean {
  let step = node;
  while (step?.kind === NodeKind.Index) step = step.base;
  if (node?.type !== UINT || step?.kind !== NodeKind.Member) return false;
  return isCounterBlock(step.base.qualifier);
}

function isCounterBlock({ storage, flags }: Qualifier): boolean {
  return storage === Storage.Buffer && (flags & Flag.Gathered) !== 0;
}

function placeholderName(name: string): string {
  return `/*${name}*/`;
}

function withInnermost(type: Type, inner: Type): Type {
  return type.kind === TypeKind.Array ? arrayType(withInnermost(type.element, inner), type.length) : inner;
}

function handlesOf({ diagnostics }: Context, { type, precision, position }: Variable): Handle[] {
  if (handleCount(type) > Limit.SplitElements)
    diagnostics.fatal(position, "limit", `more than ${Limit.SplitElements} samplers would be variables of their own`);
  return handlesIn(type, precision);
}

function handleCount(type: Type): number {
  if (type.kind === TypeKind.Array) return type.length.count * handleCount(type.element);
  if (type.kind !== TypeKind.Struct) return Number(isOpaque(type));
  return type.members.reduce((sum, each) => sum + handleCount(each.type), 0);
}

function handlesIn(type: Type, precision: Precision, path = ""): Handle[] {
  if (!containsOpaque(type)) return [];
  if (type.kind === TypeKind.Array) {
    const elements = Array.from({ length: type.length.count }, (_, i) => `${path}[${i}]`);
    return elements.flatMap((each) => handlesIn(type.element, precision, each));
  }
  if (type.kind !== TypeKind.Struct) return [{ path, type, precision }];
  return type.members.flatMap((each) => handlesIn(each.type, each.precision, `${path}.${each.name}`));
}

function selectedName({ base, index }: Extract<Expression, { kind: NodeKind.Member }>): string {
  return base.type.kind === TypeKind.Struct ? base.type.members[index].name : "";
}

/** As the source would spell it; undefined unless it is a variable with members and constant indices. */
function pathOf(node: Expression): string | undefined {
  if (node.kind === NodeKind.Variable) return isAnonymous(node.variable) ? "" : node.variable.name;
  if (node.kind !== NodeKind.Member && node.kind !== NodeKind.Index) return undefined;
  const base = pathOf(node.base);
  if (base === undefined) return undefined;
  if (node.kind === NodeKind.Member) return (base && `${base}.`) + selectedName(node).replace(/[/*]/g, "");
  const index = integerValue(node.index);
  return index === undefined ? undefined : `${base}[${index}]`;
}

function hoistedHandle(context: Context, position: Position, holder: Expression, rest: string): Expression {
  const path = pathOf(holder);
  const symbol = path === undefined ? undefined : context.intern(path + rest).binding?.symbol;
  if (symbol?.kind === SymbolKind.Variable) return variableNode(position, symbol.variable);
  const message = "a sampler or image in a struct can only be reached through members and constant indices";
  context.diagnostics.error(holder.position, "opaque-use", message);
  return errorValue(holder.position);
}
