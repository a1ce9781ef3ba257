// The flags for HLSL, spelt as DXC and Slang spell them. They have one dash and up to two operands.

import type { HlslCompileOptions } from "../../../api/hlsl-options.ts";
import { CommandError } from "./io.ts";

interface HlslFlag {
  readonly names: readonly string[];
  /** As the help shows them. */
  readonly operands: string;
  readonly help: string;
  read(flag: string, operands: readonly string[], earlier: HlslCompileOptions): HlslCompileOptions;
}

function count(flag: string, word: string): number {
  if (/^\d{1,9}$/.test(word)) return Number(word);
  throw new CommandError(`${flag} takes numbers, and not '${word}'`);
}

function setting(names: string, help: string, options: HlslCompileOptions): HlslFlag {
  return { names: names.split(" "), operands: "", help, read: () => options };
}

function slot(name: string, help: string, option: "globals" | "resourceHeap" | "samplerHeap"): HlslFlag {
  const read: HlslFlag["read"] = (flag, [binding, set]) => ({
    [option]: { binding: count(flag, binding), set: count(flag, set) },
  });
  return { names: [name], operands: "BINDING SET", help, read };
}

const REGISTERS = ["b", "t", "u", "s"] as const;

export function hlslFlags(): HlslFlag[] {
  return [
    {
      names: ["-HV"],
      operands: "YEAR",
      help: "the version of HLSL: 2018 or 2021",
      read(flag, [year]) {
        if (!/^20(1[678]|21)$/.test(year)) throw new CommandError(`${flag} must be 2018 or 2021, and not '${year}'`);
        return { version: year === "2021" ? 2021 : 2018 };
      },
    },
    setting("-enable-16bit-types", "make half and the min16 types 16 bits wide", { enable16BitTypes: true }),
    setting("-Zpr -matrix-layout-row-major", "store matrices by rows", { matrixOrder: "row_major" }),
    setting("-Zpc -matrix-layout-column-major", "store matrices by columns", { matrixOrder: "column_major" }),
    setting("-fvk-use-gl-layout", "pack buffers by std140 and std430", { packing: "standard" }),
    setting("-fvk-use-dx-layout", "pack buffers as Direct3D does", { packing: "direct3d" }),
    setting("-fvk-use-scalar-layout", "pack buffers by their scalars", { packing: "scalar" }),
    {
      names: REGISTERS.map((register) => `-fvk-${register}-shift`),
      operands: "N SPACE",
      help: "add N to those registers in one space, or in 'all'",
      read(flag, [by, space], { shifts = [] }) {
        const register = REGISTERS.find((each) => flag === `-fvk-${each}-shift`) ?? "b";
        return {
          shifts: [
            ...shifts,
            {
              register,
              by: /^-\d/.test(by) ? -count(flag, by.slice(1)) : count(flag, by),
              space: space === "all" ? undefined : count(flag, space),
            },
          ],
        };
      },
    },
    slot("-fvk-bind-globals", "bind the loose uniforms here", "globals"),
    slot("-fvk-bind-resource-heap", "bind ResourceDescriptorHeap here", "resourceHeap"),
    slot("-fvk-bind-sampler-heap", "bind SamplerDescriptorHeap here", "samplerHeap"),
    setting("-fvk-invert-y", "negate the y of SV_Position where it is written", { invertY: true }),
    setting("-fvk-use-dx-position-w", "give a pixel shader the w of Direct3D", { directXPositionW: true }),
  ];
}

/** Takes these flags out of a command line. `hlsl` is undefined if there are none. */
export function takeHlslFlags(words: readonly string[]): { rest: string[]; hlsl: HlslCompileOptions | undefined } {
  if (!words.some((word) => /^-(HV|Zp|fvk|enable|matrix)/.test(word))) return { rest: [...words], hlsl: undefined };
  const flags = hlslFlags();
  const rest: string[] = [];
  let hlsl: HlslCompileOptions | undefined;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    const flag = rest.includes("--") ? undefined : flags.find(({ names }) => names.includes(word));
    if (flag === undefined) {
      rest.push(word);
      continue;
    }
    const wanted = flag.operands.split(" ").filter(Boolean).length;
    if (i + wanted >= words.length) throw new CommandError(`${word} must be followed by ${flag.operands}`);
    hlsl = { ...hlsl, ...flag.read(word, words.slice(i + 1, i + 1 + wanted), hlsl ?? {}) };
    i += wanted;
  }
  return { rest, hlsl };
}
