// The page's side of the worker. Of the jobs that come while it is busy, only the last is done.

import type { Job, Outcome } from "./job.ts";

export class Compiler {
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  private isBusy = false;
  private next: Job | undefined;

  constructor(onOutcome: (outcome: Outcome) => void, onFailure: (reason: string) => void) {
    this.worker.addEventListener("message", ({ data }: MessageEvent<Outcome>) => this.finish(() => onOutcome(data)));
    this.worker.addEventListener("error", ({ message }) => this.finish(() => onFailure(message ?? "it did not load")));
  }

  submit(job: Job): void {
    this.next = this.isBusy ? job : undefined;
    if (!this.isBusy) this.worker.postMessage(job);
    this.isBusy = true;
  }

  /** An answer for text that has since changed would mark the wrong places. */
  private finish(deliver: () => void): void {
    this.isBusy = false;
    if (this.next === undefined) deliver();
    else this.submit(this.next);
  }
}
