// Maps that are worked out, not drawn.

/** @import { Point } from "giveway/ground.js" */

export const [WIDTH, HEIGHT] = [33, 27];

/**
 * The same numbers from 0 to 1 on every visit.
 * @param {number} seed
 */
function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** @type {(width: number, height: number, tile: (x: number, y: number) => number | string) => string[]} */
const rows = (width, height, tile) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => tile(x, y)).join(""));

/** @type {(x: number, y: number, area: number[]) => boolean} */
const isIn = (x, y, [left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height;

/** @type {(cost: (x: number, y: number) => number, start: Point, goal: Point) => {digits: string, ends: Point[]}} */
const puzzle = (cost, start, goal) => ({ digits: rows(WIDTH, HEIGHT, cost).join(""), ends: [start, goal] });

/** @type {(areas: number[][]) => (x: number, y: number) => number} */
const walls = (areas) => (x, y) => (areas.some((area) => isIn(x, y, area)) ? 0 : 1);

/** Corridors carved by a random walk that backs up at dead ends, with a few loops. */
function maze() {
  const [random, open] = [randomFrom(7), new Set(["1,1"])];
  for (const trail = [[1, 1]]; trail.length;) {
    const [x, y] = trail[trail.length - 1];
    // biome-ignore format: one line reads better
    const ways = [[2, 0], [0, 2], [-2, 0], [0, -2]].filter(
      ([dx, dy]) => isIn(x + dx, y + dy, [0, 0, WIDTH, HEIGHT]) && (!open.has(`${x + dx},${y + dy}`) || random() < 0.02),
    );
    const [dx, dy] = ways[Math.floor(random() * ways.length)] ?? [];
    if (dx === undefined) trail.pop();
    else {
      open.add(`${x + dx / 2},${y + dy / 2}`).add(`${x + dx},${y + dy}`);
      trail.push([x + dx, y + dy]);
    }
  }
  return puzzle((x, y) => Number(open.has(`${x},${y}`)), [1, 13], [31, 13]);
}

// biome-ignore format: a table
const RUINS = [[10, 4, 1, 8], [7, 4, 4, 1], [10, 16, 1, 7], [5, 22, 6, 1], [23, 3, 1, 6], [23, 12, 1, 9], [23, 20, 6, 1],
  [15, 22, 3, 2], [15, 2, 3, 2]];

/** The search view's maps: each tile's cost, with 0 for a wall, and the start and the goal. */
export const PUZZLES = {
  Ruins: () => {
    const marsh = (/** @type {number} */ x, /** @type {number} */ y) => Math.hypot(x - 16.5, (y - 14.5) * 0.9) < 3.6;
    return puzzle((x, y) => (marsh(x, y) ? 5 : walls(RUINS)(x, y)), [4, 15], [28, 11]);
  },
  // biome-ignore format: a table
  Trap: () => puzzle(walls([[11, 6, 11, 1], [21, 6, 1, 15], [11, 20, 11, 1]]), [4, 13], [28, 13]),
  Maze: maze,
  Empty: () => puzzle(() => 1, [12, 14], [20, 11]),
};

/** The scene file of four armies of 250, each ordered to the far side of a town. */
export function thousandUnits() {
  const [width, height, random] = [100, 64, randomFrom(11)];
  const blocks = Array.from({ length: 30 }, (_, place) => {
    const [across, down] = [2 + Math.floor(random() * 3), 2 + Math.floor(random() * 3)];
    return [
      27 + (place % 5) * 10 + Math.floor(random() * 4),
      3 + Math.floor(place / 5) * 10 + Math.floor(random() * 4),
      across,
      down,
    ];
  });
  const floor = walls(blocks);
  const map = rows(width, height, (x, y) => (isIn(x, y, [1, 1, width - 2, height - 2]) && floor(x, y) ? "." : "#"));
  const armies = { amber: [4, 4], blue: [86, 4], green: [4, 35], pink: [86, 35] };
  const units = Object.entries(armies).flatMap(([name, [left, top]]) =>
    Array.from({ length: 250 }, (_, place) => {
      const [at, to] = [
        [left + (place % 10), top + Math.floor(place / 10)],
        [left < 50 ? 87 : 12, top < 32 ? 48 : 15],
      ];
      return `  {name = "${name}${place + 1}", at = [${at.join(", ")}], to = [${to.join(", ")}], pace = 3},\n`;
    }),
  );
  const about = "Four armies of 250 cross a town, each on one order. Drag a box round some, and send them elsewhere.";
  return `about = "${about}"\nmap = """\n${map.join("\n")}\n"""\nunits = [\n${units.join("")}]\n`;
}
