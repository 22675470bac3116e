// What a position plays out to. A stop is a number of its steps that are over.

import {
  type Position,
  rewind,
  type Step,
  type Summary,
  stepsFrom,
  summarise,
  Viewer,
} from "../engine";
import type { Entry } from "./entry";

export interface Totals {
  /** The rounds of the longest chain. */
  chain: number;
  score: number;
  nuisance: number;
}

const NOTHING: Totals = { chain: 0, score: 0, nuisance: 0 };

export class Timeline {
  readonly viewer = new Viewer();
  /** A change keeps the steps that it leaves alone. */
  readonly steps: (Step & { totals: Totals })[] = [];
  summary!: Summary;
  private position: Position = "";
  private cuts = new Map<number, Position>();

  constructor(entry: Entry) {
    this.follow(entry);
  }

  follow({ position, scoring }: Entry): void {
    const { viewer, steps } = this;
    steps.length = viewer.show(position, scoring);
    for (const step of stepsFrom(viewer, steps.length))
      steps.push({ ...step, totals: added(this.totalsAt(steps.length), step) });
    this.summary = summarise(viewer);
    this.position = position;
    this.cuts.clear();
  }

  /** The position with only its first `moves` moves played. */
  cut(moves: number): Position {
    const position = this.cuts.get(moves) ?? rewind(this.position, moves);
    this.cuts.set(moves, position);
    return position;
  }

  /** Whether there is a pair to place after so many moves. */
  hasPairAfter(moves: number): boolean {
    const { pairs, played, dead, solvedStop } = this.summary;
    if (moves < this.playable) return true;
    return moves <= played && moves < pairs.length && !dead && solvedStop === null;
  }

  /** The stop that shows the board on which the pair after so many moves lands. */
  stopAfter(moves: number): number {
    if (moves >= this.playable) return this.summary.readyStop;
    return this.steps.findLastIndex((step) => step.moves <= moves) + 1;
  }

  totalsAt(stop: number): Totals {
    return this.steps[stop - 1]?.totals ?? NOTHING;
  }

  /** The number of moves before the first that is blocked. */
  get playable(): number {
    return this.steps.at(-1)?.moves ?? 0;
  }
}

function added(totals: Totals, step: Step): Totals {
  if (step.kind !== "round") return totals;
  return {
    chain: Math.max(totals.chain, step.number),
    score: totals.score + step.score,
    nuisance: totals.nuisance + step.nuisance,
  };
}
