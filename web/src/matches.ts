// Setting a match up, starting and pausing it, and what can be done with it afterwards.

import { hashOf } from "./address";
import { PERSON, playerName } from "./arena";
import { showCard } from "./cards";
import { all, byId, make, onClick, onSubmit, setText } from "./dom";
import { facts, matchFile } from "./engine";
import { onKey } from "./keys";
import { words } from "./language";
import { copy, download, pageAddress } from "./sharing";
import { atLevel, RANGES, TRAITS } from "./state/opponent";
import type { Store } from "./state/store";

export function setUpMatches(store: Store): void {
  setUpChoices(store);
  setUpHeadline(store);
  setUpKeeping(store);
}

function setUpChoices(store: Store): void {
  const { versus } = store;
  const field = (name: string) => byId<HTMLInputElement>(`bot-${name}`);
  const levels = facts().levels.map((_, index) => make("option", { value: String(index + 1) }));
  field("level").append(...levels);
  field("level").addEventListener("change", () =>
    versus.choose(atLevel(Number(field("level").value)), versus.isTimed),
  );
  for (const trait of TRAITS) {
    [field(trait).min, field(trait).max] = RANGES[trait].map(String) as [string, string];
    field(trait).addEventListener("input", () =>
      versus.choose({ ...versus.opponent, [trait]: field(trait).valueAsNumber }, versus.isTimed),
    );
  }
  const paces = all("#paces button");
  for (const pace of paces)
    pace.addEventListener("click", () => versus.choose(versus.opponent, pace.value === "timed"));
  // Nobody can play and choose at once.
  byId("match-form").addEventListener("focusin", () => versus.pause());
  onSubmit("match-form", () => play(store, () => versus.start()));

  store.show(
    () => [versus.opponent, versus.isTimed],
    () => {
      for (const level of levels) level.text = words().botLevel(Number(level.value));
      field("level").value = String(versus.opponent.level);
      for (const trait of TRAITS) {
        field(trait).value = String(versus.opponent[trait]);
        setText(byId(`bot-${trait}-value`), field(trait).value);
      }
      for (const pace of paces)
        pace.setAttribute("aria-pressed", String((pace.value === "timed") === versus.isTimed));
      setText(byId("pace-help"), versus.isTimed ? words().realTimeHelp : words().leisureHelp);
    },
  );
}

function play(store: Store, begin: () => void): void {
  store.tell(undefined);
  begin();
  store.attendTo("match");
}

interface Headline {
  text: string;
  tone?: "good" | "bad";
  /** The button's words, and what it does. */
  label: string;
  act(): void;
}

function headline(store: Store): Headline {
  const { versus } = store;
  const { phase, match, screen } = versus;
  const start = () => play(store, () => versus.start());
  const takeOver = () => play(store, () => versus.takeOver());
  const move = words().move(screen.sides[0].played + 1);
  const pace = versus.isTimed ? words().realTime : words().leisure;

  if (phase === "playing") return { text: pace, label: words().pause, act: () => versus.pause() };
  if (!versus.hasBegun) return { text: words().versusAim, label: words().start, act: start };
  if (!versus.isAtEnd) return { text: move, label: words().takeOver, act: takeOver };
  if (!match.isOver) return { text: words().paused, label: words().resume, act: takeOver };

  const again = { label: words().playAgain, act: start };
  if (match.winner === null) return { text: words().draw, ...again };
  if (match.names[0] !== PERSON)
    return { text: words().wins(playerName(store, match.winner === 1 ? 0 : 1)), ...again };
  return match.winner === 1
    ? { text: words().youWin, tone: "good", ...again }
    : { text: words().youLose, tone: "bad", ...again };
}

function setUpHeadline(store: Store): void {
  const { versus } = store;
  onClick("go", () => headline(store).act());
  onKey((key, { target, repeat }) => {
    if (store.mode !== "versus" || repeat) return;
    const isOnBoards = target === byId("sides") || target === document.body;
    const pauses = versus.phase === "playing" && key === "Escape";
    const toggles = key === "p" && !versus.match.isOver && versus.isAtEnd;
    if (pauses || toggles || (key === "Enter" && isOnBoards)) return headline(store).act;
  });
  document.addEventListener("visibilitychange", () => document.hidden && versus.pause());

  const values = () => {
    const { text, tone, label } = headline(store);
    return [text, tone, label, versus.phase, versus.hasBegun];
  };
  store.show(values, () => {
    const { text, tone = "", label } = headline(store);
    const isPlaying = versus.phase === "playing";
    setText(byId("verdict"), text);
    setText(byId("go"), label);
    byId("go").classList.toggle("primary", !isPlaying);
    byId("match-line").className = `headline ${tone}`;
    byId("arena").className = versus.phase;
    byId("clock").hidden = !versus.hasBegun;
    byId("replay").hidden = isPlaying || !versus.hasBegun;
    byId("match-pad").hidden = !byId("replay").hidden;
    for (const button of all("#match-pad button"))
      button.setAttribute("aria-disabled", String(!isPlaying));
  });
}

function setUpKeeping(store: Store): void {
  const { versus } = store;
  const home = "keep-match";
  onClick("earlier-match", () => {
    if (versus.earlier) versus.open(versus.earlier);
    store.attendTo("match");
  });
  byId(home).addEventListener("click", () => versus.pause());
  onClick("match-address", () => copy(store, pageAddress(hashOf(store)), home));
  onClick("match-json", () => download(matchFile(versus.match.address, "json"), "match", "json"));
  onClick("match-gif", () =>
    store.answers.ask("matchGif", {
      inputs: [versus.match.address],
      // The film is saved whatever the user turns to meanwhile.
      holds: ({ status }) => status === "working",
      home,
      finished: (bytes) => download(bytes, "match", "gif"),
    }),
  );
  showCard(store, "matchGif", { mode: "versus", home });
  store.show(
    () => [versus.steps.length > 0, versus.earlier],
    () => {
      byId(home).hidden = versus.steps.length === 0;
      byId("earlier-match").hidden = versus.earlier === undefined;
    },
  );
}
