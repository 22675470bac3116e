// Opens the built page in Chromium, and fails any test in which it logs an error or reaches for the network.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { eventually, PAGE, PATIENCE_MILLISECONDS, puyo } from "./common.js";

export { eventually, PAGE, puyo };

const AXE = readFileSync(new URL("../node_modules/axe-core/axe.min.js", import.meta.url), "utf8");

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

  /** The text of those elements whose contents do not fit in them. */
  clipped(selector) {
    return this.page.$$eval(selector, (boxes) =>
      boxes
        .filter(
          (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1,
        )
        .map((box) => box.textContent),
    );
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

  /** Stops the page's clock, so that only `pass` moves it. */
  stopClock() {
    return this.page.evaluate(() => {
      let [now, count, thinking] = [0, 0];
      const due = new Map();
      performance.now = () => now;
      window.requestAnimationFrame = (draw) => due.set(++count, draw) && count;
      window.cancelAnimationFrame = (id) => due.delete(id);
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        thinking = new Promise((done) => this.addEventListener("message", done, { once: true }));
        postMessage.call(this, message);
      };
      window.pass = async (milliseconds) => {
        for (let left = milliseconds; left > 0; left -= 200) {
          await new Promise((done) => setTimeout(done));
          await thinking;
          now += Math.min(left, 200);
          const draws = [...due.values()];
          due.clear();
          for (const draw of draws) draw(now);
        }
      };
    });
  }

  /** Moves the stopped clock on. A job that is not held takes none of its time. */
  pass(milliseconds) {
    return this.page.evaluate((time) => window.pass(time), milliseconds);
  }

  /** The name and the bytes of the file that a button saves. */
  async saved(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return [file.suggestedFilename(), readFileSync(await file.path(), "latin1")];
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
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(AXE);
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

/** A new window takes three times as long as loading the page, so a test that passes leaves its own. */
const spareTabs = new Map();

async function newTab(screen, locale) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ ...SCREENS[screen], locale, permissions });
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
  return { page, complaints };
}

/** A test on one screen. `hash` is the address after the `#`; the rest are media features. */
export function onScreen(screen, title, body, { hash, locale = "en-GB", ...media } = {}) {
  test(`${title} (${screen})`, async () => {
    const kind = `${locale} ${SCREENS[screen].hasTouch}`;
    const tab = spareTabs.get(kind) ?? (await newTab(screen, locale));
    const [{ page, complaints }, sim] = [tab, new Simulator(tab.page, screen)];
    spareTabs.delete(kind);
    try {
      await sim.resize(screen);
      await page.emulateMedia({ colorScheme: "light", reducedMotion: "no-preference", ...media });
      if (!sim.touches) await page.mouse.move(0, 0);
      await page.goto(hash ? `${PAGE}#${hash}` : PAGE.href);
      await page.waitForFunction(() => !document.querySelector("main").hidden);
      await body(sim);
      assert.deepEqual(complaints, []);
      page.removeAllListeners("download");
      await page.evaluate(() => localStorage.clear());
      await page.goto("about:blank");
      spareTabs.set(kind, tab);
    } catch (error) {
      await page.context().close();
      throw error;
    }
  });
}

/** The same test on each screen, and between them in each language. It must read no words. */
export function journey(title, body) {
  const travellers = {
    desktop: "en-GB",
    phone: "ko-KR",
    narrow: "ja-JP",
    tablet: "ja-JP",
    landscape: "ko-KR",
  };
  for (const [screen, locale] of Object.entries(travellers))
    onScreen(screen, `${title}, in ${locale}`, body, { locale });
}

export function onBothScreens(title, body, options) {
  for (const screen of ["desktop", "phone"]) onScreen(screen, title, body, options);
}
