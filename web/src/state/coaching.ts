// What the coach knows of the player: the form to build, the book's answers, and past accuracies.

import { book, facts, lacks, type Position, type Puyo } from "../engine";
import { recall, remember } from "../preferences";

/** The book has so many moves of each opening. */
export const DRILL_MOVES = 3;
/** The plot holds so many games. */
const KEPT_GAMES = 50;
/** The accuracy of a shorter game says little. */
const LEAST_MOVES = 8;

/** A reviewed game: when it was dealt, the number of moves that were graded, and their accuracy. */
export type Result = [dealt: number, moves: number, accuracy: number];

/** Keeps a function's last answer, which it gives again as the same object. */
function lastAnswer<Inputs extends string[], Output>(ask: (...inputs: Inputs) => Output) {
  let last: { inputs: Inputs; output: Output } | undefined;
  return (...inputs: Inputs): Output => {
    if (!last?.inputs.every((input, index) => input === inputs[index]))
      last = { inputs, output: ask(...inputs) };
    return last.output;
  };
}

export class Coaching {
  /** The id of the form that the player builds. */
  form = facts().forms.find(({ id }) => id === recall("form"))?.id;
  results = recalledResults();
  /** The book's moves for a position's next pair, the usual one first. */
  readonly book = lastAnswer(book);
  private lacking = lastAnswer(lacks);

  constructor(private changed: () => void) {}

  /** The puyos that the form lacks, or `null` if it can no longer be built. */
  lacks(position: Position): Puyo[] | null | undefined {
    return this.form === undefined ? undefined : this.lacking(position, this.form);
  }

  chooseForm(form: string | undefined): void {
    this.form = form;
    remember("form", form ?? "");
    this.changed();
  }

  /** A game counts once. Only a review of more of its moves takes the place of the first. */
  addResult(result: Result): void {
    const [dealt, moves] = result;
    // Another tab may have added some.
    const stored = recalledResults();
    const results = stored.length > 0 ? stored : this.results;
    const isKnown = results.some((known) => known[0] === dealt && known[1] >= moves);
    if (moves < LEAST_MOVES || isKnown) return;
    this.results = [...results.filter((known) => known[0] !== dealt), result].slice(-KEPT_GAMES);
    remember("accuracies", JSON.stringify(this.results));
    this.changed();
  }
}

function recalledResults(): Result[] {
  const isResult = (stored: unknown) =>
    Array.isArray(stored) && stored.length === 3 && stored.every(Number.isFinite);
  try {
    return JSON.parse(recall("accuracies") ?? "[]").filter(isResult);
  } catch {
    return [];
  }
}
