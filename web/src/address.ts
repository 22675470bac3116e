// Keeps the address and the page the same, so that a reload changes nothing.

import { byId } from "./dom";
import { address, asProblem, blank } from "./engine";
import { words } from "./language";
import { exampleChain, open } from "./opening";
import type { Entry } from "./state/entry";
import type { Mode, Store } from "./state/store";

const RETRY_MILLISECONDS = 1000;

/** All that a tab remembers at one address. Only the address itself is ever shared. */
interface Visit {
  hash: string;
  entry: Entry;
  mode: Mode;
  /** The address of the match, if there has been one. */
  match?: string;
}

const matchOf = ({ versus }: Store) => (versus.steps.length > 0 ? versus.match.address : undefined);

export function hashOf(store: Store): string {
  const match = store.mode === "versus" && matchOf(store);
  return `#${match || address(store.shared, store.entry.scoring)}`;
}

export function followAddress(store: Store): void {
  let [isDragging, retry] = [false, 0];
  const update = () => {
    clearTimeout(retry);
    if (isDragging) return;
    const { entry, mode } = store;
    const hash = (mode !== "versus" && entry.refusedAddress) || hashOf(store);
    const visit: Visit = { hash, entry, mode, match: matchOf(store) };
    const isCurrent = () =>
      location.hash === visit.hash && JSON.stringify(history.state) === JSON.stringify(visit);
    try {
      if (!isCurrent()) history.replaceState(visit, "", visit.hash);
    } catch {}
    // Browsers limit how often the address may change. Some throw, and some only ignore it.
    if (!isCurrent()) retry = window.setTimeout(update, RETRY_MILLISECONDS);
  };

  openAddress(store);
  store.forgetHistory();
  if (!store.notice && store.mode !== "versus") store.attendTo(undefined);
  store.show(() => [store.entry, store.mode, matchOf(store)], update);
  addEventListener("hashchange", () => openAddress(store));

  // A drag changes the address once, when it ends.
  byId("grid").addEventListener("gotpointercapture", () => {
    isDragging = true;
  });
  byId("grid").addEventListener("lostpointercapture", () => {
    isDragging = false;
    update();
  });
}

function openAddress(store: Store): void {
  const { hash } = location;
  const visit: Visit | null = history.state;
  try {
    if (visit?.hash === hash && visit.entry.refusedAddress !== hash) {
      store.commit(visit.entry);
      if (visit.match) store.versus.open(visit.match);
      store.setMode(visit.mode);
    } else {
      // The reader knows our own address by its `#`, and takes any other such line for a comment.
      open(store, hash.replace(/^#(?!board=)/, "") || exampleChain);
    }
  } catch (thrown) {
    // Any other board would pass for the link's.
    store.begin({ position: blank(), refusedAddress: hash });
    store.setMode("edit");
    store.tell({ tone: "error", say: () => [words().addressRefused, asProblem(thrown)] });
  }
}
