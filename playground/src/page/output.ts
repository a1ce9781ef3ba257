// The tabs that show what the shader has become.

import { EditorState } from "@codemirror/state";
import { EditorView, minimalSetup } from "codemirror";
import { GLSL_VERSIONS, type GlslVersion } from "../../../src/back/glsl/result.ts";
import type { Outcome, Products, View } from "../worker/protocol.ts";
import { COLOURING } from "./colouring.ts";
import { find, menu, onClick, showIf } from "./dom.ts";
import { pictureOf } from "./picture.ts";
import { Tabs } from "./tabs.ts";
import { copyOnClick, download } from "./transfer.ts";

/** Each with its title, and the suffix of its download. */
const VIEWS: Readonly<Record<View, readonly [title: string, suffix: string]>> = {
  preview: ["Preview", ""],
  spirv: ["SPIR-V", "spv"],
  wgsl: ["WGSL", "wgsl"],
  glsl: ["GLSL", "glsl"],
  hlsl: ["HLSL", "hlsl"],
  metal: ["Metal", "metal"],
  typescript: ["TypeScript", "ts"],
  reflection: ["Reflection", "json"],
  tree: ["Tree", "txt"],
};

export class Output {
  view: View = "preview";
  glslVersion: GlslVersion = "460";
  private readonly panel = find("#output [role=tabpanel]", HTMLElement);
  private readonly tabs = new Tabs<View>(find("#views", HTMLElement), (view) => this.choose(view));
  private readonly version = menu("#version", GLSL_VERSIONS, (version) => {
    this.glslVersion = version;
    this.onChoice();
  });
  private readonly viewer = new EditorView({
    parent: find("#code", HTMLElement),
    extensions: [
      minimalSetup,
      COLOURING,
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ "aria-label": "Output text" }),
    ],
  });
  private products: Products | undefined;
  private name = "";

  constructor(private readonly onChoice: () => void) {
    this.version.value = this.glslVersion;
    copyOnClick("#copy", () => `${this.viewer.state.doc}`);
    onClick("#download", () => {
      const binary = this.view === "spirv" ? this.products?.spirv : undefined;
      download(`${this.name}.${VIEWS[this.view][1]}`, binary ?? `${this.viewer.state.doc}`);
    });
    this.arrange();
  }

  /** After an error the last good output stays, dimmed. `name` is that of the source. */
  show({ products, view }: Outcome, name: string): void {
    this.panel.classList.toggle("stale", products === undefined && this.products !== undefined);
    if (view !== this.view) return;
    if (products === undefined && this.products === undefined) this.tell("The source has errors.");
    if (products === undefined) return;
    [this.products, this.name] = [products, name];
    const { shown, blocks, spirv } = products;
    this.tell("reason" in shown ? shown.reason : "");
    this.setText("text" in shown ? shown.text : "");
    const hasPictures = view === "reflection" || (view === "preview" && spirv === undefined);
    find("#blocks", HTMLElement).replaceChildren(...(hasPictures ? blocks.map(pictureOf) : []));
  }

  private choose(view: View): void {
    if (view === this.view) return;
    [this.view, this.products] = [view, undefined];
    this.arrange();
    this.onChoice();
  }

  private arrange(): void {
    const titles = Object.entries(VIEWS).map(([key, [title]]) => [key as View, title] as const);
    this.tabs.show(titles, this.view);
    this.panel.ariaLabel = VIEWS[this.view][0];
    this.panel.dataset.view = this.view;
    showIf(this.view === "glsl", this.version);
    find("#preview", HTMLElement).hidden = this.view !== "preview";
    find("#text-tools", HTMLElement).hidden = this.view === "preview";
    find("#blocks", HTMLElement).replaceChildren();
    this.tell("");
    this.setText("");
  }

  private tell(reason: string): void {
    find("#reason", HTMLElement).textContent = reason;
  }

  private setText(text: string): void {
    const { doc } = this.viewer.state;
    if (`${doc}` !== text) this.viewer.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
    find("#code", HTMLElement).hidden = text === "";
    for (const selector of ["#copy", "#download"]) find(selector, HTMLButtonElement).disabled = text === "";
  }
}
