// Keeps the project in the page's address, so that reloading, Back and Forward all find it.

import { checkedProject, fragmentFor, projectIn } from "./link.ts";
import type { Project } from "./project.ts";

/** Browsers limit how often a page may change its address. */
const SAVE_DELAY = 500;
/** So the latest project is in the tab's storage too, under this key, which can be written at once. */
const DRAFT = "shadewright-draft";

export class Address {
  private unsaved: Project | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private writing = Promise.resolve();
  /** A reload may have taken the address just before that was last written. */
  private isReloading = performance
    .getEntriesByType("navigation")
    .some((each) => "type" in each && each.type === "reload");

  /** Undefined if the address is damaged, or has none. */
  async read(): Promise<Project | undefined> {
    const draft = withStorage((storage) => JSON.parse(storage.getItem(DRAFT) ?? "null"));
    const drafted =
      draft && (this.isReloading || draft.fragment === location.hash) ? checkedProject(draft.project) : undefined;
    clearTimeout(this.timer);
    [this.unsaved, this.isReloading] = [undefined, false];
    if (drafted === undefined) withStorage((storage) => storage.removeItem(DRAFT));
    else this.keep(drafted);
    return drafted ?? projectIn(location.hash);
  }

  /** In the place of what is there. */
  keep(project: Project): void {
    this.unsaved = project;
    writeDraft(project);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), SAVE_DELAY);
  }

  /** As a new step, from which Back leads to what was there. */
  push(project: Project): Promise<void> {
    this.save();
    return this.write(project, "pushState");
  }

  save(): Promise<void> {
    const { unsaved } = this;
    clearTimeout(this.timer);
    this.unsaved = undefined;
    return unsaved === undefined ? this.writing : this.write(unsaved, "replaceState");
  }

  private write(project: Project, method: "pushState" | "replaceState"): Promise<void> {
    const write = async (): Promise<void> => {
      const before = location.hash;
      const fragment = await fragmentFor(project);
      if (location.hash !== before) return;
      history[method](null, "", fragment);
      writeDraft(this.unsaved ?? project);
    };
    // An address that the browser refuses must not hold up later ones.
    this.writing = this.writing.then(write).catch(console.warn);
    return this.writing;
  }
}

function writeDraft(project: Project): void {
  withStorage((storage) => {
    // If there is no room for this one, an older one must not be taken for it.
    storage.removeItem(DRAFT);
    storage.setItem(DRAFT, JSON.stringify({ fragment: location.hash, project }));
  });
}

/** It may be forbidden or full. The address still gets the project. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
