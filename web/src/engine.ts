// The types of what the wasm crate sends, and the calls that need their JSON unpacked.

import * as wasm from "../pkg/engine";

/** A whole position, as text that only the engine looks into. */
export type Position = string;

/** Counted from zero at the bottom left. */
export interface Spot {
  column: number;
  row: number;
}

export interface Puyo extends Spot {
  letter: string;
}

export interface Move {
  name: string;
  column: number;
  /** Quarter turns clockwise from the top. */
  side: number;
}

export type Colour = "red" | "green" | "blue" | "yellow" | "purple";
export type CellName = Colour | "empty" | "nuisance" | "hard" | "iron" | "wall" | "point" | "sun";

export interface Facts {
  cells: { letter: string; name: CellName; icon: string }[];
  moves: Move[];
  backend: string;
}

export type Step =
  | { kind: "move"; number: number; pair: string; move: string }
  | { kind: "drop"; count: number }
  | { kind: "round"; number: number; groups: [letter: string, size: number][]; score: number; nuisance: number };

export type Selector = "all" | "color" | "O" | "R" | "G" | "B" | "Y" | "P";
export type Measure = "chain" | "colors" | "count" | "places" | "connected" | "total_colors" | "total_count";

export interface Goal {
  text: string;
  english: string;
  parts: {
    kind: Measure | null;
    op: "exact" | "at_least" | null;
    n: number | null;
    color: Selector | null;
    clear: Selector | null;
  };
}

export interface Summary {
  columns: number;
  rows: number;
  visibleRows: number;
  floating: boolean;
  chain: number;
  score: number;
  nuisance: number;
  allClear: boolean;
  steps: Step[];
  /** The millisecond at which each step begins, and then the end. */
  stops: number[];
  /** The stop that shows the board on which the next pair lands. */
  readyStop: number;
  pairs: string[];
  played: number;
  dead: boolean;
  goal: Goal | null;
  goalMet: boolean;
  /** Why a move cannot be played. */
  obstacle: string | null;
}

export interface Problem {
  message: string;
  location?: { text: string; column: number } | null;
}

export interface Opened {
  position: Position;
  notes: { message: string; floating: boolean }[];
}

export interface Written {
  text: string;
  leftOut: ("pairs" | "moves" | "drops" | "goal")[];
  falls: boolean;
}

let knownFacts: Facts | undefined;

export function facts(): Facts {
  knownFacts ??= JSON.parse(wasm.facts()) as Facts;
  return knownFacts;
}

export const read = (text: string): Opened => JSON.parse(wasm.read(text));
export const write = (position: Position, format: string): Written => JSON.parse(wasm.write(position, format));
export const summarise = (viewer: wasm.Viewer): Summary => JSON.parse(viewer.summary());
export const landing = (viewer: wasm.Viewer, move: Move): Puyo[] | null => JSON.parse(viewer.landing(move.name));

/** The engine throws its problems as JSON. Anything else is a fault, which is shown all the same. */
export function asProblem(thrown: unknown): Problem {
  return typeof thrown === "string" ? JSON.parse(thrown) : { message: String(thrown) };
}

export { address, blank, deal, paint, place, settle, takeBack, Viewer, withPuzzle } from "../pkg/engine";
