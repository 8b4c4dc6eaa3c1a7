// The playground, used as a visitor would, and held to the program's answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { facts, folder, giveway, open, PHONE, press, screenshot, scrub, settle, tiles, write } from "./browser.js";

/** @import { Page } from "playwright-core" */

const PLAYGROUND = process.env.PLAYGROUND ?? "target/playground.html";

/** @type {(page: Page, key: string, times: number) => Promise<void>} */
async function repeat(page, key, times) {
  for (let time = 0; time < times; time++) await page.keyboard.press(key);
}

/**
 * Exports the scene, and checks that the program reaches the very state that the page shows.
 * @param {Page} page
 */
async function exportScene(page) {
  await settle(page);
  const [[term, hash]] = Object.entries(await facts(page.locator(".totals")));
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export scene")]);
  const file = join(folder, download.suggestedFilename());
  await download.saveAs(file);
  const trace = giveway("run", file, "--json", "--hashes")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const tick = Number(term.replace(/\D/g, ""));
  assert.equal(trace.find((line) => line.event === "hash" && line.tick === tick)?.hash, hash);
  return { text: readFileSync(file, "utf8"), trace, tick };
}

/**
 * Plays fast until the clock has passed a tick or stopped, and pauses.
 * @param {Page} page
 */
async function playOn(page, tick = Number.POSITIVE_INFINITY) {
  await page.getByRole("combobox", { name: "Speed" }).selectOption("16");
  await press(page, "Play");
  for (let [before, now] = [-2, -1]; now > before && now < tick;) {
    for (let frame = 0; frame < 3; frame++) await settle(page);
    [before, now] = [now, Number(await page.getByRole("slider").inputValue())];
  }
  await press(page, "Pause");
}

test("every built-in scene plays as the program plays it", async (t) => {
  const page = await open(t, PLAYGROUND);
  for (const name of ["Town", "Avoidance", "Stalling", "Groups", "Deadlocks", "1,000 units"]) {
    await press(page, name);
    const isLarge = name === "1,000 units";
    await playOn(page, isLarge ? 150 : undefined);
    const { trace, tick } = await exportScene(page);
    if (!isLarge) assert.equal(tick, trace.at(-1).tick);
    await scrub(page, isLarge ? 150 : Math.floor(tick * 0.4));
    await screenshot(page, `crowd-${name.replace(/\W/g, "").toLowerCase()}`);
  }
});

test("orders, attacks, walls and new units are exported, live or paused, and a rewind drops what followed", async (t) => {
  const page = await open(t, PLAYGROUND);
  await press(page, "Groups");
  const [map, inspector] = [tiles(page, 25, 15), page.locator(".inspector")];
  await map.drag(1, 1, 7, 6);
  assert.equal(await inspector.innerText(), "20 units selected");
  await map.click(20, 7);
  await repeat(page, ".", 6);
  await screenshot(page, "crowd-order");

  await press(page, "Wall");
  await page.keyboard.press("Space");
  await map.drag(13, 5, 13, 9);
  await press(page, "Marsh");
  await map.drag(18, 1, 18, 3);
  await press(page, "Pause");
  await press(page, "Add unit");
  await map.click(23, 13);
  await press(page, "Select");
  await map.click(23, 13);
  assert.equal(await inspector.locator("h3").innerText(), "recruit1");
  await press(page, "Attack");
  await settle(page);
  assert.equal((await facts(inspector)).Doing, "Attacking");
  await press(page, "Step");
  await map.click(23, 1, "right");
  await playOn(page);
  assert.equal((await facts(inspector)).Tile, "23, 1");
  const { text } = await exportScene(page);
  assert.equal(text.match(/wall = \[13, \d\]/g)?.length, 5);
  assert.equal(text.match(/to = \[20, 7\]/g)?.length, 20);

  await scrub(page, 2);
  await press(page, "All");
  await press(page, "Attack");
  await playOn(page);
  const rewound = await exportScene(page);
  assert.doesNotMatch(rewound.text, /wall =|recruit/);
  assert.equal(rewound.text.match(/attacking = true/g)?.length, 35);
});

test("an idle unit leaves ground that is marked as no parking, and erasing lifts the rule", async (t) => {
  const page = await open(t, PLAYGROUND);
  const map = tiles(page, 34, 17);
  const floor = await map.ground(11, 13);
  await press(page, "No parking");
  await map.drag(11, 13, 14, 13);
  await map.drag(11, 14, 14, 14);
  await repeat(page, ".", 8);
  assert.notEqual(await map.ground(11.125, 13.125), floor);
  await screenshot(page, "crowd-no-parking");
  await press(page, "Erase");
  await map.click(11, 13);
  assert.equal(await map.ground(11.125, 13.125), floor);
  const { text, trace } = await exportScene(page);
  assert.deepEqual(
    [text.match(/no_parking = /g)?.length, text.match(/ parking = .*\]/g)],
    [8, [" parking = [11, 13]"]],
  );
  assert.ok(trace.some((line) => line.unit === "idler1" && line.event === "move" && line.tick < 3));
});

