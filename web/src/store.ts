// The position on show, with its history, and the mode that the page is in.

import { blank, type Position, type Spot, type Summary, summarise, Viewer } from "./engine";

export type Mode = "edit" | "practise" | "search" | "share";

export interface Entry {
  position: Position;
  /** The puyos that an extension added, in order. */
  added?: Spot[];
}

const MAX_HISTORY = 1000;

export class Store {
  mode: Mode = "edit";
  entry: Entry = { position: blank() };
  viewer = new Viewer(this.entry.position);
  summary: Summary = summarise(this.viewer);

  private past: Entry[] = [];
  private future: Entry[] = [];
  private listeners: (() => void)[] = [];

  get position(): Position {
    return this.entry.position;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Calls `listener` whenever the position, the mode or the language has changed. */
  watch(listener: () => void): void {
    this.listeners.push(listener);
  }

  notify(): void {
    for (const listener of this.listeners) listener();
  }

  setMode(mode: Mode): void {
    this.mode = mode;
    this.notify();
  }

  /** Shows a position as a step that can be undone. Tells whether it was a new one. */
  commit(entry: Entry): boolean {
    const isNew = entry.position !== this.position;
    if (isNew) {
      this.past = [...this.past.slice(1 - MAX_HISTORY), this.entry];
      this.future = [];
    }
    this.amend(entry);
    return isNew;
  }

  /** Shows a position as a part of the last step. */
  amend(entry: Entry): void {
    const viewer = new Viewer(entry.position);
    this.viewer.free();
    this.viewer = viewer;
    this.summary = summarise(viewer);
    this.entry = entry;
    this.notify();
  }

  forgetHistory(): void {
    this.past = [];
    this.notify();
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Entry[], to: Entry[]): void {
    const entry = from.pop();
    if (!entry) return;
    to.push(this.entry);
    this.amend(entry);
  }
}
