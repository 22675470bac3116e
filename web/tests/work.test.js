// No ordinary gesture loses work.

import assert from "node:assert/strict";
import { eventually, onBothScreens, onScreen, PAGE } from "./harness.js";

const TWO_CHAIN = "board=G-----/RGG---/RRRG-B";
const PUZZLE = "board=--G---/RRR-GG&pairs=RG&goal=chain_2";

onBothScreens("Search and Share never paint, and a swipe there scrolls", async (sim) => {
  const board = await sim.board();
  for (const mode of ["search", "share"]) {
    await sim.mode(mode);
    await sim.press(sim.cell(1, 10));
    await sim.keys("r", "Enter", "Delete");
    const scrolled = await sim.page.evaluate(() => scrollY);
    await sim.drag(sim.cell(1, 10), sim.cell(1, 4));
    if (sim.touches)
      await eventually(() => sim.page.evaluate((before) => scrollY < before, scrolled), true);
    assert.equal(await sim.board(), board);
  }
});

onBothScreens(
  "painting never changes a board that is not on show",
  async (sim) => {
    for (const paint of [() => sim.press(sim.cell(1, 2)), () => sim.cell(1, 2).press("y")]) {
      await sim.page.press("#scrub", "End");
      assert.equal(await sim.board(), ".....B");
      await paint();
      assert.equal(await sim.board(), "G...../RGG.../RRRG.B");
      assert.equal(await sim.address(), TWO_CHAIN);
    }
    await sim.page.press("#scrub", "End");
    await sim.press("#adopt");
    await sim.press(sim.cell(1, 1));
    assert.equal(await sim.address(), "board=R----B");
  },
  { hash: TWO_CHAIN },
);

onScreen(
  "phone",
  "a reload keeps the mode, and a missed puzzle can be retried",
  async (sim) => {
    await sim.press("#drop");
    await sim.page.reload();
    await sim.shows("#banner", /^Not this time/);
    assert.equal(await sim.currentMode(), "practise");
    await sim.press("#retry");
    assert.equal(await sim.address(), PUZZLE);
    for (const mode of ["edit", "search"]) {
      await sim.mode(mode);
      await sim.page.reload();
      await eventually(() => sim.currentMode(), mode);
    }
  },
  { hash: PUZZLE },
);

onScreen(
  "desktop",
  "a link with no board keeps the board, and a refused address shows none",
  async (sim) => {
    for (const bare of [
      "https://www.puyop.com/s/",
      "https://ishikawapuyo.net/simu/pe.html",
      "https://puyonexus.com/chainsim/",
    ]) {
      await sim.open(bare);
      await sim.shows("#notice", /no board/);
      assert.equal(await sim.address(), TWO_CHAIN);
    }
    await sim.page.goto(`${PAGE}#https://bit.ly/abc`);
    await sim.shows("#notice", /shortened/);
    assert.deepEqual([await sim.board(), await sim.address()], ["", "https://bit.ly/abc"]);
    await sim.press("#undo");
    assert.equal(await sim.address(), TWO_CHAIN);

    await sim.page.goto("about:blank");
    await sim.page.goto(`${PAGE}#board=RRXG--`);
    for (const reload of [false, true]) {
      if (reload) await sim.page.reload();
      await sim.shows("#notice", /could not be opened/);
      assert.deepEqual([await sim.board(), await sim.text("#status")], ["", "0-chain"]);
    }
  },
  { hash: TWO_CHAIN },
);

onScreen("desktop", "Clear keeps the size, the pairs and the goal", async (sim) => {
  const cleared = {
    [PUZZLE]: "board=------&pairs=RG&goal=chain_2",
    "board=RRG&size=3x4": "board=---&size=3x4",
  };
  for (const [before, after] of Object.entries(cleared)) {
    await sim.open(before);
    await sim.mode("edit");
    await sim.press("#clear");
    assert.equal(await sim.address(), after);
  }
});

onScreen("desktop", "asking for a PNG does not drop the GIF", async (sim) => {
  const saved = [];
  sim.page.on("download", (download) => saved.push(download.suggestedFilename()));
  await sim.mode("share");
  await sim.holdJobs();
  await sim.press("#pictures [value=gif]");
  await sim.press("#pictures [value=png]");
  await sim.releaseJobs();
  await eventually(() => saved.toSorted(), ["9-chain.gif", "9-chain.png"]);
});

onScreen(
  "desktop",
  "a refused copy leaves no other link in the box",
  async (sim) => {
    await sim.copy("nexus");
    await sim.press("#formats [value=puyop]");
    await sim.shows("#notice", /cannot hold/);
    assert.equal(await sim.count("#copied"), 0);
  },
  { hash: "board=%24-----" },
);

onBothScreens("a warning covers nothing, and goes with its cause", async (sim) => {
  await sim.open("R.....\n......\nRRR...");
  assert.deepEqual(await sim.offScreen("#notice"), []);
  const notice = await sim.page.locator("#notice").boundingBox();
  const stage = await sim.page.locator("#stage").boundingBox();
  assert.ok(notice.y >= stage.y + stage.height || notice.x >= stage.x + stage.width);
  await sim.press("#settle");
  assert.equal(await sim.count("#notice"), 0);
});

onScreen("desktop", "starting from a step keeps all that is still to come", async (sim) => {
  const game = "board=G-----/RRR-GG&pairs=BY_RG_BB&moves=6U_4U&drops=0_0_0_0_1_0_after_3";
  const startFrom = async (step) => {
    await sim.open(`${game}&goal=chain_5`);
    await sim.mode("edit");
    await sim.press(`#steps li:nth-child(${step}) button`);
    await sim.press("#adopt");
    return [await sim.board(), await sim.page.inputValue("#pairs"), await sim.moves()];
  };
  assert.deepEqual(await startFrom(2), [".....Y/G....B/RRR.GG", "RG BB", ["4U"]]);
  assert.match(await sim.address(), /&drops=0_0_0_0_1_0_after_2&goal=chain_5$/);
  assert.deepEqual(await startFrom(3), [".....Y/G..G.B/RRRRGG", "BB", []]);
});

onScreen("desktop", "a step within a chain never lets the next move land in it", async (sim) => {
  await sim.open("board=RRR---&pairs=RB_GG&moves=4U_1U");
  await sim.page.press("#scrub", "End");
  const end = await sim.board();
  await sim.mode("edit");
  await sim.press("#steps li:nth-child(2) button");
  await sim.press("#adopt");
  assert.equal(await sim.address(), "board=---B--&pairs=GG&moves=1U");
  await sim.shows("#notice", /where the chain ends/);
  await sim.page.press("#scrub", "End");
  assert.equal(await sim.board(), end);
});

onScreen("desktop", "pairs are dealt on the board on show, with the drops to come", async (sim) => {
  await sim.open("board=------&pairs=RG_BY_RR&moves=1R_3R&drops=0_0_0_0_0_1_after_3");
  await sim.press("#deal-here");
  assert.match(await sim.address(), /^board=RGBY--&pairs=(.._){127}..&drops=0_0_0_0_0_1_after_1$/);
  await sim.open(TWO_CHAIN);
  await sim.mode("practise");
  await sim.press("#deal-here");
  await sim.shows("#notice", /pops already/);
});
