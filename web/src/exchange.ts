// Positions coming in and going out: pasting, copying, saving and the address.

import exampleChain from "../../examples/chain.txt?raw";
import { all, byId, isTyping, make, onClick, onSubmit } from "./dom";
import { address, read, settle, type Written, write } from "./engine";
import { Runner } from "./job";
import { words } from "./language";
import { attempt, dismiss, fromEngine, notify } from "./notice";
import type { Store } from "./store";

/** How long a browser is given to fetch a saved picture. */
const DOWNLOAD_MILLISECONDS = 60_000;
const EXAMPLE_PUZZLE = "board=-Y----/-BY---/-GB---/GRBY--/GRRB--&pairs=GB_GR_YY&goal=chain_4";

export function setUpExchange(store: Store): void {
  const pasted = byId<HTMLTextAreaElement>("pasted");
  onSubmit("open-form", () => open(store, pasted.value));
  onClick("example", () => open(store, exampleChain));
  for (const button of all(".example-puzzle")) {
    button.addEventListener("click", () => attempt(() => store.commit(read(EXAMPLE_PUZZLE))));
  }
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !isTyping(event)) open(store, text);
  });
  for (const button of all("#formats button")) {
    button.addEventListener("click", () => attempt(() => void copy(written(store, button.value))));
  }
  for (const button of all("#pictures button")) button.addEventListener("click", () => save(store, button.value));
  store.watch(() => {
    byId("copied").hidden = true;
  });
  followAddress(store);
}

function open(store: Store, text: string): void {
  attempt(() => {
    const { position, notes } = read(text);
    store.commit({ position });
    const { pairs, played } = store.summary;
    store.setMode(played < pairs.length ? "practise" : "edit");
    byId("stage").scrollIntoView({ block: "nearest" });
    if (notes.length === 0) return;
    const fall = make("button", { type: "button" }, words().settle);
    fall.addEventListener("click", () => {
      store.commit({ position: settle(store.position) });
      dismiss();
    });
    const offers = notes.some((note) => note.floating) ? [fall] : [];
    notify("warning", ...notes.map((note) => fromEngine(note.message)), ...offers);
  });
}

const pageAddress = (store: Store) => `${location.href.split("#")[0]}#${address(store.position)}`;

function written(store: Store, format: string): Written {
  return format === "address" ? { text: pageAddress(store), leftOut: [], falls: false } : write(store.position, format);
}

async function copy({ text, leftOut, falls }: Written): Promise<void> {
  const field = byId<HTMLTextAreaElement>("copied");
  field.value = text;
  field.hidden = false;
  const warnings = leftOut.length > 0 ? [words().leftOut(leftOut.map((part) => words().parts[part]))] : [];
  if (falls) warnings.push(words().linkFalls);
  try {
    await navigator.clipboard.writeText(text);
    notify(warnings.length > 0 ? "warning" : "done", words().copied, ...warnings);
  } catch {
    field.select();
    notify("warning", words().copyByHand, ...warnings);
  }
}

const saver = new Runner();

function save({ position, summary }: Store, kind: string): void {
  saver.run(byId("save"), {
    name: "picture",
    inputs: [position, kind],
    finished(bytes) {
      const type = kind === "svg" ? "image/svg+xml" : `image/${kind}`;
      const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type }));
      make("a", { href, download: `${summary.chain}-chain.${kind}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
      return [];
    },
  });
}

/** Opens the position in the address, and from then on keeps the two the same. */
function followAddress(store: Store): void {
  const openAddress = () => open(store, location.hash.slice(1) || exampleChain);
  openAddress();
  store.forgetHistory();
  addEventListener("hashchange", openAddress);

  let [shown, retry] = [store.position, 0];
  const update = () => {
    clearTimeout(retry);
    if (shown === store.position) return;
    try {
      history.replaceState(null, "", pageAddress(store));
      shown = store.position;
    } catch {
      // Browsers limit how often the address may change.
      retry = window.setTimeout(update, 1000);
    }
  };
  // A drag changes the address once, when it ends.
  let dragging = false;
  byId("grid").addEventListener("gotpointercapture", () => {
    dragging = true;
  });
  byId("grid").addEventListener("lostpointercapture", () => {
    dragging = false;
    update();
  });
  store.watch(() => dragging || update());
}
