// Solving, extending and generating, and agreement with the command on seeded boards.

import assert from "node:assert/strict";
import { eventually, onBothScreens, onScreen, puyo } from "./harness.js";

const generate = (...args) => puyo(["generate", ...args]).out.split(/\n\n+/);

/** A chain less one puyo, chosen so that nothing pops. */
function quiet(board) {
  const variants = [...board.matchAll(/[A-Z]/g)].map(
    ({ index }) => `${board.slice(0, index)}.${board.slice(index + 1)}`,
  );
  const chains = puyo(["count", "--settle"], variants.join("\n\n")).out.split("\n");
  return puyo(["convert", "--settle", "--to", "text"], variants[chains.indexOf("0")]).out;
}

onBothScreens("the example puzzle is solved, and its solution plays", async (sim) => {
  await sim.mode("search");
  await sim.press("#solve");
  await sim.shows("#notice p", "the position has no goal");
  await sim.press("#example-puzzle");
  await sim.press("#solve");
  await sim.shows(".outcome p", "One solution, and no other.");
  await sim.page.selectOption("#speed", "4");
  await sim.press(".choices button");
  await sim.shows("#banner", /^Solved!/);
  await sim.inspect("solve");
  await sim.mode("edit");
  await sim.press(sim.cell(6, 1));
  await sim.mode("search");
  assert.equal(await sim.count(".outcome"), 0, "the answer goes when the puzzle changes");
  await sim.press("#undo");
  await sim.shows(".outcome p", "One solution, and no other.");
});

onBothScreens(
  "an extension's puyos appear on the board",
  async (sim) => {
    await sim.mode("search");
    await sim.press("#extend");
    await sim.shows("#status", /^2-chain/);
    const added = await sim.page.locator(".added").count();
    assert.equal((await sim.choices()).at(-1), `Add ${added} 2-chain`);
    assert.equal((await sim.board()).replace(/[./]/g, "").length, 6 + added);
    await sim.inspect("extend");

    // Again with more puyos, it starts from the same board.
    await sim.page.fill("#add", "5");
    await sim.press("#extend");
    const { extensions } = puyo(["extend", "--add", "5", "--json"], "G.....\nRRR.GG").json()[0];
    await eventually(
      () => sim.choices(),
      extensions.map((one) => `Add ${one.added} ${one.chain}-chain`),
    );
  },
  { hash: "board=G-----/RRR-GG" },
);

onScreen("desktop", "Extend never offers less than the board has", async (sim) => {
  const floating = ".G....\n......\nRRRRGG\nGGYYGY";
  for (const board of [...generate("--chain", "12", "--seed", "3", "--count", "4"), floating]) {
    await sim.open(board);
    const chain = async () => Number.parseInt(await sim.text("#status"), 10);
    const own = await chain();
    await sim.mode("search");
    await sim.press("#extend");
    await sim.answered("extend");
    const offered = (await sim.choices()).map((label) => Number(label.match(/(\d+)-chain/)[1]));
    assert.ok(offered.every((rounds) => rounds > own));
    assert.equal(await chain(), offered.at(-1) ?? own);
    assert.match(await sim.text(".outcome p"), new RegExp(`${own}-chain`));
  }
});

onScreen("desktop", "Find pairs tries five colours, and heeds queued nuisance", async (sim) => {
  const found = async (address, count) => {
    await sim.open(address);
    await sim.mode("search");
    await sim.page.fill("#pair-count", count);
    await sim.press("#unique");
    await sim.answered("uniquePairs");
    return sim.choices();
  };
  // Only a red puyo in row 2 of column 1 pops, whichever colour lies under it.
  const well = "board=-OOOOO/-RRROO/-OOOOO&goal=chain_1";
  assert.deepEqual(await found(well, "1"), ["RR", "RG", "RB", "RY", "RP"]);
  assert.deepEqual(await found(`${well}&pairs=GG&drops=1_0_0_0_0_0_after_0`, "1"), []);
});

onScreen("desktop", "a long count runs, and can be cancelled", async (sim) => {
  await sim.open("board=------&pairs=RR_RR_GB_GB_YB_GY_RB_GG_YB&goal=chain_2%2B");
  await sim.mode("search");
  await sim.press("#solve");
  const count = async () => Number((await sim.text(".outcome p")).replace(/\D/g, ""));
  await eventually(async () => (await count()) > 100, true);
  const earlier = await count();
  await eventually(async () => (await count()) > earlier, true);
  assert.match(await sim.text(".outcome p"), /solutions so far/);
  await sim.press(".cancel");
  await eventually(() => sim.page.workers().length, 0);
});

