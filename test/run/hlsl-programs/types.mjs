// The types of random HLSL programs, and their values: a number, or an array of the parts.

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export const [INT, UINT, FLOAT, BOOL] = ["int", "uint", "float", "bool"].map((name) => ({ kind: "scalar", name }));

const interned = new Map();
function intern(type) {
  if (!interned.has(type.name)) interned.set(type.name, type);
  return interned.get(type.name);
}

export function vector(part, count) {
  return count === 1 ? part : intern({ kind: "vector", name: `${part.name}${count}`, part, count });
}

/** Its parts are its rows. */
export function matrix(rows, columns) {
  return intern({ kind: "matrix", name: `float${rows}x${columns}`, part: vector(FLOAT, columns), count: rows });
}

export function array(part, count) {
  return { kind: "array", part, count };
}

/** The fields of its base come first. A field is `{ name, type, bits?, prefix? }`. */
export function struct(name, base, own) {
  return { kind: "struct", name, base, own, fields: [...(base?.fields ?? []), ...own], methods: [] };
}

export const isNumeric = ({ kind }) => kind !== "array" && kind !== "struct";
export const scalarOf = (type) => (type.kind === "scalar" ? type : scalarOf(type.part));
export const derivesFrom = (type, base) => type === base || (type.base !== undefined && derivesFrom(type.base, base));

export function partsOf(type) {
  return type.fields?.map((field) => field.type) ?? times(type.count, () => type.part);
}

export function declarator(type, name) {
  return type.kind === "array" ? `${type.part.name} ${name}[${type.count}]` : `${type.name} ${name}`;
}

export function zero(type) {
  return type.kind === "scalar" ? 0 : partsOf(type).map(zero);
}

export function copy(value) {
  return Array.isArray(value) ? value.map(copy) : value;
}

/** Applies the rule to each component. A scalar stands for all. */
export function byComponent(rule, ...values) {
  const whole = values.find(Array.isArray);
  if (whole === undefined) return rule(...values);
  return whole.map((_, i) => byComponent(rule, ...values.map((each) => (Array.isArray(each) ? each[i] : each))));
}

/** What a variable of the scalar type holds of the number. Floats hold only small whole numbers. */
export function wrap(scalar, number) {
  if (scalar === BOOL) return number ? 1 : 0;
  return scalar === UINT ? number >>> 0 : number | 0;
}

export function wrapBits(scalar, bits, number) {
  return scalar === UINT ? (number << (32 - bits)) >>> (32 - bits) : (number << (32 - bits)) >> (32 - bits);
}
