// Starting a game on one of the game's queues, or a new puzzle.

import { showCard } from "./cards";
import { byId, onClick, onSubmit, randomBelow } from "./dom";
import { blank, dealQueue, dealRandom, QUEUES, randomSeed, SEEDS } from "./engine";
import { words } from "./language";
import { revised } from "./state/entry";
import type { Store } from "./state/store";

export function setUpGames(store: Store): void {
  setUpDealing(store);
  setUpPuzzles(store);
  setUpSolution(store);
}

function setUpDealing(store: Store): void {
  const { playhead, timeline } = store;
  const home = "deal-form";
  const boardOnShow = () =>
    timeline.viewer.positionFrom(
      playhead.playing ? timeline.stopAfter(playhead.moves) : playhead.stop,
    );

  onSubmit(home, (button) => {
    const board = button === "deal-here" ? boardOnShow() : blank();
    const isRandom = byId<HTMLInputElement>("plain-random").checked;
    const deal = (number: number) => {
      const dealt = Date.now();
      if (isRandom)
        store.begin({ position: dealRandom(board, number), source: { seed: number, dealt } });
      else store.begin({ position: dealQueue(board, number), source: { queue: number, dealt } });
      store.attendTo("pair");
      if (timeline.steps[0]?.kind === "round")
        store.tell({ tone: "warning", say: () => [words().dealPops] });
    };
    const begin = (number: number) => store.attempt(() => deal(number), home);

    // A Japanese keyboard types full-width digits and letters.
    const typed = byId<HTMLInputElement>("seed").value.normalize("NFKC").trim();
    if (typed === "") return begin(randomBelow(QUEUES));
    if (isRandom || /\d/.test(typed)) {
      const [digits, limit] = [typed.replaceAll(",", ""), isRandom ? SEEDS : QUEUES];
      if (/^\d+$/.test(digits) && Number(digits) < limit) return begin(Number(digits));
      return store.tell({ tone: "error", say: () => [words().numberUpTo(limit - 1)], home });
    }
    let { entry } = store;
    store.tell(undefined);
    store.answers.ask("findQueues", {
      inputs: [typed],
      holds: () => store.entry === entry && store.mode === "practise",
      home,
      finished(queues) {
        begin(queues[randomBelow(queues.length)] ?? 0);
        ({ entry } = store);
      },
    });
  });
  showCard(store, "findQueues", {
    mode: "practise",
    say: ({ result }) => !!result && words().queuesFound(result.length),
  });
}

function setUpPuzzles(store: Store): void {
  const levels = byId<HTMLSelectElement>("level");
  const compose = () => {
    const [{ entry }, level] = [store, Number(levels.value)];
    store.answers.ask("compose", {
      inputs: [level, randomSeed()],
      holds: () => store.entry === entry && store.mode === "practise",
      finished(position) {
        store.begin({ position, source: { level } });
        store.attendTo("pair");
      },
    });
    store.attendTo("answer");
  };
  onSubmit("compose-form", compose);
  onClick("next-puzzle", compose);
  showCard(store, "compose", { mode: "practise" });
  // After a reload, Next goes on at the same difficulty.
  store.show(
    () => [store.entry.source?.level],
    () => {
      levels.value = String(store.entry.source?.level ?? levels.value);
    },
  );
}

/** Plays a puzzle's first solution, as a step that can be undone. */
function setUpSolution(store: Store): void {
  onClick("solution", () => {
    const { entry } = store;
    store.answers.ask("firstSolution", {
      inputs: [store.timeline.cut(0)],
      holds: () => store.entry === entry && store.mode === "practise",
      finished(_count, { finds: [solution] }) {
        if (!solution) return;
        store.commit(revised(entry, solution.position, 0));
        void store.playhead.play(0);
      },
    });
  });
  showCard(store, "firstSolution", {
    mode: "practise",
    say: ({ result }) => result === 0 && words().solutions(0),
  });
  store.show(
    () => [store.summary],
    () => {
      byId("solution").hidden = store.summary.goal === null;
    },
  );
}
