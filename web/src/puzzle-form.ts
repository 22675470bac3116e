// The fields for a position's pairs and goal. What is typed counts as soon as a field is left.

import { byId, onSubmit } from "./dom";
import { withPuzzle } from "./engine";
import type { Store } from "./state/store";

const FORM = "puzzle-form";
const field = (id: "pairs" | "goal") => byId<HTMLInputElement>(id);
const pairsOf = ({ summary }: Store) => summary.pairs.join(" ");
const goalOf = ({ summary }: Store) => summary.goal?.text ?? "";

/** Gives the position what the fields hold. If that is refused, says why and returns false. */
export function applyTyped(store: Store): boolean {
  const [pairs, goal] = [field("pairs").value, field("goal").value];
  const apply = () => {
    const position = withPuzzle(store.position, pairs, goal);
    if (position !== store.position) store.begin({ position, botMoves: store.entry.botMoves });
  };
  const isSame = pairs === pairsOf(store) && goal === goalOf(store);
  const isApplied = store.attempt(() => isSame || apply(), FORM);
  byId(FORM).classList.toggle("refused", !isApplied);
  return isApplied;
}

export function setUpPuzzleForm(store: Store): void {
  // A press on a button is what most often leaves a field. The change waits until it is released,
  // so that the button is still under the pointer then.
  let [isPressing, isWaiting] = [false, false];
  const release = () => {
    if (isWaiting) applyTyped(store);
    [isPressing, isWaiting] = [false, false];
  };
  const press = () => {
    isPressing = true;
  };
  addEventListener("mousedown", press, true);
  for (const type of ["pointerup", "mouseup", "keydown"]) addEventListener(type, release, true);
  byId(FORM).addEventListener("change", () => {
    isWaiting = true;
    if (!isPressing) release();
  });

  // Enter in a field presses the form's first button, which is Apply.
  onSubmit(FORM, () => applyTyped(store) && store.mode === "practise" && store.attendTo("pair"));

  // What was refused stays, to be mended, until the position's own pairs or goal change.
  let shown: string | undefined;
  store.show(
    () => [store.summary],
    () => {
      const [pairs, goal] = [pairsOf(store), goalOf(store)];
      if (shown === `${pairs}\n${goal}`) return;
      shown = `${pairs}\n${goal}`;
      [field("pairs").value, field("goal").value] = [pairs, goal];
      byId(FORM).classList.remove("refused");
    },
  );
}
