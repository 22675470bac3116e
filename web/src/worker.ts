// Runs slow jobs off the page's thread.

import * as wasm from "../pkg/engine";
import { type Additions, asProblem, type Position, type Problem, type Tip } from "./engine";

interface Solution {
  moves: string;
  position: Position;
}

export interface Extension extends Additions {
  position: Position;
  chain: number;
}

/** A move that a review points out. */
export interface Mark {
  number: number;
  grade: "inaccuracy" | "mistake" | "blunder";
  played: Tip;
  best: Tip;
  /** The two together, as hints. */
  tips: Tip[];
  /** The game up to this move, without it and with it. */
  before: Position;
  after: Position;
}

export interface Review {
  accuracy: number;
  /** What each graded move left the position worth. */
  values: [number: number, value: number][];
  marks: Mark[];
}

/** What each job reports on its way. */
export interface Finds extends Record<JobName, unknown> {
  solve: Solution;
  firstSolution: Solution;
  extend: Extension;
  uniquePairs: { pairs: string; position: Position };
}

const jobs = {
  solve: (puzzle: Position, listed: number) => wasm.solve(puzzle, Infinity, listed),
  firstSolution: (puzzle: Position) => wasm.solve(puzzle, 1, 1),
  extend: wasm.extend,
  generate: wasm.generate,
  compose: wasm.compose,
  uniquePairs: wasm.uniquePairs,
  gif: (position: Position, scoring: string) => wasm.picture(position, scoring, "gif"),
  png: (position: Position, scoring: string) => wasm.picture(position, scoring, "png"),
  svg: (position: Position, scoring: string) => wasm.picture(position, scoring, "svg"),
  botMove: (name: string, question: string): { move: string; hesitation: number } =>
    JSON.parse(wasm.botMove(name, question)),
  matchGif: (address: string) => wasm.matchFile(address, "gif"),
  findQueues: wasm.findQueues,
  hint: (position: Position, form?: string): Tip[] => JSON.parse(wasm.hint(position, form)),
  playOn: wasm.playOn,
  review(position: Position, moves: Uint32Array): Review {
    const review: Review = JSON.parse(wasm.review(position, moves));
    for (const mark of review.marks) {
      mark.tips = [mark.best, mark.played];
      mark.before = wasm.rewind(position, mark.number - 1);
      mark.after = wasm.rewind(position, mark.number);
    }
    return review;
  },
};

export type Jobs = typeof jobs;
export type JobName = keyof Jobs;
export type Request = { binary?: ArrayBuffer; name: JobName; inputs: unknown[] };
export type Reply =
  | { progress: number; count: number }
  | { find: unknown }
  | { result: unknown }
  | { problem: Problem };

const PROGRESS_MILLISECONDS = 50;

const reply = (message: Reply) => postMessage(message);
let lastProgress = 0;

// The engine calls these.
Object.assign(globalThis, {
  reportProgress(progress: number, count: number) {
    if (performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
    lastProgress = performance.now();
    reply({ progress, count });
  },
  reportFind: (find: string) => reply({ find: JSON.parse(find) }),
});

addEventListener("message", ({ data: { binary, name, inputs } }: MessageEvent<Request>) => {
  try {
    if (binary) wasm.initSync({ module: binary });
    reply({ result: Reflect.apply(jobs[name], undefined, inputs) });
  } catch (thrown) {
    reply({ problem: asProblem(thrown) });
  }
});
