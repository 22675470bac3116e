// Runs one slow job off the page's thread.

import * as wasm from "../pkg/engine";
import { asProblem, type Position, type Problem, type Spot } from "./engine";

export interface Extension {
  position: Position;
  added: Spot[];
  chain: number;
}

export interface Solution {
  moves: string;
  position: Position;
}

const jobs = {
  solve: wasm.solve,
  extend: (position: Position, add: number): Extension[] => JSON.parse(wasm.extend(position, add)),
  generate: wasm.generate,
  picture: wasm.picture,
};

export type Jobs = typeof jobs;
export type Request = { binary: ArrayBuffer; name: keyof Jobs; inputs: unknown[] };
export type Reply = { progress: number } | { solution: Solution } | { result: unknown } | { problem: Problem };

const PROGRESS_MILLISECONDS = 50;

const reply = (message: Reply) => postMessage(message);
let lastProgress = 0;

// The engine calls these.
Object.assign(globalThis, {
  reportProgress(progress: number) {
    if (performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
    lastProgress = performance.now();
    reply({ progress });
  },
  reportSolution: (moves: string, position: Position) => reply({ solution: { moves, position } }),
});

addEventListener("message", ({ data: { binary, name, inputs } }: MessageEvent<Request>) => {
  try {
    wasm.initSync({ module: binary });
    reply({ result: Reflect.apply(jobs[name], undefined, inputs) });
  } catch (thrown) {
    reply({ problem: asProblem(thrown) });
  }
});
