// What the position comes to: the totals, and the list of steps.

import { all, byId, make, onClick, puyo, setText } from "./dom";
import { facts, type Group, type Step } from "./engine";
import { language, number, words } from "./language";
import type { Store } from "./state/store";

/** The list holds so many steps at a time, so that a long game costs no more than a short one. */
const PAGE = 100;

export function setUpResults(store: Store): void {
  const { playhead, timeline } = store;
  store.show(
    () => [store.summary, countedStop(store)],
    () => showTotals(store),
  );

  const list = byId("steps");
  /** The steps that have a row, and the language that those are in. */
  let [listed, listedIn] = [[] as Step[], language()];
  const current = () => Math.max(0, Math.min(playhead.stop, timeline.steps.length - 1));
  const first = () => current() - (current() % PAGE);

  const row = (step: Step, index: number) => {
    const attributes = { type: "button", class: `step ${step.kind}`, value: String(step.moves) };
    const button = make("button", attributes, ...columns(step));
    button.addEventListener("click", () => playhead.seekStop(index));
    return make("li", {}, button);
  };
  const showPage = () => {
    const steps = timeline.steps.slice(first(), first() + PAGE);
    // A move only adds rows.
    let kept = 0;
    while (listedIn === language() && kept < steps.length && steps[kept] === listed[kept]) kept++;
    for (const stale of [...list.children].slice(kept)) stale.remove();
    list.append(...steps.slice(kept).map((step, index) => row(step, first() + kept + index)));
    [listed, listedIn] = [steps, language()];
    byId("earlier").hidden = first() === 0;
    byId("later").hidden = first() + PAGE >= timeline.steps.length;
    byId("no-steps").hidden = steps.length > 0;
  };
  const markCurrent = () => {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    showRound(timeline.steps[current()]);
    const button = list.children[current() - first()]?.querySelector("button");
    button?.setAttribute("aria-current", "step");
    // Only the list scrolls, never the page.
    if (button) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  };
  const marks = () => store.answers.get("review")?.result?.marks;
  const showMarks = () => {
    const markOf = (move: number) =>
      marks()?.find(({ number, after }) => number === move && after === timeline.cut(move));
    for (const row of all("#steps .move"))
      row.className = `step move ${markOf(Number(row.value))?.grade ?? ""}`;
  };
  store.show(() => [store.summary, first()], showPage);
  store.show(() => [store.summary, first(), marks()], showMarks);
  store.show(() => [store.summary, current()], markCurrent);
  onClick("earlier", () => playhead.seekStop(first() - 1));
  onClick("later", () => playhead.seekStop(first() + PAGE));
}

/** A board is counted to the end of its chain, and a game as far as it has been seen. */
function countedStop({ summary, playhead, timeline }: Store): number {
  return summary.played > 0 ? playhead.stop : timeline.steps.length;
}

function showTotals(store: Store): void {
  const [{ entry, summary, timeline }, stop] = [store, countedStop(store)];
  const { chain, score, nuisance } = timeline.totalsAt(stop);
  setText(byId("status"), words().chain(chain));
  byId("all-clear").hidden = !summary.allClear || stop < timeline.steps.length;
  setText(byId("score"), number(score));
  setText(byId("nuisance"), number(nuisance));
  setText(byId("scored-as"), entry.scoring === facts().scorings[0] ? "" : `(${entry.scoring})`);
}

const span = (...content: (Node | string)[]) => make("span", {}, ...content);
const group = ([letter, size]: Group) => make("span", { class: "group" }, puyo(letter), `×${size}`);

function columns(step: Step): HTMLElement[] {
  const unseen = (text: string) => make("span", { class: "unseen" }, ` ${text} `);
  switch (step.kind) {
    case "move":
      return [
        span(),
        span(words().move(step.moves), ...[...step.pair].map((letter) => puyo(letter)), step.move),
      ];
    case "drop":
      return [span(), span(words().nuisanceDrop, group(["O", step.count]))];
    case "round":
      return [
        make("b", {}, String(step.number)),
        span(...step.groups.map(group)),
        span(unseen(words().score), `+${number(step.score)}`),
        span(unseen(words().sent), number(step.nuisance)),
      ];
  }
}

function showRound(step: Step | undefined): void {
  // It keeps its room, so that the controls under it never move.
  byId("this-round").style.visibility = step?.kind === "round" ? "visible" : "hidden";
  if (step?.kind !== "round") return;
  byId("this-round").replaceChildren(
    make("b", {}, words().round(step.number, step.of)),
    span(...step.groups.map(group)),
    span(`+${number(step.score)}`),
    span(puyo("O"), `→ ${number(step.nuisance)}`),
  );
}
