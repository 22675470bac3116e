// Aiming, keys, queues, the bot's help, and endless puzzles.

import assert from "node:assert/strict";
import { eventually, onBothScreens, onScreen, puyo } from "./harness.js";

const GAME = "board=------&pairs=RG_BY_RR_GB_YY_RB";

onScreen(
  "phone",
  "a first tap only aims, in column 3 too",
  async (sim) => {
    for (const [column, moves] of [
      [3, []],
      [3, ["3U"]],
      [3, ["3U"]],
      [5, ["3U"]],
      [5, ["3U", "5U"]],
    ]) {
      await sim.press(sim.cell(column, 8));
      assert.deepEqual(await sim.moves(), moves);
    }
  },
  { hash: GAME },
);

onScreen(
  "desktop",
  "a click drops what the preview shows, on the board that is on show",
  async (sim) => {
    await sim.press(sim.cell(6, 8));
    await sim.shows("#aim", /^Column 6, row 3/);
    await sim.keys("ArrowLeft");
    await sim.page.mouse.down();
    await sim.page.mouse.up();
    assert.deepEqual(await sim.moves(), ["6U"]);
    await sim.press("#rewind");
    await sim.shows("#banner", "Before move 1");
    await sim.press(sim.cell(1, 8));
    assert.deepEqual(await sim.moves(), ["1U"]);
    await sim.press("#to-game");
    assert.deepEqual(await sim.moves(), ["6U"]);
  },
  { hash: GAME },
);

onScreen(
  "desktop",
  "keys work under a Hangul layout, with Caps Lock, and after a list was used",
  async (sim) => {
    const device = await sim.page.context().newCDPSession(sim.page);
    const type = (key, code, modifiers = 0) =>
      device.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code, modifiers });
    await sim.page.focus("#speed");
    await type("ㅌ", "KeyX");
    await sim.keys("ArrowLeft", "ArrowDown");
    assert.deepEqual([await sim.moves(), await sim.page.inputValue("#speed")], [["2R"], "1"]);
    await type("ㅋ", "KeyZ", 2);
    assert.deepEqual(await sim.moves(), []);

    await sim.open("RR....");
    await sim.cell(3, 1).focus();
    await type("ㄱ", "KeyR");
    await sim.keys("ArrowRight");
    await type("Process", "KeyR");
    assert.equal(await sim.board(), "RRRR..");
    await type("K", "KeyK");
    await eventually(() => sim.board(), "");
  },
  { hash: GAME },
);

onBothScreens(
  "a puzzle shows all of its pairs, and the drops to come",
  async (sim) => {
    assert.equal(await sim.count("#queue .pair"), 6);
    assert.deepEqual(await sim.page.locator("#next .nuisance").allInnerTexts(), ["3", "1"]);
    assert.deepEqual(await sim.page.locator("#looming .nuisance").allInnerTexts(), ["1", "2"]);
    await sim.inspect("drops");
  },
  { hash: `${GAME}&drops=1_0_0_0_0_2_after_1%3B_0_1_0_0_0_0_after_4&goal=chain_2` },
);

onScreen("desktop", "a queue is found by its opening, and its number is shown", async (sim) => {
  await sim.mode("practise");
  const dealt = async () => {
    const [seed] = (await sim.text("#banner")).match(/\d+/);
    const [{ pairs }] = puyo(["queue", "--seed", seed, "--json"]).json();
    assert.equal(await sim.page.inputValue("#pairs"), pairs.join(" "));
    return pairs;
  };
  await sim.press("#new-game");
  await dealt();
  await sim.page.fill("#seed", "AA AA");
  await sim.press("#new-game");
  await sim.shows(".outcome", /one of 1,949 queues/);
  await sim.page.reload();
  await sim.shows("#banner", /^Queue/);
  assert.match((await dealt()).join(""), /^(.)\1{3}/);

  const examples = (await sim.page.getAttribute("#seed", "placeholder")).match(
    /[A-Z]{2} [A-Z]{2}/g,
  );
  assert.equal(examples.length, 2);
  for (const example of examples) {
    const last = await sim.address();
    await sim.page.fill("#seed", example);
    await sim.press("#new-game");
    await eventually(async () => (await sim.address()) !== last, true);
  }

  const game = await sim.address();
  for (const [typed, refusal] of [
    ["65536", /0 to 65535/],
    ["RG BY", /at most three colours/],
    ["RR RR RR RR RR RR RR RR", /no queue/],
    ["RX", /neither/],
  ]) {
    await sim.page.fill("#seed", typed);
    await sim.press("#new-game");
    await sim.shows("#deal-form", refusal);
    assert.equal(await sim.address(), game);
  }
});

const hints = (sim) => sim.page.locator("#hints button").allInnerTexts();

