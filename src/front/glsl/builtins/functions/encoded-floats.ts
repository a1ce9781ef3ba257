// The functions of the floats that are not those of IEEE 754.

import { Basic, traits } from "../../../../core/types/basic.ts";
import { encodingExtension } from "../../language/type-keywords.ts";
import { extension } from "../versions.ts";
import { type Family, WITH_SIZED_TYPES } from "./family.ts";

export function encodedFloatFunctions(): Family {
  const family: Family = {
    saturatedConvertEXT: {
      signatures: "void()",
      where: WITH_SIZED_TYPES,
      needs: extension("GL_EXT_float_e5m2", "GL_EXT_float_e4m3"),
      isVariadic: true,
      isGeneric: true,
    },
  };
  for (let basic = Basic.BFloat16; basic <= Basic.FloatMxInt8; basic++) {
    const { name, prefix, bits } = traits[basic];
    const needs = extension(encodingExtension(basic));
    const add = (own: string, signatures: string, intrinsic = "reinterpret"): void => {
      family[own] = { signatures, where: WITH_SIZED_TYPES, needs, intrinsic, isGeneric: signatures.includes("vector") };
    };
    if (bits >= 8) {
      const word = name.slice(0, -2);
      const capitalized = word.replace(/^b?f/, (start) => start.toUpperCase());
      for (const [integer, title] of Object.entries({ int: "Int", uint: "Uint" })) {
        add(`${word}BitsTo${title}EXT`, `gen<${integer}${bits}_t>(gen<${name}>)`);
        add(`${integer}BitsTo${capitalized}EXT`, `gen<${name}>(gen<${integer}${bits}_t>)`);
      }
      continue;
    }
    add(`bitcastExtract${prefix}EXT`, `gen<${name}>(gen<uint8_t>, uint)`, "bitcastExtract");
    const packed =
      bits === 4 ? { 2: "uint8_t", 4: "uint16_t", 8: "uint", 16: "uvec2" } : { 4: "u8vec3", 8: "u16vec3", 16: "uvec3" };
    for (const [count, whole] of Object.entries(packed)) {
      const parts = `${Number(count) > 4 ? "vector" : "vec"}${count}<${name}>`;
      add(`packFloat${count}x${prefix}EXT`, `${whole}(${parts})`);
      add(`unpackFloat${count}x${prefix}EXT`, `${parts}(${whole})`);
    }
  }
  return family;
}
