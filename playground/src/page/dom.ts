// Finding and making elements.

export function find<Kind extends Element>(selector: string, kind: new () => Kind): Kind {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function onClick(selector: string, act: (button: HTMLButtonElement) => unknown): HTMLButtonElement {
  const button = find(selector, HTMLButtonElement);
  button.addEventListener("click", () => act(button));
  return button;
}

/** Fills a `select` of the page. */
export function menu<Name extends string>(
  selector: string,
  names: readonly Name[],
  onChoice: (name: Name) => unknown,
): HTMLSelectElement {
  const select = find(selector, HTMLSelectElement);
  select.append(...names.map((name) => new Option(name)));
  select.addEventListener("change", () => onChoice(select.value as Name));
  return select;
}

/** Hides a control with its label. */
export function showIf(isShown: boolean, control: HTMLElement): void {
  (control.closest("label") ?? control).hidden = !isShown;
}
