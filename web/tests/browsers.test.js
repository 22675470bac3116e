// The main flows in Firefox and WebKit, through WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, before, describe, test } from "node:test";
import { Builder, By, Key, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { eventually, PAGE, PATIENCE_MILLISECONDS } from "./common.js";

const BROWSERS = {
  Firefox: {
    command: ["geckodriver"],
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  },
  WebKit: {
    // It has no headless mode.
    command: [
      "xvfb-run",
      "--auto-servernum",
      "--server-args=-screen 0 1280x1024x24",
      "WebKitWebDriver",
    ],
    capabilities: { browserName: "MiniBrowser" },
  },
};

for (const [name, { command, capabilities }] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let [server, browser] = [];
    before(async () => {
      const [port, [program, ...args]] = [await findFreePort("127.0.0.1"), command];
      // With no GPU, WebKit's compositor would only slow each frame down.
      const env = { ...process.env, LANG: "C.UTF-8", WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
      server = spawn(program, [...args, `--port=${port}`], {
        detached: true,
        stdio: "ignore",
        env,
      });
      await once(server, "spawn");
      const url = `http://127.0.0.1:${port}`;
      await waitForServer(url, PATIENCE_MILLISECONDS);
      browser = await new Builder().usingServer(url).withCapabilities(capabilities).build();
      await browser.manage().window().setRect({ width: 1280, height: 1000 });
    });
    after(async () => {
      await browser?.quit().catch(() => {});
      if (server.pid) process.kill(-server.pid);
    });

    const find = (css) => browser.wait(until.elementLocated(By.css(css)), PATIENCE_MILLISECONDS);
    const press = (css) => find(css).click();
    const keys = (...typed) =>
      browser
        .actions()
        .sendKeys(...typed)
        .perform();
    const address = () => browser.executeScript("return location.hash.slice(1)");
    const textOf = (css) =>
      browser.executeScript("return document.querySelector(arguments[0])?.textContent ?? ''", css);
    const shows = (css, expected) => eventually(() => textOf(css), expected);
    const flow = (title, hash, body) =>
      test(title, async () => {
        await browser.get("about:blank");
        await browser.get(`${PAGE}#${hash}`);
        await shows("#status", /chain/);
        await browser.executeScript(
          "window.faults = []; onerror = (message) => faults.push(message)",
        );
        await body();
        assert.deepEqual(await browser.executeScript("return window.faults ?? []"), []);
      });

    flow("a typed board is counted, drawn, painted and played", "", async () => {
      await find("#pasted").sendKeys("G.....\nRGG...\nRR.G..");
      await press("#open-form [type=submit]");
      await shows("#status", "0-chain");
      await press("[role=row]:last-child > :nth-child(3)");
      await shows("#status", "2-chain");
      const picture = () =>
        browser.executeScript("return document.querySelector('canvas').toDataURL()");
      const start = await picture();
      await press("#play");
      await eventually(() => find("#forward").getAttribute("aria-disabled"), "true");
      assert.notEqual(await picture(), start);
    });

    flow("a game takes keys and a hint, and outlives a reload", "board=------", async () => {
      await press("#modes [value=practise]");
      await find("#seed").sendKeys("7", Key.ENTER);
      await shows("#banner", "Queue 7");
      await keys("x", Key.ARROW_LEFT, Key.ARROW_DOWN, "h");
      await shows("#hints", /^(\d[URDL] .*){3}/);
      await browser.navigate().refresh();
      await shows("#banner", "Queue 7");
      assert.match(await address(), /&moves=2R$/);
    });

    flow("a match takes keys, and the bot answers", "board=------", async () => {
      await press("#modes [value=versus]");
      await press("#paces [value=leisure]");
      await press("#go");
      await keys("x", Key.ARROW_LEFT, Key.SPACE);
      await eventually(address, /&moves1=2R&.*&moves2=\d[URDL]/);
    });

    const puzzle = "board=-Y----/-BY---/-GB---/GRBY--/GRRB--&pairs=GB_GR_YY&goal=chain_4";
    flow("a puzzle is solved and shared, and another is composed", puzzle, async () => {
      await press("#modes [value=search]");
      await press("#solve");
      await shows(".outcome p", "One solution, and no other.");
      await press("#speed [value='4']");
      await press(".choices button");
      await shows("#banner", /^Solved!/);
      await press("#modes [value=share]");
      await press("#with-moves");
      await press("#formats [value=text]");
      await eventually(() => find("#copied").getAttribute("value"), /moves: 2R 3D 4U/);
      await press("#modes [value=practise]");
      await press("#new-puzzle");
      await shows("#banner", /^Goal/);
    });
  });
}
