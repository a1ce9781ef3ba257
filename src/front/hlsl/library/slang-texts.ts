// Slang's library, in Slang. A shader that uses none of it reads none of it.

import { DATA_LAYOUTS } from "../syntax/type-names.ts";
import { DIFFERENTIABLE_TEXTS } from "./differentiable-texts.ts";
import type { LibraryText } from "./texts.ts";

/** The name under which the checker asks for what the built-in types have as members and implement. */
export const BUILT_IN_EXTENSIONS = "@extensions";

export const TUPLE_EXTENSIONS = "@tuples";

const ARITHMETIC = { add: "+", sub: "-", mul: "*", div: "/", mod: "%" };
const COMPARISONS = { equals: "==", lessThan: "<", lessThanOrEquals: "<=" };
const LOGIC = { shl: "<<", shr: ">>", bitAnd: "&", bitOr: "|", bitXor: "^" };

function lines(table: Record<string, string>, line: (name: string, operator: string) => string): string {
  return Object.entries(table)
    .map(([name, operator]) => line(name, operator))
    .join("\n");
}

/** What an interface asks for or, with `isBuiltIn`, how the operators give it. */
function arithmetic(isBuiltIn: boolean): string {
  const body = (value: string): string => (isBuiltIn ? `{ return ${value}; }` : ";");
  return `${lines(ARITHMETIC, (name, operator) => `This ${name}(This other)${body(`this ${operator} other`)}`)}
    This neg()${body("-this")}`;
}

function comparisons(first: string): string {
  return lines(
    COMPARISONS,
    (name, operator) =>
      `bool ${name}(This other) { return ${name === "equals" ? "all(this == other)" : `this${first} ${operator} other${first}`}; }`,
  );
}

function logic(isBuiltIn: boolean, own = "this", other = "other"): string {
  const body = (value: string): string => (isBuiltIn ? `{ return This(${value}); }` : ";");
  const binary = (name: string, operator: string): string =>
    name.startsWith("sh")
      ? `This ${name}(int count)${body(`${own} ${operator} count`)}`
      : `This ${name}(This other)${body(`${own} ${operator} ${other}`)}`;
  return `${lines({ ...LOGIC, and: "&&", or: "||" }, binary)}
    This bitNot()${body(`~${own}`)}
    This not()${body(`!${own}`)}`;
}

function interfaces(): LibraryText {
  const text = `interface IDefaultInitializable { __init(); }
    interface IComparable { ${lines(COMPARISONS, (name) => `bool ${name}(This other);`)} }
    interface IRangedValue { static const This maxValue; static const This minValue; }
    interface IArithmetic : IComparable { ${arithmetic(false)} __init(int value); }
    interface ILogical : IComparable { ${logic(false)} __init(int value); }
    interface IInteger : IArithmetic, ILogical { int toInt(); int64_t toInt64(); uint toUInt(); uint64_t toUInt64(); }
    interface IFloat : IArithmetic, IDifferentiable { __init(float value); float toFloat(); This scale<T : __BuiltinFloatingPointType>(T factor); }
    interface IArray<T> { int getCount(); __subscript(int index) -> T { get; } }
    interface IRWArray<T> : IArray<T> { __subscript(int index) -> T { get; set; } }
    interface IAtomicable : __BuiltinArithmeticType {}
    interface IArithmeticAtomicable : IAtomicable, IArithmetic {}
    interface IBitAtomicable : IArithmeticAtomicable, IInteger {}
    interface ITexelElement {}
    interface IBufferDataLayout {}
    interface __EnumType : ILogical {
      associatedtype __Tag : __BuiltinLogicalType;
      ${lines(COMPARISONS, (name, operator) => `bool ${name}(This other) { return __Tag(this) ${operator} __Tag(other); }`)}
      ${logic(true, "__Tag(this)", "__Tag(other)")}
    }
    interface __BuiltinType : IDefaultInitializable, IComparable, ITexelElement { ${comparisons("")} }
    interface __BuiltinArithmeticType : __BuiltinType, IArithmetic, IRangedValue { ${arithmetic(true)} }
    interface __BuiltinSignedArithmeticType : __BuiltinArithmeticType {}
    interface __BuiltinLogicalType : __BuiltinType, ILogical { ${logic(true)} }
    interface __BuiltinIntegerType : __BuiltinArithmeticType, __BuiltinLogicalType, IInteger, IBitAtomicable {
      int toInt() { return int(this); }
      int64_t toInt64() { return int64_t(this); }
      uint toUInt() { return uint(this); }
      uint64_t toUInt64() { return uint64_t(this); }
    }
    interface __BuiltinRealType : __BuiltinSignedArithmeticType {}
    interface __BuiltinFloatingPointType : __BuiltinRealType, IFloat, IArithmeticAtomicable {
      static This getPi() { return This(3.14159265358979323846l); }
      float toFloat() { return float(this); }
      This scale<T : __BuiltinFloatingPointType>(T factor) { return this * This(factor); }
    }`;
  return { names: Array.from(text.matchAll(/interface (\w+)/g), ([, name]) => name).join(" "), text };
}

