// The rules on the storage classes and orderings that atomic operations and barriers take by
// GL_KHR_memory_scope_semantics.

import { MemorySemantics, Scope } from "../../../../spirv/generated/enums.ts";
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
  const scope = call.context.dialect.isVulkan ? call.integerAt(first - 1) : undefined;
  if (scope !== undefined && (scope < Scope.Device || scope > Scope.ShaderCallKHR))
    call.refuse("has a scope that is none of the 'gl_Scope' constants");
  if (scope === Scope.Invocation && semantics & ORDERS)
    call.refuse("cannot acquire or release in 'gl_ScopeInvocation'");
  if (/Store|Arrive/.test(operation) && semantics & ACQUIRING) call.refuse("can only release, and not acquire");
  if (/Load|Wait/.test(operation) && semantics & RELEASING) call.refuse("can only acquire, and not release");
  if (operation === "scopedMemoryBarrier" && !(semantics & ORDERS)) call.refuse("must acquire, release or both");
  if (operation.includes("Barrier") && semantics & MemorySemantics.Volatile)
    call.refuse("cannot use 'gl_SemanticsVolatile'");
  if (!compares) return;
  checkPair(call, storageIfUnequal, semanticsIfUnequal);
  if (storageIfUnequal & ~storage) call.refuse("cannot name a storage class only for when the comparison fails");
  checkFailure(call, semantics, semanticsIfUnequal);
}

function checkPair(call: Call, storage: number, semantics: number): void {
  const order = semantics & ORDERS;
  if (semantics & ~SEMANTICS) call.refuse("has semantics that are not made of the 'gl_Semantics' constants");
  if (storage & ~STORAGE_CLASSES) {
    call.refuse("has storage classes that are not made of the 'gl_StorageSemantics' constants");
  }
  if (order !== 0 && storage === 0) call.refuse("needs a storage class to acquire or release");
  if (order === 0 && storage !== 0) call.refuse("must acquire or release the storage classes that it names");
  if (order & (order - 1)) call.refuse("takes only one of acquire, release and acquire-release semantics");
  if (semantics & MemorySemantics.MakeAvailable && !(semantics & RELEASING)) {
    call.refuse("must release in order to use 'gl_SemanticsMakeAvailable'");
  }
  if (semantics & MemorySemantics.MakeVisible && !(semantics & ACQUIRING)) {
    call.refuse("must acquire in order to use 'gl_SemanticsMakeVisible'");
  }
}

/** A comparison that fails writes nothing, and can promise no more than one that succeeds. */
function checkFailure(call: Call, success: number, failure: number): void {
  if (failure & RELEASING) call.refuse("cannot release when the comparison fails");
  if ((failure & ACQUIRING && !(success & ACQUIRING)) || failure & ~success & MemorySemantics.MakeVisible) {
    call.refuse("cannot have stronger semantics when the comparison fails than when it succeeds");
  }
  if ((success ^ failure) & MemorySemantics.Volatile) {
    call.refuse("needs 'gl_SemanticsVolatile' in both of its semantics or in neither");
  }
}
