// Matches against the bot. The tests move the clock themselves, and expect no move of the bot's.

import assert from "node:assert/strict";
import { journey, onScreen, PAGE, puyo } from "./harness.js";

const LEAD_IN = 1200;
const SIDES = ["#own", "#rival"].flatMap((side) =>
  [".well", ".waiting", ".coming"].map((part) => `${side} ${part}`),
);

async function start(sim, pace) {
  await sim.mode("versus");
  await sim.stopClock();
  await sim.press(`#paces [value=${pace}]`);
  await sim.press("#new-match");
}

/** A player's moves in the address, without their waits. */
async function moves(sim, player = 1) {
  const [, words] = (await sim.address()).match(`moves${player}=([^&]*)`) ?? [];
  return words?.match(/\d[URDL]/g) ?? [];
}

/** The column and the height of each half of the person's pair, counted from one. */
const pair = (sim) =>
  sim.page.$$eval("#own .falling img", (halves) =>
    halves.map(({ style }) => {
      const [across, down = 0] = style.translate.split(" ").map(Number.parseFloat);
      return [1 + across / 100, 1 - down / 100];
    }),
  );
const columns = async (sim) => (await pair(sim)).map(([column]) => column);
const phase = (sim) => sim.page.getAttribute("#arena", "class");

async function tapColumn(sim, column) {
  const { width, height } = await sim.box("#own .cells");
  const position = { x: ((column - 0.5) * width) / 6, y: height / 2 };
  await sim.page.locator("#own .cells")[sim.touches ? "tap" : "click"]({ position });
}

/** Drops pairs where they start until the match is over. */
async function stack(sim) {
  while ((await phase(sim)) === "playing") {
    await sim.keys("Space");
    await sim.pass(1200);
  }
}

journey("a match is played, watched, taken over, and outlasts other modes", async (sim) => {
  const board = await sim.address();
  await start(sim, "leisure");
  assert.deepEqual(await sim.offScreen(...SIDES, "#go", "#match-pad [value=drop]"), []);
  for (const key of ["left", "turn-left", "drop"]) await sim.press(`#match-pad [value=${key}]`);
  await sim.pass(1200);
  await tapColumn(sim, 6);
  if (sim.touches) await tapColumn(sim, 6);
  await sim.pass(1600);
  assert.deepEqual(await moves(sim), ["2L", "6U"]);
  await sim.inspect("match");

  await sim.mode("edit");
  assert.equal(await sim.address(), board);
  await sim.mode("versus");
  assert.equal(await phase(sim), "paused");
  await sim.press("#go");
  await stack(sim);
  assert.equal(await sim.count("#match-line.bad"), 1);
  assert.deepEqual(await sim.offScreen(...SIDES, "#go", "#transport", "#scrub"), []);
  await sim.inspect("match-lost");

  const lost = await sim.address();
  await sim.page.fill("#scrub", "1500");
  await sim.press("#go");
  await sim.keys("ArrowRight", "Space");
  await sim.pass(1600);
  assert.deepEqual(await moves(sim), ["2L", "4U"]);
  await sim.press("#earlier-match");
  await sim.page.reload();
  await sim.page.locator("#match-line.bad").waitFor();
  assert.equal(await sim.address(), lost);
  await sim.mode("edit");
  assert.equal(await sim.address(), board);
});

onScreen("desktop", "in real time, the keys and the clock never wait for the bot", async (sim) => {
  await sim.mode("versus");
  await sim.stopClock();
  await sim.holdJobs();
  await sim.page.selectOption("#bot-level", "10");
  await sim.press("#go");
  await sim.pass(LEAD_IN);
  assert.deepEqual(await pair(sim), [
    [3, 12],
    [3, 13],
  ]);
  await sim.pass(800);
  await sim.keys("x", "ArrowLeft");
  assert.deepEqual(await pair(sim), [
    [2, 9],
    [3, 9],
  ]);

  await sim.page.keyboard.down("ArrowRight");
  await sim.pass(400);
  await sim.page.keyboard.up("ArrowRight");
  assert.deepEqual(await columns(sim), [5, 6]);
  await sim.page.keyboard.down("ArrowDown");
  await sim.pass(400);
  await sim.page.keyboard.up("ArrowDown");
  assert.match(await sim.page.getAttribute("#own canvas", "aria-label"), /: \.{4}\w\w$/);
  assert.match(await sim.page.getAttribute("#rival canvas", "aria-label"), /: $/);

  // The next pair is left alone, and the bot's first comes as late as its answer.
  await sim.releaseJobs();
  await sim.pass(4600);
  assert.deepEqual(await moves(sim), ["5R", "3U"]);
  assert.match(await sim.address(), /name2=bot:level%3D10&moves2=\d[URDL]\d\d_/);
});

