// The pages and the GIF that the program writes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { facts, folder, giveway, open, PHONE, press, screenshot, scrub, tiles, write } from "./browser.js";

const palette = JSON.parse(readFileSync(new URL("../../../cli/src/picture/web/palette.json", import.meta.url), "utf8"));

const MARKUP = "</script><img src=x onerror=alert(1)><!-- & $&";
const CORRIDOR = `
about = '<b>bold</b> ${MARKUP}'
moves = 4
map = """
.........
####.####
.........
"""
units = [
  {name = '${MARKUP}', at = [0, 0], to = [8, 0]},
  {name = "guard", at = [6, 0], attacking = true},
  {name = "gone", at = [0, 2]},
]
events = [{tick = 20, wall = [7, 2]}, {tick = 9, unit = "guard", team = 2}, {tick = 20, unit = "gone", remove = true}, {tick = 60, unit = "guard", remove = true}]
`;

test("a replay plays, scrubs both ways, and tells whom a unit waits for", async (t) => {
  giveway("run", write("a <i>.toml", CORRIDOR), "--html", "corridor.html");
  const page = await open(t, join(folder, "corridor.html"));
  const [map, inspector] = [tiles(page, 9, 3), page.locator(".inspector")];
  await map.click(0, 0);
  await scrub(page, 55);
  assert.equal((await facts(inspector))["Waits for"], "guard");
  assert.equal(await map.ground(7, 2), palette.wall);
  await screenshot(page, "replay-blocked");

  assert.equal(await inspector.locator("h3").textContent(), MARKUP);
  assert.equal(await page.locator(".about").textContent(), `<b>bold</b> ${MARKUP}`);
  assert.equal(await page.locator("h1").textContent(), "a <i>.toml");
  assert.equal(await page.locator("img, i, .about b").count(), 0);

  await press(page, "guard");
  assert.deepEqual([(await facts(inspector)).Doing, (await facts(inspector)).Team], ["Attacking", "2"]);
  await page.keyboard.press("n");
  await scrub(page, 5);
  assert.equal(await map.ground(7, 2), palette.floor);
  await map.click(0, 2);
  await scrub(page, 59);
  assert.equal((await facts(inspector)).Doing, "Not on the map");

  await press(page, "Play");
  await page.getByRole("button", { name: "Play" }).waitFor();
  await map.click(8, 0);
  assert.deepEqual([(await facts(inspector)).Doing, (await facts(inspector)).Tile], ["Idle", "8, 0"]);
});

test("a mapf replay has each agent where the plan has it", async (t) => {
  const rows = Array.from({ length: 21 }, (_, y) =>
    y % 3 === 2 ? "...@@@@@..@@@@@..@@@@@..@@@@@..." : ".".repeat(32),
  );
  const agents = Array.from({ length: 84 }, (_, n) => [[0, 1, 30, 31][n % 4], n >> 2]);
  const lines = agents.map(([x, y]) => `0\tm\t32\t21\t${x}\t${y}\t${31 - x}\t${20 - y}\t1\n`);
  const files = [write("shelves.map", rows.join("\n")), write("shelves.scen", `version 1\n${lines.join("")}`)];
  giveway("mapf", ...files, "--out", "plan.txt", "--html", "shelves.html");
  const plan = readFileSync(join(folder, "plan.txt"), "utf8").split("\n");
  const page = await open(t, join(folder, "shelves.html"));
  await scrub(page, 17);
  for (const [agent, [, x, y]] of [...plan[17].matchAll(/\((\d+),(\d+)\)/g)].slice(0, 6).entries()) {
    await tiles(page, 32, 21).click(Number(x), Number(y));
    assert.equal(await page.locator(".inspector h3").textContent(), `agent ${agent}`);
  }
  await screenshot(page, "replay-mapf");

  const answers = giveway("path", ...files, "--json", "--html", "paths.html").split("\n");
  const paths = await open(t, join(folder, "paths.html"));
  await scrub(paths, 9);
  assert.match(await paths.locator("h3").innerText(), new RegExp(`Length ${JSON.parse(answers[9]).length.toFixed(2)}`));
  assert.equal((await facts(paths.locator(".inspector"))).From, agents[9].join(", "));
  await screenshot(paths, "replay-paths");
});

test("a path page says why there is no path", async (t) => {
  giveway("path", write("cut.map", "..#.."), "--from", "0,0", "--to", "4,0", "--html", "cut.html");
  const page = await open(t, join(folder, "cut.html"), PHONE);
  assert.match(await page.locator("h3").innerText(), /^Unreachable/);
});

test("a browser decodes the GIF, whose last picture has the unit on its goal and the new wall", async (t) => {
  giveway("run", write("gif.toml", CORRIDOR), "--html", "gif.html", "--gif", "a.gif", "--gif-size", "180");
  const page = await open(t, join(folder, "gif.html"));
  const bytes = [...readFileSync(join(folder, "a.gif"))];
  const colours = await page.evaluate(async (bytes) => {
    const decoder = new ImageDecoder({ type: "image/gif", data: new Uint8Array(bytes) });
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const pen = new OffscreenCanvas(180, 60).getContext("2d");
    const colours = [];
    for (const frameIndex of [0, (decoder.tracks.selectedTrack?.frameCount ?? 0) - 1]) {
      pen?.drawImage((await decoder.decode({ frameIndex })).image, 0, 0);
      for (const [x, y] of [
        [7, 8],
        [167, 8],
        [147, 48],
      ]) {
        const rgb = [...(pen?.getImageData(x, y, 1, 1).data ?? [])].slice(0, 3);
        colours.push(`#${rgb.map((part) => part.toString(16).padStart(2, "0")).join("")}`);
      }
    }
    return colours;
  }, bytes);
  const { floor, wall, units } = palette;
  assert.deepEqual([colours[0], ...colours.slice(2)], [units[0], floor, floor, units[0], wall]);
});
