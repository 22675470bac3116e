// Small helpers for the document. Text only ever enters it as text nodes and attribute values.

import { facts } from "./engine";
import { words } from "./language";

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export function all<T extends HTMLElement = HTMLButtonElement>(selector: string): T[] {
  return [...document.querySelectorAll<T>(selector)];
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Greys a button out. Unlike `disabled`, this keeps the keyboard's focus on it. */
export function setAvailable(id: string, available: boolean): void {
  byId(id).setAttribute("aria-disabled", String(!available));
}

export function onClick(id: string, act: () => void): void {
  const button = byId(id);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act());
}

export function onSubmit(id: string, act: (button?: string) => void): void {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act(event.submitter?.id);
  });
}

export const numberIn = (id: string): number => byId<HTMLInputElement>(id).valueAsNumber;
export const randomBelow = (limit: number): number => Math.floor(Math.random() * limit);

const cellOf = (letter: string) => facts().cells.find((cell) => cell.letter === letter);

export const cellName = (letter: string): string => words().cells[cellOf(letter)?.name ?? "empty"];
export const iconUrl = (letter: string): string =>
  `data:image/svg+xml,${encodeURIComponent(cellOf(letter)?.icon ?? "")}`;

export function puyo(letter: string, alt = cellName(letter)): HTMLImageElement {
  return make("img", { class: "puyo", src: iconUrl(letter), alt, draggable: "false" });
}

/** A pair with its child so many quarter turns clockwise from the top. */
export function pairFigure(pair: string, side = 0): HTMLElement {
  return make("span", { class: `pair side-${side}` }, ...[...pair].map((letter) => puyo(letter)));
}
