// Slang's interfaces, generics and extensions, by the values that they compute.

import { expect } from "vitest";
import { outputOf } from "../hlsl/support.ts";
import { testOnDevice } from "./harness.ts";

const SHAPES = `interface IShape { float area(); float twice() { return 2 * area(); } }
  struct Square : IShape { float side; float area() { return side * side; } }
  struct Box : IShape { float2 size; float area() { return size.x * size.y; } override float twice() { return -1; } }`;

/** What it shows, the declarations, the body, and what that puts. */
const CASES: [string, string, string, number[]][] = [
  [
    "a default method serves unless the type has its own",
    `${SHAPES} float of<T : IShape>(T shape) { return shape.twice(); }`,
    "put(of(Square(x[3]))); put(of(Box(float2(1, 2))));",
    [18, -1],
  ],
  [
    "a value of an interface dispatches on what it holds",
    `${SHAPES} IShape pick(int i) { if (i == 0) return Square(x[3]); return Box(float2(x[2], x[5])); }`,
    "for (int i = n[0]; i < 2; i++) { IShape s = pick(i); put(s.area()); put(s.twice()); put(s is Box); }",
    [9, 18, 0, 10, -1, 1],
  ],
  [
    "'as' gives an optional",
    `${SHAPES} float side(IShape s) { if (let square = s as Square) return square.side; return -1; }`,
    "IShape s = Square(x[4]); put(side(s)); s = Box(); put(side(s));",
    [4, -1],
  ],
  [
    "a mutating method changes the value of an interface, in an array and in a struct",
    `interface ICount { [mutating] void add(int by); int get(); }
     struct One : ICount { int v; [mutating] void add(int by) { v += by; } int get() { return v; } }
     struct Ten : ICount { int v; [mutating] void add(int by) { v += 10 * by; } int get() { return v; } }
     struct Holder { ICount count; }`,
    `ICount all[2] = { One(1), Ten(1) }; all[n[1]].add(2); all[n[0]].add(2); put(all[0].get()); put(all[1].get());
     Holder h = { all[n[1]] }; h.count.add(1); put(h.count.get());`,
    [3, 21, 31],
  ],
  [
    "associated types, constants and static methods",
    `interface ICodec { associatedtype Code; static const int BITS; static Code pack(float v); static float unpack(Code c); }
     struct Halves : ICodec { typedef int Code; static const int BITS = 1;
       static int pack(float v) { return int(v * 2); } static float unpack(int c) { return c * 0.5; } }
     float round<C : ICodec>(float v) { C.Code all[C.BITS + 1]; all[1] = C.pack(v); return C::unpack(all[1]) + C.BITS; }`,
    "put(round<Halves>(x[3] + 0.7));",
    [4.5],
  ],
  [
    "an associated type is named through a value, and may be constrained",
    `interface IGet { associatedtype Got; Got get(); } interface IMake { associatedtype Made : IGet where Made.Got == int; Made make(); }
     struct Seven : IGet { typealias Got = int; int get() { return 7; } }
     struct Maker : IMake { typealias Made = Seven; Seven make() { return {}; } }
     int use<T : IMake>(T maker) { maker.Made made = maker.make(); return made.get() + 1; }`,
    "put(use(Maker()));",
    [8],
  ],
  [
    "one generic interface may be implemented twice",
    `interface ITo<T> { associatedtype Out; Out to(T tag); } struct A {}
     extension A : ITo<int> { typealias Out = int; int to(int tag) { return 1; } }
     extension A : ITo<float2> { typealias Out = float2; float2 to(float2 tag) { return tag; } }
     T.Out pass<T : ITo<float2>>(T a) { return a.to(float2(2, 3)); }`,
    "put2(pass(A()));",
    [2, 3],
  ],
  [
    "generic values are inferred, and computed with",
    `float sum<let N : int>(vector<float, N> v) { float s = 0; for (int i = 0; i < N; i++) s += v[i]; return s; }
     struct Ring<T, int N> { T items[N * 2]; static const int SIZE = N * 2; }`,
    "put(sum(float3(1, 2, x[3]))); put(sum(x[5])); Ring<int, 3> r; put(r.items.getCount()); put(Ring<float, 2>.SIZE);",
    [6, 5, 6, 4],
  ],
  [
    "the built-in interfaces give the operators",
    `T mix3<T : IFloat>(T a, T b) { return (a + b * T(2.0)) / T(4.0); } T most<T : IComparable>(T a, T b) { return a < b ? b : a; }
     T first<T, A : IArray<T>>(A a) { return a[a.getCount() - 1]; }`,
    "put(mix3(x[2], x[3])); put2(mix3(float2(4, 8), float2(0, 2))); put(most(n[3], n[9])); int a[3] = { 1, 2, 3 }; put(first(a)); put(first(float2(5, 6)));",
    [2, 1, 3, 9, 3, 6],
  ],
  [
    "built-in types can be extended",
    `extension float3 { property float sum { get { return this.x + this.y + this.z; } } }
     extension<T : __BuiltinArithmeticType> T { T squared() { return this * this; } }
     extension StructuredBuffer<float> { float pair(int i) { return this[i] + this[i + 1]; } }
     float through(StructuredBuffer<float> b) { StructuredBuffer<float> held = b; return held.pair(1); }`,
    "put(float3(1, 2, x[3]).sum); put(n[3].squared()); put(x.pair(4)); put(through(x));",
    [6, 9, 9, 3],
  ],
  [
    "an extension of one interface can implement another",
    `interface IA { int a(); } interface IB { associatedtype Own : IA; Own own(); }
     extension<T : IA> T : IB { typealias Own = T; T own() { return this; } } struct S : IA { int a() { return 5; } }
     int f<T : IB>(T t) { return t.own().a(); }`,
    "put(f(S()));",
    [5],
  ],
  [
    "a field meets a property's requirement",
    `interface IHas { property int v { get; set; } } struct Plain : IHas { int v; }
     struct Doubled : IHas { int half_; property v : int { get { return half_ * 2; } set(to) { half_ = to / 2; } } }
     void bump<T : IHas>(inout T t) { t.v += 3; }`,
    "Plain p = { 2 }; Doubled d = { 1 }; bump(p); bump(d); put(p.v); put(d.v);",
    [5, 4],
  ],
  [
    "packs are expanded",
    `void show<each T : IFloat>(expand each T values) { expand put((each values).toFloat()); put(countof(T)); }
     int total<let each N : int>() { int s = 0; expand s += each N; return s * countof(N); }`,
    "show(x[1], x[2] / 2); show(); put(total<1, 2, 3>()); let t = makeTuple(x[7], x[8]); show(expand each t);",
    [1, 1, 2, 0, 18, 7, 8, 2],
  ],
  [
    "a constraint may count a pack",
    "int pair<each T>(expand each T values) where countof(T) == 2 { return 2; } int pair(int a, int b, int c) { return 3; }",
    "put(pair(1.0, 2)); put(pair(1.0, 2, 3));",
    [2, 3],
  ],
  [
    "lambdas, functors and functions are passed",
    `float twice(IFunc<float, float> f, float v) { return f(f(v)); } T same<T>(T v) { return v; }
     struct Sum : IMutatingFunc<float, float> { float s; [mutating] float operator()(float v) { s += v; return s; } }
     void feed<F : IMutatingFunc<float, float>>(inout F f) { float v = 2; f(v); f(3.0); }`,
    "float k = x[3]; put(twice((float v) => v * k, 2)); put(twice(same<float>, 4)); Sum s = {}; feed(s); put(s.s);",
    [18, 4, 5],
  ],
  [
    "the overload that asks most of its argument wins",
    `interface IA {} interface IB : IA {} struct A : IA {} struct B : IB {}
     int f<T>(T t) { return 0; } int f<T : IA>(T t) { return 1; } int f<T : IB>(T t) { return 2; } int f(int t) { return 3; }`,
    "put(f(1.5)); put(f(A())); put(f(B())); put(f(1));",
    [0, 1, 2, 3],
  ],
  [
    "each instance of a generic has statics of its own",
    "struct Tally<T> { static int seen = 0; static int next() { return ++seen; } }",
    "Tally<int>.next(); put(Tally<int>.next()); put(Tally<float>.next());",
    [2, 1],
  ],
  [
    "a value of an interface is made from a tag and bytes",
    SHAPES,
    "put(createDynamicObject<IShape>(n[0], float2(3, 5)).area()); put(createDynamicObject<IShape>(n[1], float2(3, 5)).area());",
    [9, 15],
  ],
];

for (const [name, declarations, body, values] of CASES)
  testOnDevice(name, () => expect(outputOf(body, declarations, [], { language: "slang" })).toEqual(values));

testOnDevice("conformances that are named give the tags", () => {
  const body =
    "put(createDynamicObject<IShape>(n[7], float2(3, 5)).area()); put(createDynamicObject<IShape>(n[0], float2(3, 5)).area());";
  const hlsl = { conformances: ["Square:IShape=7", "Box : IShape"] };
  expect(outputOf(body, SHAPES, [], { language: "slang", hlsl })).toEqual([9, 15]);
});

testOnDevice("what is extern, and a type_param, are specialized from outside", () => {
  const declarations = `${SHAPES} extern static const int COUNT = 1; extern struct Chosen : IShape; type_param Other : IShape;`;
  const body =
    "float a[COUNT]; put(a.getCount()); put(reinterpret<Chosen>(x[3]).area()); put(reinterpret<Other>(float2(2, 4)).area());";
  const hlsl = { specialize: { COUNT: 3, Chosen: "Square", Other: "Box" } };
  expect(outputOf(body, declarations, [], { language: "slang", hlsl })).toEqual([3, 9, 8]);
});
