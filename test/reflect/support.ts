// Reflecting a tiny shader, and reading the result in few words.

import { reflect } from "../../src/api/index.ts";

export function reflected(source, options) {
  const { reflection, diagnostics } = reflect(source, options);
  if (reflection === undefined) throw new Error(diagnostics.map(({ message }) => message).join("\n"));
  return reflection;
}

const SHORT = {
  constantBuffer: "b",
  shaderResource: "t",
  unorderedAccess: "u",
  samplerState: "s",
  descriptorTableSlot: "d",
  subElementRegisterSpace: "space",
  pushConstantBuffer: "push",
  specializationConstant: "id",
  varyingInput: "in",
  varyingOutput: "out",
};

/** As in "t3@1x2": register t3 in space 1, and two of them. Bytes are "16+4", an offset and a size. */
export function placeOf(variable) {
  const spell = ({ kind, offset, size, index, space, count }) =>
    kind === "uniform"
      ? `${offset}+${size}`
      : `${SHORT[kind] ?? kind}${index}${space ? `@${space}` : ""}${count ? `x${count}` : ""}`;
  return (variable.bindings ?? [variable.binding ?? []].flat()).map(spell).join(" ");
}

export function placesOf(variables) {
  return Object.fromEntries(variables.map((each) => [each.name, placeOf(each)]));
}

/** A resolver over a few files. */
export function includeFrom(files) {
  return (name) => files[name];
}
