// Placing pairs: the aim, its preview and the drop.

import type { Board } from "./board";
import { shownHint } from "./coach";
import { byId, cellName, make, onClick, pairFigure, puyo, setAvailable, setText } from "./dom";
import { facts, landing, type Move, type Puyo } from "./engine";
import { onKey, steeringOf } from "./keys";
import { words } from "./language";
import type { Store } from "./state/store";

const FIRST_COLUMN = 2;
const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];

export function setUpPractice(store: Store, board: Board): void {
  const { playhead } = store;

  /** A pair lands only on a board that stands still, so a gesture first brings that one up. */
  const catchesUp = () => {
    // Nobody has to wait for their last move to finish.
    const isLastMove = playhead.playing && playhead.moves > 0 && store.here === store.position;
    if (playhead.isReady || isLastMove) return false;
    playhead.seekAfter(playhead.moves);
    return true;
  };
  const point = (column: number) =>
    store.setHand({ aim: nearestMove(column, aimOf(store).side), pointed: column });
  const steer = (columns: number, quarters: number) => {
    if (!store.canPlace) return;
    catchesUp();
    const { column, side } = aimOf(store);
    store.setHand({ aim: nearestMove(column + columns, side + quarters) });
    if (columns !== 0) store.setHand({ pointed: undefined });
  };
  const drop = () => {
    if (landingOf(store, aimOf(store)) && !catchesUp()) void store.play(aimOf(store).name);
  };
  // On an earlier board, the game's later moves are not the user's to lose by this.
  const takeBack = () => {
    const { moves } = playhead;
    if (moves < store.timeline.playable) playhead.seekAfter(Math.max(0, moves - 1));
    else if (store.summary.played > 0) store.rewind(store.summary.obstacle ? moves : moves - 1);
  };

  onClick("aim-left", () => steer(-1, 0));
  onClick("aim-right", () => steer(1, 0));
  onClick("turn-left", () => steer(0, -1));
  onClick("turn-right", () => steer(0, 1));
  onClick("drop", drop);
  onClick("take-back", takeBack);
  onClick("retry", () => store.rewind(0));

  // A click or a tap drops only what the preview shows. A mouse has aimed by hovering, and a
  // finger by an earlier tap.
  let isPressed = false;
  board.grid.addEventListener("pointerdown", ({ isPrimary }) => {
    isPressed = isPrimary;
  });
  board.grid.addEventListener("pointerleave", () => {
    isPressed = false;
  });
  board.grid.addEventListener("pointermove", (event) => {
    const spot = board.spotAt(event);
    const hovers = event.pointerType === "mouse" && store.canPlace;
    if (spot && hovers && spot.column !== store.hand.pointed) point(spot.column);
  });
  board.grid.addEventListener("pointerup", (event) => {
    const [spot, isMouse] = [board.spotAt(event), event.pointerType === "mouse"];
    if (!spot || !isPressed || !store.canPlace) return;
    if (event.button === RIGHT_BUTTON) steer(0, 1);
    if (event.button !== LEFT_BUTTON || catchesUp()) return;
    const aim = aimOf(store);
    const isAimed = nearestMove(spot.column, aim.side) === aim;
    const drops = isAimed && (isMouse || store.hand.pointed === spot.column);
    if (drops) drop();
    // The answer of a drill stays on show until the mouse moves to another column.
    if (drops && store.hand.wrong) store.setHand({ pointed: isMouse ? spot.column : undefined });
    else if (!drops || isMouse) point(spot.column);
  });

  onKey((key, { code, repeat, target }) => {
    if (store.mode !== "practise" || key.startsWith("Ctrl-")) return;
    const steering = steeringOf(key, code);
    const drops = steering === "push" || (key === "Enter" && board.grid.contains(target as Node));
    if (drops) return () => repeat || drop();
    if (steering === "left") return () => steer(-1, 0);
    if (steering === "right") return () => steer(1, 0);
    if (steering === "turn-left") return () => steer(0, -1);
    if (steering === "turn-right") return () => steer(0, 1);
    if (key === "Backspace") return takeBack;
  });

  const ghosts = board.layer("ghosts");
  store.show(
    () => [store.summary, store.mode, playhead.moves, playhead.isReady, store.hand, store.hints],
    () => preview(store, board, ghosts),
  );
}

/** The hint to show on the board. */
function hintOf(store: Store): Move | undefined {
  return facts().moves.find(({ name }) => name === shownHint(store)?.move);
}

/** Until the player aims, the pair is aimed at the hint. */
function aimOf(store: Store): Move {
  return store.hand.aim ?? hintOf(store) ?? nearestMove(FIRST_COLUMN, 0);
}

function landingOf(store: Store, move: Move | undefined): Puyo[] | null {
  const { canPlace, timeline, playhead } = store;
  return canPlace && move ? landing(timeline.viewer, playhead.moves, move.name) : null;
}

function preview(store: Store, board: Board, ghosts: HTMLElement): void {
  const { summary, playhead, canPlace } = store;
  const [aim, hint] = [aimOf(store), hintOf(store)];
  const aimed = landingOf(store, aim);
  const marks = (puyos: Puyo[] | null, look: string) =>
    (puyos ?? []).map((one) => board.pin(make("span", { class: look }, puyo(one.letter, "")), one));

  // The hint gives way to the player's own aim, so that one is never drawn over the other.
  const hinted = landingOf(store, hint);
  const isInTheWay = hinted?.some(({ column, row }) =>
    aimed?.some((one) => one.column === column && one.row === row),
  );
  const isAnswer = store.hand.wrong !== undefined && store.bookMoves?.includes(aim.name);
  ghosts.replaceChildren(
    ...marks(aimed, aim === hint || isAnswer ? "ghost hinted" : "ghost"),
    ...marks(isInTheWay ? null : hinted, "ghost hinted"),
  );
  if (canPlace && !aimed) {
    const top = { column: aim.column, row: summary.rows - 1 };
    ghosts.append(board.pin(make("span", { class: "barred" }, "✕"), top));
  }
  ghosts.hidden = !playhead.isReady;

  const places = aimed?.map(({ column, row, letter }) =>
    words().cell(column + 1, row + 1, false, cellName(letter)),
  );
  setText(byId("aim"), canPlace ? (places?.join(". ") ?? words().unreachable) : "");
  byId("current").replaceChildren(pairFigure(summary.pairs[playhead.moves] ?? "", aim.side));
  setAvailable("drop", aimed !== null);
  for (const id of ["aim-left", "aim-right", "turn-left", "turn-right"]) setAvailable(id, canPlace);
  for (const id of ["take-back", "retry"]) setAvailable(id, summary.played > 0);
}

/** The move with that side which is nearest to the column. */
function nearestMove(column: number, side: number): Move {
  const moves = facts().moves.filter((move) => move.side === (side + 4) % 4);
  const distance = (move: Move) => Math.abs(move.column - column);
  return moves.reduce((best, move) => (distance(move) < distance(best) ? move : best));
}
