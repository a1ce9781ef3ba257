// Seeded mutations of shaders and of SPIR-V.

/** Gives a function from a bound to a whole number below it. */
export function randomBelow(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % bound;
  };
}

const TOKEN = /\s+|\d+\.?\d*\w*|\w+|[-+*/<>=!&|^]=|\+\+|--|&&|\|\||<<|>>|##|./gs;

/** Any word of a group can stand where another does, so that many mutants get past the parser. */
const GROUPS = [
  "float int uint bool double vec2 vec3 vec4 ivec2 ivec3 uvec4 bvec2 bvec3 mat2 mat3 mat4 mat3x2 void sampler2D",
  "float2 float3 float4 int2 uint3 bool2 half float2x2 float3x3 float4x4 int2x2 float1 Texture2D SamplerState",
  "f32 i32 u32 f16 vec2f vec3f vec4f vec2i vec3u mat2x2f mat3x3f",
  "let var override",
  "function private workgroup storage immediate",
  "in out inout const uniform buffer shared flat highp mediump precise invariant static readonly groupshared",
  "+ - * / % << >> & | ^ < > <= == != && || , = += -= *= /= %= <<= |=",
  "0 1 2 3 -1 4u 0.0 1.5 255 65536 2147483647 4294967295 1e39 true false",
  "x y z w xy zyx xx rgba",
  "break continue return discard",
  "if while for switch do",
  "min max pow mix dot cross step mod abs sin length normalize transpose clamp any all",
].map((group) => group.split(" "));

const NOISE = [
  ...'( ) [ ] { } ; . ? : ++ ! ~ # ## \\ " /* */ // [] [2] () {} \0 é __proto__ constructor'.split(" "),
  ...["if 1", "if", "else", "elif A", "endif", "define A(x) x x", "define A A", "line 9", "undef A"].map(
    (directive) => `\n#${directive}\n`,
  ),
];

export function tokensOf(source) {
  return source.match(TOKEN) ?? [""];
}

/** `others` are token lists to borrow from. */
export function mutateSource(original, others, below) {
  const tokens = [...original];
  const pick = (list) => list[below(list.length)];
  const isWord = (token) => /^[A-Za-z_]/.test(token);
  /** From the end of one statement to the end of a later one. */
  const statementsIn = (list) => {
    const start = list.indexOf(";", below(list.length)) + 1;
    return [start, Math.max(list.indexOf(";", start + below(20)) + 1, start)];
  };
  const swapWord = (at) => {
    const group = GROUPS.find((words) => words.includes(tokens[at]));
    if (group !== undefined) tokens[at] = pick(group);
    else if (isWord(tokens[at])) tokens[at] = pick(tokens.filter(isWord));
  };
  const edits = [
    swapWord,
    swapWord,
    swapWord,
    (at) => tokens.splice(at, 1 + below(3)),
    (at) => tokens.splice(at, 0, pick(NOISE)),
    (at) => tokens.splice(at, 0, " ", pick(pick(GROUPS)), " "),
    (at) => tokens.splice(at, 1, pick(pick(others))),
    () => tokens.splice(statementsIn(tokens)[0], 0, ...tokens.slice(...statementsIn(tokens))),
    () => {
      const [start, end] = statementsIn(tokens);
      tokens.splice(start, end - start);
    },
    () => {
      const other = pick(others);
      tokens.splice(statementsIn(tokens)[0], 0, ...other.slice(...statementsIn(other)));
    },
  ];
  for (let count = 1 + below(3); count > 0 && tokens.length > 1; count--) {
    const at = below(tokens.length - 1);
    pick(edits)(tokens[at].trim() === "" ? at + 1 : at);
  }
  return tokens.join("");
}

export function mutateBinary(original, below) {
  const words = original.slice(0, below(8) === 0 ? below(original.length) + 1 : undefined);
  for (let count = 1 + below(3); count > 0; count--) {
    const at = below(words.length);
    const values = [words[at] ^ (1 << below(32)), words[below(words.length)], below(64), 0xffffffff];
    words[at] = values[below(values.length)];
  }
  return words;
}
