// The board on the page: the engine's picture, under a grid of named cells.

import { byId, cellName, make } from "./dom";
import type { Spot } from "./engine";
import { words } from "./language";
import type { Store } from "./state/store";

/** The picture's rim on both sides together, in cells. */
const RIMS = 0.25;

export class Board {
  readonly grid = byId("grid");
  /** The cell that the keyboard is on. */
  cursor: Spot = { column: 0, row: 0 };
  /** Top row first. */
  private cells: HTMLElement[] = [];
  private canvas = byId<HTMLCanvasElement>("canvas");

  constructor(private store: Store) {
    const { playhead } = store;
    store.show(
      () => [store.summary.size],
      () => this.layOut(),
    );
    store.show(
      () => [store.summary, playhead.stop],
      () => this.name(),
    );
    store.show(
      () => [store.summary, playhead.shownTime, this.cellPixels],
      () => this.draw(),
    );
    new ResizeObserver(() => store.changed()).observe(this.canvas);
    this.grid.addEventListener("focusin", ({ target }) => {
      const index = this.cells.indexOf(target as HTMLElement);
      if (index >= 0) this.moveCursor(this.spotOf(index));
    });
  }

  /** The cell under a pointer, if there is one. */
  spotAt({ clientX, clientY }: PointerEvent): Spot | null {
    const box = this.grid.getBoundingClientRect();
    const { columns, rows } = this.store.summary;
    const column = Math.floor(((clientX - box.left) / box.width) * columns);
    const row = Math.floor(((box.bottom - clientY) / box.height) * rows);
    return column >= 0 && column < columns && row >= 0 && row < rows ? { column, row } : null;
  }

  /** Moves the keyboard to a spot, or as near as the board goes. */
  focus({ column, row }: Spot): void {
    const { columns, rows } = this.store.summary;
    const within = (value: number, count: number) => Math.max(0, Math.min(value, count - 1));
    const cell = this.cellAt({ column: within(column, columns), row: within(row, rows) });
    cell?.focus();
  }

  /** A sheet over the board, for what is pinned to its cells. */
  layer(id: string): HTMLElement {
    return byId("overlay").appendChild(make("div", { id }));
  }

  /** Puts `element` over a cell. */
  pin(element: HTMLElement, { column, row }: Spot): HTMLElement {
    element.style.gridArea = `${this.store.summary.rows - row} / ${column + 1}`;
    return element;
  }

  private moveCursor(spot: Spot): void {
    this.cellAt(this.cursor)?.setAttribute("tabindex", "-1");
    this.cursor = spot;
    this.cellAt(spot)?.setAttribute("tabindex", "0");
  }

  private cellAt({ column, row }: Spot): HTMLElement | undefined {
    const { columns, rows } = this.store.summary;
    return this.cells[(rows - 1 - row) * columns + column];
  }

  private spotOf(index: number): Spot {
    const { columns, rows } = this.store.summary;
    return { column: index % columns, row: rows - 1 - Math.floor(index / columns) };
  }

  private get cellPixels(): number {
    return cellPixelsOf(this.canvas, this.store.summary.columns);
  }

  private layOut(): void {
    const { columns, rows } = this.store.summary;
    const cell = () => make("div", { role: "gridcell", tabindex: "-1" });
    const lines = Array.from({ length: rows }, () => Array.from({ length: columns }, cell));
    this.cells = lines.flat();
    this.grid.replaceChildren(...lines.map((line) => make("div", { role: "row" }, ...line)));
    document.body.style.setProperty("--columns", String(columns));
    document.body.style.setProperty("--rows", String(rows));
    this.moveCursor({ column: 0, row: 0 });
  }

  private name(): void {
    const { timeline, playhead, summary } = this.store;
    const letters = timeline.viewer.cells(playhead.stop);
    this.cells.forEach((cell, index) => {
      const { column, row } = this.spotOf(index);
      const hidden = row >= summary.visibleRows;
      const name = words().cell(column + 1, row + 1, hidden, cellName(letters.charAt(index)));
      if (cell.getAttribute("aria-label") !== name) cell.setAttribute("aria-label", name);
    });
  }

  private draw(): void {
    const { viewer } = this.store.timeline;
    if (this.cellPixels === 0) return;
    const pixels = viewer.draw(this.store.playhead.shownTime, this.cellPixels);
    paintCanvas(this.canvas, pixels, viewer.imageWidth);
  }
}

/** The width of a cell on the screen, in the device's pixels. */
export function cellPixelsOf(canvas: HTMLCanvasElement, columns: number): number {
  return Math.ceil((canvas.clientWidth * devicePixelRatio) / (columns + RIMS));
}

export function paintCanvas(
  canvas: HTMLCanvasElement,
  pixels: Uint8ClampedArray,
  width: number,
): void {
  const image = new ImageData(pixels as Uint8ClampedArray<ArrayBuffer>, width);
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  canvas.getContext("2d")?.putImageData(image, 0, 0);
}
