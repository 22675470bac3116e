// Pasting, copying, saving and the address.

import assert from "node:assert/strict";
import { eventually, onBothScreens, onScreen, PAGE, puyo } from "./harness.js";

const PUZZLE = "..G...\nRRR.GG\npairs: BY RG\nmoves: 6U\ngoal: chain 2+";
const link = (format) => puyo(["convert", "--to", format], PUZZLE).out;

onBothScreens("pasted text gets the command's errors and warnings", async (sim) => {
  const before = await sim.board();
  for (const text of ["RRGG..\nRRXG..", "RRGG..\nRRG", "https://bit.ly/abc", "RR....\ngoal: win"]) {
    await sim.open(text);
    const message = (await sim.text("#notice p")).replace(/^line \d+, column \d+: /, "");
    assert.ok(message.length > 10 && puyo(["show"], text).err.includes(message), message);
    assert.equal(await sim.board(), before);
    if (text.includes("X")) {
      assert.equal(await sim.text("#notice mark"), "X");
      await sim.inspect("error");
    }
    await sim.press("#dismiss");
  }
  const floating = "R.....\n......\nRRR...";
  await sim.open(floating);
  assert.ok(
    puyo(["show"], floating).err.includes((await sim.text("#notice p")).replace(/^line \d+: /, "")),
  );
  await sim.inspect("warning");
  await sim.press("#notice-body button");
  await sim.shows("#status", /^1-chain/);
});

onScreen("desktop", "pasting anywhere opens the clipboard", async (sim) => {
  await sim.page.evaluate(() => navigator.clipboard.writeText("b b b b . y"));
  await sim.keys("Control+v");
  await eventually(() => sim.board(), "BBBB.Y");
});

onBothScreens("copies are what the command writes", async (sim) => {
  await sim.open(PUZZLE);
  for (const format of ["text", "json", "puyop", "ishikawa", "nexus", "pon2"]) {
    const { copied, notice } = await sim.copy(format);
    assert.equal(copied, link(format));
    assert.equal(notice.includes("the goal"), format === "nexus");
  }
  assert.equal((await sim.copy("address")).copied, `index.html#${await sim.address()}`);
  await sim.inspect("share");
  await sim.open("$.....");
  await sim.mode("share");
  await sim.press("#formats [value=puyop]");
  await sim.shows("#notice", /cannot hold point puyos/);
});

onBothScreens("pictures are saved", async (sim) => {
  await sim.mode("share");
  for (const [kind, start] of Object.entries({ gif: "GIF89a", png: "\x89PNG", svg: "<svg" })) {
    const [name, file] = await sim.saved(`#pictures [value=${kind}]`);
    assert.equal(name, `9-chain.${kind}`);
    assert.ok(file.startsWith(start) && file.length > 20_000);
  }
});

onScreen("desktop", "an unplayed puzzle is saved with its goal", async (sim) => {
  await sim.open("..G...\nRRR.GG\npairs: RG\ngoal: chain 2");
  await sim.mode("share");
  const [, file] = await sim.saved("#pictures [value=svg]");
  assert.match(file, /Make a chain of exactly 2/);
});

onBothScreens("the address holds the whole position", async (sim) => {
  // These addresses are published, so they must open for good.
  const addresses = {
    "board=--G---/RRR-GG&pairs=BY_RG&moves=6U&goal=chain_2%2B": PUZZLE,
    "board=R-----/------/%24SWIHO": "R.....\n......\n$SWIHO",
    "board=-BB/YYY&size=3x4%2B2": "size: 3x4+2\n.BB\nYYY",
    "board=------&pairs=RR_GB&moves=-_2L&drops=1_0_0_0_0_2_after_1":
      "......\npairs: RR GB\nmoves: - 2L\ndrops: 1 0 0 0 0 2 after 1",
  };
  for (const [address, text] of Object.entries(addresses)) {
    await sim.open(text);
    assert.equal(sim.page.url(), `${PAGE}#${address}`);
    await sim.page.reload();
    assert.deepEqual(
      JSON.parse((await sim.copy("json")).copied),
      puyo(["convert", "--to", "json"], text).json()[0],
    );
  }
  await sim.open("index.html#board=RR----&pairs=RG%20BY&goal=chain%202");
  assert.equal(await sim.address(), "board=RR----&pairs=RG_BY&goal=chain_2");
  await sim.open(`https://example.org/puyo/#${Object.keys(addresses)[1]}`);
  assert.equal(await sim.board(), "R...../....../$SWIHO");
});