const LARGEST_FLOATS = { half: "65504.0", float: "3.4028234663852886e38", double: "1.7976931348623157e308l" };

function extensions(): LibraryText {
  const range = (least: string, most: string): string =>
    `{ static const This minValue = This(${least}); static const This maxValue = This(${most}); }`;
  const integers = [8, 16, 32, 64].map((bits) => {
    const half = 1n << BigInt(bits - 1);
    return `extension int${bits}_t : __BuiltinIntegerType, __BuiltinSignedArithmeticType ${range(`-${half - 1n}ll - 1`, `${half - 1n}ll`)}
      extension uint${bits}_t : __BuiltinIntegerType ${range("0", `${2n * half - 1n}ull`)}`;
  });
  const shaped = (sizes: string, type: string, first: string): string => `
    extension<T : __BuiltinType, ${sizes}> ${type} : IDefaultInitializable, IComparable, ITexelElement { ${comparisons(first)} }
    extension<T : __BuiltinArithmeticType, ${sizes}> ${type} : IArithmetic { ${arithmetic(true)} }
    extension<T : __BuiltinFloatingPointType, ${sizes}> ${type} : IFloat {
      float toFloat() { return float(this${first}); }
      This scale<U : __BuiltinFloatingPointType>(U factor) { return this * T(factor); }
    }`;
  const text = `extension bool : __BuiltinLogicalType {}
    ${integers.join("\n")}
    ${lines(LARGEST_FLOATS, (name, most) => `extension ${name} : __BuiltinFloatingPointType ${range(`-${most}`, most)}`)}
    ${shaped("let N : int", "vector<T, N>", "[0]")}
    ${shaped("let R : int, let C : int", "matrix<T, R, C>", "[0][0]")}
    extension<T, let N : int> vector<T, N> : IRWArray<T> { int getCount() { return N; } }
    extension<T, let R : int, let C : int> matrix<T, R, C> : IRWArray<vector<T, C>> { int getCount() { return R; } }
    extension<T, let N : int> Array<T, N> : IRWArray<T> { int getCount() { return N; } }
    extension<T> StructuredBuffer<T> : IArray<T> { int getCount() { uint count; this.GetDimensions(count); return count; } }
    extension<T> RWStructuredBuffer<T> : IRWArray<T> { int getCount() { uint count; this.GetDimensions(count); return count; } }
    ${Object.keys(DATA_LAYOUTS)
      .map((name) => `extension ${name} : IBufferDataLayout {}`)
      .join("\n")}`;
  return { names: BUILT_IN_EXTENSIONS, text };
}

/** What the operators and a few intrinsics are for any type that implements the interfaces. */
function genericOperators(): LibraryText {
  const binary =
    (bound: string, result = "T") =>
    (name: string, operator: string): string =>
      `${result} operator${operator} <T : ${bound}>(T a, ${name.startsWith("sh") ? "int" : "T"} b) { return a.${name}(b); }`;
  const text = `${lines(ARITHMETIC, binary("IArithmetic"))}
    ${lines(COMPARISONS, binary("IComparable", "bool"))}
    ${lines({ ...LOGIC, and: "&&", or: "||" }, binary("ILogical"))}
    bool operator!=<T : IComparable>(T a, T b) { return !a.equals(b); }
    bool operator> <T : IComparable>(T a, T b) { return b.lessThan(a); }
    bool operator>=<T : IComparable>(T a, T b) { return b.lessThanOrEquals(a); }
    T operator-<T : IArithmetic>(T a) { return a.neg(); }
    T operator~<T : ILogical>(T a) { return a.bitNot(); }
    T operator!<T : ILogical>(T a) { return a.not(); }
    T min<T : IComparable>(T a, T b) { return a < b ? a : b; }
    T max<T : IComparable>(T a, T b) { return a > b ? a : b; }
    T clamp<T : IComparable>(T x, T least, T most) { return min(max(x, least), most); }`;
  return {
    names: `min max clamp ${"+ - * / % == != < > <= >= << >> & | ^ && || ~ !".replace(/\S+/g, "operator$&")}`,
    text,
  };
}

