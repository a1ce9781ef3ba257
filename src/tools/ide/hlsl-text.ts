// The declarations of HLSL and Slang as text, for an editor to show.

import type { Constant } from "../../core/types/constant.ts";
import type { NumericType } from "../../core/types/type.ts";
import type { Prototype } from "../../front/hlsl/library/prototypes.ts";
import {
  type Decl,
  DeclKind,
  definitionOf,
  Home,
  isInput,
  isOutput,
  type VariableDecl,
} from "../../front/hlsl/program/declarations.ts";
import { spell } from "../../front/hlsl/program/spelling.ts";
import { ERROR_TY, innermostTy, tyOfNumeric } from "../../front/hlsl/program/terms.ts";
import { Modifier } from "../../front/hlsl/syntax/modifiers.ts";
import { valueText } from "./describe.ts";
import { callable, type Description } from "./entity.ts";

/** `value` is that of a constant. */
export function describeDeclaration(declared: Decl, value?: Constant): Description {
  const { name } = declared;
  switch (declared.kind) {
    case DeclKind.Variable: {
      const { numeric } = declared.type;
      const shown = value && numeric && valueText((type) => spell(tyOfNumeric(type as NumericType)), numeric, value);
      return { code: storageText(declared) + variableText(declared) + (shown ? ` = ${shown}` : "") };
    }
    case DeclKind.Function: {
      const { parameters, result, throws } = definitionOf(declared);
      const visible = throws ? parameters.slice(0, -2) : parameters;
      return callable(
        `${spell(result.type)} ${name}`,
        visible.map((each) => storageText(each) + variableText(each)),
      );
    }
    case DeclKind.Struct: {
      const parameters = declared.members
        .filter((each) => each.kind === DeclKind.Variable)
        .filter(({ home }) => home === Home.Field)
        .map(variableText);
      const word = declared.isInterface ? "interface" : "struct";
      return { code: `${word} ${name} {\n${parameters.map((text) => `    ${text};\n`).join("")}}`, parameters };
    }
    case DeclKind.Alias:
      return { code: `typedef ${spell(declared.target.type)} ${name}` };
    case DeclKind.Property:
      return { code: `property ${spell(declared.getter?.result.type ?? ERROR_TY)} ${name}` };
    default:
      return { code: `${WORDS[declared.kind] ?? ""}${name}` };
  }
}

const WORDS: Partial<Record<DeclKind, string>> = {
  [DeclKind.Enum]: "enum ",
  [DeclKind.Namespace]: "namespace ",
  [DeclKind.Template]: "template ",
  [DeclKind.AbstractType]: "associatedtype ",
};

function variableText({ type, name }: VariableDecl): string {
  const element = spell(innermostTy(type));
  return name === "" ? spell(type) : `${element} ${name}${spell(type).slice(element.length)}`;
}

function storageText(variable: VariableDecl): string {
  const { home, modifiers, buffer } = variable;
  if (isOutput(variable)) return isInput(variable) ? "inout " : "out ";
  if (home === Home.Shared) return "groupshared ";
  if (home === Home.Uniform) return buffer ? "" : "uniform ";
  return modifiers & Modifier.Const ? "const " : "";
}

export function describePrototype(name: string, { parameters }: Prototype): Description {
  return callable(
    name,
    parameters.map((each) => (isOutput(each) ? "out " : "") + each.name),
  );
}