onBothScreens(
  "a hint shows three moves, from the visible pairs only",
  async (sim) => {
    await sim.press("#hint");
    await eventually(() => sim.count(".hinted"), 2);
    const first = await hints(sim);
    await sim.inspect("hint");
    await sim.open(`${GAME.replace("YY_RB", "GG_GG")}&moves=1R`);
    assert.deepEqual(await hints(sim), []);
    await sim.press("#hint");
    await eventually(() => hints(sim), first);
    await sim.press("#hints button:first-child");
    assert.deepEqual(await sim.moves(), ["1R", first[0].match(/\d[URDL]/)[0]]);
    assert.equal(await sim.count(".hinted"), 0);
  },
  { hash: `${GAME}&moves=1R` },
);

onScreen(
  "desktop",
  "a hint that comes after the move is never shown",
  async (sim) => {
    await sim.holdJobs();
    await sim.keys("h");
    await eventually(() => sim.page.workers().length, 1);
    await sim.keys("ArrowDown");
    await sim.releaseJobs();
    await eventually(() => sim.page.workers().length, 0);
    await eventually(() => sim.count(".ghost"), 2);
    assert.equal(await sim.count(".hinted"), 0);
  },
  { hash: GAME },
);

onScreen(
  "desktop",
  "the bot plays on until it is stopped, as one step of the history",
  async (sim) => {
    await sim.mode("practise");
    await sim.press("#new-game");
    await sim.keys("ArrowDown");
    await sim.press("#bot");
    await eventually(async () => (await sim.moves()).length > 3, true);
    await sim.press("#stop");
    await sim.shows("#banner", /^Queue/);
    await sim.press("#undo");
    assert.deepEqual(await sim.moves(), ["3U"]);
  },
);

onScreen("desktop", "hints are the command's, with the nuisance that is on show", async (sim) => {
  const [{ pairs }] = puyo(["queue", "--seed", "7", "--json"]).json();
  const game = `......\npairs: ${pairs.slice(0, 12).join(" ")}\nmoves: 1R 2U 5R 4U 1U 6U`;
  const advice = new Set();
  for (const text of [game, `${game}\ndrops: 0 0 9 9 2 2 after 7`]) {
    await sim.open(text);
    await sim.press("#hint");
    const best = puyo(["hint", "--json"], text).json()[0].moves.slice(0, 3);
    const labels = best.map(({ move, chain }) => `${move} ${chain > 0 ? `${chain}-chain` : ""}`);
    await eventually(() => sim.page.locator("#hints button").allTextContents(), labels);
    advice.add(labels.join());
  }
  assert.equal(advice.size, 2);
});

onScreen(
  "phone",
  "puzzles of each difficulty have one solution, and there is always a next",
  async (sim) => {
    await sim.mode("practise");
    await sim.page.selectOption("#speed", "4");
    const composed = async (button) => {
      const last = await sim.address();
      await sim.press(button);
      await eventually(async () => (await sim.address()) !== last, true);
      const [{ solutions }] = puyo(["solve", "--json"], await sim.address()).json();
      assert.equal(solutions.length, 1);
      return solutions[0];
    };
    for (const level of ["3", "2", "1", "0"]) {
      await sim.page.selectOption("#level", level);
      await composed("#new-puzzle");
    }
    await sim.press("#solution");
    await sim.shows("#banner", /^Solved!/);
    await sim.inspect("endless");
    const solution = await composed("#next-puzzle");
    await sim.press("#solution");
    await eventually(() => sim.moves(), solution.split(" "));
  },
);

// The work is counted, since a time would depend on the machine.
onScreen("desktop", "move 1,000 is no more work than move 10", async (sim) => {
  const work = async (played) => {
    const [pairs, moves] = [Array(1000).fill("RR"), Array(played).fill("1U")];
    await sim.open(`......\npairs: ${pairs.join(" ")}\nmoves: ${moves.join(" ")}`);
    return sim.page.evaluate(async () => {
      const { parse } = JSON;
      const changes = [];
      let sent = 0;
      JSON.parse = (text) => {
        sent += text.length;
        return parse(text);
      };
      new MutationObserver((more) => changes.push(...more)).observe(document.body, {
        childList: true,
        subtree: true,
      });
      for (const id of ["aim-left", "aim-left", "drop"]) document.getElementById(id).click();
      // The page is drawn once the gesture is over, and the observer hears of it after that.
      await null;
      await null;
      JSON.parse = parse;
      return [sent, changes.flatMap((change) => [...change.addedNodes]).length];
    });
  };
  const [early, late] = [await work(9), await work(997)];
  assert.equal((await sim.moves()).length, 998);
  assert.ok(
    late.every((amount, index) => amount < 1.2 * early[index]),
    `${early} grew to ${late}`,
  );
  assert.ok((await sim.count("#steps li")) <= 100);
});
