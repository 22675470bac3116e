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

/** What Extend did to a board. */
export interface Additions {
  /** The trigger that came off first, if the board popped already. */
  lifted: Spot | null;
  added: Spot[];
  /** Whether the last of those sets the chain off. If not, the board's own trigger does. */
  endsInTrigger: boolean;
}

export interface Move {
  name: string;
  column: number;
  /** Quarter turns clockwise from the top. */
  side: number;
}

export type Colour = "red" | "green" | "blue" | "yellow" | "purple";
export type CellName = Colour | "empty" | "nuisance" | "hard" | "iron" | "wall" | "point" | "sun";

/** The settings of the bot for two players that can be chosen apart. */
export interface Temper {
  speed: number;
  chain: number;
  aggression: number;
}

export interface Facts {
  cells: { letter: string; name: CellName; icon: string }[];
  moves: Move[];
  /** The names of the scorings, the usual one first. */
  scorings: string[];
  forms: { id: string; en: string; ko: string; ja: string }[];
  /** The id of the form that the book of openings leads to. */
  bookForm: string;
  /** From level 1. */
  levels: Temper[];
  backend: string;
}

/** A group that pops. */
export type Group = [letter: string, size: number];

export type Step = {
  /** The millisecond at which the step is over. */
  end: number;
  /** The moves made by then. */
  moves: number;
} & (
  | { kind: "move"; pair: string; move: string }
  | { kind: "drop"; count: number }
  | { kind: "round"; number: number; of: number; groups: Group[]; score: number; nuisance: number }
);

export type Selector = "all" | "color" | "O" | "R" | "G" | "B" | "Y" | "P";
export type Measure =
  "chain" | "colors" | "count" | "places" | "connected" | "total_colors" | "total_count";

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

/** Nuisance that falls into each column once so many pairs are placed. */
export type Drop = [after: number, counts: number[]];

/** A stop is a number of steps that are over. */
export interface Summary {
  size: string;
  columns: number;
  rows: number;
  visibleRows: number;
  floating: boolean;
  allClear: boolean;
  /** The stop that shows the board on which the next pair lands. */
  readyStop: number;
  pairs: string[];
  drops: Drop[];
  played: number;
  dead: boolean;
  goal: Goal | null;
  /** The stop at which the goal has been met. */
  solvedStop: number | null;
  /** Why a move cannot be played. */
  obstacle: Problem | null;
}

/** An error or a warning. */
export interface Problem {
  /** Names the cause, so that it can be said in another language. */
  code: string;
  /** The `puyo` command's own words, which are English. */
  message: string;
  /** The words and numbers that the message quotes. */
  values?: string[];
  location?: { line: number; column?: number; text?: string } | null;
}

export interface Opened {
  position: Position;
  /** The scoring that an address asks for. Other text has none. */
  scoring: string | null;
  notes: Problem[];
}

export interface Written {
  text: string;
  leftOut: ("pairs" | "moves" | "drops" | "goal" | "scoring" | "latesteps")[];
  falls: boolean;
}

/** What a move does. Each kind has some of the other fields. */
export interface Reason {
  kind: string;
  rounds: number;
  of: number;
  from: number;
  to: number;
  /** Counted from one. */
  column: number;
  count: number;
  color: Selector;
}

/** A puyo of the board that a move aims at. */
export interface Planned extends Puyo {
  /** The round in which it pops. */
  round: number | null;
  /** Whether it is still to come after the move. */
  isWanted: boolean;
  isTrigger: boolean;
}

/** A move, and what the coach says of it. */
export interface Tip {
  move: string;
  /** The rounds that it fires, or else those that it aims at. */
  chain: number;
  reason: Reason;
  english: string;
  plan: Planned[];
}

/** What can be done with a match's pair. */
export type Key =
  "left" | "right" | "turn-left" | "turn-right" | "push" | "drop" | { column: number };

/** A match, as far as it has been recorded. */
export interface SavedMatch {
  address: string;
  names: [string, string];
  isOver: boolean;
  winner: 1 | 2 | null;
  /** The millisecond of each ask and each pop, and of the end. */
  steps: { end: number }[];
}

export interface SideOnScreen {
  rows: string[];
  /** The axis and the child, which may be between two rows. */
  falling: Puyo[];
  landing: Puyo[];
  next: string[];
  played: number;
  nuisance: number;
  /** Whether some of the nuisance falls after the next move. */
  isDue: boolean;
  signs: [letter: string, size: number][];
  score: number;
  chain: number;
  allClear: boolean;
}

/** One moment of a match. */
export interface Screen {
  seconds: number;
  /** Whether the clock stands still until a player answers. */
  isWaiting: boolean;
  sides: [SideOnScreen, SideOnScreen];
}

export const QUEUES = 2 ** 16;
export const SEEDS = 2 ** 32;
export const randomSeed = (): number => Math.floor(Math.random() * SEEDS);

const bytesOf = (input: string | Uint8Array) =>
  typeof input === "string" ? new TextEncoder().encode(input) : input;

let knownFacts: Facts | undefined;

export function facts(): Facts {
  knownFacts ??= JSON.parse(wasm.facts()) as Facts;
  return knownFacts;
}

/** Rows that do not state their size are read in `size`, if they fit it. */
export function read(input: string | Uint8Array, size?: string): Opened {
  return JSON.parse(wasm.read(bytesOf(input), size));
}

/** The address of the match in the input, if that is meant as one. */
export const findMatch = (input: string | Uint8Array): string | undefined =>
  wasm.findMatch(bytesOf(input));

export const summarise = (viewer: wasm.Viewer): Summary => JSON.parse(viewer.summary());

export function write(position: Position, format: string): Written {
  return JSON.parse(wasm.write(position, format));
}

export function stepsFrom(viewer: wasm.Viewer, stop: number): Step[] {
  return JSON.parse(viewer.stepsFrom(stop));
}

/** Where the pair after so many moves would land, or `null` if it cannot get there. */
export function landing(viewer: wasm.Viewer, moves: number, move: string): Puyo[] | null {
  return JSON.parse(viewer.landing(moves, move));
}

/** The puyos that a form lacks, or `null` if it cannot be built there. */
export function lacks(position: Position, form: string): Puyo[] | null {
  return JSON.parse(wasm.lacks(position, form));
}

/** The engine throws its problems as JSON. Anything else is a fault, shown all the same. */
export function asProblem(thrown: unknown): Problem {
  if (typeof thrown === "string") return JSON.parse(thrown);
  return { code: "fault", message: String(thrown) };
}

export {
  address,
  blank,
  book,
  clear,
  Duel,
  dealMatch,
  dealQueue,
  dealRandom,
  drillQueue,
  matchFile,
  paint,
  place,
  resize,
  rewind,
  settle,
  Viewer,
  withPuzzle,
} from "../pkg/engine";
