// A headless Chromium, the program, and a scratch folder. `.ci/playground` sets the variables that name them.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const { CHROMIUM, GIVEWAY = "giveway", SCREENSHOTS } = process.env;
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
export const folder = mkdtempSync(join(tmpdir(), "giveway-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** @type {(name: string, text: string) => string} */
export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/**
 * Runs the program in the scratch folder, on input that it must accept.
 * @param {string[]} words
 */
export function giveway(...words) {
  const { status, stdout, stderr } = spawnSync(GIVEWAY, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/**
 * Opens a file, paused. The test fails if the page throws, logs an error or asks for anything outside itself.
 * @param {TestContext} test
 * @param {string} file
 * @param {BrowserContextOptions} device
 */
export async function open(test, file, device = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 760 },
    reducedMotion: "reduce",
    offline: true,
    ...device,
  });
  const [page, address] = [await context.newPage(), pathToFileURL(file).href];
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error.stack)));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url() !== address && faults.push(request.url().slice(0, 99)));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  await page.locator("canvas:visible").first().waitFor();
  return page;
}

/**
 * Waits until the page has drawn.
 * @param {Page} page
 */
export const settle = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** @type {(page: Page, name: string) => Promise<void>} */
export async function screenshot(page, name) {
  if (!SCREENSHOTS) return;
  mkdirSync(SCREENSHOTS, { recursive: true });
  await settle(page);
  await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
}

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, time: number) => Promise<void>} */
export const scrub = (page, time) => page.getByRole("slider").fill(String(time));

/**
 * The terms and values of the lists within a part of the page.
 * @param {Locator} part
 * @returns {Promise<Record<string, string>>}
 */
export async function facts(part) {
  const pairs = (/** @type {Element[]} */ terms) =>
    terms.map((term) => [term.textContent, term.nextSibling?.textContent]);
  return Object.fromEntries(await part.locator("dt").evaluateAll(pairs));
}

/**
 * Ways to point at the tiles of a board that shows the whole of a map of this size.
 * @param {Page} page
 * @param {number} columns
 * @param {number} rows
 */
export function tiles(page, columns, rows) {
  const canvas = page.getByRole("application").first();
  /** @type {(x: number, y: number) => Promise<[number, number]>} */
  const pixel = async (x, y) => {
    await canvas.scrollIntoViewIfNeeded();
    const box = (await canvas.boundingBox()) ?? assert.fail("the board is hidden");
    const scale = Math.min(box.width / columns, box.height / rows, 72);
    return [
      box.x + box.width / 2 + (x + 0.5 - columns / 2) * scale,
      box.y + box.height / 2 + (y + 0.5 - rows / 2) * scale,
    ];
  };
  return {
    canvas,
    pixel,
    /** @type {(x: number, y: number, button?: "right") => Promise<void>} */
    click: async (x, y, button) => page.mouse.click(...(await pixel(x, y)), { button }),
    /** @type {(x: number, y: number) => Promise<void>} */
    tap: async (x, y) => page.touchscreen.tap(...(await pixel(x, y))),
    /** @type {(x: number, y: number, toX: number, toY: number) => Promise<void>} */
    async drag(x, y, toX, toY) {
      await page.mouse.move(...(await pixel(x, y)));
      await page.mouse.down();
      await page.mouse.move(...(await pixel(toX, toY)), { steps: 3 });
      await page.mouse.up();
      await settle(page);
    },
    /**
     * Slides fingers, each from one tile to another.
     * @param {number[][]} fingers
     */
    async slide(...fingers) {
      const input = await page.context().newCDPSession(page);
      const ends = await Promise.all(
        [0, 2].map((at) => Promise.all(fingers.map((way) => pixel(way[at], way[at + 1])))),
      );
      const [first, last] = ends.map((points) => points.map(([x, y], id) => ({ x, y, id })));
      await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: first });
      await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: last });
      await settle(page);
      await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await settle(page);
    },
    /**
     * The colour of the ground at a tile, a little off its middle.
     * @type {(x: number, y: number) => Promise<string>}
     */
    async ground(x, y) {
      await settle(page);
      return canvas.evaluate(
        (top, [x, y]) => {
          const [under, box] = [/** @type {HTMLCanvasElement} */ (top.previousSibling), top.getBoundingClientRect()];
          const [across, down] = [x - box.x, y - box.y].map((along) => along * devicePixelRatio);
          const rgb = [...(under.getContext("2d")?.getImageData(across, down, 1, 1).data ?? [])].slice(0, 3);
          return `#${rgb.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
        },
        await pixel(x - 0.25, y - 0.25),
      );
    },
  };
}
