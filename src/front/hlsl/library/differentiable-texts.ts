// The part of Slang's library that automatic differentiation needs.

import type { LibraryText } from "./texts.ts";

const DIFFERENTIABLE = `interface IDifferentiable {
  associatedtype Differential : IDifferentiable;
  static Differential dzero() { return __dzero<This>(); }
  static Differential dadd(Differential a, Differential b) { return __dadd<This>(a, b); }
}
extension<T : IDifferentiable, let N : int> Array<T, N> : IDifferentiable {}
extension<each T : IDifferentiable> Tuple<expand each T> : IDifferentiable {}`;

// The overloads for `float` take integers too.
const PAIRS = `struct DifferentialPair<T : IDifferentiable> : IDifferentiable {
  typealias Differential = DifferentialPair<T.Differential>;
  typealias DifferentialElementType = T.Differential;
  T p;
  T.Differential d;
  property T v { get { return p; } }
  T getPrimal() { return p; }
  T.Differential getDifferential() { return d; }
}
DifferentialPair<T> diffPair<T : IDifferentiable>(T p, T.Differential d) { return DifferentialPair<T>(p, d); }
DifferentialPair<T> diffPair<T : IDifferentiable>(T p) { return DifferentialPair<T>(p, T.dzero()); }
DifferentialPair<float> diffPair(float p, float d = 0) { return DifferentialPair<float>(p, d); }
void updatePrimal<T : IDifferentiable>(inout DifferentialPair<T> pair, T p) { pair.p = p; }
void updateDiff<T : IDifferentiable>(inout DifferentialPair<T> pair, T.Differential d) { pair.d = d; }
void updatePair<T : IDifferentiable>(inout DifferentialPair<T> pair, T p, T.Differential d) { pair.p = p; pair.d = d; }`;

const POINTERS = `interface IDifferentiablePtrType { associatedtype Differential : IDifferentiablePtrType; }
extension<T : IDifferentiablePtrType, let N : int> Array<T, N> : IDifferentiablePtrType {
  typealias Differential = Array<T.Differential, N>;
}
struct DifferentialPtrPair<T : IDifferentiablePtrType> : IDifferentiablePtrType {
  typealias Differential = DifferentialPtrPair<T.Differential>;
  T p;
  T.Differential d;
}`;

const FUNCTIONS = `interface IDifferentiableMutatingFunc<R : IDifferentiable, each P : IDifferentiable> : IMutatingFunc<R, expand each P> {}
interface IDifferentiableFunc<R : IDifferentiable, each P : IDifferentiable>
  : IFunc<R, expand each P>, IDifferentiableMutatingFunc<R, expand each P> {}`;

export const DIFFERENTIABLE_TEXTS: readonly LibraryText[] = [
  { names: "IDifferentiable", text: DIFFERENTIABLE },
  { names: "DifferentialPair diffPair updatePrimal updateDiff updatePair", text: PAIRS },
  { names: "IDifferentiablePtrType DifferentialPtrPair", text: POINTERS },
  { names: "IDifferentiableFunc IDifferentiableMutatingFunc", text: FUNCTIONS },
];
