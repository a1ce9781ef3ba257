// The rules on the storage classes and orderings that atomic operations and barriers take by
// GL_KHR_memory_scope_semantics.

import { MemorySemantics } from "../../../spirv/generated/enums.ts";
import type { Call } from "./call.ts";

const ACQUIRING = MemorySemantics.Acquire | MemorySemantics.AcquireRelease;
const RELEASING = MemorySemantics.Release | MemorySemantics.AcquireRelease;
const ORDERS = ACQUIRING | RELEASING;
const SEMANTICS = ORDERS | MemorySemantics.MakeAvailable | MemorySemantics.MakeVisible | MemorySemantics.Volatile;
const STORAGE_CLASSES =
  MemorySemantics.UniformMemory |
  MemorySemantics.WorkgroupMemory |
  MemorySemantics.ImageMemory |
  MemorySemantics.OutputMemory;

/** The arguments end with storage classes and semantics; those of a comparison have a second pair for when it fails. */
export function checkOrdering(call: Call): void {
  call.requireExtension("GL_KHR_memory_scope_semantics", "with a scope");
  const { operation, args } = call;
  const compares = operation.endsWith("CompSwap");
  const first = args.length - (compares ? 4 : 2);
  const values = args.slice(first).map((_, i) => call.constantAt(first + i, "its storage classes and semantics"));
  if (values.includes(undefined)) return;
  const [storage = 0, semantics = 0, storageIfUnequal = 0, semanticsIfUnequal = 0] = values;

  checkPair(call, storage, semantics);
  if (operation.endsWith("Store") && semantics & ACQUIRING) call.refuse("cannot acquire, since it only writes");
  if (operation.endsWith("Load") && semantics & RELEASING) call.refuse("cannot release, since it only reads");
  if (operation.includes("Barrier")) checkBarrier(call, storage, semantics);
  if (!compares) return;
  checkPair(call, storageIfUnequal, semanticsIfUnequal);
  if (semanticsIfUnequal & RELEASING) call.refuse("cannot release when the comparison fails");
  if ((semantics ^ semanticsIfUnequal) & MemorySemantics.Volatile) {
    call.refuse("needs 'gl_SemanticsVolatile' in both of its semantics or in neither");
  }
}

function checkPair(call: Call, storage: number, semantics: number): void {
  const order = semantics & ORDERS;
  if (semantics & ~SEMANTICS) call.refuse("has semantics that are not made of the 'gl_Semantics' constants");
  if (storage & ~STORAGE_CLASSES)
    call.refuse("has storage classes that are not made of the 'gl_StorageSemantics' constants");
  if (order & (order - 1)) call.refuse("takes only one of acquire, release and acquire-release semantics");
  if (semantics & MemorySemantics.MakeAvailable && !(semantics & RELEASING)) {
    call.refuse("must release in order to use 'gl_SemanticsMakeAvailable'");
  }
  if (semantics & MemorySemantics.MakeVisible && !(semantics & ACQUIRING)) {
    call.refuse("must acquire in order to use 'gl_SemanticsMakeVisible'");
  }
}

function checkBarrier(call: Call, storage: number, semantics: number): void {
  const onlyOrders = call.operation === "scopedMemoryBarrier";
  if (onlyOrders && !(semantics & ORDERS)) call.refuse("needs acquire, release or acquire-release semantics");
  if (storage === 0 && (onlyOrders || semantics !== 0)) call.refuse("needs a storage class for its semantics");
  if (semantics & MemorySemantics.Volatile) call.refuse("cannot use 'gl_SemanticsVolatile'");
}
