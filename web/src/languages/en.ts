import type { Goal } from "../engine";

export type Problems = Record<string, (...values: string[]) => string>;

const plural = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const en = {
  language: "Language",
  theme: "Switch between light and dark",
  footer: "Everything runs in your browser, and nothing is sent anywhere.",
  dismiss: "Dismiss",
  details: "Details",
  place: (line: number, column?: number) => `line ${line}${column ? `, column ${column}` : ""}: `,
  /** The engine speaks English itself. */
  problems: {} as Problems,
  modes: "Modes",
  edit: "Edit",
  practise: "Practise",
  search: "Search",
  share: "Share",

  board: "Board",
  cells: {
    empty: "empty",
    red: "red",
    green: "green",
    blue: "blue",
    yellow: "yellow",
    purple: "purple",
    nuisance: "nuisance",
    hard: "hard",
    iron: "iron",
    wall: "wall",
    point: "point",
    sun: "sun",
  },
  cell: (column: number, row: number, hidden: boolean, name: string) =>
    `Column ${column}, row ${row}${hidden ? " (hidden)" : ""}: ${name}`,

  play: "Play",
  pause: "Pause",
  rewind: "Back to the start",
  stepBack: "Step back",
  stepForward: "Step forward",
  speed: "Speed",
  timeline: "Timeline",

  chain: (rounds: number) => `${rounds}-chain`,
  round: (number: number, of: number) => `Round ${number}/${of}`,
  allClear: "All clear",
  score: "Score",
  sent: "Nuisance",
  rounds: "Rounds",
  groups: "Groups",
  noRounds: "Nothing pops yet. Join four puyos of one colour.",
  move: (number: number) => `Move ${number}`,
  nuisanceDrop: "Drop",
  earlier: "Earlier steps",
  later: "Later steps",

  paintTitle: "Paint",
  paintHelp: "Pick a puyo beside the board, then tap or drag on the starting board.",
  brush: "Puyo to paint with",
  erase: "erase",
  undo: "Undo",
  redo: "Redo",
  clear: "Clear",
  settle: "Let fall",
  example: "Example",
  adopt: "Start from this step",
  startsAfterChain:
    "The next move cannot land during a chain, so the board starts where the chain ends.",
  settingsTitle: "Size and scoring",
  size: "Columns x rows",
  resize: "Resize",
  scoring: "Scoring",
  newBoard: "New board, with no pairs or goal",
  openTitle: "Open a board or link",
  openHelp:
    "Rows of letters, JSON, or a link from puyop.com, ishikawapuyo, Puyo Nexus, pon2, pndsng or inosendo.",
  open: "Open",
  addressRefused: "This address could not be opened, so the board is empty.",
  pictureRefused:
    "A picture cannot be read. Paint its board here, or paste it as letters or a link.",
  fileTooLarge: "This file is too large to be one board.",
  editKeys:
    "On the board, arrows move, R G B Y P O paint and Delete erases, as does a right click. K plays; [ and ] step.",

  dealTitle: "Free play",
  dealHelp: "On the 65,536 queues of Puyo Puyo Champions.",
  queue: "Queue number, or opening pairs",
  anyQueue: "random, or 1234, RB GR, AB AC",
  queueNumber: (queue: number) => `Queue ${queue}`,
  plainRandom: "Plain random pairs instead, by seed",
  seedNumber: (seed: number) => `Seed ${seed}`,
  numberUpTo: (last: number) => `Type a whole number from 0 to ${last}.`,
  queuesFound: (count: number) =>
    count === 1
      ? "Only this queue starts so."
      : `This is one of ${plural(count, "queue")} that start so.`,
  tapHelp: "Tap a column to aim, and again to drop.",
  seed: "Seed",
  random: "random",
  newGame: "New game",
  dealHere: "Deal on this board",
  dealPops: "This board pops already, so the first pair will set its chain off.",
  composeTitle: "Endless puzzles",
  level: "Difficulty",
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  expert: "Expert",
  newPuzzle: "New puzzle",
  nextPuzzle: "Next",
  solution: "Solution",
  puzzleTitle: "Pairs and goal",
  pairs: "Pairs",
  goal: "Goal",
  apply: "Apply",
  examplePuzzle: "Example puzzle",
  practiseKeys: "← → move, Z and X turn, ↓ drops, Backspace takes a move back, H gives a hint.",
  now: "Now",
  next: "Next",
  left: "Move left",
  right: "Move right",
  turnLeft: "Turn anticlockwise",
  turnRight: "Turn clockwise",
  drop: "Drop the pair",
  takeBack: "Take back",
  retry: "Retry",
  beforeMove: (number: number) => `Before move ${number}`,
  otherLine: "You are trying another line.",
  toGame: "Back to the game",
  movesPlayed: (shown: number, all: number) =>
    shown === 0 ? "The starting board" : `After move ${shown} of ${all}`,
  hint: "Hint",
  playHint: "Play this move",
  botPlay: "Let the bot play",
  botPlaying: "The bot is playing.",
  stop: "Stop",
  review: "Review",
  slipsFound: "Your costliest moves, in points:",
  noSlips: "The bot finds no costly move.",
  unreachable: "The pair cannot get there.",
  noQueue: "No pairs yet. Start a new game, or type a queue.",
  queueOver: "That was the last pair.",
  gameOver: "Game over: column 3 is full.",
  goalMet: "Solved!",
  goalMissed: "Not this time.",
  describe: (goal: Goal) => goal.english,

  solve: "Solve",
  noGoal: "No goal yet. A puzzle needs one.",
  goOn: (moves: number) => `Solve on from move ${moves}`,
  keeping: (moves: number) => `Going on from move ${moves}: `,
  solutions: (count: number) =>
    count === 0
      ? "No solution."
      : count === 1
        ? "One solution, and no other."
        : `${plural(count, "solution")}.`,
  solutionsSoFar: (count: number) => `${plural(count, "solution")} so far…`,
  firstOnly: (count: number) => `These are the first ${count}.`,
  uniqueTitle: "Make it a puzzle",
  uniqueHelp: "Finds pairs with which this board and goal have exactly one solution.",
  pairCount: "How many",
  findPairs: "Find pairs",
  uniqueFound: (count: number, isAll: boolean): string =>
    count === 0
      ? "No pairs give exactly one solution."
      : isAll
        ? "These, and no others, give exactly one solution."
        : "Each of these gives exactly one solution. There may be more.",
  extendTitle: "Extend the chain",
  extendHelp: "Finds the longest chain that a few more puyos can fire.",
  addAtMost: "Puyos to add",
  extend: "Extend",
  adding: (count: number) => `Add ${count}`,
  extended: (own: number): string =>
    own > 0 ? `Longer than this board's ${own}-chain:` : "The longest chains:",
  noExtension: (own: number): string =>
    own > 0
      ? `So few puyos cannot beat this ${own}-chain.`
      : "So few puyos cannot make anything pop.",
  addAndFire: "Add the numbered puyos in order. The last one fires the chain.",
  addOnTop: "Add the numbered puyos. The board's own trigger fires the chain.",
  liftAndAdd: (column: number) =>
    `Take the top puyo off column ${column}, then add the numbered ones in order.`,
  generateTitle: "Generate a chain",
  chainLength: "Rounds",
  generate: "Generate",
  working: "Working…",
  cancel: "Cancel",
  cancelled: "Cancelled.",
  overtaken: "Stopped, because the position or the mode changed.",
  incomplete: "Cancelled, so this list is incomplete.",

  copyTitle: "Copy",
  copyHelp: "The address of this page always holds the position and its scoring.",
  withMoves: "Include the moves, which may give the puzzle away",
  thisPage: "This page",
  text: "Text",
  copiedText: "What was copied",
  copied: "Copied.",
  copyByHand: "The browser would not copy. The text is selected, so that you can.",
  notHosted:
    "This page is a file on your device, so its folder is left out. A friend can paste the address into their own copy.",
  parts: {
    pairs: "the pairs",
    moves: "the moves",
    drops: "the nuisance drops",
    goal: "the goal",
    scoring: "the scoring",
  },
  leftOut: (parts: string[]) =>
    `This format cannot hold ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(parts)}.`,
  lateSteps: "This link has more than 100 steps, and puyop.com keeps only the first 100.",
  copyBlocked: "The copy holds a move that cannot be played.",
  linkFalls: "Floating puyos will fall when this link is opened.",
  saveTitle: "Save a picture",
  pictureBlocked: "The picture stops before a move that cannot be played.",
  saveHelp:
    "GIF is the animation. PNG and SVG show all rounds side by side. An unplayed puzzle is drawn with its pairs and goal.",
};

export type Words = typeof en;
