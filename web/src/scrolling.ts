// The only part that scrolls the page. It does so when the store asks for attention, and otherwise
// holds the page still.

import type { Board } from "./board";
import { byId } from "./dom";
import type { Attention, Store } from "./state/store";

const NEWEST_CARD = "#cards > :first-child";

/** What each brings into view. Where the screen is too small for all, the later ones win. */
const IN_VIEW: Record<Attention, string[]> = {
  board: ["#stage", "#totals"],
  pair: ["#stage", "#totals"],
  answer: ["#totals", "#stage", NEWEST_CARD],
  choice: ["#cards [aria-pressed=true]", "#board", "#headline"],
  notice: ["#notice"],
  match: ["#arena"],
};

/** Set this up last, so that it sees the page as it has been drawn. */
export function setUpScrolling(store: Store, board: Board): void {
  const reveal = (selector: string) =>
    document.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  store.show(
    () => [store.attention],
    () => {
      const { attention, notice } = store;
      if (!attention) return;
      if (attention === "pair") board.focus(board.cursor);
      if (attention === "match") byId("sides").focus({ preventScroll: true });
      if (attention === "notice" && !notice?.home) IN_VIEW.board.forEach(reveal);
      IN_VIEW[attention].forEach(reveal);
      store.attendTo(undefined);
    },
  );

  // A card grows as its finds come. Whoever is looking at it should see all of it.
  let height = 0;
  new ResizeObserver(() => {
    const hasGrown = height > 0 && byId("cards").offsetHeight > height;
    height = byId("cards").offsetHeight;
    const top = document.querySelector(NEWEST_CARD)?.getBoundingClientRect().top ?? Infinity;
    if (hasGrown && top > 0 && top < innerHeight) reveal(NEWEST_CARD);
  }).observe(byId("cards"));

  // A page that got shorter than the view would slide down under the user's finger.
  addEventListener("scroll", () => {
    const { style, offsetHeight } = document.body;
    style.minHeight = `${Math.min(scrollY + innerHeight, offsetHeight)}px`;
  });
}
