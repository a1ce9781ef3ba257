// The flags for HLSL that every command takes, spelt as DXC and Slang spell them.

import type { HlslCompileOptions } from "../../../api/hlsl-options.ts";
import { countIn, type Flag } from "./flag-table.ts";
import { CommandError } from "./io.ts";

export interface HlslLine {
  /** Undefined if no such flag was given. */
  hlsl: HlslCompileOptions | undefined;
}

const REGISTERS = ["b", "t", "u", "s"] as const;

function flag(
  usage: string,
  help: string,
  read: (operands: string[], spelling: string, earlier: HlslCompileOptions) => HlslCompileOptions,
): Flag<HlslLine> {
  return [
    usage,
    help,
    (line, operands, spelling) =>
      Object.assign(line, { hlsl: { ...line.hlsl, ...read(operands, spelling, line.hlsl ?? {}) } }),
  ];
}

function slot(name: string, help: string, option: "globals" | "resourceHeap" | "samplerHeap"): Flag<HlslLine> {
  return flag(`${name} BINDING SET`, help, ([binding, set]) => ({
    [option]: { binding: countIn(name, binding), set: countIn(name, set) },
  }));
}

export function hlslFlags(): Flag<HlslLine>[] {
  const setting = (usage: string, help: string, options: HlslCompileOptions) => flag(usage, help, () => options);
  const shifts = REGISTERS.map((register) => `-fvk-${register}-shift`);
  return [
    flag("-HV YEAR", "the version of HLSL: 2018 or 2021", ([year]) => {
      if (!/^20(1[678]|21)$/.test(year)) throw new CommandError(`-HV must be 2018 or 2021, and not '${year}'`);
      return { version: year === "2021" ? 2021 : 2018 };
    }),
    setting("-enable-16bit-types", "make half and the min16 types 16 bits wide", { enable16BitTypes: true }),
    setting("-Zpr -matrix-layout-row-major", "store matrices by rows", { matrixOrder: "row_major" }),
    setting("-Zpc -matrix-layout-column-major", "store matrices by columns", { matrixOrder: "column_major" }),
    setting("-fvk-use-gl-layout", "pack buffers by std140 and std430", { packing: "standard" }),
    setting("-fvk-use-dx-layout", "pack buffers as Direct3D does", { packing: "direct3d" }),
    setting("-fvk-use-scalar-layout", "pack buffers by their scalars", { packing: "scalar" }),
    flag(
      `${shifts.join(" ")} N SPACE`,
      "add N to those registers in one space, or in 'all'",
      ([by, space], name, earlier) => {
        const shift = {
          register: REGISTERS[shifts.indexOf(name)],
          by: /^-\d/.test(by) ? -countIn(name, by.slice(1)) : countIn(name, by),
          space: space === "all" ? undefined : countIn(name, space),
        };
        return { shifts: [...(earlier.shifts ?? []), shift] };
      },
    ),
    flag(
      "-specialize NAME=VALUE",
      "in Slang, give a type or a constant to what is extern or generic; without NAME=, to the entry point's next parameter",
      ([operand], _, { specialize = {} }) => {
        const next = Object.keys(specialize).filter((key) => /^\d/.test(key)).length;
        const [, name = `${next}`, value] = /^(?:(\w+)=)?(.*)$/s.exec(operand) ?? [];
        return { specialize: { ...specialize, [name]: value } };
      },
    ),
    flag(
      "-conformance TYPE:INTERFACE=ID",
      "in Slang, a type that a value of the interface may have; =ID may be left out",
      ([operand], _, { conformances = [] }) => ({ conformances: [...conformances, operand] }),
    ),
    slot("-fvk-bind-globals", "bind the loose uniforms here", "globals"),
    slot("-fvk-bind-resource-heap", "bind ResourceDescriptorHeap here", "resourceHeap"),
    slot("-fvk-bind-sampler-heap", "bind SamplerDescriptorHeap here", "samplerHeap"),
    flag(
      "-bindless-space-index SET",
      "put the descriptors of Slang's handles in this set, or the next that is free",
      ([set], name) => ({ bindlessSet: countIn(name, set) }),
    ),
    setting("-fvk-invert-y", "negate the y of SV_Position where it is written", { invertY: true }),
    setting("-fvk-use-dx-position-w", "give a pixel shader the w of Direct3D", { directXPositionW: true }),
  ];
}

/** Takes these flags out of a command line that is otherwise read in another way. */
export function takeHlslFlags(words: readonly string[]): HlslLine & { rest: string[] } {
  const line: HlslLine & { rest: string[] } = { rest: [], hlsl: undefined };
  let flags: Flag<HlslLine>[] | undefined;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    if (word === "--") return { ...line, rest: [...line.rest, ...words.slice(i)] };
    // Each has one dash and several letters, so most command lines need no table.
    const mayBeFlag = word.length > 2 && word[0] === "-" && word[1] !== "-";
    if (mayBeFlag) flags ??= hlslFlags();
    const found = mayBeFlag ? flags?.find(([usage]) => usage.split(" ").includes(word)) : undefined;
    if (found === undefined) {
      line.rest.push(word);
      continue;
    }
    const [usage, , read] = found;
    const operands = usage.split(" ").filter((each) => !each.startsWith("-"));
    if (i + operands.length >= words.length)
      throw new CommandError(`${word} must be followed by ${operands.join(" ")}`);
    read(line, words.slice(i + 1, i + 1 + operands.length), word);
    i += operands.length;
  }
  return line;
}
