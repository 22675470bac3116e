import type { Goal, Selector } from "../engine";
import type { Words } from "./en";
import { problems } from "./ko-problems";

const PUYOS: Record<Selector, string> = {
  all: "뿌요",
  color: "색 뿌요",
  O: "방해 뿌요",
  R: "빨간 뿌요",
  G: "초록 뿌요",
  B: "파란 뿌요",
  Y: "노란 뿌요",
  P: "보라 뿌요",
};

function describe({ parts: { kind, op, n, color, clear } }: Goal): string {
  const amount = (unit: string) => (op === "at_least" ? `${n}${unit} 이상` : `정확히 ${n}${unit}`);
  const puyos = PUYOS[color ?? "all"];
  const targets = {
    chain: `${amount("연쇄")} 만들기`,
    colors: `${amount("색")} 동시에 터뜨리기`,
    count: `${puyos} ${amount("개")} 동시에 없애기`,
    places: `${puyos} ${amount("곳")}에서 동시에 터뜨리기`,
    connected: `${puyos} ${amount("개")} 이어서 터뜨리기`,
    total_colors: `합쳐서 ${amount("색")} 터뜨리기`,
    total_count: `${puyos} 합쳐서 ${amount("개")} 없애기`,
  };
  return [kind && targets[kind], clear && `${PUYOS[clear]} 모두 없애기`]
    .filter(Boolean)
    .join(" + ");
}

