// What goes out: copying and saving.

import { hashOf } from "./address";
import { showCard } from "./cards";
import { all, byId, make } from "./dom";
import { facts, type Problem, type Written, write } from "./engine";
import { words } from "./language";
import type { Store } from "./state/store";

/** How long a browser is given to fetch a saved picture. */
const DOWNLOAD_MILLISECONDS = 60_000;
const FILE_TYPES = {
  gif: "image/gif",
  png: "image/png",
  svg: "image/svg+xml",
  json: "application/json",
};
type Picture = "gif" | "png" | "svg";

/** The place of a page that is opened from a file names the user's own folders. */
const isHosted = location.protocol.startsWith("http");

export function setUpSharing(store: Store): void {
  const withMoves = byId<HTMLInputElement>("with-moves");
  withMoves.addEventListener("change", () =>
    store.amend({ ...store.entry, sharesMoves: withMoves.checked }),
  );
  store.show(
    () => [store.entry],
    () => {
      byId("spoiler").hidden = !store.summary.goal || store.summary.played === 0;
      withMoves.checked = !store.hidesMoves;
    },
  );

  for (const button of all("#formats button"))
    button.addEventListener("click", () =>
      store.attempt(() => copyPosition(store, button.value), "copy"),
    );
  const copied = byId<HTMLTextAreaElement>("copied");
  store.show(
    () => [store.notice],
    () => {
      copied.hidden = store.notice?.copied === undefined;
      copied.value = store.notice?.copied ?? "";
      if (!copied.hidden) byId("notice").before(copied);
      if (!copied.hidden && store.notice?.tone === "error") copied.select();
    },
  );

  for (const button of all("#pictures button")) {
    const kind = button.value as Picture;
    button.addEventListener("click", () => save(store, kind));
    showCard(store, kind, { mode: "share", home: "save" });
  }
}

function written(store: Store, format: string): Written {
  if (format !== "address") {
    const { leftOut, ...rest } = write(store.shared, format);
    const isUsual = store.entry.scoring === facts().scorings[0];
    return { ...rest, leftOut: isUsual ? leftOut : [...leftOut, "scoring"] };
  }
  return { text: pageAddress(hashOf(store)), leftOut: [], falls: false };
}

export const pageAddress = (hash: string): string =>
  (isHosted ? location.href.split("#")[0] : "index.html") + hash;

/** The blocked move, if what is shared has one. */
function obstacles({ summary, hidesMoves }: Store): Problem[] {
  return summary.obstacle && !hidesMoves ? [summary.obstacle] : [];
}

function copyPosition(store: Store, format: string): void {
  const { text, leftOut, falls } = written(store, format);
  const lost = leftOut.filter((part) => part !== "latesteps");
  const blocked = obstacles(store);
  const cautions = () => [
    ...(lost.length > 0 ? [words().leftOut(lost.map((part) => words().parts[part]))] : []),
    ...(leftOut.includes("latesteps") ? [words().lateSteps] : []),
    ...(falls ? [words().linkFalls] : []),
    ...(blocked.length > 0 ? [words().copyBlocked, ...blocked] : []),
  ];
  copy(store, text, "copy", cautions);
}

/** Copies the text, and tells in `home` how that went. */
export function copy(
  store: Store,
  text: string,
  home: string,
  cautions = (): (string | Problem)[] => [],
): void {
  const remarks = () => (!isHosted && text.startsWith(pageAddress("#")) ? [words().notHosted] : []);
  const report = (isCopied: boolean) =>
    store.tell({
      tone: !isCopied ? "error" : cautions().length > 0 ? "warning" : "done",
      say: () => [isCopied ? words().copied : words().copyByHand, ...cautions(), ...remarks()],
      home,
      copied: text,
    });
  void writeClipboard(text).then(report);
}

async function writeClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

function save(store: Store, kind: Picture): void {
  const { shared, entry, summary, timeline, hidesMoves } = store;
  const isUnplayedPuzzle = summary.goal && (hidesMoves || summary.played === 0);
  const { chain } = timeline.totalsAt(timeline.steps.length);
  const name = isUnplayedPuzzle ? "puzzle" : `${chain}-chain`;
  const blocked = obstacles(store);
  const say = () => [words().pictureBlocked, ...blocked];
  store.tell(blocked.length > 0 ? { tone: "warning", say, home: "save" } : undefined);
  store.answers.ask(kind, {
    inputs: [shared, entry.scoring],
    // The picture is saved whatever the user turns to meanwhile.
    holds: ({ status }) => status === "working" || store.entry === entry,
    home: "save",
    finished: (bytes) => download(bytes, name, kind),
  });
}

export function download(bytes: Uint8Array, name: string, kind: keyof typeof FILE_TYPES): void {
  const file = new Blob([bytes as Uint8Array<ArrayBuffer>], { type: FILE_TYPES[kind] });
  const href = URL.createObjectURL(file);
  make("a", { href, download: `${name}.${kind}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
