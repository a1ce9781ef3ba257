// The compiler's own limits. Input past one gets a short error with the code "limit".
// biome-ignore-all lint/suspicious/noDuplicateEnumValues: it is an enum so that each limit is a literal where it is used.

export enum Limit {
  /** Parentheses, blocks, unary operators, array dimensions, conditionals and macro arguments. */
  Nesting = 1024,
  // These five are SPIR-V's universal limits.
  ControlFlowDepth = 1023,
  StructDepth = 255,
  Parameters = 255,
  /** Members of a struct, and cases of a switch. */
  Members = 16383,
  InstructionWords = 65535,
  /** The members of a struct at all depths. Structs that each hold two of the last have exponentially many. */
  NestedMembers = 1 << 18,
  /** Offsets and strides are 32-bit. */
  TypeBytes = 2 ** 32,
  /** Characters in a name or a number. */
  TokenLength = 1024,
  /** The bytes or characters of one file. */
  SourceLength = 2 ** 28,
  IncludeDepth = 200,
  /** These two count a file each time that it is included. */
  Includes = 100_000,
  IncludedCharacters = 2 ** 28,
  ExpandedTokens = 16_000_000,
  /** The components that one cast, list, copy or comparison spells out. */
  FilledComponents = 1 << 20,
  /** The elements of arrays of structs, in inputs, outputs and resources, that become variables of their own. */
  SplitElements = 1 << 16,
  /** The elements of the arrays in one input or output of HLSL, where each takes a location. Devices have some dozens. */
  VaryingElements = 4096,
  /** Templates that are instantiated for one another, and in Slang declarations that are used before they stand. */
  Instantiations = 100,
  /** The characters of a printed tree or reflection, which indent each level and spell out each type at each use. */
  PrintedText = 2 ** 27,
  /** The instances of all the templates and generics of a shader. */
  Instances = 50_000,
  PrintedErrors = 100,
  /** The same for the log of the drop-in, where a tool may look for every line that glslang would print. */
  LoggedErrors = 1000,
  /** The variables and fields that reflection lists. */
  ReflectedVariables = 200_000,
}
