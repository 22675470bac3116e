// The board on the page: the engine's picture, under a grid of named cells.

import { byId, cellName, make } from "./dom";
import type { Spot } from "./engine";
import { language, words } from "./language";
import type { Player } from "./player";
import type { Store } from "./store";

/** The picture's rim on both sides together, in cells. */
const RIMS = 0.25;

export class Board {
  readonly grid = byId("grid");
  /** The cell that the keyboard is on. */
  cursor: Spot = { column: 0, row: 0 };
  /** Top row first. */
  private cells: HTMLElement[] = [];
  private canvas = byId<HTMLCanvasElement>("canvas");
  private drawn: unknown[] = [];
  private named: unknown[] = [];
  private shape = "";

  constructor(
    private store: Store,
    private player: Player,
  ) {
    player.watch(() => this.update());
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.grid.addEventListener("focusin", ({ target }) => {
      const index = this.cells.indexOf(target as HTMLElement);
      if (index >= 0) this.moveCursor(this.spotOf(index));
    });
  }

  /** The cell under a pointer, if there is one. */
  spotAt({ clientX, clientY }: PointerEvent, box = this.grid.getBoundingClientRect()): Spot | null {
    const { columns, rows } = this.store.summary;
    const column = Math.floor(((clientX - box.left) / box.width) * columns);
    const row = Math.floor(((box.bottom - clientY) / box.height) * rows);
    return column >= 0 && column < columns && row >= 0 && row < rows ? { column, row } : null;
  }

  /** Moves the keyboard to `spot`, or as near as the board goes. */
  focus({ column, row }: Spot): void {
    const { columns, rows } = this.store.summary;
    const within = (value: number, count: number) => Math.max(0, Math.min(value, count - 1));
    this.cellAt({ column: within(column, columns), row: within(row, rows) })?.focus();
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

  private update(): void {
    const { columns, rows } = this.store.summary;
    if (this.shape !== `${columns}x${rows}`) {
      this.shape = `${columns}x${rows}`;
      const cell = () => make("div", { role: "gridcell", tabindex: "-1" });
      const lines = Array.from({ length: rows }, () => Array.from({ length: columns }, cell));
      this.cells = lines.flat();
      this.grid.replaceChildren(...lines.map((line) => make("div", { role: "row" }, ...line)));
      byId("stage").style.setProperty("--columns", String(columns));
      byId("stage").style.setProperty("--rows", String(rows));
      this.moveCursor({ column: 0, row: 0 });
    }
    this.name();
    this.draw();
  }

  private name(): void {
    const { viewer, summary } = this.store;
    const state = [viewer, this.player.stop, language()];
    if (same(state, this.named)) return;
    this.named = state;
    const letters = viewer.cells(this.player.stop);
    this.cells.forEach((cell, index) => {
      const { column, row } = this.spotOf(index);
      const name = words().cell(column + 1, row + 1, row >= summary.visibleRows, cellName(letters.charAt(index)));
      if (cell.ariaLabel !== name) cell.setAttribute("aria-label", name);
    });
  }

  private draw(): void {
    const { viewer, summary } = this.store;
    const cellPixels = Math.ceil((this.canvas.clientWidth * devicePixelRatio) / (summary.columns + RIMS));
    const state = [viewer, this.player.shownTime, cellPixels];
    if (cellPixels === 0 || same(state, this.drawn)) return;
    this.drawn = state;
    const pixels = viewer.draw(this.player.shownTime, cellPixels) as Uint8ClampedArray<ArrayBuffer>;
    const image = new ImageData(pixels, viewer.imageWidth);
    if (this.canvas.width !== image.width) this.canvas.width = image.width;
    if (this.canvas.height !== image.height) this.canvas.height = image.height;
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
  }
}

const same = (a: unknown[], b: unknown[]) => a.every((value, index) => value === b[index]);