export const ko: Words = {
  language: "언어",
  theme: "밝은 화면과 어두운 화면 전환",
  footer: "모든 계산은 브라우저 안에서 이루어지며 아무것도 전송하지 않습니다.",
  dismiss: "닫기",
  details: "자세히 (영어)",
  place: (line, column) => `${line}번째 줄${column ? ` ${column}번째 글자` : ""}: `,
  problems,
  modes: "모드",
  edit: "편집",
  practise: "연습",
  search: "탐색",
  share: "공유",

  board: "필드",
  cells: {
    empty: "빈칸",
    red: "빨강",
    green: "초록",
    blue: "파랑",
    yellow: "노랑",
    purple: "보라",
    nuisance: "방해 뿌요",
    hard: "딱딱 뿌요",
    iron: "철 뿌요",
    wall: "벽",
    point: "득점 뿌요",
    sun: "태양 뿌요",
  },
  cell: (column, row, hidden, name) => `${column}열 ${row}단${hidden ? " (숨은 줄)" : ""}: ${name}`,

  play: "재생",
  pause: "일시 정지",
  rewind: "처음으로",
  stepBack: "이전 단계",
  stepForward: "다음 단계",
  speed: "속도",
  timeline: "재생 위치",

  chain: (rounds) => `${rounds}연쇄`,
  round: (number, of) => `${number}/${of}단계`,
  allClear: "싹쓸이",
  score: "점수",
  sent: "방해 뿌요",
  rounds: "연쇄 과정",
  groups: "터진 뿌요",
  noRounds: "아직 터지는 뿌요가 없습니다. 같은 색 네 개를 이어 보세요.",
  move: (number) => `${number}수`,
  nuisanceDrop: "낙하",
  earlier: "이전 단계 보기",
  later: "다음 단계 보기",

  paintTitle: "그리기",
  paintHelp: "필드 옆에서 뿌요를 고른 뒤 처음 필드를 누르거나 드래그하세요.",
  brush: "놓을 뿌요",
  erase: "지우개",
  undo: "실행 취소",
  redo: "다시 실행",
  clear: "비우기",
  settle: "떨어뜨리기",
  example: "예제",
  adopt: "이 단계를 처음으로",
  startsAfterChain: "연쇄 도중에는 다음 수를 놓을 수 없어서, 연쇄가 끝난 필드에서 시작합니다.",
  settingsTitle: "크기와 점수 계산",
  size: "열 x 단",
  resize: "크기 변경",
  scoring: "점수 계산",
  newBoard: "새 필드 (순서와 목표 없이)",
  openTitle: "필드나 링크 열기",
  openHelp:
    "문자로 쓴 필드, JSON, 또는 puyop.com, ishikawapuyo, Puyo Nexus, pon2, pndsng, inosendo 링크를 붙여 넣으세요.",
  open: "열기",
  addressRefused: "이 주소를 열 수 없어서 필드가 비어 있습니다.",
  pictureRefused: "이미지는 읽을 수 없습니다. 필드를 직접 그리거나, 문자나 링크로 붙여 넣으세요.",
  fileTooLarge: "필드 하나라고 보기에는 파일이 너무 큽니다.",
  editKeys:
    "필드에서 방향키로 이동, R G B Y P O로 놓기, Delete나 우클릭으로 지우기. K는 재생, [ ]는 한 단계씩.",

  dealTitle: "자유 연습",
  dealHelp: "뿌요뿌요 e스포츠의 65,536가지 순서로 연습합니다.",
  queue: "순서 번호 또는 첫 뿌요들",
  anyQueue: "무작위, 또는 1234, RB GR, AB AC",
  queueNumber: (queue) => `${queue}번 순서`,
  plainRandom: "대신 시드로 만든 완전 무작위 순서",
  seedNumber: (seed) => `시드 ${seed}`,
  numberUpTo: (last) => `0부터 ${last}까지의 정수를 입력하세요.`,
  queuesFound: (count) =>
    count === 1
      ? "그렇게 시작하는 순서는 이것뿐입니다."
      : `그렇게 시작하는 ${count.toLocaleString("ko")}가지 순서 중 하나입니다.`,
  tapHelp: "열을 눌러 위치를 정하고 한 번 더 눌러 놓습니다.",
  seed: "시드",
  random: "무작위",
  newGame: "새 게임",
  dealHere: "이 필드에서 시작",
  dealPops: "이미 터지는 필드여서 첫 수를 놓으면 연쇄가 시작됩니다.",
  composeTitle: "무한 퍼즐",
  level: "난이도",
  easy: "쉬움",
  medium: "보통",
  hard: "어려움",
  expert: "매우 어려움",
  newPuzzle: "새 퍼즐",
  nextPuzzle: "다음 퍼즐",
  solution: "정답",
  puzzleTitle: "뿌요 순서와 목표",
  pairs: "뿌요 순서",
  goal: "목표",
  apply: "적용",
  examplePuzzle: "예제 퍼즐",
  practiseKeys: "← → 이동, Z와 X 회전, ↓ 놓기, Backspace 무르기, H 힌트.",
  now: "현재",
  next: "다음",
  left: "왼쪽으로",
  right: "오른쪽으로",
  turnLeft: "왼쪽으로 회전",
  turnRight: "오른쪽으로 회전",
  drop: "놓기",
  takeBack: "무르기",
  retry: "다시 하기",
  beforeMove: (number) => `${number}수를 놓기 전`,
  otherLine: "다른 수순을 두어 보는 중입니다.",
  toGame: "원래 게임으로",
  movesPlayed: (shown, all) => (shown === 0 ? "처음 필드" : `${all}수 중 ${shown}수까지`),
  hint: "힌트",
  playHint: "이 수를 놓기",
  botPlay: "봇에게 맡기기",
  botPlaying: "봇이 두는 중입니다.",
  stop: "멈추기",
  review: "복기",
  slipsFound: "손해가 가장 컸던 내 수 (점수):",
  noSlips: "크게 손해 본 수가 없습니다.",
  unreachable: "그 자리에는 놓을 수 없습니다.",
  noQueue: "새 게임을 시작하거나 뿌요 순서를 입력하세요.",
  queueOver: "마지막 뿌요까지 놓았습니다.",
  gameOver: "게임 오버: 3열이 가득 찼습니다.",
  goalMet: "성공!",
  goalMissed: "아쉽네요.",
  describe,

  solve: "풀기",
  noGoal: "목표가 없습니다. 퍼즐에는 목표가 필요합니다.",
  goOn: (moves) => `${moves}수에 이어서 풀기`,
  keeping: (moves) => `${moves}수에 이어서: `,
  solutions: (count) =>
    count === 0
      ? "해가 없습니다."
      : count === 1
        ? "해가 하나뿐입니다."
        : `해가 ${count.toLocaleString("ko")}개 있습니다.`,
  solutionsSoFar: (count) => `지금까지 해 ${count.toLocaleString("ko")}개…`,
  firstOnly: (count) => `처음 ${count}개만 표시합니다.`,
  uniqueTitle: "퍼즐로 만들기",
  uniqueHelp: "이 필드와 목표에서 해가 하나뿐이 되는 뿌요 순서를 찾습니다.",
  pairCount: "수의 개수",
  findPairs: "순서 찾기",
  uniqueFound: (count, isAll) =>
    count === 0
      ? "해가 하나뿐이 되는 순서가 없습니다."
      : isAll
        ? "해가 하나뿐이 되는 순서는 이것이 전부입니다."
        : "모두 해가 하나뿐입니다. 더 있을 수도 있습니다.",
  extendTitle: "연쇄 늘리기",
  extendHelp: "뿌요 몇 개를 더해 만들 수 있는 가장 긴 연쇄를 찾습니다.",
  addAtMost: "더할 개수",
  extend: "늘리기",
  adding: (count) => `${count}개 추가`,
  extended: (own) => (own > 0 ? `원래 ${own}연쇄보다 긴 연쇄:` : "가장 긴 연쇄:"),
  noExtension: (own) =>
    own > 0
      ? `이 개수로는 지금의 ${own}연쇄보다 길어지지 않습니다.`
      : "이 개수로는 아무것도 터뜨릴 수 없습니다.",
  addAndFire: "번호 순서대로 놓으면 마지막 뿌요에서 연쇄가 시작됩니다.",
  addOnTop: "번호가 붙은 뿌요를 더하세요. 발화점은 그대로입니다.",
  liftAndAdd: (column) => `${column}열 맨 위의 뿌요를 빼고 번호 순서대로 놓으세요.`,
  generateTitle: "연쇄 생성",
  chainLength: "연쇄 수",
  generate: "생성",
  working: "계산 중…",
  cancel: "취소",
  cancelled: "취소했습니다.",
  overtaken: "필드나 모드가 바뀌어 중단했습니다.",
  incomplete: "취소하여 목록이 완전하지 않습니다.",

  copyTitle: "복사",
  copyHelp: "이 페이지의 주소에는 항상 현재 상태와 점수 계산 방식이 담겨 있습니다.",
  withMoves: "놓은 수도 포함 (정답이 드러날 수 있음)",
  thisPage: "이 페이지",
  text: "텍스트",
  copiedText: "복사한 내용",
  copied: "복사했습니다.",
  copyByHand: "브라우저가 복사를 허용하지 않았습니다. 선택된 텍스트를 직접 복사하세요.",
  notHosted:
    "이 페이지는 기기에 있는 파일이어서 폴더 경로는 뺐습니다. 받는 사람은 자기 페이지에 이 주소를 붙여 넣으면 됩니다.",
  parts: {
    pairs: "뿌요 순서",
    moves: "놓은 수",
    drops: "방해 뿌요 낙하",
    goal: "목표",
    scoring: "점수 계산 방식",
  },
  leftOut: (parts) => `이 형식에 담기지 않은 것: ${parts.join(", ")}`,
  lateSteps: "100수가 넘는 링크입니다. puyop.com은 처음 100수만 남깁니다.",
  copyBlocked: "복사한 내용에 놓을 수 없는 수가 있습니다.",
  linkFalls: "이 링크를 열면 떠 있는 뿌요가 떨어집니다.",
  saveTitle: "이미지 저장",
  pictureBlocked: "놓을 수 없는 수 앞까지만 그립니다.",
  saveHelp:
    "GIF는 애니메이션이고, PNG와 SVG는 모든 단계를 나란히 보여 줍니다. 풀기 전의 퍼즐은 뿌요 순서와 목표를 함께 그립니다.",
};
