// Journeys that cross modes, on each screen and in each language. They read no words.

import assert from "node:assert/strict";
import { eventually, journey, onScreen, puyo } from "./harness.js";

const BOARD = "board=-Y----/-BY---/-GB---/GRBY--/GRRB--";
const PAIRS = puyo(["queue", "--seed", "1", "--json"]).json()[0].pairs;
// The last one loses the game for nothing, which any coach marks.
const POOR_MOVES = "1R 4R 1R 6U 5U 2U 3U 6U 3U 3U 3U 3U 3U".split(" ");
const game = (pairs, moves) => `board=------&pairs=${pairs.join("_")}&moves=${moves.join("_")}`;

const slip = (rank) => `#review-card .choices button:nth-child(${rank})`;
const numberIn = (label) => Number(label.match(/\d+/)[0]);

journey("a costly move is played again, and the review outlasts the trial", async (sim) => {
  await sim.open(game(PAIRS, POOR_MOVES));
  await sim.press("#review");
  await sim.answered("review");
  const review = await sim.choices();
  assert.equal(numberIn(review.at(-1)), POOR_MOVES.length);
  const marked = await sim.count("#steps :is(.inaccuracy, .mistake, .blunder)");
  assert.deepEqual(
    [marked, await sim.page.locator("#review-card .dot").count()],
    [review.length, review.length],
  );
  await eventually(() => sim.offScreen("#review-card .plot", slip(1)), []);
  assert.deepEqual(await sim.clipped("#review-card, #review-card .choices"), []);

  const number = numberIn(review[0]);
  const before = POOR_MOVES.slice(0, number - 1);
  await sim.press(slip(1));
  assert.equal(await sim.text("#progress"), `${number - 1} / ${PAIRS.length}`);
  assert.deepEqual(await sim.offScreen("#board", "#hints", "#pad"), []);
  assert.deepEqual(await sim.clipped("#headline"), []);
  await sim.inspect("review");

  // The player's own move.
  await sim.press("#turn-right");
  await sim.press("#drop");
  assert.deepEqual((await sim.moves()).slice(0, -1), before);
  await sim.inspect("trial");
  await sim.press("#undo");
  assert.deepEqual(await sim.moves(), POOR_MOVES);

  // The bot's, then a look at the other modes and a turn of the phone.
  await sim.press(slip(1));
  await sim.press("#hints button:first-child");
  assert.deepEqual((await sim.moves()).slice(0, -1), before);
  for (const mode of ["share", "edit", "search", "practise"]) await sim.mode(mode);
  await sim.resize(sim.screen === "landscape" ? "phone" : "landscape");
  assert.deepEqual(await sim.choices(), review);
  await sim.press(slip(review.length));
  assert.deepEqual(await sim.moves(), POOR_MOVES);
  assert.equal(numberIn(await sim.text("#progress")), numberIn(review.at(-1)) - 1);

  await sim.press("#retry");
  assert.equal(await sim.count("#review-card"), 0);
});

for (const [screen, locale] of [
  ["desktop", "en-GB"],
  ["phone", "ko-KR"],
]) {
  const reviewsOwnMoves = async (sim) => {
    const own = POOR_MOVES.slice(0, 3);
    await sim.open(game(PAIRS.slice(0, 12), own));
    await sim.page.selectOption("#speed", "4");
    await sim.press("#bot");
    await sim.page.locator("#review-game").waitFor();
    await sim.page.reload();
    await sim.page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        window.graded = [...message.inputs[1]];
        postMessage.call(this, message);
      };
    });
    await sim.press("#review-game");
    await sim.answered("review");
    assert.deepEqual(await sim.page.evaluate(() => window.graded), [1, 2, 3]);
    assert.ok((await sim.choices()).every((label) => numberIn(label) <= own.length));
  };
  onScreen(screen, `a review leaves the bot's moves out, in ${locale}`, reviewsOwnMoves, {
    locale,
  });
}

