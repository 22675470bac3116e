// The page's keys, which work under any layout and wherever the focus is, but for a text field.

/** What a Latin layout has on the keys that are not named after a letter. */
const SIGNS: Record<string, string> = { BracketLeft: "[", BracketRight: "]", Period: "." };
/** The keys that choose within a list. */
const LIST_KEYS = ["ArrowUp", "ArrowDown", "Enter", " "];

/** Whether the focus was last moved by keyboard. A list that was clicked has no need of keys. */
let isTabbing = false;
addEventListener("pointerdown", () => {
  isTabbing = false;
});
addEventListener("keydown", ({ key }) => {
  isTabbing ||= key === "Tab";
});

/** The key's name, or its character in lower case as a Latin layout would type it. */
export function keyOf({ key, code }: KeyboardEvent): string {
  const isLatin = /^[ -~]+$/.test(key) && key !== "Process" && key !== "Unidentified";
  if (isLatin) return key.length === 1 ? key.toLowerCase() : key;
  return code.startsWith("Key") ? code.slice(3).toLowerCase() : (SIGNS[code] ?? code);
}

/** What a key does to a pair. The turns are side by side on any keyboard, and under their letters too. */
export function steeringOf(key: string, code: string) {
  if (key.startsWith("Ctrl-")) return undefined;
  if (key === "ArrowLeft") return "left";
  if (key === "ArrowRight") return "right";
  if (key === "ArrowDown") return "push";
  if (key === "ArrowUp" || key === "x" || code === "KeyX") return "turn-right";
  return key === "z" || code === "KeyZ" ? "turn-left" : undefined;
}

/** Whether this event belongs to a text field. */
export function isTyping({ target }: Event): boolean {
  const fields = "textarea:not([readonly]), input:not([type=radio], [type=checkbox], [type=range])";
  return target instanceof Element && target.matches(fields);
}

/** Offers each key, as `z` or `Ctrl-z`, to `actionFor`. A key that has an action does only that. */
export function onKey(
  actionFor: (key: string, event: KeyboardEvent) => (() => unknown) | undefined,
): void {
  document.addEventListener("keydown", (event) => {
    const inList = isTabbing && event.target instanceof HTMLSelectElement;
    if (event.defaultPrevented || isTyping(event)) return;
    if (inList && LIST_KEYS.includes(event.key)) return;
    // Some layouts type brackets with Alt, and Alt with an arrow is the browser's.
    if (event.altKey && !"[]".includes(event.key)) return;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    const act = actionFor((isCommand ? "Ctrl-" : "") + keyOf(event), event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}
