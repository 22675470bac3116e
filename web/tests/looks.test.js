// Languages, themes and sizes.

import assert from "node:assert/strict";
import { stat } from "node:fs/promises";
import { test } from "node:test";
import { onBothScreens, onScreen, PAGE, puyo } from "./harness.js";

const PUZZLE = "board=--G---/RRR-GG&pairs=RG_BY_PP&goal=chain_2%2B_clear_red";

test("the page is under 1.5 MB", async () => {
  assert.ok((await stat(PAGE)).size < 1_500_000);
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
      for (const mode of ["edit", "practise", "search", "share"]) {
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

onScreen("desktop", "the page fits a tablet", (sim) => sim.inspect("tablet"), {
  viewport: { width: 768, height: 1024 },
});
