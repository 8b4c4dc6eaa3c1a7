// The search view: two searches of one map, side by side.

import { Board } from "giveway/board.js";
import { distance, listen, tileOf } from "giveway/gestures.js";
import { Ground, mix, SHADES } from "giveway/ground.js";
import { count, find, listFacts, make, oncePerFrame } from "giveway/page.js";
import * as paint from "giveway/paint.js";
import palette from "giveway/palette.json";
import { Transport } from "giveway/transport.js";
import { call } from "playground/library.js";
import { HEIGHT, PUZZLES, WIDTH } from "playground/maps.js";
import { BRUSHES, brush, choices, tools } from "playground/tools.js";

/** @import { Pen } from "giveway/board.js" */
/** @import { Press } from "giveway/gestures.js" */
/** @import { Point } from "giveway/ground.js" */
/** @import { Progress, Query } from "playground/library.js" */

/** @type {[string, Query["algorithm"], string][]} */
const ALGORITHMS = [
  ["Breadth-first", "BreadthFirst", "the fewest steps, whatever they cost"],
  ["Uniform cost (Dijkstra)", "UniformCost", "a cheapest path, with no estimate"],
  ["Greedy best-first", "Greedy", "any path, heading for the goal"],
  ["A*", "AStar", "a cheapest path"],
  ["Weighted A*, 1.5", { WeightedAStar: 150 }, "at most 1.5 times the cheapest cost"],
  ["Weighted A*, 3", { WeightedAStar: 300 }, "at most 3 times the cheapest cost"],
  ["Depth-first", "DepthFirst", "any path"],
  ["Depth-limited, 10", { DepthLimited: 10 }, "any path of up to 10 steps"],
  ["Depth-limited, 40", { DepthLimited: 40 }, "any path of up to 40 steps"],
  ["Iterative deepening", "IterativeDeepening", "the fewest steps, in little memory"],
  ["IDA*", "IdaStar", "a cheapest path, in little memory"],
];

/** The searches that remember only one path can take exponential time. */
const MAX_STEPS = 100_000;

/** Explored tiles grow lighter with time, so their order reads without hue. */
const EXPLORED = Array.from({ length: 32 }, (_, part) => mix("#33208f", "#1fa9e0", part / 31));
const [FRONTIER, PATH] = ["#ffb020", palette.light];

/** @type {(number: number) => Point} */
const tileNumbered = (number) => [number % WIDTH, Math.floor(number / WIDTH)];

/** @type {(pen: Pen, tile: Point, colour: string, side?: number) => void} */
function paintExplored(pen, [x, y], colour, side = 0.84) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x + (1 - side) / 2, y + (1 - side) / 2, side, side, 0.18);
  pen.fill();
}

/** @type {(pen: Pen, tile: Point) => void} */
function paintFrontier(pen, [x, y]) {
  pen.fillStyle = FRONTIER;
  pen.fill(new Path2D(`M${x + 0.5},${y + 0.14} l.36,.36 -.36,.36 -.36,-.36 z`));
}

/** The map, the start and the goal, which both sides search. */
const puzzle = { ground: new Ground(WIDTH, HEIGHT, ""), ends: /** @type {Point[]} */ ([]), diagonals: true };

class Side {
  /** @type {Progress | undefined} The whole search. */
  outcome;
  /** @type {Progress | undefined} The search so far. */
  shown;

  /**
   * @param {HTMLElement} panel
   * @param {number} algorithm
   * @param {() => void} onchange
   */
  constructor(panel, algorithm, onchange) {
    const options = ALGORITHMS.map(([name], place) => new Option(name, name, false, place === algorithm));
    this.menu = make("select", { ariaLabel: panel.ariaLabel, onchange }, ...options);
    this.promise = make("span");
    this.counts = make("dl", { className: "counts" });
    const frame = make("div", { className: "board" });
    frame.dataset.label = "The map. Arrows move the cursor, Enter uses the tool, and Shift with arrows drags.";
    panel.append(make("div", { className: "heading" }, this.menu, this.promise), frame, this.counts);
    this.board = new Board(frame, (pen, scale) => this.#paint(pen, scale));
  }

  /** @param {number} steps */
  #search(steps) {
    const { ground, ends, diagonals } = puzzle;
    const letters = Array.from(ground.costs, (cost, index) => (index % WIDTH ? "" : "\n") + "#.23456789"[cost]);
    const [, algorithm] = ALGORITHMS[this.menu.selectedIndex];
    return call("search", { map: letters.join(""), diagonals, start: ends[0], goal: ends[1], algorithm, steps });
  }

  /** Searches to the end, and gives the steps that it took. */
  solve() {
    this.promise.textContent = `finds ${ALGORITHMS[this.menu.selectedIndex][2]}`;
    this.outcome = this.#search(MAX_STEPS);
    // Seeing that a search is over takes a step of its own.
    return this.outcome.steps + 1;
  }

