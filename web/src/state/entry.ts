// One step of the history: a position, and what the page knows about it.

import type { Additions, Position } from "../engine";

export interface Entry {
  position: Position;
  scoring: string;
  /** Where the pairs came from: one of the game's queues, a seed, or a composed puzzle's level. */
  source?: {
    queue?: number;
    seed?: number;
    level?: number;
    /** When a game was dealt to the player. Only such a game counts towards their accuracy. */
    dealt?: number;
    /** In a drill, the numbers of the moves that were answered wrongly. */
    missed?: number[];
  };
  /** The board that Extend made this one from, and how. */
  extension?: Additions & { base: Position };
  /** The numbers of the moves that the bot made. */
  botMoves?: number[];
  /** The game that this line branched off from, when a pair was placed on an earlier board. */
  mainLine?: Entry;
  /** Whether a puzzle is shared with its moves, which may give its solution away. */
  sharesMoves?: boolean;
  /** The address that could not be opened, and that this empty board stands in for. */
  refusedAddress?: string;
}

/** The entry after a change that keeps the pairs, and the first `kept` moves. */
export function revised(entry: Entry, position: Position, kept = Infinity): Entry {
  if (position === entry.position) return entry;
  const { scoring, source, botMoves } = entry;
  return { position, scoring, source, botMoves: botMoves?.filter((number) => number <= kept) };
}
