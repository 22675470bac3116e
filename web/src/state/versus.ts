// The match against the bot: the part of the store that Versus draws.
//
// The engine runs the match on the page's own thread, a frame at a time, so a key acts at once. The
// bot thinks in a worker, and its move is taken when it comes.

import {
  Duel,
  dealMatch,
  type Key,
  type Problem,
  randomSeed,
  type SavedMatch,
  type Screen,
} from "../engine";
import { recall, remember } from "../preferences";
import { atLevel, nameOf, type Opponent, opponentNamed } from "./opponent";
import { LONGEST_FRAME, Playhead } from "./playhead";
import { Thread } from "./thread";

/** In real time the clock starts so many milliseconds after the button is pressed. */
const LEAD_IN = 1200;

interface Owner {
  changed(): void;
  refuse(problem: Problem): void;
}

export class Versus {
  /** The choices for the next time that play starts. */
  opponent: Opponent = opponentNamed(recall("opponent") ?? "") ?? atLevel(1);
  isTimed = recall("pace") !== "leisure";

  /** A match that is neither being played nor paused is watched, at the playhead's moment. */
  phase: "watching" | "playing" | "paused" = "watching";
  duel = new Duel(dealMatch(randomSeed()));
  match: SavedMatch = JSON.parse(this.duel.save());
  screen: Screen = JSON.parse(this.duel.screen());
  /** The address of the match that this one took the place of. */
  earlier: string | undefined;
  /** The milliseconds until the clock starts. */
  leadIn = 0;
  readonly playhead = new Playhead(this, () => this.watch());

  private thread = new Thread();
  private frame: number | undefined;
  /** Whether the play under way is in real time. */
  private runsInRealTime = false;

  constructor(private owner: Owner) {}

  get steps(): SavedMatch["steps"] {
    return this.match.steps;
  }

  get hasBegun(): boolean {
    return this.steps.length > 0 || this.phase !== "watching";
  }

  get isAtEnd(): boolean {
    return this.playhead.time >= this.playhead.end;
  }

  choose(opponent: Opponent, isTimed: boolean): void {
    [this.opponent, this.isTimed] = [opponent, isTimed];
    remember("opponent", nameOf(opponent));
    remember("pace", isTimed ? "real-time" : "leisure");
    this.owner.changed();
  }

  /** Shows the end of the match at that address, and makes its bot the opponent. */
  open(address: string): void {
    this.load(address);
    this.opponent = opponentNamed(this.match.names[1]) ?? this.opponent;
  }

  start(): void {
    if (this.hasBegun) this.load(dealMatch(randomSeed()));
    this.takeOver();
  }

  /** Plays on from the moment on show. A paused pair stays where it is, unless a choice changed. */
  takeOver(): void {
    const name = nameOf(this.opponent);
    const isAsChosen = name === this.match.names[1] && this.isTimed === this.runsInRealTime;
    if (this.phase !== "paused" || !isAsChosen) {
      if (!this.isAtEnd) this.earlier = this.match.address;
      this.playhead.seek(this.playhead.time);
      this.duel.takeOver(name, this.isTimed);
      this.runsInRealTime = this.isTimed;
      this.save();
    }
    this.phase = "playing";
    this.leadIn = this.isTimed ? LEAD_IN : 0;
    this.carryOn();
  }

  pause(): void {
    if (this.playhead.playing) this.playhead.toggle();
    if (this.phase !== "playing") return;
    this.phase = "paused";
    this.releaseKeys();
    this.owner.changed();
  }

  /** `isRepeat` marks the keyboard's own repeats, which only a stopped clock needs. */
  press(key: Key, isRepeat = false): void {
    const mayRepeat = !this.runsInRealTime && (key === "left" || key === "right");
    if (this.phase !== "playing" || (isRepeat && !mayRepeat)) return;
    this.duel.press(JSON.stringify(key), true);
    this.carryOn();
  }

  release(key: Key): void {
    this.duel.press(JSON.stringify(key), false);
  }

  releaseKeys(): void {
    this.duel.releaseAll();
  }

  private load(address: string): void {
    const duel = new Duel(address);
    if (this.steps.length > 0 && address !== this.match.address) this.earlier = this.match.address;
    this.duel.free();
    this.duel = duel;
    this.save();
    this.playhead.seek(this.playhead.end);
  }

  private save(): void {
    this.match = JSON.parse(this.duel.save());
    this.playhead.time = this.playhead.end;
  }

  /** Moving the playhead ends any play. */
  private watch(): void {
    this.phase = "watching";
    this.thread.interrupt();
    this.duel.seek(this.playhead.shownTime);
    this.look();
  }

  private look(): void {
    this.screen = JSON.parse(this.duel.screen());
    this.owner.changed();
  }

  /** Asks the bot if it is its turn, and keeps the clock going unless it waits for a player. */
  private carryOn(): void {
    this.askBot();
    this.look();
    if (this.phase !== "playing" || this.screen.isWaiting || this.frame !== undefined) return;
    this.runFrom(performance.now());
  }

  private runFrom(last: number): void {
    this.frame = requestAnimationFrame(() => {
      this.frame = undefined;
      if (this.phase !== "playing") return;
      const now = performance.now();
      const elapsed = Math.min(now - last, LONGEST_FRAME);
      if (this.leadIn > 0) this.leadIn -= elapsed;
      else if (this.duel.run(elapsed)) this.save();
      if (this.match.isOver) return this.playhead.seek(this.playhead.end);
      this.askBot();
      this.look();
      if (!this.screen.isWaiting) this.runFrom(now);
    });
  }

  private askBot(): void {
    const question = this.duel.takeQuestion();
    if (question === undefined) return;
    this.thread.run({
      name: "botMove",
      inputs: [this.match.names[1], question],
      finished: ({ move, hesitation }) => {
        this.duel.answer(move, hesitation);
        this.carryOn();
      },
      failed: (problem) => {
        this.playhead.seek(this.playhead.end);
        this.owner.refuse(problem);
      },
    });
  }
}
