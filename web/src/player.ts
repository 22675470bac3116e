// The playhead, and the controls that move it.

import { byId, isTyping, onClick, setAvailable } from "./dom";
import { words } from "./language";
import type { Store } from "./store";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  /** In milliseconds. */
  time = 0;
  /** Where playing will stop, while it goes on. */
  private target: number | null = null;
  private frame = 0;
  private listeners: (() => void)[] = [];

  constructor(private store: Store) {
    let { summary, mode } = store;
    store.watch(() => {
      const moved = summary !== store.summary || (mode === "practise") !== (store.mode === "practise");
      ({ summary, mode } = store);
      if (moved) this.seekStop(mode === "practise" ? summary.readyStop : 0);
      else this.notify();
    });
  }

  get playing(): boolean {
    return this.target !== null;
  }

  get end(): number {
    return this.timeOf(this.store.summary.steps.length);
  }

  /** The number of steps that are over. */
  get stop(): number {
    return this.store.summary.stops.findLastIndex((stop) => stop <= this.time);
  }

  /** The moment to draw. With reduced motion, the board changes only from stop to stop. */
  get shownTime(): number {
    return reducedMotion.matches ? this.timeOf(this.stop) : this.time;
  }

  watch(listener: () => void): void {
    this.listeners.push(listener);
  }

  seek(time: number): void {
    cancelAnimationFrame(this.frame);
    this.target = null;
    this.time = time;
    this.notify();
  }

  seekStop(stop: number): void {
    this.seek(this.timeOf(stop));
  }

  play(from = this.time, target = this.end): void {
    this.seek(from);
    if (from >= target) return;
    this.target = target;
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      const elapsed = Math.min(now - last, 250) * Number(byId<HTMLSelectElement>("speed").value);
      last = now;
      if (this.time + elapsed >= target) return this.seek(target);
      this.time += elapsed;
      this.frame = requestAnimationFrame(advance);
      this.notify();
    };
    this.frame = requestAnimationFrame(advance);
    this.notify();
  }

  toggle(): void {
    if (this.playing) this.seek(this.time);
    else this.play(this.time < this.end ? this.time : 0);
  }

  /** Plays one step. Asked again meanwhile, it skips to the next. */
  stepForward(): void {
    const hurried = this.target === this.timeOf(this.stop + 1);
    const stop = this.stop + (hurried ? 1 : 0);
    if (reducedMotion.matches) this.seekStop(stop + 1);
    else this.play(hurried ? this.timeOf(stop) : this.time, this.timeOf(stop + 1));
  }

  stepBack(): void {
    this.seek(this.store.summary.stops.findLast((stop) => stop < this.time) ?? 0);
  }

  timeOf(stop: number): number {
    const { stops } = this.store.summary;
    return stops[Math.min(stop, stops.length - 1)] ?? 0;
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}

export function setUpTransport(store: Store, player: Player): void {
  const scrub = byId<HTMLInputElement>("scrub");
  onClick("rewind", () => player.seek(0));
  onClick("back", () => player.stepBack());
  onClick("play", () => player.toggle());
  onClick("forward", () => player.stepForward());
  scrub.addEventListener("input", () => player.seek(scrub.valueAsNumber));
  scrub.addEventListener("keydown", (event) => {
    if (event.key === "ArrowRight" || event.key === "ArrowUp") player.seekStop(player.stop + 1);
    else if (event.key === "ArrowLeft" || event.key === "ArrowDown") player.stepBack();
    else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (isTyping(event) || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (event.key === "[") player.stepBack();
    else if (event.key === "]") player.stepForward();
    else if (event.key === "k" || (event.key === " " && event.target === document.body)) player.toggle();
    else return;
    event.preventDefault();
  });

  player.watch(() => {
    const label = player.playing ? words().pause : words().play;
    byId("play").setAttribute("aria-label", label);
    byId("play").title = label;
    byId("play-icon").setAttribute("href", player.playing ? "#i-pause" : "#i-play");
    setAvailable("play", player.end > 0);
    setAvailable("rewind", player.time > 0);
    setAvailable("back", player.time > 0);
    setAvailable("forward", player.time < player.end);
    scrub.disabled = player.end === 0;
    scrub.max = String(player.end);
    scrub.value = String(Math.floor(player.time));
    scrub.style.setProperty("--played", `${(100 * player.time) / (player.end || 1)}%`);
    scrub.setAttribute("aria-valuetext", `${player.stop} / ${store.summary.steps.length}`);
  });
}
