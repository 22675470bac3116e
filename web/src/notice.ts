// Errors, warnings and confirmations.

import { byId, make, onClick } from "./dom";
import { type Problem, settle } from "./engine";
import { language, words } from "./language";
import type { Store } from "./state/store";

/** How much of a long line is shown on each side of a fault. */
const CONTEXT = 30;

export function setUpNotice(store: Store): void {
  onClick("dismiss", () => store.tell(undefined));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && store.tell(undefined));

  const fall = make("button", { type: "button" });
  fall.addEventListener("click", () => store.revise(settle(store.position)));
  store.show(
    () => [store.notice],
    () => {
      const [{ notice }, box] = [store, byId("notice")];
      box.hidden = !notice;
      if (!notice) return;
      box.className = notice.tone;
      if (notice.home) byId(notice.home).append(box);
      else byId("tray").prepend(box);
      const body = notice
        .say()
        .flatMap((part) => (typeof part === "string" ? make("p", {}, part) : explain(part)));
      fall.textContent = words().settle;
      byId("notice-body").replaceChildren(...body, ...(notice.offersSettling ? [fall] : []));
    },
  );
}

/** A problem in a sentence of the page's language. */
export function sentence({ code, message, values = [], location }: Problem): string {
  const own = words().problems[code];
  if (!own) return message;
  return (location ? words().place(location.line, location.column) : "") + own(...values);
}

/** A problem in full. Under a translation, the engine's own words are kept for their details. */
function explain(problem: Problem): HTMLElement[] {
  const parts: HTMLElement[] = [make("p", {}, sentence(problem))];
  const { text, column } = problem.location ?? {};
  if (text && column) parts.push(excerpt([...text], column - 1));
  if (language() !== "en") {
    const original = make("p", { lang: "en" }, problem.message);
    parts.push(make("details", {}, make("summary", {}, words().details), original));
  }
  return parts;
}

function excerpt(letters: string[], at: number): HTMLElement {
  const part = (start: number, end: number) => letters.slice(Math.max(0, start), end).join("");
  const fault = make("mark", {}, letters[at] ?? " ");
  return make("pre", {}, part(at - CONTEXT, at), fault, part(at + 1, at + CONTEXT));
}
