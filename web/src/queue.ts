// The pairs and nuisance drops that are still to come at the moment on show.

import type { Board } from "./board";
import { byId, make, pairFigure, puyo, setText } from "./dom";
import type { Summary } from "./engine";
import type { Store } from "./state/store";

/** A game shows as many next pairs as the real one does. A puzzle shows them all. */
const NEXT_IN_A_GAME = 2;

export function setUpQueue(store: Store, board: Board): void {
  const looming = board.layer("looming");
  const show = () => {
    const { summary, mode } = store;
    const { moves } = store.playhead;
    const last = summary.goal ? summary.pairs.length : moves + 1 + NEXT_IN_A_GAME;
    byId("next").replaceChildren(...coming(summary, moves + 1, last));
    byId("next").classList.toggle("whole", summary.goal !== null);
    setText(byId("progress"), `${moves} / ${summary.pairs.length}`);
    byId("queue").hidden = mode === "edit" || (mode !== "practise" && summary.pairs.length === 0);

    // What falls after the pair in hand hangs over its columns.
    const counts = mode === "edit" ? [] : dropAfter(summary, moves + 1);
    const row = summary.rows - 1;
    const marks = counts.flatMap((count, column) =>
      count > 0 ? board.pin(nuisance(count), { column, row }) : [],
    );
    looming.replaceChildren(...marks);
  };
  store.show(() => [store.summary, store.mode, store.playhead.moves], show);
}

/** The pairs from `first` up to `last`, with the drops before and after each. */
function coming(summary: Summary, first: number, last: number): HTMLElement[] {
  const figures = [];
  for (let index = first; index <= last; index++) {
    const count = dropAfter(summary, index).reduce((sum, more) => sum + more, 0);
    const pair = index < last && summary.pairs[index];
    if (count > 0) figures.push(nuisance(count));
    if (pair) figures.push(pairFigure(pair));
  }
  return figures;
}

/** How much nuisance falls into each column once so many pairs are placed. */
function dropAfter({ drops, columns }: Summary, pairs: number): number[] {
  const due = drops.filter(([after]) => after === pairs);
  const inColumn = (column: number) =>
    due.reduce((sum, [, counts]) => sum + (counts[column] ?? 0), 0);
  return Array.from({ length: columns }, (_, column) => inColumn(column));
}

function nuisance(count: number): HTMLElement {
  return make("span", { class: "nuisance" }, puyo("O"), make("b", {}, String(count)));
}
