// Both sides of a match, each with its board, its tray, its next pairs and its score.

import { cellPixelsOf, paintCanvas } from "./board";
import { byId, cellName, make, pairFigure, puyo, setText } from "./dom";
import type { Puyo, SideOnScreen } from "./engine";
import { number, words } from "./language";
import { nameOf, opponentNamed, ownTraits } from "./state/opponent";
import type { Store } from "./state/store";

export const COLUMNS = 6;
/** What the engine calls the person in a saved match. */
export const PERSON = "You";

export function setUpArena(store: Store): void {
  byId("sides").append(drawnSide(store, 0), drawnSide(store, 1));
  const { versus } = store;
  store.show(
    () => [versus.screen.seconds],
    () => {
      const { seconds } = versus.screen;
      const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      setText(byId("clock"), clock);
    },
  );
}

/** A player's name, in the page's language if it is the person or one of the page's bots. */
export function playerName({ versus }: Store, index: 0 | 1): string {
  const name = (versus.hasBegun ? versus.match.names : [PERSON, nameOf(versus.opponent)])[index];
  const bot = opponentNamed(name ?? "");
  if (bot) return ownTraits(bot).length > 0 ? words().customBot : words().botLevel(bot.level);
  return name === PERSON ? words().you : name || words().player(index + 1);
}

function drawnSide(store: Store, index: 0 | 1): HTMLElement {
  const { versus } = store;
  const part = (name: string) => make("div", { class: name });
  const [name, score, signs, count] = [part("name"), part("score"), part("signs"), part("count")];
  const [landing, falling, shout] = [part("landing"), part("falling"), part("shout")];
  const next = part("coming");
  const canvas = make("canvas", { role: "img" });
  const tray = make("div", { class: "waiting" }, signs, count);
  const cells = make("div", { class: "cells", "aria-hidden": "true" }, landing, falling);
  const well = make("div", { class: "well" }, canvas, cells, shout);
  const id = index === 0 ? "own" : "rival";
  const side = make("div", { id, class: "side", role: "group" }, name, tray, well, next, score);

  /** Has `draw` called when what `pick` takes from this side has changed. */
  const show = <T>(pick: (side: SideOnScreen) => T, draw: (picked: T) => void) => {
    const picked = () => pick(versus.screen.sides[index]);
    store.show(
      () => [store.mode === "versus" && JSON.stringify(picked())],
      () => draw(picked()),
    );
  };
  show(
    () => playerName(store, index),
    (text) => {
      setText(name, text);
      side.setAttribute("aria-label", text);
    },
  );
  show(
    (side) => side.score,
    (points) => setText(score, number(points)),
  );
  show(
    (side) => side.next,
    (pairs) => next.replaceChildren(...pairs.map((pair) => pairFigure(pair))),
  );
  show(
    ({ signs, nuisance, isDue }) => ({ signs, nuisance, isDue }),
    (waiting) => {
      signs.replaceChildren(...waiting.signs.map(([letter, size]) => sign(letter, size)));
      const unseen = make("span", { class: "unseen" }, `${words().sent} `);
      count.replaceChildren(...(waiting.nuisance > 0 ? [unseen, number(waiting.nuisance)] : []));
      tray.classList.toggle("due", waiting.isDue);
    },
  );
  show(
    (side) => shouted(store, side, index),
    (text) => setText(shout, text),
  );
  show(
    (side) => side.falling,
    (puyos) => place(falling, puyos),
  );
  show(
    (side) => (index === 0 && versus.phase !== "watching" ? side.landing : []),
    (puyos) => {
      place(landing, puyos);
      const names = puyos.map(({ column, row, letter }) =>
        words().cell(column + 1, row + 1, false, cellName(letter)),
      );
      if (index === 0) setText(byId("match-aim"), names.join(". "));
    },
  );
  show(
    (side) => side.rows.filter((row) => /[^.]/.test(row)),
    (rows) => canvas.setAttribute("aria-label", `${words().board}: ${rows.join(" ")}`),
  );

  let cellPixels = 0;
  new ResizeObserver(() => {
    cellPixels = cellPixelsOf(canvas, COLUMNS);
    store.changed();
  }).observe(canvas);
  store.show(
    () => [versus.screen, cellPixels],
    () => {
      if (cellPixels === 0) return;
      const pixels = versus.duel.redraw(index, cellPixels);
      if (pixels.length > 0) paintCanvas(canvas, pixels, versus.duel.imageWidth);
    },
  );
  return side;
}

function shouted({ versus }: Store, { chain, allClear }: SideOnScreen, index: number): string {
  if (versus.phase === "playing" && versus.leadIn > 0) return index === 0 ? words().ready : "";
  if (chain > 0) return words().chain(chain);
  return allClear ? words().allClear : "";
}

function sign(letter: string, size: number): HTMLElement {
  const image = puyo(letter, "");
  image.style.scale = String(size / 0.8);
  return image;
}

/** Keeps the pictures that are there, since a falling pair moves in every frame. */
function place(layer: HTMLElement, puyos: Puyo[]): void {
  const letters = puyos.map(({ letter }) => letter).join("");
  if (layer.dataset.letters !== letters)
    layer.replaceChildren(...puyos.map(({ letter }) => puyo(letter, "")));
  layer.dataset.letters = letters;
  for (const [index, { column, row }] of puyos.entries())
    (layer.children[index] as HTMLElement).style.translate = `${100 * column}% ${-100 * row}%`;
}
