// The one owner of the page's state.
//
// A gesture calls the store, and never touches the document. Once it is over, the store has each
// part of the page drawn from the state. No part keeps an answer or a position of its own, so no
// part can be out of date, whichever mode the change was made in.

import {
  asProblem,
  blank,
  facts,
  type Move,
  type Position,
  type Problem,
  type Puyo,
  place,
  type Summary,
  type Tip,
} from "../engine";
import { language } from "../language";
import type { Mark } from "../worker";
import { Answers } from "./answers";
import { Coaching, DRILL_MOVES } from "./coaching";
import { type Entry, revised } from "./entry";
import { GamePlayhead, type Playhead } from "./playhead";
import { Timeline } from "./timeline";
import { Versus } from "./versus";

export type Mode = "edit" | "practise" | "versus" | "search" | "share";

/** What the user should have on the screen next. */
export type Attention = "board" | "pair" | "answer" | "choice" | "notice" | "match";

/** An error, a warning or a confirmation. It goes when the position or the mode changes. */
export interface Notice {
  tone: "done" | "warning" | "error";
  /** Its paragraphs, in the page's language. */
  say(): (string | Problem)[];
  /** The id of the element at whose end it stands. By default it is beside the board. */
  home?: string;
  offersSettling?: boolean;
  copied?: string;
}

/** What has been chosen for the pair in hand. */
export interface Hand {
  aim?: Move;
  /** The column that a finger or the mouse last chose. */
  pointed?: number;
  /** The rank of the hint to show, from zero. */
  hint?: number;
  /** In a drill, the move that was tried and is not the book's. */
  wrong?: string;
}

const MAX_HISTORY = 1000;

export class Store {
  mode: Mode = "edit";
  entry: Entry = { position: blank(), scoring: facts().scorings[0] ?? "" };
  readonly timeline = new Timeline(this.entry);
  readonly playhead = new GamePlayhead(this.timeline, () => this.changed());
  readonly answers = new Answers(this);
  readonly coaching = new Coaching(() => this.changed());
  readonly versus = new Versus(this);
  notice: Notice | undefined;
  attention: Attention | undefined;
  /** Whether the bot's moves are being played out. Any other change ends that. */
  isAutoplaying = false;

  private past: Entry[] = [];
  private future: Entry[] = [];
  private held: { here: Position; hand: Hand } = { here: "", hand: {} };
  private parts: (() => void)[] = [];
  private isDue = false;

  get position(): Position {
    return this.entry.position;
  }

  get summary(): Summary {
    return this.timeline.summary;
  }

  /** The position as it stood at the moment on show. */
  get here(): Position {
    return this.timeline.cut(this.playhead.moves);
  }

  /** Whether this is a puzzle with moves that others should not see. */
  get hidesMoves(): boolean {
    return this.summary.goal !== null && this.summary.played > 0 && !this.entry.sharesMoves;
  }

  /** What the address, the copies and the pictures hold. */
  get shared(): Position {
    return this.hidesMoves ? this.timeline.cut(0) : this.position;
  }

  /** Whether the board on show takes a pair. */
  get canPlace(): boolean {
    return this.mode === "practise" && this.timeline.hasPairAfter(this.playhead.moves);
  }

  get hand(): Hand {
    if (this.held.here !== this.here) this.held = { here: this.here, hand: {} };
    return this.held.hand;
  }

  /** The coach's moves for the board on show, if a hint or a review has given them. */
  get hints(): Tip[] | undefined {
    if (!this.canPlace || !this.playhead.isReady || this.isBotPlaying) return undefined;
    return this.answers.get("hint")?.result ?? this.mark?.tips;
  }

  /** What the review says of the move that was played on the board on show. */
  get mark(): Mark | undefined {
    return this.answers.get("review")?.result?.marks.find(({ before }) => before === this.here);
  }

  /** What the chosen form lacks on the board on show. It is `null` if it can no longer be built. */
  get formLacks(): Puyo[] | null | undefined {
    const isGame = this.mode === "practise" && !this.summary.goal && this.summary.pairs.length > 0;
    return isGame ? this.coaching.lacks(this.here) : undefined;
  }

  /** The right answers, while a drill asks for a move. */
  get bookMoves(): string[] | undefined {
    const asks = this.entry.source?.missed && this.canPlace && this.playhead.moves < DRILL_MOVES;
    const moves = asks ? this.coaching.book(this.here) : [];
    return moves.length > 0 ? moves : undefined;
  }

  /** The playhead that the play button moves. */
  get shownPlayhead(): Playhead {
    return this.mode === "versus" ? this.versus.playhead : this.playhead;
  }

