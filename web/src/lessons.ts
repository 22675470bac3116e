// Learning a form: its faint picture on the board, and the drill of its openings.

import type { Board } from "./board";
import { byId, make, onClick, puyo, randomBelow } from "./dom";
import { blank, dealQueue, drillQueue, facts, QUEUES } from "./engine";
import { language, words } from "./language";
import type { Store } from "./state/store";

export function setUpLessons(store: Store, board: Board): void {
  const { coaching } = store;
  const choice = byId<HTMLSelectElement>("form");
  choice.addEventListener("change", () => {
    coaching.chooseForm(choice.value || undefined);
    store.attendTo("board");
  });
  store.show(
    () => [coaching.form],
    () => {
      const forms = facts().forms.map((form) => new Option(form[language()], form.id));
      choice.replaceChildren(new Option(words().noForm, ""), ...forms);
      choice.value = coaching.form ?? "";
    },
  );

  const layer = board.layer("form-ghost");
  // A hint's plan has the form in it, and a drill must not give its answer away.
  const lacks = () => (store.hints || store.bookMoves ? undefined : store.formLacks);
  store.show(
    () => [lacks()],
    () => {
      const faint = (lacks() ?? []).map((one) =>
        board.pin(make("span", { class: "faint" }, puyo(one.letter, "")), one),
      );
      layer.replaceChildren(...faint);
    },
  );

  const drill = () => {
    const queue = drillQueue(randomBelow(QUEUES));
    coaching.chooseForm(facts().bookForm);
    store.begin({ position: dealQueue(blank(), queue), source: { queue, missed: [] } });
    store.attendTo("pair");
  };
  for (const id of ["drill", "next-drill"]) onClick(id, drill);
}
