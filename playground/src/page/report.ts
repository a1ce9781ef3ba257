// What is said below the source: its problems, and one line of status.

import type { Outcome, Problem } from "../worker/protocol.ts";
import { find, make } from "./dom.ts";

const PROBLEMS_LISTED = 100;

/** `action` is a way on, as a button's label and what it does. */
export function say(text: string, action?: readonly [label: string, act: () => void]): void {
  const buttons = action ? [make("button", { type: "button", onclick: action[1] }, action[0])] : [];
  find("#status", HTMLElement).replaceChildren(text, ...buttons);
}

/** It stays until it is replaced. */
export function warn(text: string): void {
  find("#alert", HTMLElement).textContent = text;
}

export function report(
  { problems, products, milliseconds }: Outcome,
  main: string,
  goTo: (problem: Problem) => void,
): void {
  const items = problems.slice(0, PROBLEMS_LISTED).map((problem) => {
    const { file, severity, line, column, message, hint = "" } = problem;
    const place = make("b", {}, `${file === main ? "" : `${file}:`}${line}:${column}`);
    const properties = { type: "button", className: severity, onclick: () => goTo(problem) } as const;
    return make("li", {}, make("button", properties, place, message, make("i", {}, hint)));
  });
  find("#problems", HTMLElement).replaceChildren(...items);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const made = products?.spirv ? `${products.spirv.byteLength} bytes of SPIR-V` : "No entry point. Laid out";
  say(`${products ? made : `${errors} error${errors === 1 ? "" : "s"}`} in ${milliseconds.toFixed(1)} ms`);
}
