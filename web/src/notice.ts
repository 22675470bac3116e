// The one place where errors, warnings and confirmations appear.

import { byId, make } from "./dom";
import { asProblem, type Problem } from "./engine";

const CONFIRMATION_MILLISECONDS = 2500;
/** How much of a long line is shown on each side of a fault. */
const CONTEXT = 30;

let timer = 0;

export function dismiss(): void {
  clearTimeout(timer);
  byId("notice").hidden = true;
}

export function notify(tone: "done" | "warning" | "error", ...content: (Node | string)[]): void {
  dismiss();
  byId("notice").className = tone;
  byId("notice").hidden = false;
  byId("notice-body").replaceChildren(
    ...content.map((part) => (typeof part === "string" ? make("p", {}, part) : part)),
  );
  if (tone === "done") timer = window.setTimeout(dismiss, CONFIRMATION_MILLISECONDS);
}

/** The engine's messages are those of the `puyo` command, which speaks English. */
export const fromEngine = (message: string): HTMLElement => make("p", { lang: "en" }, message);

export function report({ message, location }: Problem): void {
  if (!location?.text) {
    notify("error", fromEngine(message));
    return;
  }
  const [letters, at] = [[...location.text], location.column - 1];
  const part = (start: number, end: number) => letters.slice(Math.max(0, start), end).join("");
  const fault = make("mark", {}, letters[at] ?? " ");
  notify("error", fromEngine(message), make("pre", {}, part(at - CONTEXT, at), fault, part(at + 1, at + CONTEXT)));
}

/** Does something that the engine may refuse, and reports it if so. Tells whether it was done. */
export function attempt(act: () => void): boolean {
  dismiss();
  try {
    act();
    return true;
  } catch (thrown) {
    report(asProblem(thrown));
    return false;
  }
}
