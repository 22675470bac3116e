// The controls that move the playhead.

import { byId, onClick, setAvailable } from "./dom";
import { onKey } from "./keys";
import { words } from "./language";
import type { Store } from "./state/store";

export function setUpTransport(store: Store): void {
  const shown = () => store.shownPlayhead;
  const speed = byId<HTMLSelectElement>("speed");
  speed.addEventListener("change", () => {
    for (const playhead of [store.playhead, store.versus.playhead])
      playhead.speed = Number(speed.value);
  });
  const scrub = byId<HTMLInputElement>("scrub");
  onClick("rewind", () => shown().seek(0));
  onClick("back", () => shown().stepBack());
  onClick("play", () => shown().toggle());
  onClick("forward", () => shown().stepForward());
  scrub.addEventListener("input", () => shown().seek(scrub.valueAsNumber));
  scrub.addEventListener("keydown", (event) => {
    if (event.key === "ArrowRight" || event.key === "ArrowUp") shown().seekStop(shown().stop + 1);
    else if (event.key === "ArrowLeft" || event.key === "ArrowDown") shown().stepBack();
    else return;
    event.preventDefault();
  });
  onKey((key, event) => {
    if (store.versus.phase === "playing") return;
    const togglesPlay = key === "k" || (key === " " && event.target === document.body);
    if (togglesPlay) return () => shown().toggle();
    if (key === "[") return () => shown().stepBack();
    if (key === "]") return () => shown().stepForward();
  });

  store.show(
    () => [store.mode === "versus"],
    () => byId(store.mode === "versus" ? "replay" : "stage").append(byId("transport"), scrub),
  );
  store.show(
    () => [store.summary, shown(), shown().time, shown().end, shown().playing],
    () => {
      const playhead = shown();
      const label = playhead.playing ? words().pause : words().play;
      byId("play").setAttribute("aria-label", label);
      byId("play").title = label;
      byId("play-icon").setAttribute("href", playhead.playing ? "#i-pause" : "#i-play");
      setAvailable("play", playhead.end > 0);
      setAvailable("rewind", playhead.time > 0);
      setAvailable("back", playhead.time > 0);
      setAvailable("forward", playhead.time < playhead.end);
      scrub.disabled = playhead.end === 0;
      scrub.max = String(playhead.end);
      scrub.value = String(Math.floor(playhead.time));
      scrub.style.setProperty("--played", `${(100 * playhead.time) / (playhead.end || 1)}%`);
      scrub.setAttribute("aria-valuetext", `${playhead.stop} / ${playhead.stops}`);
    },
  );
}
