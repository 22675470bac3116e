// Painting, with its palette and history.

import type { Board } from "./board";
import { all, byId, cellName, make, onClick, puyo, setAvailable } from "./dom";
import { clear, facts, paint, type Spot, settle } from "./engine";
import { keyOf, onKey } from "./keys";
import { words } from "./language";
import { revised } from "./state/entry";
import type { Store } from "./state/store";

const EMPTY = ".";
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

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

export function setUpEditor(store: Store, board: Board): void {
  const { playhead } = store;
  const brushes = setUpPalette(store);
  const brush = () => brushes.find((input) => input.checked)?.value ?? EMPTY;
  const painted = (spots: Spot[], letter: string) => {
    let { position } = store;
    for (const { column, row } of spots) position = paint(position, column, row, letter);
    return revised(store.entry, position);
  };

  /** Painting changes the starting board, so a gesture on any other only brings that one back. */
  const rewinds = () => {
    const isElsewhere = playhead.time > 0 || playhead.playing;
    if (isElsewhere) playhead.seek(0);
    return isElsewhere;
  };

  // One drag is one step of the history.
  let stroke: { letter: string; last: Spot; committed: boolean } | null = null;
  const extendStroke = (spot: Spot) => {
    if (!stroke || store.mode !== "edit" || rewinds()) return;
    const entry = painted(line(stroke.last, spot), stroke.letter);
    if (stroke.committed) store.amend(entry);
    else stroke.committed = store.commit(entry);
    stroke.last = spot;
  };
  board.grid.addEventListener("pointerdown", (event) => {
    const spot = board.spotAt(event);
    const paints = event.isPrimary && event.button !== MIDDLE_BUTTON;
    if (!spot || store.mode !== "edit" || !paints || rewinds()) return;
    board.grid.setPointerCapture(event.pointerId);
    const letter = event.button === RIGHT_BUTTON ? EMPTY : brush();
    stroke = { letter, last: spot, committed: false };
    extendStroke(spot);
  });
  board.grid.addEventListener("pointermove", (event) => {
    if (!stroke || !event.isPrimary) return;
    const spot = board.spotAt(event);
    if (spot && (spot.column !== stroke.last.column || spot.row !== stroke.last.row))
      extendStroke(spot);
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
    const { cursor } = board;
    const [arrow, letter] = [ARROWS[event.key], store.mode === "edit" && letterFor(keyOf(event))];
    if (!arrow && !letter) return;
    if (arrow) board.focus({ column: cursor.column + arrow[0], row: cursor.row + arrow[1] });
    else if (letter && !rewinds()) store.commit(painted([cursor], letter));
    event.preventDefault();
  });

  onClick("clear", () => store.commit(revised(store.entry, clear(store.position), 0)));
  onClick("settle", () => store.revise(settle(store.position)));
  onClick("adopt", () => startFromStep(store));
  store.show(
    () => [store.summary, playhead.stop > 0, playhead.time > 0],
    () => {
      setAvailable("settle", store.summary.floating);
      byId("paint-help").classList.toggle("later", playhead.stop > 0);
      byId("palette").classList.toggle("idle", playhead.time > 0);
    },
  );
  setUpHistory(store);
  markAdded(store, board);
}

/** Makes the board on show the starting one. The goal stays, with all that is still to come. */
function startFromStep(store: Store): void {
  const { entry, playhead, timeline, summary } = store;
  const { steps, viewer } = timeline;
  const moves = steps[playhead.stop - 1]?.moves ?? 0;
  // The next move would land in the middle of the chain, and so play out differently.
  let { stop } = playhead;
  while (moves < summary.played && steps[stop]?.kind === "round") stop++;
  const isMovedOn = stop > playhead.stop;
  const botMoves = entry.botMoves?.map((number) => number - moves).filter((number) => number > 0);
  store.begin({ position: viewer.positionFrom(stop), botMoves });
  store.attendTo("board");
  if (isMovedOn) store.tell({ tone: "done", say: () => [words().startsAfterChain] });
}

/** Numbers the puyos that an extension added. */
function markAdded(store: Store, board: Board): void {
  const added = board.layer("added");
  store.show(
    () => [store.entry, store.playhead.time > 0],
    () => {
      added.hidden = store.playhead.time > 0;
      const { added: spots = [], endsInTrigger } = store.entry.extension ?? {};
      const badge = (index: number) =>
        make(
          "span",
          { class: endsInTrigger && index === spots.length - 1 ? "added last" : "added" },
          make("b", {}, String(index + 1)),
        );
      added.replaceChildren(...spots.map((spot, index) => board.pin(badge(index), spot)));
    },
  );
}

function setUpPalette(store: Store): HTMLInputElement[] {
  const letters = facts().cells.map((cell) => cell.letter);
  const eraser = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  eraser
    .appendChild(document.createElementNS(eraser.namespaceURI, "use"))
    .setAttribute("href", "#i-erase");
  for (const letter of [...letters.slice(1, 6), EMPTY, ...letters.slice(6)]) {
    const input = make("input", { type: "radio", name: "brush", value: letter });
    byId("palette").append(make("label", {}, input, letter === EMPTY ? eraser : puyo(letter, "")));
  }
  const brushes = all<HTMLInputElement>("#palette input");
  brushes[0]?.setAttribute("checked", "");
  store.show(
    () => [],
    () => {
      for (const input of brushes) {
        input.title = input.value === EMPTY ? words().erase : cellName(input.value);
        input.setAttribute("aria-label", input.title);
      }
    },
  );
  return brushes;
}

function setUpHistory(store: Store): void {
  onClick("undo", () => store.undo());
  onClick("redo", () => store.redo());
  store.show(
    () => [store.canUndo, store.canRedo],
    () => {
      setAvailable("undo", store.canUndo);
      setAvailable("redo", store.canRedo);
    },
  );
  onKey((key, { shiftKey }) => {
    if (store.mode === "versus") return;
    if (key === "Ctrl-y" || (key === "Ctrl-z" && shiftKey)) return () => store.redo();
    if (key === "Ctrl-z") return () => store.undo();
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
