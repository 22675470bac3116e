// Painting, with its palette and history.

import type { Board } from "./board";
import { all, byId, cellName, isTyping, make, onClick, puyo, setAvailable } from "./dom";
import { blank, facts, paint, type Spot, settle } from "./engine";
import { words } from "./language";
import type { Player } from "./player";
import type { Store } from "./store";

const EMPTY = ".";

const ARROWS: Record<string, [columns: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, Infinity],
  PageDown: [0, -Infinity],
};

export function setUpEditor(store: Store, player: Player, board: Board): void {
  const brushes = setUpPalette(store);
  const brush = () => brushes.find((input) => input.checked)?.value ?? EMPTY;
  const painted = (spots: Spot[], letter: string) => ({
    position: spots.reduce((position, { column, row }) => paint(position, column, row, letter), store.position),
  });

  // One drag is one step of the history. It keeps its box, in case painting makes the layout shift.
  let stroke: { letter: string; last: Spot; committed: boolean; box: DOMRect } | null = null;
  const extendStroke = (spot: Spot) => {
    if (!stroke) return;
    const entry = painted(line(stroke.last, spot), stroke.letter);
    if (stroke.committed) store.amend(entry);
    else stroke.committed = store.commit(entry);
    stroke.last = spot;
  };
  board.grid.addEventListener("pointerdown", (event) => {
    const spot = board.spotAt(event);
    if (!spot || store.mode === "practise" || !event.isPrimary) return;
    board.grid.setPointerCapture(event.pointerId);
    const box = board.grid.getBoundingClientRect();
    stroke = { box, letter: event.button === 2 ? EMPTY : brush(), last: spot, committed: false };
    extendStroke(spot);
  });
  board.grid.addEventListener("pointermove", (event) => {
    if (!stroke || !event.isPrimary) return;
    const spot = board.spotAt(event, stroke.box);
    if (spot && (spot.column !== stroke.last.column || spot.row !== stroke.last.row)) extendStroke(spot);
  });
  board.grid.addEventListener("lostpointercapture", () => {
    stroke = null;
  });
  board.grid.addEventListener("contextmenu", (event) => event.preventDefault());

  const letterFor = (key: string) => {
    if (key === "Enter" || key === " ") return brush();
    if (key === "Delete" || key === "Backspace") return EMPTY;
    return facts().cells.find((cell) => cell.letter === key.toUpperCase())?.letter;
  };
  board.grid.addEventListener("keydown", (event) => {
    if (store.mode === "practise" || event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, letter] = [ARROWS[event.key], letterFor(event.key)];
    if (arrow) board.focus({ column: board.cursor.column + arrow[0], row: board.cursor.row + arrow[1] });
    else if (letter) store.commit(painted([board.cursor], letter));
    else return;
    event.preventDefault();
  });

  onClick("clear", () => store.commit({ position: blank() }));
  onClick("settle", () => store.commit({ position: settle(store.position) }));
  store.watch(() => setAvailable("settle", store.summary.floating));
  setUpHistory(store);

  const added = make("div");
  byId("overlay").append(added);
  player.watch(() => {
    added.hidden = player.time > 0;
  });
  store.watch(() => {
    const spots = store.entry.added ?? [];
    const badge = (index: number) =>
      make("span", { class: index === spots.length - 1 ? "added last" : "added" }, make("b", {}, String(index + 1)));
    added.replaceChildren(...spots.map((spot, index) => board.pin(badge(index), spot)));
  });
}

function setUpPalette(store: Store): HTMLInputElement[] {
  const letters = facts().cells.map((cell) => cell.letter);
  const eraser = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  eraser.appendChild(document.createElementNS(eraser.namespaceURI, "use")).setAttribute("href", "#i-erase");
  for (const letter of [...letters.slice(1, 6), EMPTY, ...letters.slice(6)]) {
    const input = make("input", { type: "radio", name: "brush", value: letter });
    byId("palette").append(make("label", {}, input, letter === EMPTY ? eraser : puyo(letter, "")));
  }
  const brushes = all<HTMLInputElement>("#palette input");
  brushes[0]?.setAttribute("checked", "");
  store.watch(() => {
    byId("palette").hidden = store.mode === "practise";
    for (const input of brushes) {
      input.title = input.value === EMPTY ? words().erase : cellName(input.value);
      input.setAttribute("aria-label", input.title);
    }
  });
  return brushes;
}

function setUpHistory(store: Store): void {
  onClick("undo", () => store.undo());
  onClick("redo", () => store.redo());
  store.watch(() => {
    setAvailable("undo", store.canUndo);
    setAvailable("redo", store.canRedo);
  });
  document.addEventListener("keydown", (event) => {
    if (isTyping(event) || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    if (key === "y" || (key === "z" && event.shiftKey)) store.redo();
    else if (key === "z") store.undo();
    else return;
    event.preventDefault();
  });
}

/** The cells from one spot to another, so that a quick drag leaves no gaps. */
function line(from: Spot, to: Spot): Spot[] {
  const length = Math.max(Math.abs(to.column - from.column), Math.abs(to.row - from.row), 1);
  const between = (a: number, b: number, step: number) => Math.round(a + ((b - a) * step) / length);
  return Array.from({ length }, (_, index) => ({
    column: between(from.column, to.column, index + 1),
    row: between(from.row, to.row, index + 1),
  }));
}
