// Languages, themes and sizes.

import assert from "node:assert/strict";
import { readFile, stat } from "node:fs/promises";
import { test } from "node:test";
import { onBothScreens, onScreen, PAGE, puyo } from "./harness.js";

const PUZZLE = "board=--G---/RRR-GG&pairs=RG_BY_PP&goal=chain_2%2B_clear_red";

test("the page is under 2 MB", async () => {
  assert.ok((await stat(PAGE)).size < 2_000_000);
});

for (const [locale, status, goal] of [
  ["ko-KR", "0연쇄", "목표: 2연쇄 이상 만들기 + 빨간 뿌요 모두 없애기"],
  ["ja-JP", "0連鎖", "クリア条件: 2連鎖以上する＆赤ぷよをすべて消す"],
  ["fr-FR", "0-chain", "Goal: Make a chain of at least 2 and clear all red puyos"],
]) {
  onBothScreens(
    `a browser in ${locale} gets its language, in the dark`,
    async (sim) => {
      assert.deepEqual([await sim.text("#status"), await sim.text("#banner")], [status, goal]);
      for (const mode of ["edit", "practise", "versus", "search", "share"]) {
        await sim.mode(mode);
        assert.doesNotMatch(await sim.page.locator("body").ariaSnapshot(), /undefined/);
        await sim.inspect(`${locale}-${mode}`);
      }
    },
    { hash: PUZZLE, locale, colorScheme: "dark" },
  );
}

onBothScreens("the language and the theme can be switched, and stay so", async (sim) => {
  const background = () => sim.page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
  const light = await background();
  await sim.page.selectOption("#language", "ja");
  await sim.press("#theme");
  for (const reload of [false, true]) {
    if (reload) await sim.page.reload();
    await sim.shows("#status", /^9連鎖/);
    assert.equal(await sim.page.getAttribute("html", "lang"), "ja");
    assert.equal(await sim.cell(1, 13).getAttribute("aria-label"), "1列目 13段目（画面外）: 空き");
    assert.notEqual(await background(), light);
  }
});

onBothScreens("a wide board fits, and can be painted", async (sim) => {
  const rows = puyo(["generate", "--kind", "full", "--seed", "1"]).out.split("\n");
  await sim.open(`size: 16x26\n${rows.map((row) => row.repeat(3).slice(0, 16)).join("\n")}`);
  await sim.press(sim.cell(16, 13));
  assert.match(await sim.board(), /^\.{15}R\//);
  await sim.inspect("wide");
});

onScreen("tablet", "the page fits", (sim) => sim.inspect("example"));

for (const screen of ["phone", "narrow", "landscape"]) {
  onScreen(
    screen,
    "the count, the whole board and its controls are on screen together",
    async (sim) => {
      await sim.open("G.....\nRGG...\nRRRG..");
      assert.deepEqual(await sim.offScreen("#status", "#board", "#palette", "#transport"), []);
      await sim.mode("practise");
      await sim.press("#new-game");
      assert.deepEqual(await sim.offScreen("#status", "#board", "#queue", "#hint", "#pad"), []);
      await sim.inspect("game");
    },
  );
}

for (const locale of ["en-GB", "ko-KR", "ja-JP"]) {
  onScreen(
    "narrow",
    `nothing overflows in ${locale}`,
    async (sim) => {
      await sim.open(puyo(["generate", "--chain", "18", "--colors", "5", "--seed", "1"]).out);
      await sim.press("#settings summary");
      await sim.page.selectOption("#scoring", { index: 2 });
      for (const mode of ["edit", "practise", "versus", "search", "share"]) {
        await sim.mode(mode);
        await sim.fits();
      }
    },
    { locale },
  );
}

for (const [locale, script] of [
  ["ko-KR", /[가-힣]/],
  ["ja-JP", /[ぁ-ん]/],
]) {
  onScreen(
    "desktop",
    `errors and warnings are in ${locale}`,
    async (sim) => {
      const inputs = [
        "hello",
        "RRGG..\nRRXG..",
        "RRGG..\nRRG",
        "R.....\n......",
        "RR....\npairs: RX",
        "RR....\npairs: RR\nmoves: 9U",
        "RR....\ngoal: win",
        "https://bit.ly/abc",
        "https://example.org/board",
        '{"rows": 1}',
      ];
      const said = new Set();
      for (const input of inputs) {
        await sim.open(input);
        said.add(await sim.text("#notice-body > p"));
      }
      await sim.mode("search");
      await sim.press("#solve");
      said.add(await sim.text("#puzzle-form #notice-body > p"));
      assert.equal(said.size, inputs.length + 1);
      for (const sentence of said) assert.match(sentence, script);
    },
    { locale },
  );
}

test("every code that the engine can give has its translations", async () => {
  const read = (path) => readFile(new URL(path, import.meta.url), "utf8");
  const sources = [
    "../../src/notation/faults.rs",
    "../wasm/problem.rs",
    "../wasm/exchange.rs",
    "../wasm/edit.rs",
    "../wasm/jobs.rs",
  ];
  const engine = (await Promise.all(sources.map(read))).join("");
  const codes = new Set(engine.match(/(?<=([A-Z] = |=> |Problem::new\()")[a-z_0-9]+(?=",)/g));
  // The page acts on these notes and never shows them, and it has no letters of the user's own.
  for (const unseen of ["empty_link", "scoring", "bad_letters"]) assert.ok(codes.delete(unseen));
  assert.ok(codes.size > 70);
  for (const language of ["ko", "ja"]) {
    const table = await read(`../src/languages/${language}-problems.ts`);
    assert.deepEqual(
      [...codes].filter((code) => !table.includes(`  ${code}:`)),
      [],
    );
  }
});
