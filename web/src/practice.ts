// Placing pairs: the queue, the aim and its preview.

import type { Board } from "./board";
import { byId, cellName, isTyping, make, onClick, onSubmit, puyo, seedIn, setAvailable, setText } from "./dom";
import { blank, deal, facts, landing, type Move, place, takeBack, withPuzzle } from "./engine";
import { words } from "./language";
import { attempt } from "./notice";
import type { Player } from "./player";
import type { Store } from "./store";

const FIRST_AIM: Move = { name: "3U", column: 2, side: 0 };

export function setUpPractice(store: Store, player: Player, board: Board): void {
  let aim = FIRST_AIM;
  const ghosts = make("div", { id: "ghosts" });
  byId("overlay").append(ghosts);

  const canPlace = () => {
    const { pairs, played, dead, obstacle } = store.summary;
    return store.mode === "practise" && played < pairs.length && !dead && !obstacle;
  };

  const preview = () => {
    const puyos = canPlace() ? landing(store.viewer, aim) : null;
    const ghost = (letter: string) => puyo(letter, "");
    ghosts.replaceChildren(
      ...(puyos ?? []).map((one) => board.pin(make("span", { class: "ghost" }, ghost(one.letter)), one)),
    );
    if (canPlace() && !puyos)
      ghosts.append(board.pin(make("span", { class: "barred" }, "✕"), { ...aim, row: store.summary.rows - 1 }));
    const places = puyos?.map(({ column, row, letter }) => words().cell(column + 1, row + 1, false, cellName(letter)));
    setText(byId("aim"), canPlace() ? (places?.join(". ") ?? words().unreachable) : "");
    setAvailable("drop", puyos !== null);
    for (const id of ["aim-left", "aim-right", "turn-left", "turn-right"]) setAvailable(id, canPlace());
    showQueue(store, aim);
  };

  /** Aims at the move with that side which is nearest to the column. */
  const aimAt = (column: number, side: number) => {
    const moves = facts().moves.filter((move) => move.side === (side + 4) % 4);
    const nearest = moves.sort((a, b) => Math.abs(a.column - column) - Math.abs(b.column - column))[0];
    if (!player.playing) player.seekStop(store.summary.readyStop);
    if (!nearest || nearest === aim) return;
    aim = nearest;
    preview();
  };
  const shift = (columns: number) => aimAt(aim.column + columns, aim.side);
  const turn = (quarters: number) => aimAt(aim.column, aim.side + quarters);

  const drop = () => {
    if (!canPlace()) return;
    attempt(() => {
      const position = place(store.position, aim.name);
      const number = store.summary.played + 1;
      aim = FIRST_AIM;
      store.commit({ position });
      player.play(
        player.timeOf(store.summary.steps.findIndex((step) => step.kind === "move" && step.number === number)),
      );
    });
  };
  const retract = () => store.summary.played > 0 && store.commit({ position: takeBack(store.position) });

  onClick("aim-left", () => shift(-1));
  onClick("aim-right", () => shift(1));
  onClick("turn-left", () => turn(-1));
  onClick("turn-right", () => turn(1));
  onClick("drop", drop);
  onClick("take-back", retract);

  // A mouse aims by hovering, so its click drops. A finger aims with one tap and drops with a second.
  board.grid.addEventListener("pointermove", (event) => {
    const spot = board.spotAt(event);
    if (spot && canPlace() && event.pointerType === "mouse" && !ghosts.hidden) aimAt(spot.column, aim.side);
  });
  board.grid.addEventListener("pointerup", (event) => {
    const [spot, before] = [board.spotAt(event), aim.name];
    if (!spot || !canPlace()) return;
    if (event.button === 2) return turn(1);
    aimAt(spot.column, aim.side);
    if (aim.name === before || event.pointerType === "mouse") drop();
  });

  // By place on the keyboard, so that the keys work with a Korean or Japanese layout too.
  const keys: Record<string, () => unknown> = {
    ArrowLeft: () => shift(-1),
    ArrowRight: () => shift(1),
    ArrowUp: () => turn(1),
    ArrowDown: drop,
    KeyX: () => turn(1),
    KeyZ: () => turn(-1),
    Backspace: retract,
  };
  document.addEventListener("keydown", (event) => {
    if (store.mode !== "practise" || isTyping(event) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const act = event.key === "Enter" && board.grid.contains(event.target as Node) ? drop : keys[event.code];
    if (!act) return;
    event.preventDefault();
    if (!(event.repeat && act === drop)) act();
  });

  store.watch(() => {
    setAvailable("take-back", store.summary.played > 0);
    preview();
  });
  player.watch(() => {
    ghosts.hidden = player.time !== player.timeOf(store.summary.readyStop);
  });
  setUpForms(store, board);
}

function showQueue({ summary: { pairs, played } }: Store, aim: Move): void {
  const figure = (pair: string | undefined, side: number) => {
    const halves = [...(pair ?? "")].map((letter) => puyo(letter));
    return make("div", { class: `pair side-${side}` }, ...halves);
  };
  byId("queue").replaceChildren(
    make("h2", {}, words().now),
    make("div", { id: "current" }, figure(pairs[played], aim.side)),
    make("h2", {}, words().next),
    make("div", { id: "next" }, figure(pairs[played + 1], 0), figure(pairs[played + 2], 0)),
    make("p", {}, `${played} / ${pairs.length}`),
  );
}

function setUpForms(store: Store, board: Board): void {
  const [pairs, goal] = [byId<HTMLInputElement>("pairs"), byId<HTMLInputElement>("goal")];
  const start = (position: () => string) => {
    if (!attempt(() => store.commit({ position: position() }))) return;
    board.focus(board.cursor);
    byId("stage").scrollIntoView({ block: "nearest" });
  };
  onSubmit("deal-form", (submitter) =>
    start(() => deal(submitter?.id === "deal-here" ? store.position : blank(), seedIn("seed"))),
  );
  onSubmit("puzzle-form", () => start(() => withPuzzle(store.position, pairs.value, goal.value)));

  // What is being typed stays until the position's own pairs or goal change.
  store.watch(() => {
    const fields = [
      [pairs, store.summary.pairs.join(" ")],
      [goal, store.summary.goal?.text ?? ""],
    ] as const;
    for (const [field, value] of fields) {
      if (field.defaultValue !== value) field.value = field.defaultValue = value;
    }
  });
}
