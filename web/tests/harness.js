// Opens the built page in Chromium, and fails any test in which it logs an error or reaches for the network.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { eventually, PAGE, PATIENCE_MILLISECONDS, puyo } from "./common.js";

export { eventually, PAGE, puyo };

const touchScreen = (width, height) => ({
  viewport: { width, height },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
});

const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  tablet: touchScreen(768, 1024),
  phone: touchScreen(360, 740),
  narrow: touchScreen(320, 568),
  landscape: touchScreen(740, 360),
};

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return (
    process.env.CHROMIUM ??
    paths.find(existsSync) ??
    assert.fail("install Chromium, or name it in CHROMIUM")
  );
}

let browser;
before(async () => {
  browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
});
after(() => browser.close());

const LETTERS = { empty: ".", nuisance: "O", point: "$" };

/** The page, as a player uses it. */
class Simulator {
  constructor(page, screen) {
    this.page = page;
    this.screen = screen;
    this.touches = screen !== "desktop";
  }

  /** Taps on a phone, and clicks elsewhere. */
  press(target) {
    const locator =
      typeof target === "string" ? this.page.locator(target).filter({ visible: true }) : target;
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

  /** Drags a finger, or the mouse, from one cell to another. */
  async drag(fromCell, toCell) {
    await fromCell.scrollIntoViewIfNeeded();
    const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
    const [from, to] = [centre(await fromCell.boundingBox()), centre(await toCell.boundingBox())];
    if (this.touches) {
      const device = await this.page.context().newCDPSession(this.page);
      const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
      const events = [
        ["touchStart", from],
        ["touchMove", halfway],
        ["touchMove", to],
        ["touchEnd"],
      ];
      for (const [type, ...touchPoints] of events) {
        await device.send("Input.dispatchTouchEvent", { type, touchPoints });
      }
    } else {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y);
      await this.page.mouse.up();
    }
  }

  /** What follows the `#`. */
  address() {
    return this.page.evaluate(() => location.hash.slice(1));
  }

  /** The moves that have been played. A puzzle's are not in the address. */
  async moves() {
    const { position } = await this.page.evaluate(() => history.state.entry);
    return position.match(/^moves: (.*)/m)?.[1].split(" ") ?? [];
  }

  currentMode() {
    return this.page.getAttribute("#modes [aria-pressed=true]", "value");
  }

  choices(card = "") {
    return this.page.locator(`${card} .choices button`).allTextContents();
  }

  box(selector) {
    return this.page.locator(selector).boundingBox();
  }

  /** Turns the phone, or drags the window, to another screen's size. */
  resize(screen) {
    return this.page.setViewportSize(SCREENS[screen].viewport);
  }

  /** Waits until the job's card has its outcome. */
  async answered(job) {
    await this.page.locator(`#${job}-card [aria-busy=false]`).waitFor();
  }

  count(selector) {
    return this.page.locator(selector).filter({ visible: true }).count();
  }

  /** Those of the elements that are not whole on the screen. */
  offScreen(...selectors) {
    const isOff = (selector) => {
      const { top, left, bottom, right, height } = document
        .querySelector(selector)
        .getBoundingClientRect();
      return (
        height === 0 || top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1
      );
    };
    return this.page.evaluate(`${JSON.stringify(selectors)}.filter(${isOff})`);
  }

  /** Keeps every job from starting until `releaseJobs`, as a slow search would. */
  holdJobs() {
    return this.page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      const held = [];
      Worker.prototype.postMessage = function (message) {
        held.push(() => postMessage.call(this, message));
      };
      window.releaseJobs = () => {
        Worker.prototype.postMessage = postMessage;
        for (const post of held) post();
      };
    });
  }

  releaseJobs() {
    return this.page.evaluate(() => window.releaseJobs());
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
    await this.page.locator("#copy #notice").waitFor();
    const copied = await this.page.evaluate(() => navigator.clipboard.readText());
    const notice = await this.text("#notice");
    await this.keys("Escape");
    return { copied, notice };
  }

  /** Checks this state for accessibility and overflow, and keeps a picture of it if asked to. */
  async inspect(name) {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() =>
      axe.run({ resultTypes: ["violations"], preload: false }),
    );
    if (process.env.SCREENSHOTS) {
      await this.page.screenshot({
        path: join(process.env.SCREENSHOTS, `${this.screen}-${name}.png`),
      });
    }
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
      [],
    );
    await this.fits();
  }

  async fits() {
    const width = await this.page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= this.page.viewportSize().width, `the page is ${width} pixels wide`);
  }
}

/** A test on one screen. `hash` is the address after the `#`; other options are Playwright's. */
export function onScreen(screen, title, body, { hash, ...options } = {}) {
  test(`${title} (${screen})`, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({
      ...SCREENS[screen],
      locale: "en-GB",
      permissions,
      ...options,
    });
    const [page, complaints] = [await context.newPage(), []];
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    context.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()),
    );
    context.on("weberror", (error) => complaints.push(String(error.error())));
    context.on("request", (request) => {
      const url = request.url();
      if (!/^(data|blob):/.test(url) && url.split("#")[0] !== PAGE.href)
        complaints.push(`request: ${url}`);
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
