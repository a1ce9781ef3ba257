// A row of tabs. It is one stop for the Tab key, and the arrows move within it.

import { make } from "./dom.ts";

export class Tabs<Key extends string> {
  private buttons = new Map<Key, HTMLButtonElement>();

  constructor(
    private readonly list: HTMLElement,
    private readonly onChoice: (key: Key) => void,
  ) {
    list.addEventListener("keydown", (event) => {
      const all = [...this.buttons.values()];
      const at = all.indexOf(event.target as HTMLButtonElement);
      const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % all.length, Home: 0, End: -1 }[event.key];
      if (next === undefined || event.altKey) return;
      event.preventDefault();
      all.at(next)?.focus();
      all.at(next)?.click();
    });
  }

  /** A tab that stays keeps its element, and so the focus. */
  show(titles: readonly (readonly [Key, string])[], chosen: Key): void {
    const before = this.buttons;
    this.buttons = new Map(titles.map(([key]) => [key, before.get(key) ?? this.tab(key)]));
    for (const [key, title] of titles) {
      const isChosen = key === chosen;
      Object.assign(this.buttons.get(key) ?? {}, {
        textContent: title,
        ariaSelected: `${isChosen}`,
        tabIndex: isChosen ? 0 : -1,
      });
    }
    const all = [...this.buttons.values()];
    const isSame = all.length === this.list.children.length && all.every((each, i) => each === this.list.children[i]);
    if (!isSame) this.list.replaceChildren(...all);
  }

  private tab(key: Key): HTMLButtonElement {
    return make("button", { type: "button", role: "tab", onclick: () => this.onChoice(key) });
  }
}