  get isBotPlaying(): boolean {
    return this.isAutoplaying || this.answers.isWorking("playOn");
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Has `draw` called whenever the language, or one of the values that it shows, has changed. */
  show(values: () => unknown[], draw: () => void): void {
    let last: unknown[] | undefined;
    this.parts.push(() => {
      const now = [language(), ...values()];
      if (last?.every((value, index) => value === now[index])) return;
      last = now;
      draw();
    });
  }

  /** Has the page drawn, once, when the gesture under way is over. */
  changed(): void {
    if (this.isDue) return;
    this.isDue = true;
    queueMicrotask(() => {
      this.answers.stopOvertaken();
      this.isDue = false;
      for (const part of this.parts) part();
    });
  }

  setMode(mode: Mode): void {
    if (mode === this.mode) return;
    this.mode = mode;
    this.versus.pause();
    this.arrive();
  }

  setHand(choices: Hand): void {
    this.held.hand = { ...this.hand, ...choices };
    this.changed();
  }

  /** Shows an entry as a step that can be undone. Tells whether it was a new one. */
  commit(entry: Entry): boolean {
    const before = this.entry;
    this.amend(entry);
    const isNew = entry.position !== before.position || entry.scoring !== before.scoring;
    if (isNew) {
      this.past.push(before);
      if (this.past.length > MAX_HISTORY) this.past.shift();
      this.future = [];
    }
    return isNew;
  }

  /** Shows an entry as a part of the last step. */
  amend(entry: Entry): void {
    this.timeline.follow(entry);
    this.entry = entry;
    this.arrive();
  }

  /** Starts on something new. Only the scoring carries over. */
  begin(start: Omit<Entry, "scoring">): void {
    this.commit({ ...start, scoring: this.entry.scoring });
  }

  /** Changes the board, and keeps the pairs. */
  revise(position: Position): void {
    this.commit(revised(this.entry, position));
  }

  /** Takes back all but the first `kept` moves. */
  rewind(kept: number): void {
    const mainLine = kept > 0 ? this.entry.mainLine : undefined;
    this.commit({ ...revised(this.entry, this.timeline.cut(kept), kept), mainLine });
  }

  /** Places the pair on the board on show. On an earlier board, the game is kept as the main line. */
  play(move: string, by: "player" | "bot" = "player"): Promise<boolean> {
    const { moves } = this.playhead;
    if (by === "player" && this.bookMoves?.includes(move) === false) return this.correct(move);
    const mainLine = this.entry.mainLine ?? (moves < this.summary.played ? this.entry : undefined);
    const entry = { ...revised(this.entry, place(this.here, move), moves), mainLine };
    if (by === "bot") entry.botMoves = [...(entry.botMoves ?? []), moves + 1];
    // One spell of the bot's play is one step of the history.
    if (by === "bot" && this.isAutoplaying) this.amend(entry);
    else this.commit(entry);
    this.isAutoplaying = by === "bot";
    return this.playhead.playAfter(moves);
  }

  stopBot(): void {
    this.answers.cancel("playOn");
    this.isAutoplaying = false;
    this.changed();
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  forgetHistory(): void {
    this.past = [];
    this.changed();
  }

  tell(notice: Notice | undefined): void {
    this.notice = notice;
    if (notice) this.attention = "notice";
    this.changed();
  }

  refuse(problem: Problem, home?: string): void {
    this.tell({ tone: "error", say: () => [problem], home });
  }

  /** Does something that the engine may refuse, and says so in `home`. Tells whether it was done. */
  attempt(act: () => void, home?: string): boolean {
    this.tell(undefined);
    try {
      act();
      return true;
    } catch (thrown) {
      this.refuse(asProblem(thrown), home);
      return false;
    }
  }

  attendTo(attention: Attention | undefined): void {
    this.attention = attention;
    this.changed();
  }

  /** A drill takes only the book's moves. After another, it aims the pair at the answer. */
  private async correct(wrong: string): Promise<boolean> {
    const { source } = this.entry;
    const missed = [...new Set(source?.missed).add(this.playhead.moves + 1)];
    this.entry = { ...this.entry, source: { ...source, missed } };
    this.playhead.seekAfter(this.playhead.moves);
    const aim = facts().moves.find(({ name }) => name === this.bookMoves?.[0]);
    this.setHand({ wrong, aim, pointed: undefined });
    return false;
  }

  private travel(from: Entry[], to: Entry[]): void {
    const entry = from.pop();
    if (!entry) return;
    to.push(this.entry);
    this.amend(entry);
  }

  /** Leaves behind what belonged to the last entry or mode, and shows the board to work on. */
  private arrive(): void {
    const { mode, summary } = this;
    this.notice = undefined;
    this.isAutoplaying = false;
    this.answers.forgetOvertaken();
    const isGame = mode === "practise" || summary.played > 0;
    const isAboutStart = mode === "edit" || (mode === "share" && this.hidesMoves);
    this.playhead.seekStop(isGame && !isAboutStart ? summary.readyStop : 0);
  }
}