test("a scene file opens with its comments kept, and a bad one is refused with its line", async (t) => {
  const page = await open(t, PLAYGROUND);
  const choose = async (/** @type {string} */ text) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open…")]);
    await chooser.setFiles(write("my scene.toml", text));
  };
  await choose('map = "..."\nunits = [{name = "a", at = [7, 0]}]');
  await page
    .getByRole("alert")
    .getByText(/line 2: .*off the map/)
    .waitFor();
  await choose(
    '\ufeff# mine\r\nabout = "<i>"\r\nticks = 3\r\nmap = "........"\r\n[[units]]\r\nname = "<b>\\""\r\nat = [0, 0]\r\n[[events]]\r\ntick = 0\r\nwall = [7, 0]',
  );
  await page.getByText("<i>").waitFor();
  const map = tiles(page, 8, 1);
  await map.click(0, 0);
  await map.click(6, 0);
  await playOn(page);
  const { text, trace } = await exportScene(page);
  assert.match(text, /^# mine/);
  assert.equal(trace.find((line) => line.event === "arrived").unit, '<b>"');
});

test("the keyboard alone selects, orders and builds", async (t) => {
  const page = await open(t, PLAYGROUND);
  await page.getByRole("application").focus();
  for (const key of ["n", "ArrowUp", "Enter", "2", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await page.keyboard.down("Shift");
  await repeat(page, "ArrowLeft", 2);
  await page.keyboard.up("Shift");
  await repeat(page, ".", 3);
  const { text, tick } = await exportScene(page);
  assert.match(text, /unit = "amber1", to = \[17, 7\]/);
  assert.deepEqual(text.match(/(?<=wall = )\[.*?\]/g), ["[17, 5]", "[16, 5]", "[15, 5]"]);
  assert.equal(tick, 3);
});

test("fingers select, order and pinch on a phone", async (t) => {
  const page = await open(t, PLAYGROUND, PHONE);
  const map = tiles(page, 34, 17);
  await map.slide([1, 5, 5, 9]);
  await map.tap(13, 4);
  await playOn(page, 30);
  await screenshot(page, "phone-crowd");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);

  await press(page, "Wall");
  const border = await map.ground(0, 8);
  await map.slide([15, 8, 12, 8], [19, 8, 22, 8]);
  assert.notEqual(await map.ground(0, 8), border);
  const { text } = await exportScene(page);
  assert.equal(text.match(/to = \[13, 4\]/g)?.length, 9);
  assert.doesNotMatch(text, /wall =/);

  await page.getByRole("link", { name: "Search" }).tap();
  await page.locator(".view.search").waitFor();
  await tiles(page, 33, 27).slide([4, 15, 3, 20]);
  await screenshot(page, "phone-search");
});

test("two searches step side by side, and count as the program does on a map that is drawn", async (t) => {
  const page = await open(t, PLAYGROUND);
  await page.getByRole("link", { name: "Search" }).click();
  await page.locator(".view.search").waitFor();
  const [map, left, right] = [tiles(page, 33, 27), page.locator(".left"), page.locator(".right")];
  await press(page, "Step");
  for (const side of [left, right]) {
    assert.deepEqual(await facts(side), { Expanded: "1", Frontier: "8", "Path steps": "…", "Path cost": "…" });
  }
  await scrub(page, 330);
  await screenshot(page, "search");
  for (const name of ["Trap", "Maze"]) {
    await press(page, name);
    await page.getByRole("slider").press("End");
    assert.equal((await facts(left))["Path cost"], (await facts(right))["Path cost"]);
    await screenshot(page, `search-${name.toLowerCase()}`);
  }

  await press(page, "Empty");
  await map.drag(12, 14, 14, 12);
  await map.drag(20, 11, 18, 12);
  await map.drag(16, 12, 16, 13);
  await page.keyboard.press("2");
  await map.click(16, 11);
  const rows = Array.from(
    { length: 27 },
    (_, y) => `${".".repeat(16)}${{ 11: "5", 12: "#", 13: "#" }[y] ?? "."}${".".repeat(16)}`,
  );
  const query = ["path", write("drawn.map", rows.join("\n")), "--from", "14,12", "--to", "18,12", "--json"];
  for (const [name, ...algorithm] of [
    ["Breadth-first", "breadth-first"],
    ["Uniform cost (Dijkstra)", "uniform-cost"],
    ["Greedy best-first", "greedy"],
    ["A*", "astar", "--max-work", "100000"],
    ["Weighted A*, 3", "weighted-astar", "--weight", "3"],
    ["Depth-first", "depth-first"],
    ["Iterative deepening", "iterative-deepening"],
    ["IDA*", "ida-star"],
  ]) {
    await right.getByRole("combobox").selectOption(name);
    await page.getByRole("slider").press("End");
    const [shown, { length, expanded }] = [
      await facts(right),
      JSON.parse(giveway(...query, "--algorithm", ...algorithm)),
    ];
    assert.deepEqual(
      [name, shown["Path cost"], shown.Expanded],
      [name, length.toFixed(1), expanded.toLocaleString("en")],
    );
  }

  await page.keyboard.press("1");
  await map.drag(16, 0, 16, 26);
  assert.deepEqual([(await facts(left))["Path cost"], (await facts(right))["Path cost"]], ["no path", "gave up"]);
});
