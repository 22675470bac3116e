// Solving, extending and generating.

import { byId, make, onSubmit, puyo, seedIn, setText } from "./dom";
import { Runner } from "./job";
import { words } from "./language";
import type { Player } from "./player";
import type { Entry, Store } from "./store";

const SHOWN_PAIRS = 8;

interface Choice {
  label: string;
  entry: Entry;
}

export function setUpSearch(store: Store, player: Player): void {
  const runner = new Runner();
  let offered: { button: HTMLElement; entry: Entry }[] = [];
  const numberIn = (id: string) => byId<HTMLInputElement>(id).valueAsNumber;
  const say = (text: string) => make("p", {}, text);

  const show = (entry: Entry) => {
    store.commit(entry);
    byId("stage").scrollIntoView({ block: "nearest" });
    if (store.summary.played > 0) player.play(0);
  };

  /** Buttons that put each choice on the board. */
  const offer = (choices: Choice[]) => {
    const buttons = choices.map(({ label, entry }) => {
      const button = make("button", { type: "button" }, label);
      button.addEventListener("click", () => show(entry));
      return { button, entry };
    });
    offered = buttons;
    markChosen();
    return choices.length > 0 ? [make("div", { class: "choices" }, ...buttons.map(({ button }) => button))] : [];
  };
  const markChosen = () => {
    for (const { button, entry } of offered) button.setAttribute("aria-pressed", String(entry === store.entry));
  };

  onSubmit("solve-form", () => {
    const choices: Choice[] = [];
    runner.run(byId("solve-form"), {
      name: "solve",
      inputs: [store.position],
      found: ({ moves, position }) => choices.push({ label: moves, entry: { position } }),
      cancelled: () => [say(choices.length > 0 ? words().incomplete : words().cancelled), ...offer(choices)],
      finished(count) {
        const rest = count > choices.length ? ` ${words().firstOnly(choices.length)}` : "";
        return [say(words().solutions(count) + rest), ...offer(choices)];
      },
    });
  });

  onSubmit("extend-form", () => {
    const { position } = store;
    runner.run(byId("extend-form"), {
      name: "extend",
      inputs: [position, numberIn("add")],
      finished(extensions) {
        const choices = extensions.map((entry) => ({
          label: words().extension(entry.added.length, entry.chain),
          entry,
        }));
        const best = extensions.at(-1);
        // Someone who went on working meanwhile keeps their board, and can choose from the list.
        if (best && store.position === position) show(best);
        return best ? offer(choices) : [say(words().noExtension)];
      },
    });
  });

  onSubmit("generate-form", () =>
    runner.run(byId("generate-form"), {
      name: "generate",
      inputs: [numberIn("length"), seedIn("chain-seed")],
      finished(position) {
        show({ position });
        return [];
      },
    }),
  );

  let { entry } = store;
  store.watch(() => {
    const { goal, pairs } = store.summary;
    setText(byId("solve-help"), goal && pairs.length > 0 ? words().describe(goal) : words().solveHelp);
    const figure = (pair: string) => make("span", { class: "pair side-0" }, ...[...pair].map((letter) => puyo(letter)));
    byId("solve-pairs").replaceChildren(
      ...pairs.slice(0, SHOWN_PAIRS).map(figure),
      pairs.length > SHOWN_PAIRS ? "…" : "",
    );
    byId("solve-pairs").hidden = !goal || pairs.length === 0;
    // An answer about another position would mislead.
    if (entry !== store.entry && !offered.some((choice) => choice.entry === store.entry)) runner.clear();
    entry = store.entry;
    markChosen();
  });
}
