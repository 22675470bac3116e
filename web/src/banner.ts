// The line over the board: how things stand at the moment on show, and what can be done next.

import { reasonOf, shownHint } from "./coach";
import { all, byId, setText } from "./dom";
import { type Additions, facts } from "./engine";
import { language, words } from "./language";
import { sentence } from "./notice";
import { DRILL_MOVES } from "./state/coaching";
import type { Store } from "./state/store";

interface Banner {
  text: string;
  tone?: "good" | "bad";
  /** The id of the button that goes with it. */
  offer?: string | false;
}

export function setUpBanner(store: Store): void {
  const values = () => {
    const { text, tone, offer } = banner(store);
    return [text, tone, offer, hasBanner(store), store.hints, innerWidth];
  };
  store.show(values, () => {
    const { text, tone = "", offer } = banner(store);
    const line = byId("banner");
    document.documentElement.classList.toggle("with-banner", hasBanner(store));
    setText(line, text);
    byId("headline").className = `headline ${tone}`;
    for (const button of all("#headline > button")) button.hidden = button.id !== offer;
    // A long text gets smaller letters, and never a taller line.
    line.classList.remove("long");
    line.classList.toggle("long", line.offsetHeight > byId("headline").offsetHeight);
  });
}

/** Neither painting nor typing a goal changes this, so neither moves the board. */
function hasBanner({ mode, summary }: Store): boolean {
  return mode === "practise" || mode === "search" || !!summary.goal || summary.pairs.length > 0;
}

function banner(store: Store): Banner {
  const { summary, mode, entry, playhead, timeline } = store;
  const { goal, obstacle, pairs, played } = summary;
  const { queue, seed, level } = entry.source ?? {};
  const isPractice = mode === "practise";
  const next = isPractice && level !== undefined && "next-puzzle";

  const hint = shownHint(store);
  if (!hasBanner(store)) return { text: "" };
  if (hint) return { text: reasonOf(hint), tone: hint === store.mark?.played ? "bad" : undefined };
  if (store.isBotPlaying) return { text: words().botPlaying, offer: "stop" };
  if (obstacle) return { text: sentence(obstacle), tone: "bad" };

  // An outcome is told only once it has been seen.
  const isOver = played > 0 && !timeline.hasPairAfter(played) && playhead.time === playhead.end;
  if (goal) {
    const task = words().describe(goal);
    const isSolved = playhead.stop >= (summary.solvedStop ?? Infinity);
    if (isSolved) return { text: `${words().goalMet} ${task}`, tone: "good", offer: next };
    if (isOver) return { text: `${words().goalMissed} ${task}`, tone: "bad", offer: next };
    return { text: `${words().goal}: ${task}` };
  }
  if (mode === "search")
    return { text: entry.extension ? recipe(entry.extension) : words().noGoal };
  if (!isPractice) return { text: words().movesPlayed(playhead.moves, played) };

  if (!playhead.playing && playhead.moves < played)
    return { text: words().beforeMove(playhead.moves + 1), offer: "to-game" };
  const offer = entry.mainLine ? "to-game" : isOver && "review-game";
  if (summary.dead && !playhead.playing) return { text: words().gameOver, tone: "bad", offer };
  if (isOver) return { text: words().queueOver, offer };
  if (entry.mainLine) return { text: words().otherLine, offer };
  if (pairs.length === 0) return { text: words().noQueue };
  const lesson = drillBanner(store) ?? formBanner(store);
  if (lesson) return lesson;
  if (queue !== undefined) return { text: words().queueNumber(queue) };
  return { text: seed === undefined ? words().tapHelp : words().seedNumber(seed) };
}

function drillBanner({ entry, playhead, hand, bookMoves }: Store): Banner | undefined {
  const [missed, { moves }] = [entry.source?.missed, playhead];
  if (!missed) return undefined;
  if (moves === DRILL_MOVES) {
    const text = words().drillOver(DRILL_MOVES - missed.length, DRILL_MOVES);
    return { text, tone: missed.length === 0 ? "good" : undefined, offer: "next-drill" };
  }
  if (!bookMoves) return undefined;
  if (hand.wrong) return { text: words().drillWrong(hand.wrong, bookMoves[0] ?? ""), tone: "bad" };
  const question = words().drillAsks(moves + 1, DRILL_MOVES);
  if (moves === 0 || missed.includes(moves)) return { text: question };
  return { text: `${words().drillRight} ${question}`, tone: "good" };
}

function formBanner({ formLacks, coaching }: Store): Banner | undefined {
  const name = facts().forms.find(({ id }) => id === coaching.form)?.[language()];
  if (formLacks === undefined || name === undefined) return undefined;
  if (formLacks === null) return { text: words().formLost(name), tone: "bad" };
  if (formLacks.length === 0) return { text: words().formComplete(name), tone: "good" };
  return { text: words().formLacks(name, formLacks.length) };
}

function recipe({ lifted, endsInTrigger }: Additions): string {
  if (lifted) return words().liftAndAdd(lifted.column + 1);
  return endsInTrigger ? words().addAndFire : words().addOnTop;
}