onBothScreens("any supported link opens from the address", async (sim) => {
  for (const hash of [
    link("puyop"),
    link("ishikawa"),
    link("pon2"),
    encodeURIComponent(link("nexus")),
  ]) {
    await sim.page.goto("about:blank");
    await sim.page.goto(`${PAGE}#${hash}`);
    await eventually(() => sim.board(), /RRR\.GG$/);
  }
  await sim.page.goto(`${PAGE}#${link("ishikawa")}`);
  await sim.shows("#banner", "Goal: Make a chain of at least 2");
});

onScreen("desktop", "pasted text and the address are never markup", async (sim) => {
  const markup = "<i id=leak>x</i>";
  for (const text of [
    markup,
    `RRRR${markup}`,
    `RRRR..\ngoal: ${markup}`,
    `${markup}\n${"......\n".repeat(12)}`,
  ]) {
    await sim.open(text);
    await sim.page.locator("#notice").waitFor();
    assert.equal(await sim.page.locator("#leak").count(), 0);
    await sim.keys("Escape");
  }
  await sim.page.goto(`${PAGE}#board=RR----&pairs=${markup}`);
  await sim.shows("#notice", /id=leak/);
  assert.equal(await sim.page.locator("#leak").count(), 0);
});

onScreen("desktop", "the address holds the scoring", async (sim) => {
  const figures = async () => [await sim.text("#score"), await sim.text("#scored-as")];
  const [usual, usualAddress] = [await figures(), await sim.address()];
  await sim.press("#settings summary");
  await sim.page.selectOption("#scoring", { index: 2 });
  const [seen, address] = [await figures(), await sim.address()];
  assert.notEqual(seen[0], usual[0]);
  assert.match((await sim.copy("puyop")).notice, /cannot hold the scoring/);

  await sim.page.goto("about:blank");
  await sim.page.goto(`${PAGE}#${address}`);
  await eventually(figures, seen);
  await sim.open("RRRR..");
  assert.equal(await sim.text("#scored-as"), seen[1], "plain text keeps the user's choice");
  await sim.open(`index.html#${usualAddress}`);
  assert.deepEqual(await figures(), usual);
  await sim.open(`${usualAddress}&scoring=future`);
  await sim.shows("#notice", /future/);
});

onScreen("desktop", "a copy warns of a blocked move, and of too many steps", async (sim) => {
  await sim.open(`board=${Array(13).fill("-O----").join("/")}&pairs=RG&moves=1U`);
  for (const format of ["address", "text", "puyop"])
    assert.match((await sim.copy(format)).notice, /move 1 .* is unreachable/);
  await sim.press("#pictures [value=svg]");
  await sim.shows("#notice", /picture stops before/);
  await sim.open(`board=------&pairs=${Array(101).fill("RG").join("_")}`);
  assert.match((await sim.copy("puyop")).notice, /first 100/);
});

onScreen("desktop", "Open reads rows in the size that is set, and empties its box", async (sim) => {
  await sim.press("#settings summary");
  await sim.page.fill("#size", "4x5");
  await sim.open("RG..\nRRRG");
  assert.equal(await sim.address(), "board=RG--/RRRG&size=4x5");
  assert.equal(await sim.page.inputValue("#pasted"), "");
  await sim.open("RG.X");
  assert.equal(await sim.page.inputValue("#pasted"), "RG.X");
  await sim.open("RRR.GG");
  assert.equal(await sim.address(), "board=RRR-GG");
});

onScreen("desktop", "a pasted picture is refused, and a dropped file is opened", async (sim) => {
  const send = (selector, gesture, text, type) =>
    sim.page.$eval(
      selector,
      (target, [gesture, text, type]) => {
        const data = new DataTransfer();
        data.items.add(new File([text], "file", { type }));
        const details = { bubbles: true, clipboardData: data, dataTransfer: data };
        target.dispatchEvent(
          new (gesture === "drop" ? DragEvent : ClipboardEvent)(gesture, details),
        );
      },
      [gesture, text, type],
    );
  for (const selector of ["body", "#pasted"]) {
    await send(selector, "paste", "pixels", "image/webp");
    await sim.shows("#notice", /picture cannot be read/);
    await sim.keys("Escape");
  }
  await send("body", "drop", "BBBB.Y", "text/plain");
  await eventually(() => sim.board(), "BBBB.Y");
});