  /** @param {number} steps */
  show(steps) {
    const isOver = this.outcome !== undefined && steps > this.outcome.steps;
    this.shown = (isOver && this.outcome) || this.#search(steps);
    const { status, expanded, frontier, path, cost } = this.shown;
    const failure = { Unreachable: "no path", TooDeep: "too deep" }[status] ?? (isOver ? "gave up" : "…");
    const found = {
      "Path steps": path.length ? count(path.length - 1) : "…",
      "Path cost": cost?.toFixed(1) ?? failure,
    };
    if (isOver && !path.length) found["Path steps"] = "–";
    this.counts.replaceChildren(
      ...listFacts({ Expanded: count(expanded), Frontier: count(frontier.length), ...found }),
    );
    this.board.refresh();
  }

  /** @type {(pen: Pen, scale: number) => void} */
  #paint(pen, scale) {
    if (!this.shown || !this.outcome) return;
    const { order, frontier, branch, path } = this.shown;
    const last = Math.max(...this.outcome.order);
    for (const [number, place] of order.entries()) {
      if (place === 0) continue;
      // Marsh shows round a smaller mark.
      const colour = EXPLORED[Math.floor((place / (last + 1)) * EXPLORED.length)];
      paintExplored(pen, tileNumbered(number), colour, puzzle.ground.costs[number] > 1 ? 0.5 : 0.84);
    }
    for (const number of frontier) paintFrontier(pen, tileNumbered(number));
    const centres = (/** @type {number[]} */ numbers) => numbers.map((number) => paint.centreOf(tileNumbered(number)));
    paint.line(pen, centres(branch), { colour: PATH, width: 0.1, alpha: 0.8 });
    paint.path(pen, centres(path), PATH, scale);
    paint.start(pen, puzzle.ends[0], scale);
    paint.goal(pen, puzzle.ends[1], scale);
  }
}

/** @param {HTMLElement} view */
export function openSearch(view) {
  let end = 0;
  const [left, right] = [".left", ".right"].map((selector) => find(selector, HTMLElement, view));
  const sides = [new Side(left, 1, () => restart()), new Side(right, 3, () => restart())];
  const transport = new Transport(view, {
    noun: "Step",
    end: () => end,
    // It starts slowly enough to follow, and hurries through a long search.
    rate: (time) => 25 + time * 0.6,
    show: (time) => {
      for (const side of sides) side.show(Math.floor(time));
    },
  });
  const solve = () => {
    end = Math.max(...sides.map((side) => side.solve()));
  };
  const restart = () => {
    solve();
    transport.begin();
  };
  // An edit shows its outcome at once.
  const edited = oncePerFrame(() => {
    solve();
    transport.jump(end);
  });

  const inHand = tools(view, [...Object.keys(BRUSHES), "Start", "Goal"]);
  /** @type {Press} */
  const press = (point, { isSecondary }) => {
    const { ground, ends } = puzzle;
    const endOn = (/** @type {Point} */ tile) => ends.findIndex((end) => distance(end, tile) === 0);
    const reach = Math.max(0.7, 14 / sides[0].board.scale);
    const grabbed = ends.findIndex((end) => distance(paint.centreOf(end), point) < reach);
    const moved = ["Start", "Goal"].includes(inHand()) ? Number(inHand() === "Goal") : grabbed;
    if (moved >= 0) {
      const drag = (/** @type {Point} */ to) => {
        if (ground.cost(...tileOf(to)) === 0 || endOn(tileOf(to)) >= 0) return;
        ends[moved] = tileOf(to);
        edited();
      };
      return { drag, tap: () => drag(point) };
    }
    const cost = isSecondary ? BRUSHES.Erase : BRUSHES[/** @type {keyof typeof BRUSHES} */ (inHand())];
    return brush(ground, point, ([x, y]) => {
      if (endOn([x, y]) < 0) ground.set(y * WIDTH + x, cost);
      edited();
    });
  };
  for (const side of sides) listen(side.board, press);

  const diagonals = find(".diagonals", HTMLInputElement, view);
  puzzle.diagonals = diagonals.checked;
  diagonals.onchange = () => {
    puzzle.diagonals = diagonals.checked;
    restart();
  };
  choices(find(".presets", HTMLElement, view), Object.keys(PUZZLES), (name) => {
    const { digits, ends } = PUZZLES[/** @type {keyof typeof PUZZLES} */ (name)]();
    Object.assign(puzzle, { ground: new Ground(WIDTH, HEIGHT, digits), ends });
    for (const side of sides) side.board.show(puzzle.ground);
    restart();
  });
  find(".key", HTMLElement, view).append(...legend());
}

function legend() {
  /** @type {Record<string, (pen: Pen, scale: number) => void>} */
  const samples = {
    Start: (pen, scale) => paint.start(pen, [0, 0], scale),
    Goal: (pen, scale) => paint.goal(pen, [0, 0], scale),
    Frontier: (pen) => paintFrontier(pen, [0, 0]),
    "Explored first": (pen) => paintExplored(pen, [0, 0], EXPLORED[0]),
    "Explored last": (pen) => paintExplored(pen, [0, 0], EXPLORED[31]),
    [`Marsh, costs ${BRUSHES.Marsh}`]: (pen) => paintExplored(pen, [0, 0], SHADES[BRUSHES.Marsh]),
  };
  return Object.entries(samples).map(([words, sample]) => make("span", {}, paint.swatch(sample), words));
}
