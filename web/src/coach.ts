// What the coach does for the pair in hand: hints with their plans, and playing on.

import type { Board } from "./board";
import { byId, make, onClick, puyo, setAvailable, setText } from "./dom";
import type { Planned, Tip } from "./engine";
import { onKey } from "./keys";
import { words } from "./language";
import type { Store } from "./state/store";

export function setUpCoach(store: Store, board: Board): void {
  setUpHints(store);
  setUpPlan(store, board);
  setUpBot(store);
}

/** What a move does, as a sentence. */
export function reasonOf({ reason, english }: Tip): string {
  const own = words().reasons[reason.kind];
  return own?.(reason) ?? `${english.charAt(0).toUpperCase()}${english.slice(1)}.`;
}

export const shownHint = ({ hints, hand }: Store): Tip | undefined => hints?.[hand.hint ?? 0];

/** The coach builds long chains, which is no help with a puzzle's goal. */
const canAdvise = (store: Store) => store.canPlace && !store.summary.goal && !store.isBotPlaying;

function setUpHints(store: Store): void {
  const { playhead, answers } = store;
  const pick = (hint: number) => store.setHand({ hint, aim: undefined });
  const ask = () => {
    playhead.seekAfter(playhead.moves);
    const [{ here }, { form }] = [store, store.coaching];
    answers.ask("hint", {
      inputs: [here, form],
      holds: () => store.here === here && store.coaching.form === form,
      finished: () => pick(0),
    });
  };
  onClick("hint", ask);
  onKey((key) => {
    if (key !== "h" || !canAdvise(store)) return;
    const { hints, hand } = store;
    return hints ? () => pick(((hand.hint ?? 0) + 1) % hints.length) : ask;
  });
  store.show(
    () => [canAdvise(store), store.summary],
    () => {
      setAvailable("hint", canAdvise(store));
      byId("hint").hidden = store.summary.goal !== null;
    },
  );

  // The board shows one hint at a time. As with a column, the first tap shows and the second plays.
  const list = byId("hints");
  const hintButton = (tip: Tip, rank: number) => {
    const { move, chain } = tip;
    const grade = tip === store.mark?.played ? store.mark.grade : "";
    const remark = grade ? words().yours : chain > 0 ? words().chain(chain) : "";
    const attributes = { type: "button", class: grade, title: words().playHint };
    const button = make("button", attributes, `${move} `, make("small", {}, remark));
    button.addEventListener("pointerenter", ({ pointerType }) => {
      if (pointerType === "mouse") pick(rank);
    });
    button.addEventListener("focus", () => button.matches(":focus-visible") && pick(rank));
    button.addEventListener("click", () =>
      rank === (store.hand.hint ?? 0) ? store.play(move) : pick(rank),
    );
    return button;
  };
  store.show(
    () => [store.hints],
    () => {
      list.replaceChildren(...(store.hints ?? []).map(hintButton));
    },
  );
  store.show(
    () => [store.hints, store.hand.hint],
    () => {
      for (const [rank, button] of [...list.children].entries())
        button.setAttribute("aria-pressed", String(rank === (store.hand.hint ?? 0)));
    },
  );
}

/** The board that the hint on show aims at. It gives way when the player aims elsewhere. */
function setUpPlan(store: Store, board: Board): void {
  const layer = board.layer("plan");
  const plan = () => {
    const [tip, { aim }] = [shownHint(store), store.hand];
    return aim && aim.name !== tip?.move ? undefined : tip?.plan;
  };
  const mark = (planned: Planned) => {
    const cell = make("span", { class: planned.isTrigger ? "faint trigger" : "faint" });
    if (planned.isWanted) cell.append(puyo(planned.letter, ""));
    if (planned.round !== null) cell.append(make("b", {}, String(planned.round)));
    return board.pin(cell, planned);
  };
  store.show(
    () => [plan()],
    () => layer.replaceChildren(...(plan() ?? []).map(mark)),
  );
}

function setUpBot(store: Store): void {
  const { playhead } = store;
  const perform = async (from: number, moves: string[]) => {
    playhead.seekAfter(from);
    for (const move of moves) {
      const wasWatched = await store.play(move, "bot");
      if (!wasWatched || !store.isAutoplaying) break;
    }
    store.isAutoplaying = false;
    store.changed();
  };
  const playOn = () => {
    const [{ entry, here }, from] = [store, playhead.moves];
    playhead.seekAfter(from);
    store.attendTo("board");
    store.answers.ask("playOn", {
      inputs: [here, store.coaching.form],
      holds: () => store.entry === entry && store.mode === "practise",
      finished: (moves) => void perform(from, moves),
    });
  };
  onClick("bot", () => (store.isBotPlaying ? store.stopBot() : playOn()));
  onClick("stop", () => store.stopBot());
  store.show(
    () => [store.isBotPlaying, canAdvise(store)],
    () => {
      setAvailable("bot", store.isBotPlaying || canAdvise(store));
      setText(byId("bot"), store.isBotPlaying ? words().stop : words().botPlay);
    },
  );
}
