// The board's size and the scoring.

import { byId, make, onClick, onSubmit } from "./dom";
import { blank, facts, resize } from "./engine";
import type { Store } from "./state/store";

export function setUpSettings(store: Store): void {
  const size = byId<HTMLInputElement>("size");
  onSubmit("size-form", () => {
    if (store.attempt(() => store.revise(resize(store.position, size.value)), "size-form"))
      store.attendTo("board");
  });
  onClick("new-board", () => {
    store.begin({ position: blank() });
    store.attendTo("board");
  });
  store.show(
    () => [store.summary.size],
    () => {
      size.value = store.summary.size;
    },
  );

  const scoring = byId<HTMLSelectElement>("scoring");
  scoring.append(...facts().scorings.map((name) => make("option", {}, name)));
  scoring.addEventListener("change", () =>
    store.commit({ ...store.entry, scoring: scoring.value, refusedAddress: undefined }),
  );
  store.show(
    () => [store.entry.scoring],
    () => {
      scoring.value = store.entry.scoring;
    },
  );
}
