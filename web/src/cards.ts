// The card in which a slow job shows its progress, its finds as they come, and its outcome.

import { byId, make, setText } from "./dom";
import { words } from "./language";
import type { Answer } from "./state/answers";
import type { Mode, Store } from "./state/store";
import type { JobName } from "./worker";

export interface Choice {
  /** Its words, in parts that can be styled apart. */
  label: string[];
  /** Its class. */
  look?: string;
  isChosen: boolean;
  choose(): void;
}

export interface Card<Name extends JobName> {
  mode: Mode;
  /** The id of the element at whose end it stands. By default it is beside the board. */
  home?: string;
  /** Choices scroll, unless they are `short` and fit a row, or are listed `whole`, one under another. */
  layout?: "short" | "whole";
  /** What to say of the answer as it stands. A finished one with nothing to say has no card. */
  say?(answer: Answer<Name>): string | false;
  figure?(answer: Answer<Name>): Element[];
  choices?(answer: Answer<Name>): Choice[];
}

export function showCard<Name extends JobName>(store: Store, name: Name, card: Card<Name>): void {
  const said = make("p", { "aria-live": "polite" });
  const progress = make("progress");
  const cancel = make("button", { type: "button", class: "cancel" });
  const list = make("div", { class: `choices ${card.layout ?? ""}` });
  const figure = make("figure");
  const box = make(
    "div",
    { id: `${name}-card`, class: "outcome" },
    said,
    cancel,
    progress,
    figure,
    list,
  );
  cancel.addEventListener("click", () => store.answers.cancel(name));

  const current = () => (store.mode === card.mode ? store.answers.get(name) : undefined);
  const values = () => {
    const answer = current();
    if (!answer) return [undefined];
    const { status, done, count, finds } = answer;
    return [answer, status, done, count, finds, store.entry, store.playhead.moves];
  };
  let last: Answer<Name> | undefined;
  store.show(values, () => {
    const answer = current();
    const text = answer && sentence(answer, card);
    const isNew = answer !== last;
    last = answer;
    if (!answer || !text) return box.remove();
    if (card.home && !box.isConnected) byId(card.home).append(box);
    else if (!card.home && (isNew || !box.isConnected)) byId("cards").prepend(box);

    setText(said, text);
    setText(cancel, words().cancel);
    const isWorking = answer.status === "working";
    said.setAttribute("aria-busy", String(isWorking));
    if (!isWorking && document.activeElement === cancel) {
      box.tabIndex = -1;
      box.focus({ preventScroll: true });
    }
    cancel.hidden = progress.hidden = !isWorking;
    progress.setAttribute("aria-label", words().working);
    if (answer.done === undefined) progress.removeAttribute("value");
    else progress.value = answer.done;
    figure.replaceChildren(...(card.figure?.(answer) ?? []));
    showChoices(list, (answer.status !== "overtaken" && card.choices?.(answer)) || []);
  });
}

function sentence<Name extends JobName>(answer: Answer<Name>, card: Card<Name>) {
  switch (answer.status) {
    case "overtaken":
      return words().overtaken;
    case "cancelled":
      return answer.finds.length > 0 ? words().incomplete : words().cancelled;
    case "working":
      return card.say?.(answer) || words().working;
    case "done":
      return card.say?.(answer);
  }
}

/** Keeps the buttons that are there, so that none loses the focus or a press. */
function showChoices(list: HTMLElement, choices: Choice[]): void {
  while (list.children.length > choices.length) list.lastChild?.remove();
  choices.forEach(({ label, look = "", isChosen, choose }, index) => {
    const button =
      (list.children[index] as HTMLElement | undefined) ??
      list.appendChild(make("button", { type: "button" }));
    if (button.textContent !== label.join(" "))
      button.replaceChildren(...label.flatMap((part) => [" ", make("span", {}, part)]).slice(1));
    button.setAttribute("aria-pressed", String(isChosen));
    button.className = look;
    button.onclick = choose;
  });
}
