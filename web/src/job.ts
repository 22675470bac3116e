// A slow job in its worker, with a box that shows its progress and then its outcome.

import { binary } from "./binary";
import { make } from "./dom";
import { words } from "./language";
import { dismiss, fromEngine } from "./notice";
import type { Jobs, Reply, Request, Solution } from "./worker";
import JobWorker from "./worker?worker&inline";

export interface Job<Name extends keyof Jobs> {
  name: Name;
  inputs: Parameters<Jobs[Name]>;
  /** What to show in the box at the end. With nothing, the box goes. */
  finished(result: ReturnType<Jobs[Name]>): Node[];
  cancelled?(): Node[];
  found?(solution: Solution): void;
}

/** Runs one job at a time: a new one ends the last. */
export class Runner {
  private worker: Worker | undefined;
  private box: HTMLElement | undefined;

  /** Takes away the outcome of a job that has ended. */
  clear(): void {
    if (!this.worker) this.box?.remove();
  }

  /** Starts `job`, with its box at the end of `home`. */
  run<Name extends keyof Jobs>(home: HTMLElement, job: Job<Name>): void {
    dismiss();
    this.worker?.terminate();
    this.box?.remove();

    const worker = new JobWorker();
    const progress = make("progress", { "aria-label": words().working });
    const cancel = make("button", { type: "button", id: "cancel" }, words().cancel);
    const box = make(
      "div",
      { class: "outcome", "aria-live": "polite" },
      make("div", { class: "row" }, progress, cancel),
    );
    this.worker = worker;
    this.box = box;
    home.append(box);

    const end = (content: Node[]) => {
      worker.terminate();
      this.worker = undefined;
      if (document.activeElement === cancel) home.querySelector("button")?.focus();
      box.replaceChildren(...content);
      if (content.length === 0) box.remove();
    };
    cancel.addEventListener("click", () => end(job.cancelled?.() ?? [make("p", {}, words().cancelled)]));
    worker.addEventListener("error", ({ message }) => end([fromEngine(message ?? "the worker could not start")]));
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
      if ("progress" in data) progress.value = data.progress;
      else if ("solution" in data) job.found?.(data.solution);
      else if ("problem" in data) end([fromEngine(data.problem.message)]);
      else end(job.finished(data.result as ReturnType<Jobs[Name]>));
    });
    void binary().then((bytes) =>
      worker.postMessage({ binary: bytes, name: job.name, inputs: job.inputs } satisfies Request),
    );
  }
}
