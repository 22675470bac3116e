// The controls that move the playhead.

import { byId, onClick, setAvailable } from "./dom";
import { onKey } from "./keys";
import { words } from "./language";
import type { Store } from "./state/store";

export function setUpTransport(store: Store): void {
  const { playhead } = store;
  const speed = byId<HTMLSelectElement>("speed");
  speed.addEventListener("change", () => {
    playhead.speed = Number(speed.value);
  });
  const scrub = byId<HTMLInputElement>("scrub");
  onClick("rewind", () => playhead.seek(0));
  onClick("back", () => playhead.stepBack());
  onClick("play", () => playhead.toggle());
  onClick("forward", () => playhead.stepForward());
  scrub.addEventListener("input", () => playhead.seek(scrub.valueAsNumber));
  scrub.addEventListener("keydown", (event) => {
    if (event.key === "ArrowRight" || event.key === "ArrowUp") playhead.seekStop(playhead.stop + 1);
    else if (event.key === "ArrowLeft" || event.key === "ArrowDown") playhead.stepBack();
    else return;
    event.preventDefault();
  });
  onKey((key, event) => {
    const togglesPlay = key === "k" || (key === " " && event.target === document.body);
    if (togglesPlay) return () => playhead.toggle();
    if (key === "[") return () => playhead.stepBack();
    if (key === "]") return () => playhead.stepForward();
  });

  store.show(
    () => [store.summary, playhead.time, playhead.playing],
    () => {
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
      scrub.setAttribute("aria-valuetext", `${playhead.stop} / ${store.timeline.steps.length}`);
    },
  );
}
