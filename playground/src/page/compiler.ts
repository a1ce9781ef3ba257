// The page's side of the worker. Of the jobs that come while it is busy, only the last is done.

import type { Cursor, Job, Outcome, Reply, Request, Services } from "../worker/protocol.ts";

export interface Listener {
  onOutcome(outcome: Outcome): void;
  /** It is still at work. */
  onSlow(): void;
  onFailure(reason: string): void;
}

/** In milliseconds. After that long, a new job does not wait for the worker, and gets another. */
const PATIENCE = 3000;

export class Compiler {
  private worker: Worker | undefined;
  private isReady = false;
  /** For each request that is not yet answered, in order. */
  private waiting: ((reply: Reply | undefined) => void)[] = [];
  private isBuilding = false;
  private next: Job | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isSlow = false;

  constructor(private readonly listener: Listener) {}

  submit(job: Job): void {
    if (this.isSlow) this.stop();
    this.next = this.isBuilding ? job : undefined;
    if (this.isBuilding) return;
    this.isBuilding = true;
    this.send({ service: "build", argument: job }, (reply) => {
      this.isBuilding = false;
      if (typeof reply !== "object") return;
      // An answer for text that has since changed would mark the wrong places.
      if (this.next !== undefined) this.submit(this.next);
      else if ("failure" in reply) this.listener.onFailure(reply.failure);
      else this.listener.onOutcome(reply.result as Outcome);
    });
  }

  /** Gives undefined if it fails. */
  ask<Name extends Exclude<keyof Services, "build">>(
    service: Name,
    cursor: Cursor,
  ): Promise<ReturnType<Services[Name]> | undefined> {
    return new Promise((resolve) => {
      if (this.worker === undefined) return resolve(undefined);
      this.send({ service, argument: cursor }, (reply) =>
        resolve(
          typeof reply === "object" && "result" in reply ? (reply.result as ReturnType<Services[Name]>) : undefined,
        ),
      );
    });
  }

  /** The next job starts another worker. */
  stop(): void {
    const dropped = this.waiting;
    this.worker?.terminate();
    [this.worker, this.isReady, this.waiting] = [undefined, false, []];
    this.watch();
    for (const answer of dropped) answer(undefined);
  }

  private send(request: Request, answer: (reply: Reply | undefined) => void): void {
    this.worker ??= this.start();
    this.worker.postMessage(request);
    if (this.waiting.push(answer) === 1) this.watch();
  }

  private start(): Worker {
    const worker = new Worker(new URL("../worker/worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      const answer = data === "ready" ? undefined : this.waiting.shift();
      this.isReady = true;
      this.watch();
      answer?.(data);
    });
    worker.addEventListener("error", ({ message }) => {
      this.stop();
      this.listener.onFailure(message ?? "it did not load");
    });
    return worker;
  }

  /** Times the request that the worker has begun. */
  private watch(): void {
    clearTimeout(this.timer);
    this.isSlow = false;
    if (!this.isReady || this.waiting.length === 0) return;
    this.timer = setTimeout(() => {
      this.isSlow = true;
      if (this.next === undefined) this.listener.onSlow();
      else this.submit(this.next);
    }, PATIENCE);
  }
}
