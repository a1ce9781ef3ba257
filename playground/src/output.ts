// The tabs that show what the shader has become.

import { blocksOf } from "./blocks.ts";
import { find, make } from "./dom.ts";
import { setText, viewer } from "./editors.ts";
import type { Products } from "./job.ts";
import { pictureOf } from "./picture.ts";
import { Preview } from "./preview.ts";

export class Output {
  private readonly wgsl = viewer(find("#wgsl", HTMLElement));
  private readonly spirv = viewer(find("#spirv", HTMLElement));
  private readonly tree = viewer(find("#tree", HTMLElement));
  private readonly preview = new Preview(find("#preview canvas", HTMLCanvasElement), find("#preview p", HTMLElement));
  private readonly tabs = [...document.querySelectorAll("[role=tab]")];

  constructor() {
    for (const tab of this.tabs) tab.addEventListener("click", () => this.select(tab));
    this.select(this.tabs[0]);
  }

  /** After an error the last good output stays, dimmed. */
  show(products: Products | undefined): void {
    find("#output", HTMLElement).classList.toggle("stale", products === undefined);
    if (products === undefined) return;
    const { wgsl, spirv, tree, reflection } = products;
    setText(this.wgsl, typeof wgsl === "string" ? wgsl.replace(/^/gm, "// ") : wgsl.code);
    setText(this.spirv, spirv);
    setText(this.tree, tree);
    const pictures = reflection ? blocksOf(reflection).map(pictureOf) : [];
    const none = make("p", "", "This shader has no buffers.");
    find("#blocks", HTMLElement).replaceChildren(...(pictures.length > 0 ? pictures : [none]));
    find("#json", HTMLElement).textContent = JSON.stringify(reflection, undefined, 2);
    this.preview.show(products);
  }

  private select(chosen: Element): void {
    for (const tab of this.tabs) {
      tab.ariaSelected = `${tab === chosen}`;
      find(`#${tab.getAttribute("aria-controls")}`, HTMLElement).hidden = tab !== chosen;
    }
  }
}
