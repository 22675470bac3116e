// Solving, finding a puzzle's pairs, extending and generating.

import { type Choice, showCard } from "./cards";
import { byId, numberIn, onClick, onSubmit, randomBelow, setText } from "./dom";
import type { Position } from "./engine";
import { words } from "./language";
import { applyTyped } from "./puzzle-form";
import type { Question } from "./state/answers";
import { revised } from "./state/entry";
import type { Store } from "./state/store";
import type { Extension, JobName } from "./worker";

/** Solutions past this many are only counted. */
const LISTED_SOLUTIONS = 100;
const RANDOM_SEEDS = 1e6;

export function setUpSearch(store: Store): void {
  setUpSolve(store);
  setUpUnique(store);
  setUpExtend(store);
  setUpGenerate(store);
}

function search<Name extends JobName>(store: Store, name: Name, question: Question<Name>): void {
  store.tell(undefined);
  // A refusal is told at its form, so the page goes to the answer only once there will be one.
  const accepted = () => store.mode === "search" && store.attendTo("answer");
  store.answers.ask(name, { ...question, accepted });
}

/** A choice that leads to `position`. */
function choice(store: Store, label: string[], position: Position, go: () => void): Choice {
  const choose = () => {
    go();
    store.attendTo("choice");
  };
  return { label, choose, isChosen: store.position === position };
}

function setUpSolve(store: Store): void {
  const { timeline, playhead } = store;
  const solve = (kept: number) => {
    const asked = timeline.cut(kept);
    playhead.seekAfter(kept);
    search(store, "solve", {
      inputs: [asked, LISTED_SOLUTIONS],
      // Trying moves, or replaying a solution, does not change the question.
      holds: () => timeline.cut(kept) === asked,
      kept,
      home: "puzzle-form",
    });
  };
  onClick("solve", () => applyTyped(store) && solve(0));
  onClick("go-on", () => applyTyped(store) && solve(store.summary.played));
  store.show(
    () => [store.summary],
    () => {
      const { goal, played, obstacle } = store.summary;
      byId("go-on").hidden = !goal || played === 0 || !!obstacle || !timeline.hasPairAfter(played);
      setText(byId("go-on"), words().goOn(played));
    },
  );

  showCard(store, "solve", {
    mode: "search",
    say({ question: { kept = 0 }, result, count }) {
      const from = kept > 0 ? words().keeping(kept) : "";
      if (result === undefined) return from + words().solutionsSoFar(count);
      const rest = result > LISTED_SOLUTIONS ? ` ${words().firstOnly(LISTED_SOLUTIONS)}` : "";
      return from + words().solutions(result) + rest;
    },
    choices: ({ question: { kept = 0 }, finds }) =>
      finds.map(({ moves, position }) =>
        choice(store, [moves], position, () => {
          store.commit(revised(store.entry, position, kept));
          void playhead.playAfter(kept);
        }),
      ),
  });
}

function setUpUnique(store: Store): void {
  onSubmit("unique-form", () => {
    if (!applyTyped(store)) return;
    const asked = store.timeline.cut(0);
    search(store, "uniquePairs", {
      inputs: [asked, numberIn("pair-count")],
      holds({ finds }) {
        const puzzle = store.timeline.cut(0);
        return puzzle === asked || finds.some(({ position }) => position === puzzle);
      },
      home: "unique-form",
    });
  });
  showCard(store, "uniquePairs", {
    mode: "search",
    say: ({ result, finds }) => result !== undefined && words().uniqueFound(finds.length, result),
    choices: ({ finds }) =>
      finds.map(({ pairs, position }) =>
        choice(store, [pairs], position, () => store.begin({ position })),
      ),
  });
}

function setUpExtend(store: Store): void {
  const { timeline, playhead } = store;
  const stopOnShow = () => (store.summary.played > 0 ? timeline.stopAfter(playhead.moves) : 0);
  /** An extension is made again from its own base, and a game from the board on show. */
  const baseOnShow = () => store.entry.extension?.base ?? timeline.viewer.boardAt(stopOnShow());
  const adopt = (base: Position, { position, chain: _, ...additions }: Extension) =>
    store.begin({ position, extension: { base, ...additions } });

  onSubmit("extend-form", () => {
    const [{ entry, summary }, base] = [store, baseOnShow()];
    playhead.seekStop(stopOnShow());
    search(store, "extend", {
      inputs: [base, numberIn("add")],
      holds: () => baseOnShow() === base,
      home: "extend-form",
      finished(_ownChain, { finds }) {
        // Whoever has pairs or a goal to lose, or has turned to something else, chooses instead.
        const isBare = summary.pairs.length === 0 && !summary.goal;
        const best = finds.at(-1);
        if (best && isBare && store.entry === entry && store.mode === "search") adopt(base, best);
      },
    });
  });
  showCard(store, "extend", {
    mode: "search",
    layout: "short",
    say: ({ result, finds }) =>
      result !== undefined &&
      (finds.length > 0 ? words().extended(result) : words().noExtension(result)),
    choices: ({ question: { inputs }, finds }) =>
      finds.map((find) => {
        const label = [words().adding(find.added.length), words().chain(find.chain)];
        return choice(store, label, find.position, () => adopt(inputs[0], find));
      }),
  });
}

function setUpGenerate(store: Store): void {
  onSubmit("generate-form", () => {
    const typed = numberIn("chain-seed");
    const seed = Number.isNaN(typed) ? randomBelow(RANDOM_SEEDS) : typed;
    const { entry } = store;
    search(store, "generate", {
      inputs: [numberIn("length"), seed],
      holds: ({ result }) =>
        result ? store.position === result : store.entry === entry && store.mode === "search",
      home: "generate-form",
      finished: (position) => store.begin({ position }),
    });
    store.attendTo("answer");
  });
  showCard(store, "generate", {
    mode: "search",
    say: ({ question, result }) => !!result && words().seedNumber(question.inputs[1]),
  });
}
