// The names in glslang's listing. Many are older than the grammar's, and a few are slips that tools now match on.

import { type Instruction, stringOf } from "../spirv/decode.ts";
import { FPEncoding, Op } from "../spirv/generated/enums.ts";
import { bitsOf, type Table } from "../spirv/grammar.ts";

type Respelling = readonly [pattern: RegExp, replacement: string];

/** By the name of a table of the grammar. Each that matches applies, in order. */
const RESPELLINGS: Readonly<Record<string, readonly Respelling[] | undefined>> = {
  Instructions: [
    [/^(S|U|SU)Dot(AccSat)?$/, "$&KHR"],
    [/^(Member)?DecorateString$/, "$&GOOGLE"],
    [/^DemoteToHelperInvocation$/, "$&EXT"],
    [/^TypeVectorIdEXT$/, "TypeCooperativeVectorNV"],
    [/^GroupNonUniformPartitionEXT$/, "GroupNonUniformPartitionNV"],
    [/^HitObjectGetHitKindNV$/, "HitObjectGetFrontFaceNV"],
    [/^HitObjectReorderExecuteShaderEXT$/, "HitObjectReorderExecuteEXT"],
  ],
  AddressingModel: [[/^PhysicalStorageBuffer64$/, "$&EXT"]],
  BuiltIn: [
    [/^Subgroup..Mask$/, "$&KHR"],
    [/^WarpMaxIDARM$/, "BuiltIn$&"],
    [/^HitLSSRadiiNV$/, "HitLLSSRadiiNV"],
  ],
  Capability: [
    [/^(ShaderNonUniform|RuntimeDescriptorArray|PhysicalStorageBufferAddresses|DemoteToHelperInvocation)$/, "$&EXT"],
    [/(ArrayNonUniform|(Attachment|TexelBuffer)ArrayDynamic)Indexing$/, "$&EXT"],
    [/^(VulkanMemoryModel(DeviceScope)?|DotProduct(Input(All|4x8Bit|4x8BitPacked))?)$/, "$&KHR"],
    [/^(ShaderViewportIndexLayer|GroupNonUniformPartitioned)EXT$/, "$1NV"],
    [/^StorageBuffer16BitAccess$/, "StorageUniformBufferBlock16"],
    [/^UniformAndStorageBuffer16BitAccess$/, "StorageUniform16"],
    [/^Shader64BitIndexingEXT$/, "Capability$&"],
    [/^RayTracingOpacityMicromapKHR$/, "RayTracingOpacityMicromapEXT"],
  ],
  CooperativeMatrixOperands: [[/^Matrix/, ""]],
  Decoration: [
    [/^(NonUniform|RestrictPointer|AliasedPointer)$/, "Decoration$&EXT"],
    [/^(SaturatedToLargest|WeightTexture|BlockMatch|HitObjectShaderRecord|CooperativeMatrixTranspose)/, "Decoration$&"],
    [/^CounterBuffer$/, "DecorationHlslCounterBufferGOOGLE"],
    [/^UserSemantic$/, "DecorationHlslSemanticGOOGLE"],
    [/^PerPrimitiveEXT$/, "PerPrimitiveNV"],
    [/^FPRoundingMode$/, "FP Rounding Mode"],
    [/^FPFastMathMode$/, "FP Fast Math Mode"],
    [/^LinkageAttributes$/, "Linkage Attributes"],
  ],
  ExecutionMode: [
    [/^(Output(Lines|Primitives|Triangles))EXT$/, "$1NV"],
    [/^(SubgroupUniformControlFlow|MaximallyReconverges)KHR$/, "$1"],
  ],
  GroupOperation: [[/^(Partitioned.*)EXT$/, "$1NV"]],
  ImageOperands: [[/^.*Texel.*$/, "$&KHR"]],
  MemoryAccess: [[/^.*Pointer.*$/, "$&KHR"]],
  MemoryModel: [[/^Vulkan$/, "$&KHR"]],
  StorageClass: [[/^PhysicalStorageBuffer$/, "$&EXT"]],
};

const SHOWN_AS_NUMBERS = [
  "CooperativeMatrixReduce",
  "FPEncoding",
  "FPFastMathMode",
  "FPRoundingMode",
  "FunctionParameterAttribute",
  "LinkageType",
  "PackedVectorFormat",
  "TensorOperands",
];

/** The loop controls that glslang's listing names, which leaves out those of extensions. */
const SHOWN_LOOP_CONTROLS = 0x1ff;

const ENCODED_FLOATS: Readonly<Record<number, string | undefined>> = {
  [FPEncoding.BFloat16KHR]: "bfloat16_t",
  [FPEncoding.Float8E4M3EXT]: "floate4m3_t",
  [FPEncoding.Float8E5M2EXT]: "floate5m2_t",
  [FPEncoding.Float6E2M3EXT]: "floate2m3_t",
  [FPEncoding.Float6E3M2EXT]: "floate3m2_t",
  [FPEncoding.Float4E2M1EXT]: "floate2m1_t",
  [FPEncoding.Float8UnsignedE8M0EXT]: "floatue8m0_t",
  [FPEncoding.MXInt8EXT]: "floatmxint8_t",
};

const NAMED_VECTOR_SIZES = [2, 3, 4, 8, 16, 32];

function respelled(tableName: string, name: string): string {
  const respellings = RESPELLINGS[tableName] ?? [];
  return respellings.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), name);
}

export function opcodeName({ name, opcode }: Instruction): string {
  return name === undefined ? `Unknown(${opcode})` : respelled("Instructions", name);
}

export function extendedInstructionName(table: Table, value: number): string {
  return table.rows.get(value)?.name ?? "Unknown";
}

export function isShownAsNumber({ name }: Table): boolean {
  return SHOWN_AS_NUMBERS.includes(name);
}

export function enumerantText(table: Table, value: number): string {
  const nameOf = (each: number): string => respelled(table.name, table.rows.get(each)?.name ?? "Bad");
  if (!table.isMask) return nameOf(value);
  if (value === 0) return "None";
  const shown = table.name === "LoopControl" ? value & SHOWN_LOOP_CONTROLS : value;
  return bitsOf(shown).reduce((text, bit) => `${text}${nameOf(bit)} `, "");
}

/** What an id is called when `OpName` does not name it. */
export function nicknameOf({ opcode, operands }: Instruction, known: ReadonlyMap<number, string>): string | undefined {
  const [first, second] = operands;
  switch (opcode) {
    case Op.ExtInstImport:
      return stringOf(first);
    case Op.TypeBool:
      return "bool";
    case Op.TypeInt:
      return first.value === 32 ? "int" : `int${first.value}_t`;
    case Op.TypeFloat:
      return ENCODED_FLOATS[second?.value] ?? (first.value === 32 ? "float" : `float${first.value}_t`);
    case Op.TypeVector: {
      const component = known.get(first.value) ?? "";
      const letters = component.slice(0, component.startsWith("bfloat") ? 2 : 1);
      const size = NAMED_VECTOR_SIZES.includes(second.value) ? second.value : "";
      return `${letters}${component.match(/8|16|64/)?.[0] ?? ""}vec${size}`;
    }
    case Op.TypeStruct:
      return "struct";
    case Op.TypePointer:
    case Op.TypeUntypedPointerKHR:
      return "ptr";
    default:
      return undefined;
  }
}
