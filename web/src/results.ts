// What the position comes to: the totals, the list of steps, and the banner over the board.

import { byId, make, puyo, setText } from "./dom";
import type { Step } from "./engine";
import { number, words } from "./language";
import type { Player } from "./player";
import type { Store } from "./store";

export function setUpResults(store: Store, player: Player): void {
  const list = byId("steps");
  let rows: HTMLElement[] = [];
  let current: HTMLElement | undefined;

  const markCurrent = () => {
    const index = Math.min(player.stop, rows.length - 1);
    const row = rows[index];
    if (row && row === current) return;
    current?.removeAttribute("aria-current");
    current = row;
    showRound(store.summary.steps[index]);
    if (!row) return;
    row.setAttribute("aria-current", "step");
    // Only the list scrolls, never the page.
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
  };

  store.watch(() => {
    const { chain, score, nuisance, allClear, steps } = store.summary;
    setText(byId("status"), words().chain(chain));
    byId("all-clear").hidden = !allClear;
    setText(byId("score"), number(score));
    setText(byId("nuisance"), number(nuisance));
    rows = steps.map((step, index) => {
      const row = make("button", { type: "button", class: `step ${step.kind}` }, ...columns(step));
      row.addEventListener("click", () => player.seekStop(index));
      return row;
    });
    list.replaceChildren(...rows.map((row) => make("li", {}, row)));
    byId("no-steps").hidden = steps.length > 0;
    markCurrent();
    showBanner(store);
  });
  player.watch(markCurrent);
}

const span = (...content: (Node | string)[]) => make("span", {}, ...content);
const group = ([letter, size]: [string, number]) => make("span", { class: "group" }, puyo(letter), `×${size}`);

function columns(step: Step): HTMLElement[] {
  const unseen = (text: string) => make("span", { class: "unseen" }, ` ${text} `);
  switch (step.kind) {
    case "move":
      return [span(), span(words().move(step.number), ...[...step.pair].map((letter) => puyo(letter)), step.move)];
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
    make("b", {}, words().round(step.number)),
    span(...step.groups.map(group)),
    span(`+${number(step.score)}`),
    span(puyo("O"), `→ ${number(step.nuisance)}`),
  );
}

function showBanner(store: Store): void {
  const [tone, text] = banner(store);
  const element = byId("banner");
  element.className = tone;
  element.lang = store.summary.obstacle ? "en" : document.documentElement.lang;
  setText(element, text);
  byId("stage").classList.toggle("with-banner", text !== "");
}

function banner({ summary, mode, entry }: Store): [tone: string, text: string] {
  const { goal, goalMet, obstacle, dead, pairs, played } = summary;
  if (obstacle) return ["bad", obstacle];
  if (goal && goalMet) return ["good", `${words().goalMet} ${words().describe(goal)}`];
  if (mode === "practise" && dead) return ["bad", words().gameOver];
  if (goal && played > 0 && played === pairs.length) return ["bad", `${words().goalMissed} ${words().describe(goal)}`];
  if (goal) return ["", `${words().goal}: ${words().describe(goal)}`];
  if (entry.added) return ["", words().addedHelp];
  if (mode === "practise" && played === pairs.length) return ["", pairs.length ? words().queueOver : words().noQueue];
  return ["", ""];
}
