// A worker that runs one job at a time.

import { binary } from "../binary";
import type { Problem } from "../engine";
import type { Finds, JobName, Jobs, Reply, Request } from "../worker";
import JobWorker from "../worker?worker&inline";

export interface Task<Name extends JobName> {
  name: Name;
  inputs: Parameters<Jobs[Name]>;
  progress?(done: number, count: number): void;
  found?(find: Finds[Name]): void;
  finished(result: ReturnType<Jobs[Name]>): void;
  failed(problem: Problem): void;
}

/** Between jobs the worker stays, so that the next one starts at once. */
export class Thread {
  private worker: Worker | undefined;
  private isBusy = false;

  /** Starts a task in place of the one under way. */
  run<Name extends JobName>(task: Task<Name>): void {
    this.interrupt();
    const isNew = !this.worker;
    const worker = this.worker ?? new JobWorker();
    this.worker = worker;
    this.isBusy = true;
    worker.onerror = ({ message }) => {
      this.close();
      task.failed({ code: "fault", message: message ?? "the worker could not start" });
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      this.isBusy = "progress" in data || "find" in data;
      if ("progress" in data) task.progress?.(data.progress, data.count);
      else if ("find" in data) task.found?.(data.find as Finds[Name]);
      else if ("result" in data) task.finished(data.result as ReturnType<Jobs[Name]>);
      else {
        this.close();
        task.failed(data.problem);
      }
    };
    const request: Request = { name: task.name, inputs: task.inputs };
    void binary().then((bytes) =>
      worker.postMessage(isNew ? { ...request, binary: bytes } : request),
    );
  }

  /** Ends the task under way, if there is one. Nothing more is heard of it. */
  interrupt(): void {
    if (this.isBusy) this.close();
  }

  /** Ends the worker, and gives its memory back. */
  close(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.isBusy = false;
  }
}
