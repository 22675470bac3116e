// An answer is always about the question on the page.

import assert from "node:assert/strict";
import { eventually, onScreen, puyo } from "./harness.js";

const BOARD = "board=-Y----/-BY---/-GB---/GRBY--/GRRB--";
const PUZZLE = `${BOARD}&pairs=GB_GR_YY&goal=chain_3%2B`;
const ANSWER = "#solve-card p";

const onPuzzle = (title, body) => onScreen("desktop", title, body, { hash: PUZZLE });
const solutions = (text) => puyo(["solve", "--json"], text).json()[0].solutions;

async function solve(sim, button = "#solve") {
  await sim.mode("search");
  await sim.press(button);
  await sim.answered("solve");
  return sim.choices();
}

onPuzzle("Solve starts from the beginning, and going on is another choice", async (sim) => {
  const all = solutions(PUZZLE);
  assert.deepEqual(await solve(sim), all);
  await sim.press(".choices button:first-child");
  assert.deepEqual(await sim.choices(), all, "replaying a solution keeps the list");
  await sim.page.fill("#goal", "chain 4");
  assert.deepEqual(await solve(sim), ["2R 3D 4U"]);

  await sim.open(`${PUZZLE}&moves=2R`);
  assert.deepEqual(await solve(sim), all);
  await sim.press("#go-on");
  await sim.answered("solve");
  await sim.shows(ANSWER, /^Going on from move 1/);
  const fromHere = all.filter((moves) => moves.startsWith("2R"));
  assert.ok(fromHere.length < all.length);
  assert.deepEqual(await sim.choices(), fromHere);
});

onPuzzle("a search stops when its puzzle changes", async (sim) => {
  await sim.mode("search");
  await sim.holdJobs();
  await sim.press("#solve");
  await sim.page.fill("#goal", "chain 9");
  await sim.keys("Tab");
  await sim.releaseJobs();
  await sim.shows(ANSWER, /^Stopped/);
  await eventually(() => sim.page.workers().length, 0);
  assert.deepEqual(await sim.choices(), []);
});

onPuzzle("pairs that cannot be read are never passed over", async (sim) => {
  await sim.mode("search");
  await sim.page.fill("#pairs", "GB GX");
  await sim.press("#solve");
  await sim.shows("#notice", /"GX" is not a pair/);
  assert.equal(await sim.count(".outcome"), 0);
  assert.equal(await sim.page.inputValue("#pairs"), "GB GX");
  await sim.page.fill("#pairs", "GB GR");
  await sim.mode("share");
  assert.match(await sim.address(), /pairs=GB_GR&/);
});

onPuzzle("Extend works on a game's last board, and never replaces the game", async (sim) => {
  await sim.keys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown");
  const game = await sim.address();
  await sim.mode("search");
  assert.match(await sim.board(), /GRBY.B\/GRRB.G$/);
  await sim.press("#extend");
  await eventually(async () => (await sim.choices()).length > 0 && sim.count(".cancel"), 0);
  assert.deepEqual([await sim.address(), await sim.moves()], [game, ["6U"]]);
  await sim.press("#rewind");
  assert.deepEqual(await sim.choices(), [], "the answer was about another board");
  await sim.page.press("#scrub", "End");
  await sim.press(".choices button:last-child");
  assert.match(await sim.board(), /B\/GRRB.G$/);
});

for (const job of ["#extend", "#generate"]) {
  onScreen("desktop", `a late ${job} leaves a new game alone`, async (sim) => {
    await sim.mode("search");
    await sim.holdJobs();
    await sim.press(job);
    await sim.mode("practise");
    await sim.press("#new-game");
    const game = await sim.address();
    await sim.releaseJobs();
    await eventually(() => sim.page.workers().length, 0);
    assert.equal(await sim.address(), game);
  });
}

onPuzzle("a puzzle is called solved only once its chain has played", async (sim) => {
  await sim.open(`${PUZZLE}&moves=2R_3D_4U`);
  await sim.shows("#banner", /^Solved!/);
  await sim.press("#back");
  assert.match(await sim.text("#banner"), /^Goal/);
  await sim.press("#forward");
  await sim.shows("#banner", /^Solved!/);
});

onPuzzle("a game's totals are those of the moves on show", async (sim) => {
  const totals = () => Promise.all(["#status", "#score"].map((id) => sim.text(id)));
  await sim.open(`${PUZZLE}&moves=2R_3D_4U`);
  const [{ score }] = puyo(["show", "--json"], await sim.address()).json();
  assert.deepEqual(await totals(), ["4-chain", score.toLocaleString("en")]);
  await sim.press("#rewind");
  assert.deepEqual(await totals(), ["0-chain", "0"]);
});
