// Positions and matches coming in: typed, pasted, or dropped on the page as a file.

import exampleChain from "../../examples/chain.txt?raw";
import { byId, onClick, onSubmit } from "./dom";
import { findMatch, read } from "./engine";
import { isTyping } from "./keys";
import { words } from "./language";
import type { Store } from "./state/store";

export { exampleChain };

const EXAMPLE_PUZZLE = "board=-Y----/-BY---/-GB---/GRBY--/GRRB--&pairs=GB_GR_YY&goal=chain_4";
/** No one position is nearly so long. */
const MAX_FILE_BYTES = 1e6;

export function setUpOpening(store: Store): void {
  const show = (input: string | Uint8Array, home?: string) =>
    store.attempt(() => open(store, input, byId<HTMLInputElement>("size").value), home);
  const showFile = async (file: File, home?: string) => {
    const refuse = (say: () => string) => store.tell({ tone: "error", say: () => [say()], home });
    if (file.type.startsWith("image/")) refuse(() => words().pictureRefused);
    else if (file.size > MAX_FILE_BYTES) refuse(() => words().fileTooLarge);
    else show(new Uint8Array(await file.arrayBuffer()), home);
  };

  const pasted = byId<HTMLTextAreaElement>("pasted");
  onSubmit("open-form", () => {
    // What was refused stays, to be mended.
    if (show(pasted.value, "open-form")) pasted.value = "";
  });
  onClick("example", () => open(store, exampleChain));
  onClick("example-puzzle", () => {
    store.begin({ position: read(EXAMPLE_PUZZLE).position });
    if (store.mode === "practise") store.attendTo("pair");
  });

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    const file = event.clipboardData?.files[0];
    // A spreadsheet puts a picture of its cells beside their text.
    if (text && !isTyping(event)) show(text);
    else if (file && !text) void showFile(file, event.target === pasted ? "open-form" : undefined);
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void showFile(file);
  });
}

/** Opens any text or link, in the mode that suits it. Throws what the reader refuses. */
export function open(store: Store, input: string | Uint8Array, size?: string): void {
  const match = findMatch(input);
  if (match !== undefined) {
    store.versus.open(match);
    store.setMode("versus");
    store.attendTo("match");
    return;
  }
  const { position, scoring, notes } = read(input, size);
  // Whoever sent a puzzle with its moves meant them to be seen.
  store.commit({ position, scoring: scoring ?? store.entry.scoring, sharesMoves: true });
  store.setMode(store.summary.pairs.length > 0 ? "practise" : "edit");
  store.attendTo("board");
  if (notes.length > 0)
    store.tell({ tone: "warning", say: () => notes, offersSettling: store.summary.floating });
}
