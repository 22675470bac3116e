// Forms, plans, the drill and the review. The command says what the coach's moves are.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { eventually, journey, onScreen, puyo } from "./harness.js";

const ask = (position, ...flags) => puyo(["hint", "--json", ...flags], position).json()[0];
const place = ({ column, row }) => `${column}:${row}`;

/** What is drawn over the board, by cell: the first letter of a puyo's colour, or else the text. */
async function drawn(sim, selector) {
  const marks = await sim.page.$$eval(selector, (marks) => {
    const icons = [...document.querySelectorAll("#palette label")];
    return marks.map((mark) => {
      const [fromTop, column] = mark.closest("[style]").style.gridArea.split(" / ");
      const brush = icons.find((label) => mark.src && label.querySelector("img")?.src === mark.src);
      return `${column}:${14 - fromTop} ${brush?.querySelector("input").value ?? mark.textContent}`;
    });
  });
  return marks.sort();
}

/** Plays a move by keys, from where a pair starts. */
function play(sim, [column, side]) {
  const turns = Array("URDL".indexOf(side)).fill("x");
  const steps = Array(Math.abs(column - 3)).fill(column < 3 ? "ArrowLeft" : "ArrowRight");
  return sim.keys(...turns, ...steps, "ArrowDown");
}

onScreen(
  "desktop",
  "a form is drawn in the queue's colours, until it is complete or lost",
  async (sim) => {
    await sim.page.selectOption("#form", "gtr");
    await sim.shows("#banner", "GTR: 7 puyos to go");
    await play(sim, "1R");
    await play(sim, "1R");
    assert.deepEqual(await drawn(sim, "#form-ghost img"), ["1:3 B", "2:3 R", "3:2 R"]);
    await sim.inspect("form");
    await play(sim, "3U");
    await sim.shows("#banner", "GTR: 2 puyos to go");
    await play(sim, "1R");
    await sim.shows("#banner", "GTR is complete!");
    assert.equal(await sim.count("#form-ghost img"), 0);

    await sim.keys("Backspace");
    await play(sim, "2L");
    await sim.page.reload();
    await sim.shows("#banner", /^GTR: /);
    await play(sim, "6U");
    await play(sim, "5D");
    await sim.shows("#banner", "GTR can no longer be built here.");
  },
  { hash: "board=------&pairs=RR_BB_YR_BR_GY_GY_GG" },
);

onScreen("desktop", "a hint shows the command's plan, trigger and reason", async (sim) => {
  const position = "board=RG----/RRG-Y-/GGBBYY&pairs=BY_GR_BB_YY";
  await sim.open(position);
  for (const form of ["", "gtr"]) {
    await sim.page.selectOption("#form", form);
    await sim.press("#hint");
    const { reason, plan } = ask(position, ...(form ? ["--form", form] : [])).moves[0];
    await eventually(async () => (await sim.text("#banner")).toLowerCase(), `${reason}.`);
    const rounds = plan.rounds.flatMap((cells, index) =>
      cells.map((at) => `${place(at)} ${index + 1}`),
    );
    assert.deepEqual(await drawn(sim, "#plan b"), rounds.sort());
    const places = async (selector) =>
      (await drawn(sim, selector)).map((mark) => mark.split(" ")[0]);
    assert.deepEqual(await places("#plan img"), plan.wanted.map(place).sort());
    assert.deepEqual(await places("#plan .trigger"), plan.trigger.map(place).sort());
  }
  await sim.keys("x");
  assert.equal(await sim.count("#plan b"), 0, "the plan gives way to the player's own aim");
});

journey("a drill takes the book's moves, and shows the answer to another", async (sim) => {
  await sim.mode("practise");
  await sim.press("#drill");
  assert.equal(await sim.count("#form-ghost img"), 0);
  const answer = async () => ask(await sim.address(), "--form", "gtr").moves[0].move;

  const first = await answer();
  const book = ask(await sim.address(), "--form", "gtr").moves;
  const { move: wrong } = book.findLast(({ reason }) => !reason.includes("book"));
  await play(sim, wrong);
  assert.deepEqual([await sim.moves(), await sim.count("#headline.bad")], [[], 1]);
  assert.match(await sim.text("#banner"), new RegExp(first));
  await eventually(() => sim.count(".hinted"), 2);
  assert.deepEqual(await sim.offScreen("#headline", "#board", "#drop"), []);
  assert.deepEqual(await sim.clipped("#headline"), []);
  await sim.inspect("drill");
  await sim.press("#drop");
  assert.deepEqual(await sim.moves(), [first]);

  await play(sim, await answer());
  assert.equal(await sim.count("#headline.good"), 1);
  for (const mode of ["versus", "practise"]) await sim.mode(mode);
  await play(sim, await answer());
  assert.deepEqual((await sim.text("#banner")).match(/\d/g).sort(), ["2", "3"]);
  assert.deepEqual(await sim.clipped("#headline"), []);
  await sim.press("#next-drill");
  assert.deepEqual(await sim.moves(), []);
});

onScreen("desktop", "a review is the command's, and its accuracy is kept", async (sim) => {
  const plotted = () => sim.page.getAttribute("#accuracies .plot", "aria-label");
  const reviewed = async () => {
    await sim.press("#review");
    await sim.answered("review");
    const { accuracy, review } = ask(await sim.address(), "--review");
    assert.equal(await sim.text("#review-card p"), `Accuracy ${Math.round(accuracy)}`);
    const marks = review.filter(({ grade }) => grade !== "best" && grade !== "good");
    assert.deepEqual(
      (await sim.choices()).map((label) => label.toLowerCase()),
      marks.map(({ number, played, grade }) =>
        `move ${number} ${played.move} ${grade} ${played.reason}.`.toLowerCase(),
      ),
    );
    return Math.round(accuracy);
  };
  await sim.mode("practise");
  const accuracies = [];
  for (const moves of ["1U 1U 1U 1U 6U 6U 6U 3R", "1R 3R 5R 2L 4L 6L 1U 6U"]) {
    await sim.page.fill("#seed", "5");
    await sim.press("#new-game");
    for (const move of moves.split(" ")) await play(sim, move);
    accuracies.push(await reviewed());
    assert.equal(await plotted(), accuracies.join(", "));
  }
  await sim.inspect("accuracy");
  await sim.page.locator("#review-card .plot").click({ position: { x: 1, y: 20 } });
  await sim.shows("#progress", /^0 /);

  // Neither the same game again nor somebody else's counts.
  await sim.page.reload();
  await reviewed();
  await sim.open(`${await sim.address()}_2U`);
  await reviewed();
  assert.equal(await plotted(), accuracies.join(", "));
});

test("every reason that the coach can give has its translations", async () => {
  const read = (path) => readFile(new URL(path, import.meta.url), "utf8");
  const [, variants] = (await read("../../src/coach/reason.rs")).match(/enum Reason \{(.*?)\n\}/s);
  const kinds = variants
    .match(/(?<=^ {4})[A-Z]\w+/gm)
    .map((name) => name.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase());
  assert.ok(kinds.length > 20);
  for (const language of ["ko", "ja"]) {
    const [table] = (await read(`../src/languages/${language}.ts`)).match(/const reasons.*?\n\}/s);
    assert.deepEqual(
      kinds.filter((kind) => !new RegExp(`^  "?${kind}"?:`, "m").test(table)),
      [],
    );
  }
});
