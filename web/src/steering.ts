// A match's pair, steered by keys, by the pad, or by a finger or the mouse on the board.

import { COLUMNS } from "./arena";
import { all, byId } from "./dom";
import type { Key } from "./engine";
import { keyOf, onKey, steeringOf } from "./keys";
import type { Store } from "./state/store";

const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];

export function setUpSteering(store: Store): void {
  const { versus } = store;
  const keyFor = (key: string, { code }: KeyboardEvent): Key | undefined =>
    key === " " ? "drop" : steeringOf(key, code);
  onKey((key, event) => {
    // Keys that come just after the end must not scroll the boards away.
    const isForPair = versus.phase === "playing" || event.target === byId("sides");
    const pressed = isForPair && keyFor(key, event);
    if (pressed) return () => versus.press(pressed, event.repeat);
  });
  document.addEventListener("keyup", (event) => {
    const released = keyFor(keyOf(event), event);
    if (released) versus.release(released);
  });
  // A window without the focus never hears that a key has come up.
  addEventListener("blur", () => versus.releaseKeys());

  for (const button of all("#match-pad button")) {
    const key = button.value as Key;
    // It acts as it is touched, and not when the finger lifts.
    button.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      versus.press(key);
    });
    for (const end of ["pointerup", "pointerleave", "pointercancel"])
      button.addEventListener(end, () => versus.release(key));
    button.addEventListener("click", (event) => {
      const isByPointer = event.detail > 0;
      if (isByPointer) return;
      versus.press(key);
      versus.release(key);
    });
  }
  byId("arena").addEventListener("contextmenu", (event) => {
    if (versus.phase === "playing") event.preventDefault();
  });
  setUpPointing(store);
}

/** As in Practise, a mouse aims by hovering and a finger by an earlier tap. A finger may slide too. */
function setUpPointing({ versus }: Store): void {
  const [cells] = all<HTMLElement>("#own .cells") as [HTMLElement];
  let pointed: { column: number; played: number } | undefined;
  let dropsAtLift = false;
  /** Tells whether this pair had been pointed there already. */
  const point = ({ clientX, type }: PointerEvent) => {
    const { left, width } = cells.getBoundingClientRect();
    const share = Math.max(0, (clientX - left) / width);
    const column = Math.min(Math.floor(share * COLUMNS), COLUMNS - 1);
    const { played } = versus.screen.sides[0];
    const isSame = pointed?.column === column && pointed.played === played;
    // An aim that came too long before its pair has lapsed, so each press aims afresh.
    if (!isSame || type === "pointerdown") versus.press({ column });
    pointed = { column, played };
    return isSame;
  };
  cells.addEventListener("pointerdown", (event) => {
    if (event.button === RIGHT_BUTTON) versus.press("turn-right");
    dropsAtLift = event.button === LEFT_BUTTON && (point(event) || event.pointerType === "mouse");
  });
  cells.addEventListener("pointermove", (event) => {
    if (!point(event)) dropsAtLift = false;
  });
  cells.addEventListener("pointerup", () => {
    if (!dropsAtLift) return;
    versus.press("drop");
    [pointed, dropsAtLift] = [undefined, false];
  });
}
