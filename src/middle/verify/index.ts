// The verifier: finds what makes a module invalid SPIR-V. It is there to catch this compiler's own mistakes, so it has
// the rules that an emitter or a pass can break, and not all that spirv-val has. It changes nothing.

import { SpirvVersion } from "../../core/source/target.ts";
import { Capability, ExecutionMode, ExecutionModel, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { INSTRUCTIONS, nameIn } from "../../spirv/grammar.ts";
import { hasCapability, isOfSet, nameOf } from "../ir/annotations.ts";
import type { EntryPoint, Func, Instruction, IrModule, Type } from "../ir/module.ts";
import { bitsIn, integerOf, isLogicalPointer, isOpaque, isPointer, pointeeOf } from "../ir/types.ts";
import { checkFlow, type Flow, type FlowNode, isDominated } from "./flow.ts";
import { type Complaint, checkConstruction, checkOperands, LEGALIZABLE } from "./operands.ts";
import { checkVariable, VariableRules } from "./variables.ts";

export interface Fault {
  readonly culprit: Instruction;
  /** As in "OpLoad must give what its pointer points to". */
  readonly message: string;
  /** It is allowed until the module has been legalized. */
  readonly isLegalizable: boolean;
}

/** Ids that are not of a function's instructions have this in place of their number. */
const GLOBAL = -1;

const CAPABILITIES_OF_64_BITS = { [Op.TypeInt]: Capability.Int64, [Op.TypeFloat]: Capability.Float64 };

/** `isForVulkan` adds Vulkan's rules for variables and stages to those of SPIR-V. */
export function verifyModule(module: IrModule, isForVulkan: boolean): Fault[] {
  const verifier = new Verifier(module);
  verifier.checkGlobals(isForVulkan);
  for (const func of module.functions) verifier.checkFunction(func);
  for (const entry of module.entryPoints) verifier.checkEntryPoint(entry, isForVulkan);
  return verifier.faults;
}

/** What a function itself asks of the entry points that reach it. */
interface Needs {
  readonly callees: Set<Instruction>;
  readonly globals: Set<Instruction>;
  derivative: Instruction | undefined;
  discard: Instruction | undefined;
}

/** A function can be checked again after a pass has changed it, in a time that goes by its size alone. */
export class Verifier {
  readonly faults: Fault[] = [];
  /** By id. Instructions are numbered in the order in which they are checked, and `homes` has their blocks. */
  private readonly numbers: number[];
  private readonly homes: (FlowNode | undefined)[];
  private readonly needs = new Map<Instruction, Needs>();
  private readonly rules = new VariableRules();
  private readonly hasVariablePointers: boolean;
  private globalCount = 0;
  private next = 1;
  /** The number of the first instruction of the function being checked. */
  private first = 1;

  constructor(readonly module: IrModule) {
    this.numbers = new Array(module.bound).fill(0);
    this.homes = new Array(module.bound);
    for (const section of [module.preamble, module.debug]) for (const { id } of section) this.numbers[id] = GLOBAL;
    for (const { definition } of module.functions) this.numbers[definition.id] = GLOBAL;
    this.hasVariablePointers =
      hasCapability(module, Capability.VariablePointers) ||
      hasCapability(module, Capability.VariablePointersStorageBuffer);
  }

  checkGlobals(isForVulkan: boolean): void {
    const { globals } = this.module;
    for (let i = 0; i < globals.length; i++) {
      const each = globals[i];
      const { op } = each;
      if (op === Op.Variable)
        this.#note(each, checkVariable(each, false) ?? (isForVulkan ? this.rules.checkDeclared(each) : undefined));
      else if (op === Op.ConstantComposite || op === Op.SpecConstantComposite)
        this.#note(each, checkConstruction(each));
      else if (
        (op === Op.TypeInt || op === Op.TypeFloat) &&
        bitsIn(each) === 64 &&
        !hasCapability(this.module, CAPABILITIES_OF_64_BITS[op])
      )
        this.#note(each, "of 64 bits lacks its capability");
      else if (op === Op.TypeArray && (integerOf(each.args[1]) ?? 1) < 1)
        this.#note(each, "needs a length of at least 1");
    }
  }

  checkFunction(func: Func): void {
    const { definition, parameters, variables, blocks } = func;
    const { globals } = this.module;
    for (; this.globalCount < globals.length; this.globalCount++) this.numbers[globals[this.globalCount].id] = GLOBAL;
    const signature = definition.args[0].args;
    const isAsDeclared = signature.length === parameters.length + 1 && signature[0] === definition.type;
    if (!isAsDeclared || parameters.some(({ type }, i) => type !== signature[i + 1]))
      this.#note(definition, "does not match its type");
    const flow =
      blocks.length > 0 ? checkFlow(func, (culprit, complaint) => this.#note(culprit, complaint)) : undefined;
    if (flow === undefined) return;

    this.first = this.next;
    for (const parameter of parameters) this.#number(parameter, undefined);
    for (const variable of variables) {
      this.#number(variable, undefined);
      if (variable.op === Op.Variable) this.#note(variable, checkVariable(variable, true));
    }
    const needs: Needs = { callees: new Set(), globals: new Set(), derivative: undefined, discard: undefined };
    this.needs.set(definition, needs);
    const { nodes } = flow;
    for (const node of nodes) {
      const { phis, body, exit } = node.block;
      const start = this.next;
      for (let j = 0; j < phis.length; j++) this.#number(phis[j], node);
      for (let j = 0, count = body.length; j < count; j++) this.#checkInstruction(body[j], node, start, needs);
      this.#checkInstruction(exit, node, start, needs);
      const returned = exit.op === Op.ReturnValue ? exit.args[0].type : undefined;
      if (exit.op === Op.Return ? definition.type.op !== Op.TypeVoid : returned && returned !== definition.type)
        this.#note(exit, "does not give what its function returns");
    }
    for (const node of nodes) for (const phi of node.block.phis) this.#checkPhi(phi, node, flow);
  }

  /** Its functions have been checked. */
  checkEntryPoint({ model, func, variables }: EntryPoint, isForVulkan: boolean): void {
    const listed = new Set(variables);
    if (listed.size < variables.length && this.module.version >= SpirvVersion.V1_4)
      this.#note(func.definition, "has a variable twice in its interface");
    const reached = new Set([func.definition]);
    const used = new Set<Instruction>();
    for (const definition of reached) {
      const needs = this.needs.get(definition);
      if (needs === undefined) continue;
      for (const callee of needs.callees) reached.add(callee);
      for (const variable of needs.globals) used.add(variable);
      if (model === ExecutionModel.Fragment) continue;
      if (needs.discard !== undefined) this.#note(needs.discard, "is only for fragment shaders");
      // spirv-val lets a compute shader take a derivative without a mode, and only not sample with one.
      const isExcused = model === ExecutionModel.GLCompute && (needs.derivative?.op ?? 0) >= Op.DPdx;
      if (needs.derivative !== undefined && !isExcused && !this.#hasDerivatives(func))
        this.#note(needs.derivative, "needs a stage with derivatives");
    }
    for (const variable of used) {
      const storage = variable.literals[0];
      const isVarying = storage === StorageClass.Input || storage === StorageClass.Output;
      if (!listed.has(variable) && (isVarying || this.module.version >= SpirvVersion.V1_4))
        this.#note(variable, "is used, and is not in the interface of its entry point");
      if (isForVulkan && isPointer(variable.type)) this.#note(variable, this.rules.checkUsed(variable, model));
    }
  }

  #hasDerivatives({ definition }: Func): boolean {
    const groups = [ExecutionMode.DerivativeGroupQuadsKHR, ExecutionMode.DerivativeGroupLinearKHR];
    return this.module.modes.some(({ args, literals }) => args[0] === definition && groups.includes(literals[0]));
  }

  #number(each: Instruction, home: FlowNode | undefined): void {
    const { id } = each;
    if (id === 0) return;
    const { numbers } = this;
    if (numbers[id] >= this.first || numbers[id] === GLOBAL) this.#note(each, "has the id of another instruction");
    numbers[id] = this.next++;
    this.homes[id] = home;
  }

  /** Whether the value, of those numbered so far, is sure to have been computed when control leaves the node. */
  #isAvailable({ id }: Instruction, node: FlowNode): boolean {
    const number = id === 0 ? 0 : (this.numbers[id] ?? 0);
    if (number < this.first) return number === GLOBAL;
    const home = this.homes[id];
    return home === node || home === undefined || node.order < 0 || isDominated(node, home);
  }

  /** The instructions of its block have been numbered from `start` on, as far as this one. */
  #checkInstruction(each: Instruction, node: FlowNode, start: number, needs: Needs): void {
    const { op, args } = each;
    const { numbers } = this;
    let isSound = true;
    for (let i = args.length - 1; i >= 0; i--) {
      const operand = args[i];
      const number = numbers[operand.id];
      if (number >= start) continue;
      if (number === GLOBAL && operand.id !== 0) {
        if (operand.op === Op.Variable && !isOfSet(each, "NonSemantic.")) needs.globals.add(operand);
      } else if (!this.#isAvailable(operand, node) && op !== Op.ExtInstWithForwardRefsKHR) isSound = false;
      else if (operand.op === Op.SampledImage)
        this.#note(each, "needs its texture and sampler to be combined in its own block");
    }
    const complaint = isSound
      ? checkOperands(each, this.hasVariablePointers)
      : "has an operand whose definition does not dominate it";
    if (complaint !== undefined) this.#note(each, complaint);
    this.#number(each, node);
    if (op >= Op.ConvertFToU && op <= Op.BitCount) return;
    if (op === Op.FunctionCall) needs.callees.add(args[0]);
    else if (op === Op.Kill || op === Op.TerminateInvocation || op === Op.DemoteToHelperInvocation)
      needs.discard = each;
    else if (op >= Op.ImageSampleImplicitLod && takesDerivatives(op)) needs.derivative = each;
  }

  #checkPhi(phi: Instruction, { predecessors }: FlowNode, { byBlock }: Flow): void {
    const { args, blocks } = phi;
    const sources = new Set(blocks);
    if (blocks.length !== predecessors.length || !predecessors.every(({ block }) => sources.has(block)))
      this.#note(phi, "needs one value for each way into its block");
    else if (!args.every((value, i) => this.#isAvailable(value, byBlock.get(blocks[i]) as FlowNode)))
      this.#note(phi, "has a value whose definition does not dominate its way in");
    else this.#note(phi, checkOperands(phi, this.hasVariablePointers));
  }

  #note(culprit: Instruction, complaint: Complaint): void {
    if (complaint === undefined) return;
    const name = nameOf(culprit) || (isPointer(culprit.type) ? nameOf(pointeeOf(culprit.type)) : undefined);
    const subject = `Op${nameIn(INSTRUCTIONS, culprit.op)}${name ? ` '${name}'` : ""}`;
    const isLegalizable =
      Object.values(LEGALIZABLE).includes(complaint) || [culprit, ...culprit.args].some(passesHandle);
    this.faults.push({ culprit, message: `${subject} ${complaint}`, isLegalizable });
  }
}

/** Until legalizing, a texture or a buffer may be kept in a variable, whose type need not be quite its own. */
function passesHandle({ type }: Instruction): boolean {
  const holds = (each: Type): boolean =>
    isOpaque(each) ||
    isLogicalPointer(each) ||
    each.op === Op.TypeRuntimeArray ||
    (!isPointer(each) && each.args.some(holds));
  return holds(isPointer(type) ? pointeeOf(type) : type);
}

function takesDerivatives(op: Op): boolean {
  if (op >= Op.ImageSampleImplicitLod && op <= Op.ImageSampleProjDrefImplicitLod)
    return (op - Op.ImageSampleImplicitLod) % 2 === 0;
  return op === Op.ImageQueryLod || (op >= Op.DPdx && op <= Op.FwidthCoarse);
}
