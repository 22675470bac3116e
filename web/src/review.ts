// The review of a game, and the player's accuracy over time.

import { showCard } from "./cards";
import { reasonOf } from "./coach";
import { byId, make, onClick, setAvailable, setText } from "./dom";
import { words } from "./language";
import { plot } from "./plot";
import type { Entry } from "./state/entry";
import type { Store } from "./state/store";
import type { Mark, Review } from "./worker";

export function setUpReview(store: Store): void {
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
    const { position, source } = store.entry;
    answers.ask("review", {
      inputs: [position, Uint32Array.from(ownMoves())],
      holds: () => game().position === position,
      finished({ values, accuracy }) {
        if (source?.dealt) store.coaching.addResult([source.dealt, values.length, accuracy]);
      },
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

  const goTo = (number: number) => {
    backToGame();
    playhead.seekAfter(number - 1);
    store.attendTo("choice");
  };
  const choice = ({ number, grade, played, before }: Mark) => ({
    label: [words().move(number), played.move, words().grades[grade], reasonOf(played)],
    look: grade,
    isChosen: before === store.here,
    choose: () => goTo(number),
  });
  showCard(store, "review", {
    mode: "practise",
    layout: "whole",
    say: ({ result }) => !!result && words().accuracy(Math.round(result.accuracy)),
    figure: ({ result }) => (result ? graph(result, playhead.moves + 1, goTo) : []),
    choices: ({ result }) => result?.marks.map(choice) ?? [],
  });
  setUpProgress(store);
}

/** What each move left the position worth. A tap goes to the nearest move. */
function graph({ values, marks }: Review, now: number, goTo: (number: number) => void): Element[] {
  const last = values.at(-1)?.[0] ?? 1;
  const top = Math.max(1, ...values.map(([, value]) => value));
  const across = (number: number) => (Math.min(number, last) - 1) / Math.max(last - 1, 1);
  const points = values.map(([number, value]) => ({
    x: across(number),
    y: value / top,
    dot: marks.find((mark) => mark.number === number)?.grade,
  }));
  const figure = plot(words().graphLabel, points, now <= last ? across(now) : undefined);
  figure.addEventListener("click", ({ clientX }) => {
    const { left, width } = figure.getBoundingClientRect();
    const share = Math.max(0, Math.min((clientX - left) / width, 1));
    goTo(1 + Math.round(share * (last - 1)));
  });
  const caption = `${words().graphLabel} ${words().marked(marks.length, values.length)}`;
  return [figure, make("figcaption", {}, caption)];
}

function setUpProgress(store: Store): void {
  const { coaching } = store;
  store.show(
    () => [coaching.results],
    () => {
      const accuracies = coaching.results.map(([, , accuracy]) => Math.round(accuracy));
      const points = accuracies.map((accuracy, index) => ({
        x: accuracies.length > 1 ? index / (accuracies.length - 1) : 0.5,
        y: accuracy / 100,
        dot: "game",
      }));
      byId("accuracies").hidden = points.length === 0;
      if (points.length === 0) return;
      byId("accuracy-plot").replaceChildren(plot(accuracies.join(", "), points));
      setText(byId("accuracy-caption"), words().accuracies(points.length, accuracies.at(-1) ?? 0));
    },
  );
}