onScreen("phone", "a hidden tab pauses the match, and the pair stays where it was", async (sim) => {
  await start(sim, "timed");
  await sim.pass(LEAD_IN + 800);
  await tapColumn(sim, 1);
  const before = await pair(sim);
  assert.deepEqual(before, [
    [1, 9],
    [1, 10],
  ]);
  await sim.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await sim.pass(2000);
  assert.deepEqual([await sim.text("#verdict"), await pair(sim)], ["Paused", before]);
  await sim.press("#go");
  await sim.pass(LEAD_IN + 800);
  assert.deepEqual((await pair(sim))[0], [1, 6]);
});

onScreen("desktop", "at leisure, the clock waits and keys typed ahead count", async (sim) => {
  await sim.mode("versus");
  await sim.press("#traits summary");
  await sim.page.fill("#bot-speed", "7");
  await sim.page.fill("#bot-aggression", "9");
  await start(sim, "leisure");
  await sim.pass(3000);
  assert.deepEqual([await sim.text("#clock"), (await pair(sim))[0]], ["0:00", [3, 12]]);
  await sim.keys("ArrowLeft", "ArrowDown", "z", "ArrowRight", "ArrowDown", "x", "x", "Space");
  await sim.pass(6000);
  assert.deepEqual(await moves(sim), ["2U", "4L", "3D"]);
  assert.match(decodeURIComponent(await sim.address()), /name2=bot:level=1,speed=7,aggression=9&/);
  await sim.page.reload();
  await sim.shows("#verdict", "Paused");
  assert.equal(await sim.page.inputValue("#bot-speed"), "7");
});

onScreen("desktop", "a match that is won is saved, and opens from its address", async (sim) => {
  // The bot's last pair is on its way to the top of column 3.
  const bot = "name2=bot:level%3D4&moves2=3U_3U_3U_3U_3U_3U60";
  const almost = `match=RGBY&name1=You&moves1=1U_2U_4U_5U&${bot}&end=252`;
  await sim.open(`Can you win? index.html#${almost}`);
  assert.equal(await sim.page.inputValue("#bot-level"), "4");
  await sim.stopClock();
  await sim.press("#go");
  await sim.pass(LEAD_IN + 2000);
  await sim.shows("#verdict", "You win!");

  const [, json] = await sim.saved("#match-json");
  const [replayed] = puyo(["match", "--replay", "-", "--json"], json).json();
  assert.deepEqual([replayed.winner, replayed.final], [1, JSON.parse(json).final]);
  const [name, film] = await sim.saved("#match-gif");
  assert.ok(name === "match.gif" && film.startsWith("GIF89a") && film.length > 20_000);

  await sim.press("#match-address");
  await sim.shows("#keep-match #notice", /^Copied/);
  const [, hash] = (await sim.page.evaluate(() => navigator.clipboard.readText())).split("#");
  await sim.page.goto("about:blank");
  await sim.page.goto(`${PAGE}#${hash}`);
  await sim.shows("#verdict", "You win!");
  await sim.press("#go");
  assert.deepEqual([await phase(sim), await moves(sim)], ["playing", []]);

  await sim.page.goto(`${PAGE}#${hash.slice(0, -1)}`);
  await sim.shows("#notice", /cut short/);
});

onScreen("desktop", "the command's match is stepped through, attack by attack", async (sim) => {
  const json = puyo(["match", "solo:target=400,effort=1", "random", "--json"]).out;
  const [{ attacks, final, players, winner }] = puyo(["show", "--json"], json).json();
  await sim.open(json);
  await sim.shows("#verdict", `${players[winner - 1].name} wins.`);
  const scores = await sim.page.locator(".side .score").allTextContents();
  assert.deepEqual(
    scores,
    final.map(({ score }) => score.toLocaleString("en")),
  );

  const [{ player, frame, chain }] = attacks;
  const side = player === 1 ? "#own" : "#rival";
  await sim.page.fill("#scrub", String(Math.ceil((frame * 1000) / 60)));
  assert.equal(await sim.text(`${side} .shout`), "1-chain");
  await sim.keys("[");
  assert.equal(await sim.text(`${side} .shout`), "");
  while ((await sim.text(`${side} .shout`)) !== `${chain}-chain`)
    await sim.page.press("#scrub", "ArrowRight");
  assert.ok((await sim.count(".signs img")) > 0);
  await sim.inspect("match-watched");
});
