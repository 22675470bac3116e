// What the bot does for a player: hints, playing on, and the review of a game.

import { showCard } from "./cards";
import { byId, make, onClick, setAvailable, setText } from "./dom";
import { onKey } from "./keys";
import { number, words } from "./language";
import type { Entry } from "./state/entry";
import type { Store } from "./state/store";
import type { Slip } from "./worker";

export function setUpCoach(store: Store): void {
  setUpHints(store);
  setUpBot(store);
  setUpReview(store);
}

/** The bot builds long chains, which is no help with a puzzle's goal. */
const canAdvise = (store: Store) => store.canPlace && !store.summary.goal && !store.isBotPlaying;

function setUpHints(store: Store): void {
  const { playhead, answers } = store;
  const pick = (hint: number) => store.setHand({ hint, aim: undefined });
  const ask = () => {
    playhead.seekAfter(playhead.moves);
    const { here } = store;
    answers.ask("hint", {
      inputs: [here],
      holds: () => store.here === here,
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
  const hintButton = (move: string, chain: number, rank: number) => {
    const aim = chain > 0 ? words().chain(chain) : "";
    const label = [make("b", {}, String(rank + 1)), ` ${move} `, make("small", {}, aim)];
    const button = make("button", { type: "button", title: words().playHint }, ...label);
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
      const hints = store.hints ?? [];
      list.replaceChildren(...hints.map(({ move, chain }, rank) => hintButton(move, chain, rank)));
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
      inputs: [here],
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

function setUpReview(store: Store): void {
  const { playhead, timeline, answers } = store;
  const game = (): Entry => store.entry.mainLine ?? store.entry;
  const backToGame = () => store.commit({ ...game(), scoring: store.entry.scoring });
  /** The numbers of the moves that the player made. */
  const ownMoves = () => {
    const numbers = Array.from({ length: timeline.playable }, (_, index) => index + 1);
    const botMoves = new Set(store.entry.botMoves);
    return numbers.filter((move) => !botMoves.has(move));
  };

  const review = () => {
    // The line that is reviewed becomes the game.
    store.amend({ ...store.entry, mainLine: undefined });
    const { position } = store;
    answers.ask("review", {
      inputs: [position, Uint32Array.from(ownMoves())],
      holds: () => game().position === position,
    });
    store.attendTo("answer");
  };
  for (const id of ["review", "review-game"]) onClick(id, review);
  onClick("to-game", backToGame);
  store.show(
    () => [store.entry],
    () => {
      const canReview = !store.summary.goal && ownMoves().length > 0;
      for (const id of ["review", "review-game"]) setAvailable(id, canReview);
    },
  );

  const choice = (slip: Slip) => ({
    label: [words().move(slip.number), slip.move, `−${number(slip.cost)}`],
    isChosen: slip.before === store.here,
    choose() {
      backToGame();
      playhead.seekAfter(slip.number - 1);
      store.attendTo("choice");
    },
  });
  showCard(store, "review", {
    mode: "practise",
    isShort: true,
    say: ({ result }) => !!result && (result.length > 0 ? words().slipsFound : words().noSlips),
    choices: ({ result = [] }) => result.map(choice),
  });
}
