// Which moment of a position or a match is on show.

import type { Timeline } from "./timeline";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** A longer frame counts as so many milliseconds, so a page that was held up goes on from there. */
export const LONGEST_FRAME = 250;

interface Steps {
  /** Each has the millisecond at which it is over. */
  readonly steps: readonly { end: number }[];
}

export class Playhead<Line extends Steps = Steps> {
  /** In milliseconds. */
  time = 0;
  speed = 1;
  /** Where playing will stop, while it goes on. */
  private target: number | null = null;
  private frame = 0;
  private onEnd: ((reached: boolean) => void) | undefined;

  constructor(
    protected timeline: Line,
    private changed: () => void,
  ) {}

  get playing(): boolean {
    return this.target !== null;
  }

  get end(): number {
    return this.timeOf(Infinity);
  }

  get stops(): number {
    return this.timeline.steps.length;
  }

  /** The number of steps that are over. */
  get stop(): number {
    return this.timeline.steps.findLastIndex((step) => step.end <= this.time) + 1;
  }

  /** The moment to draw. With reduced motion, the board changes only from stop to stop. */
  get shownTime(): number {
    return reducedMotion.matches ? this.timeOf(this.stop) : this.time;
  }

  seek(time: number): void {
    cancelAnimationFrame(this.frame);
    this.onEnd?.(time === this.target);
    this.onEnd = undefined;
    this.target = null;
    this.time = time;
    this.changed();
  }

  seekStop(stop: number): void {
    this.seek(this.timeOf(stop));
  }

  /** Tells, in the end, whether it got to the target uninterrupted. */
  async play(from = this.time, target = this.end): Promise<boolean> {
    this.seek(from);
    if (from >= target) return true;
    this.target = target;
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      const elapsed = Math.min(now - last, LONGEST_FRAME) * this.speed;
      last = now;
      if (this.time + elapsed >= target) return this.seek(target);
      this.time += elapsed;
      this.frame = requestAnimationFrame(advance);
      this.changed();
    };
    this.frame = requestAnimationFrame(advance);
    return new Promise((resolve) => {
      this.onEnd = resolve;
    });
  }

  toggle(): void {
    if (this.playing) this.seek(this.time);
    else void this.play(this.time < this.end ? this.time : 0);
  }

  /** Plays one step. Asked again meanwhile, it skips to the next. */
  stepForward(): void {
    const hurried = this.target === this.timeOf(this.stop + 1);
    const stop = this.stop + (hurried ? 1 : 0);
    if (reducedMotion.matches) this.seekStop(stop + 1);
    else void this.play(hurried ? this.timeOf(stop) : this.time, this.timeOf(stop + 1));
  }

  stepBack(): void {
    this.seek(this.timeline.steps.findLast((step) => step.end < this.time)?.end ?? 0);
  }

  protected timeOf(stop: number): number {
    const { steps } = this.timeline;
    return steps[Math.min(stop, steps.length) - 1]?.end ?? 0;
  }
}

/** A playhead that also counts a position's moves. */
export class GamePlayhead extends Playhead<Timeline> {
  /** The number of pairs that have been let go of. */
  get moves(): number {
    const { stop, timeline } = this;
    const isUnderWay = this.time > this.timeOf(stop);
    return timeline.steps[isUnderWay ? stop : stop - 1]?.moves ?? 0;
  }

  /** Whether the board on show is one on which a pair lands, and stands still. */
  get isReady(): boolean {
    const { timeline } = this;
    return !this.playing && this.time === this.timeOf(timeline.stopAfter(this.moves));
  }

  /** Shows the board on which the pair after so many moves lands. */
  seekAfter(moves: number): void {
    this.seekStop(this.timeline.stopAfter(moves));
  }

  /** Plays from the moment at which so many moves had been made. */
  playAfter(moves: number): Promise<boolean> {
    const { timeline } = this;
    // A millisecond in, the next pair is under way and the earlier move need not be drawn.
    return this.play(Math.min(this.timeOf(timeline.stopAfter(moves)) + 1, this.end));
  }
}
