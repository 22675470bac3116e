// Opens the built page in Chromium, and fails any test in which it logs an error or reaches for the network.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PAGE = new URL("../dist/index.html", import.meta.url);
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

const PATIENCE_MILLISECONDS = 30_000;

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("install Chromium, or name it in CHROMIUM");
}

let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser.close());

/** Runs the `puyo` command. */
export function puyo(args, input = "") {
  const { stdout, stderr, error } = spawnSync(process.env.PUYO, args, { input, encoding: "utf8" });
  assert.ifError(error);
  const json = () =>
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { out: stdout.trim(), err: stderr, json };
}

/** Waits until `read` gives `expected`, or text that matches it. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const start = Date.now(); ; await sleep(25)) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() - start > PATIENCE_MILLISECONDS) throw error;
    }
  }
}

const LETTERS = { empty: ".", nuisance: "O", point: "$" };

/** The page, as a player uses it. */
class Simulator {
  constructor(page, screen) {
    this.page = page;
    this.screen = screen;
    this.touches = screen === "phone";
  }

  /** Taps on a phone, and clicks elsewhere. */
  press(target) {
    const locator = typeof target === "string" ? this.page.locator(target).filter({ visible: true }) : target;
    return this.touches ? locator.tap() : locator.click();
  }

  mode(name) {
    return this.press(`#modes [value=${name}]`);
  }

  /** Columns and rows count from one at the bottom left. */
  cell(column, row) {
    return this.page
      .getByRole("row")
      .nth(-row)
      .getByRole("gridcell")
      .nth(column - 1);
  }

  async open(text) {
    await this.mode("edit");
    await this.page.fill("#pasted", text);
    await this.press("#open-form [type=submit]");
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  shows(selector, expected) {
    return eventually(() => this.text(selector), expected);
  }

  /** The rows on show, top first, as their names tell a screen reader. */
  async rows() {
    const names = await this.page.$$eval("[role=row]", (rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.ariaLabel.split(": ")[1])),
    );
    return names.map((row) => row.map((name) => LETTERS[name] ?? name[0].toUpperCase()).join(""));
  }

  /** The same without the empty rows at the top, joined by slashes. */
  async board() {
    return (await this.rows()).join("/").replace(/^(\.+(\/|$))+/, "");
  }

  picture() {
    return this.page.$eval("canvas", (canvas) => canvas.toDataURL());
  }

  async copy(format) {
    await this.mode("share");
    await this.press(`#formats [value=${format}]`);
    await this.shows("#notice", /Copied/);
    const copied = await this.page.evaluate(() => navigator.clipboard.readText());
    const notice = await this.text("#notice");
    await this.keys("Escape");
    return { copied, notice };
  }

  /** Checks this state for accessibility and overflow, and keeps a picture of it if asked to. */
  async inspect(name) {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => axe.run({ resultTypes: ["violations"], preload: false }));
    if (process.env.SCREENSHOTS) {
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${this.screen}-${name}.png`), fullPage: true });
    }
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
      [],
    );
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= this.page.viewportSize().width, `the page is ${width} pixels wide`);
  }
}

/** A test on one screen. `hash` is the address after the `#`; other options are Playwright's. */
export function onScreen(screen, title, body, { hash, ...options } = {}) {
  test(`${title} (${screen})`, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const device = screen === "phone" ? PHONE : DESKTOP;
    const context = await browser.newContext({ ...device, locale: "en-GB", permissions, ...options });
    const [page, complaints] = [await context.newPage(), []];
    context.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()),
    );
    context.on("weberror", (error) => complaints.push(String(error.error())));
    context.on("request", (request) => {
      const url = request.url();
      if (!/^(data|blob):/.test(url) && url.split("#")[0] !== PAGE.href) complaints.push(`request: ${url}`);
    });
    try {
      await page.goto(hash ? `${PAGE}#${hash}` : PAGE.href);
      await page.locator("main").waitFor();
      await body(new Simulator(page, screen));
      assert.deepEqual(complaints, []);
    } finally {
      await context.close();
    }
  });
}

export function onBothScreens(title, body, options) {
  for (const screen of ["desktop", "phone"]) onScreen(screen, title, body, options);
}
