// Checks a call: of a user's function here, and of a built-in or a constructor by way of their own files.

import { Stages } from "../../../core/source/stage.ts";
import { Meaning } from "../builtins/predeclared.ts";
import { Access, AddressSpace } from "../model/enumerants.ts";
import { rootOf } from "../model/memory.ts";
import { type Call, DeclarationKind, type FunctionDeclaration, isValueDeclaration } from "../model/syntax.ts";
import { INVALID, Kind, type Type } from "../model/types.ts";
import { checkBuiltInCall } from "./builtin-calls.ts";
import { type Checker, plural } from "./checker.ts";
import { convert } from "./constants.ts";
import { checkConstructor, inferConstructor } from "./constructors.ts";
import { checkValue, noteAccess } from "./expressions.ts";
import { refuseName, refuseTemplate } from "./names.ts";
import { requireBytes } from "./special-calls.ts";
import { resolveType } from "./types.ts";

export function checkCall(c: Checker, node: Call): Type {
  const { left: callee, args } = node;
  let isValid = true;
  for (let i = 0; i < args.length; i++) isValid = checkValue(c, args[i]) !== INVALID && isValid;
  const { declaration } = callee;
  if (declaration?.kind === DeclarationKind.Function) return checkFunctionCall(c, node, declaration);
  if (declaration === undefined) {
    const predeclared = c.predeclared.get(callee.name.text);
    if (predeclared === undefined || predeclared.meaning > Meaning.Function) return refuseName(c, callee, "a function");
    const { meaning, builtIn, type } = predeclared;
    if (builtIn !== undefined) return isValid ? checkBuiltInCall(c, node, builtIn) : INVALID;
    if ((meaning === Meaning.Shape || meaning === Meaning.Array) && callee.args.length === 0) {
      return isValid ? inferConstructor(c, node, type) : INVALID;
    }
  } else if (isValueDeclaration(declaration)) {
    return refuseName(c, callee, "a function");
  }
  const type = resolveType(c, callee);
  return isValid && type !== INVALID ? checkConstructor(c, node, type) : INVALID;
}

function checkFunctionCall(c: Checker, node: Call, callee: FunctionDeclaration): Type {
  const { args, position } = node;
  const { parameters, name } = callee;
  if (callee.isDamaged) return INVALID;
  if (node.left.args.length > 0) return refuseTemplate(c, node.left);
  if (c.function === undefined) {
    return c.errorIn(node, "not-constant", `'${name.text}' can be called only in a function`);
  }
  if (callee.stage !== Stages.None)
    return c.error(position, "bad-function", `the entry point '${name.text}' cannot be called`);
  if (args.length !== parameters.length) {
    const message = `'${name.text}' takes ${plural(parameters.length, "argument")}, but is given ${args.length}`;
    return c.errorIn(node, "bad-argument", message);
  }
  let isValid = true;
  let passesPointer = false;
  for (let i = 0; i < args.length; i++) {
    const [arg, { type, accessed, viewedBytes }] = [args[i], parameters[i]];
    if (arg.type !== type && !isSmallerBuffer(type, arg.type)) {
      isValid = convert(c, arg, type, `the argument for '${parameters[i].name.text}'`) && isValid;
    }
    if (arg.type.kind !== Kind.Pointer) continue;
    passesPointer = true;
    if (viewedBytes > 0 && isValid) requireBytes(c, arg, viewedBytes);
    if (accessed !== Access.None) noteAccess(c, arg, arg.type.space, accessed);
    // The uniformity analysis takes a variable for changed wherever its address is passed.
    if (arg.type.space === AddressSpace.Function) c.function.writes.push(rootOf(arg));
  }
  if (isValid && passesPointer) c.program.pointerCalls.push(node);
  return callee.type;
}

/** A pointer to a buffer may be passed as one to a smaller buffer, or to one that is sized at run time. */
function isSmallerBuffer(wanted: Type, given: Type): boolean {
  if (wanted.space === AddressSpace.None || wanted.space !== given.space || wanted.access !== given.access)
    return false;
  const [to, from] = [wanted.element, given.element];
  return to.kind === Kind.Buffer && from.kind === Kind.Buffer && !to.overrideCount && to.count <= from.count;
}
