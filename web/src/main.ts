import init from "../pkg/engine";
import { followAddress } from "./address";
import { setUpArena } from "./arena";
import { setUpBanner } from "./banner";
import { binary } from "./binary";
import { Board } from "./board";
import { setUpCoach } from "./coach";
import { all, byId, iconUrl, onClick, puyo } from "./dom";
import { setUpEditor } from "./editor";
import { facts } from "./engine";
import { setUpGames } from "./games";
import { language, speak } from "./language";
import { setUpLessons } from "./lessons";
import { setUpMatches } from "./matches";
import { setUpNotice } from "./notice";
import { setUpOpening } from "./opening";
import { setUpPractice } from "./practice";
import { recall, remember } from "./preferences";
import { setUpPuzzleForm } from "./puzzle-form";
import { setUpQueue } from "./queue";
import { setUpResults } from "./results";
import { setUpReview } from "./review";
import { setUpScrolling } from "./scrolling";
import { setUpSearch } from "./search";
import { setUpSettings } from "./settings";
import { setUpSharing } from "./sharing";
import { type Mode, Store } from "./state/store";
import { setUpSteering } from "./steering";
import { setUpTransport } from "./transport";

function setUpHeader(store: Store): void {
  byId("logo").append(puyo("R", ""), puyo("G", ""), puyo("B", ""));
  byId<HTMLLinkElement>("favicon").href = iconUrl("R");
  byId("backend").textContent = `WebAssembly, ${facts().backend}`;

  const choice = byId<HTMLSelectElement>("language");
  choice.value = language();
  speak(choice.value);
  choice.addEventListener("change", () => {
    remember("language", choice.value);
    speak(choice.value);
    store.changed();
  });

  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const chooseTheme = () => {
    dataset.theme = recall("theme") ?? (system.matches ? "dark" : "light");
  };
  chooseTheme();
  system.addEventListener("change", chooseTheme);
  onClick("theme", () => {
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    remember("theme", dataset.theme);
  });
}

function setUpModes(store: Store): void {
  const buttons = all("#modes button");
  for (const button of buttons)
    button.addEventListener("click", () => store.setMode(button.value as Mode));
  store.show(
    () => [store.mode],
    () => {
      document.body.className = store.mode;
      for (const button of buttons)
        button.setAttribute("aria-pressed", String(button.value === store.mode));
      for (const part of all<HTMLElement>("[data-mode]"))
        part.hidden = !part.dataset.mode?.includes(store.mode);
    },
  );
}

async function start(): Promise<void> {
  byId("unsupported").hidden = true;
  try {
    await init({ module_or_path: await binary() });
  } catch (error) {
    byId("unsupported").hidden = false;
    throw error;
  }
  for (const main of all("main")) main.hidden = false;

  const store = new Store();
  setUpHeader(store);
  setUpModes(store);
  const board = new Board(store);
  setUpNotice(store);
  setUpTransport(store);
  setUpResults(store);
  setUpLessons(store, board);
  setUpCoach(store, board);
  setUpReview(store);
  setUpBanner(store);
  setUpEditor(store, board);
  setUpSettings(store);
  setUpQueue(store, board);
  setUpPractice(store, board);
  setUpGames(store);
  setUpArena(store);
  setUpSteering(store);
  setUpMatches(store);
  setUpPuzzleForm(store);
  setUpSearch(store);
  setUpOpening(store);
  setUpSharing(store);
  followAddress(store);
  setUpScrolling(store, board);
}

void start();