const ATOMIC_METHODS = { add: "Add", and: "And", or: "Or", xor: "Xor", min: "Min", max: "Max", exchange: "Exchange" };

function atomics(): LibraryText {
  const order = "MemoryOrder order = MemoryOrder.Relaxed";
  const changing = (name: string, operation: string): string =>
    `[mutating] T ${name}(T given, ${order}) { T old; Interlocked${operation}(value, given, old); return old; }
     [mutating] void reduce${operation}(T given, ${order}) { ${name}(given); }`;
  const text = `enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst }
    struct Atomic<T : __BuiltinArithmeticType> {
      private T value;
      ${lines(ATOMIC_METHODS, changing)}
      [mutating] T sub(T given, ${order}) { return add(-given); }
      [mutating] T increment(${order}) { return add(T(1)); }
      [mutating] T decrement(${order}) { return add(T(-1)); }
      [mutating] void reduceSub(T given, ${order}) { sub(given); }
      [mutating] void reduceInc(${order}) { increment(); }
      [mutating] void reduceDec(${order}) { decrement(); }
      [__ref] T load(${order}) { return value; }
      [mutating] void store(T given, ${order}) { exchange(given); }
      [mutating] T compareExchange(T expected, T given, ${order}, MemoryOrder failure = MemoryOrder.Relaxed) {
        T old;
        InterlockedCompareExchange(value, expected, given, old);
        return old;
      }
      ${lines({ add: "+", sub: "-", and: "&", or: "|", xor: "^" }, (name, operator) => `[mutating] void operator${operator}=(T given) { ${name}(given); }`)}
    }`;
  return { names: "Atomic MemoryOrder", text };
}

export function slangTexts(): LibraryText[] {
  return [
    interfaces(),
    extensions(),
    genericOperators(),
    atomics(),
    ...DIFFERENTIABLE_TEXTS,
    {
      names: "Optional none __None",
      text: `struct __None {}
      static const __None none = {};
      struct Optional<T> {
        bool hasValue;
        T value;
        [__implicit] __init(__None nothing) {}
        [__implicit] __init(T given) { hasValue = true; value = given; }
        __init() {}
        bool operator==(__None nothing) { return !hasValue; }
        bool operator!=(__None nothing) { return hasValue; }
      }
      extension<T : IDifferentiable> Optional<T> : IDifferentiable {
        typealias Differential = Optional<T.Differential>;
        static Differential dzero() { return Differential(T.dzero()); }
      }`,
    },
    {
      names: "Conditional",
      text: `struct Conditional<T, bool isThere> {
        internal T storage[isThere];
        [__implicit] __init(T given) { set(given); }
        [__implicit] __init(Optional<T> given) { if (given.hasValue) set(given.value); }
        __init() {}
        Optional<T> get() { if (isThere) return storage[0]; return none; }
        [mutating] void set(T given) { if (isThere) storage[0] = given; }
      }`,
    },
    {
      names: "IFunc IMutatingFunc",
      text: `interface IMutatingFunc<R, each P> { [mutating] R operator()(expand each P args); }
      interface IFunc<R, each P> : IMutatingFunc<R, expand each P> { R operator()(expand each P args); }`,
    },
    {
      names: "makeTuple concat",
      text: `Tuple<expand each T> makeTuple<each T>(expand each T values) { return Tuple<expand each T>(expand each values); }
      Tuple<expand each T, expand each U> concat<each T, each U>(Tuple<expand each T> a, Tuple<expand each U> b) {
        return Tuple<expand each T, expand each U>(expand each a, expand each b);
      }`,
    },
    { names: "__DynamicResourceKind", text: "enum __DynamicResourceKind { General, Sampler }" },
    {
      names: TUPLE_EXTENSIONS,
      text: `void __order<T : IComparable>(inout int order, T a, T b) { if (order == 0 && !a.equals(b)) order = a.lessThan(b) ? -1 : 1; }
        extension<each T : IComparable> Tuple<expand each T> : IComparable {
          int __compare(This other) { int order = 0; expand __order(order, each this, each other); return order; }
          ${lines(COMPARISONS, (name, operator) => `bool ${name}(This other) { return __compare(other) ${operator} 0; }`)}
        }`,
    },
    {
      names: "Access AddressSpace",
      text: "enum Access { ReadWrite, Read, Immutable } enum AddressSpace { Device, UserPointer = 0, GroupShared }",
    },
    {
      names: "WaveMask size_t usize_t ssize_t",
      text: "typealias WaveMask = uint; typealias size_t = uint64_t; typealias usize_t = uint64_t; typealias ssize_t = int64_t;",
    },
  ];
}