onScreen("desktop", "a random seed is shown, and gives the same chain again", async (sim) => {
  await sim.mode("search");
  await sim.press("#generate");
  await sim.shows(".outcome p", /Seed \d+/);
  const [seed] = (await sim.text(".outcome p")).match(/\d+/);
  assert.equal((await sim.rows()).slice(1).join("\n"), generate("--chain", "8", "--seed", seed)[0]);
});

onScreen(
  "desktop",
  "the pairs that are found make an author's board unique",
  async (sim) => {
    await sim.mode("search");
    await sim.page.fill("#goal", "chain 4");
    await sim.press("#unique");
    await sim.shows("#uniquePairs-card p", /exactly one solution/);
    await sim.press(".choices button:last-child");
    await sim.inspect("unique");
    assert.equal(await sim.page.inputValue("#pairs"), (await sim.choices()).at(-1));
    assert.equal(puyo(["solve", "--json"], (await sim.copy("text")).copied).json()[0].count, 1);
  },
  { hash: "board=-Y----/-BY---/-GB---/GRBY--/GRRB--" },
);

onBothScreens("a generated chain is the command's", async (sim) => {
  await sim.mode("search");
  await sim.page.fill("#length", "12");
  await sim.page.fill("#chain-seed", "5");
  await sim.press("#generate");
  await sim.shows("#status", /^12-chain/);
  assert.equal((await sim.rows()).slice(1).join("\n"), generate("--chain", "12", "--seed", "5")[0]);
});

onBothScreens(
  "a long search shows its progress and its finds, and can be cancelled",
  async (sim) => {
    await sim.open("YRRGRB\nRBYRBB");
    await sim.mode("search");
    await sim.page.fill("#add", "8");
    await sim.press("#extend");
    await eventually(() => sim.page.$eval("progress", (bar) => bar.value > 0), true);
    await eventually(async () => (await sim.choices()).length > 1, true);
    await sim.press(".choices button:first-child");
    await sim.shows("#banner", /numbered puyos/);
    await sim.inspect("searching");
    await sim.press(".cancel");
    await sim.shows(".outcome p", "Cancelled, so this list is incomplete.");
    await eventually(() => sim.page.workers().length, 0);
  },
);

onScreen("desktop", "chains, scores and last boards agree with the command", async (sim) => {
  const seeded = ["--seed", "11559", "--count", "8"];
  const kinds = [
    ["--kind", "random"],
    ["--kind", "full", "--rows", "13", "--colors", "3"],
    ["--chain", "11"],
  ];
  for (const board of kinds.flatMap((kind) => generate(...kind, ...seeded))) {
    const [shown] = puyo(["show", "--json"], board).json();
    await sim.open(board);
    const figures = await Promise.all(["#status", "#score", "#nuisance"].map((id) => sim.text(id)));
    const numbers = figures.map((text) => Number.parseInt(text.replaceAll(",", ""), 10));
    assert.deepEqual(numbers, [shown.chain, shown.score, shown.nuisance]);
    if (shown.chain > 0) await sim.page.press("#scrub", "End");
    assert.deepEqual((await sim.rows()).slice(-12), shown.final.slice(-12));
  }
});

// The solver runs on `Bitboard` and the extender on `batch`, so this is what tests their simd128 back ends.
onScreen("desktop", "solutions and extensions agree with the command", async (sim) => {
  assert.equal(await sim.text("#backend"), "WebAssembly, simd128");
  let solutions = 0;
  for (const board of generate("--chain", "8", "--seed", "11559", "--count", "8").map(quiet)) {
    await sim.open(board);
    await sim.mode("search");
    await sim.page.fill("#add", "4");
    await sim.press("#extend");
    const { extensions, chain } = puyo(["extend", "--add", "4", "--json"], board).json()[0];
    await eventually(
      () => sim.choices(),
      extensions.map((one) => `Add ${one.added} ${one.chain}-chain`),
    );
    await eventually(() => sim.count(".cancel"), 0);
    assert.deepEqual((await sim.rows()).slice(-12), extensions.at(-1).rows.slice(-12));

    const puzzle = `${board}\npairs: RG BY GB\ngoal: chain ${Math.ceil(chain / 2)}+`;
    await sim.open(puzzle);
    await sim.mode("search");
    await sim.press("#solve");
    const solved = puyo(["solve", "--json"], puzzle).json()[0];
    await sim.shows(
      "#solve-card [aria-busy=false]",
      new RegExp(`^${["No", "One"][solved.count] ?? solved.count.toLocaleString("en")} sol`),
    );
    assert.deepEqual(await sim.choices("#solve-card"), solved.solutions.slice(0, 100));
    solutions += solved.count;
  }
  assert.ok(solutions > 0);
});