journey("hints are shown one at a time, and never under the player's aim", async (sim) => {
  await sim.open(game(PAIRS, POOR_MOVES.slice(0, 4)));
  await sim.press("#hint");
  await eventually(() => sim.count("#hints button"), 3);
  const cells = (selector) =>
    sim.page.$$eval(selector, (marks) => marks.map((mark) => mark.style.gridArea));
  const aims = new Set();
  for (const rank of [3, 1, 2]) {
    const button = sim.page.locator(`#hints button:nth-child(${rank})`);
    await (sim.touches ? button.tap() : button.hover());
    assert.deepEqual([await sim.count(".ghost"), await sim.count(".hinted")], [2, 2]);
    assert.deepEqual(await sim.clipped("#headline"), []);
    aims.add(await sim.page.textContent("#aim"));
  }
  assert.equal(aims.size, 3);
  await sim.inspect("hints");
  for (const control of ["#turn-right", "#aim-left", "#aim-left", "#aim-right"]) {
    await sim.press(control);
    const taken = await cells(".ghost");
    assert.equal(new Set(taken).size, taken.length);
  }
  const second = "#hints button:nth-child(2)";
  const [move] = (await sim.text(second)).match(/\d[URDL]/);
  await sim.press(second);
  assert.equal((await sim.moves())[4], move);
});

journey("a puzzle is made, solved, watched, and shared without its solution", async (sim) => {
  await sim.open(`${BOARD}&pairs=GB_GR_YY`);
  await sim.mode("search");
  for (const goal of ["chain 3+", "chain x", "chain 4"]) {
    await sim.page.fill("#goal", goal);
    await sim.page.locator("#solve").hover();
    const places = () => Promise.all(["#solve", "#unique", "#board"].map((id) => sim.box(id)));
    const before = await places();
    await sim.page.mouse.down();
    assert.deepEqual(await places(), before);
    await sim.page.mouse.up();
    if (goal === "chain x") await sim.page.locator("#notice").waitFor();
    else await sim.answered("solve");
  }
  assert.deepEqual(await sim.choices(), ["2R 3D 4U"]);
  await eventually(() => sim.offScreen("#solve-card"), []);
  await sim.page.selectOption("#speed", "4");
  await sim.press(".choices button");
  await sim.page.locator("#headline.good").waitFor();
  await sim.inspect("solved-by-search");

  const puzzle = `${BOARD}&pairs=GB_GR_YY&goal=chain_4`;
  assert.equal(await sim.address(), puzzle);
  assert.equal((await sim.copy("address")).copied, `index.html#${puzzle}`);
  assert.equal((await sim.copy("puyop")).copied, puyo(["convert", "--to", "puyop"], puzzle).out);
  await sim.inspect("share-puzzle");
  await sim.press("#with-moves");
  assert.match((await sim.copy("text")).copied, /moves: 2R 3D 4U/);
  assert.match(await sim.address(), /moves=2R_3D_4U/);
});

journey("the board stays put while warnings come and go under the brush", async (sim) => {
  const staysPut = async (paint) => {
    await sim.page.locator("#board").scrollIntoViewIfNeeded();
    const before = await sim.box("#board");
    await paint();
    assert.deepEqual(await sim.box("#board"), before);
  };
  await sim.open("R.....\n......\nRRR...");
  assert.deepEqual(await sim.offScreen("#notice"), []);
  await sim.inspect("floating");
  await staysPut(() => sim.press(sim.cell(1, 2)));
  assert.equal(await sim.count("#notice, #all-clear"), 1);

  await sim.open(`board=${Array(13).fill("-O----").join("/")}&pairs=RG&moves=1U`);
  await sim.mode("edit");
  await sim.press('#palette [value="."]');
  assert.equal(await sim.count("#headline.bad"), 1);
  await sim.inspect("blocked");
  await staysPut(() => sim.drag(sim.cell(2, 13), sim.cell(2, 8)));
  assert.equal(await sim.count("#headline.bad"), 0);
});

journey("an extension is in view with its board, and painting takes it away", async (sim) => {
  await sim.open(BOARD);
  await sim.mode("search");
  await sim.press("#extend");
  await sim.answered("extend");
  await eventually(() => sim.offScreen("#board", "#extend-card"), []);
  assert.ok((await sim.count(".added")) > 0);
  await sim.inspect("extended");
  await sim.mode("edit");
  await sim.press(sim.cell(6, 13));
  await sim.mode("search");
  assert.equal(await sim.count(".added, .outcome"), 0);
});
