// A film on a board, with a panel that counts the units and describes those that are selected.

import { Board } from "giveway/board.js";
import { distance } from "giveway/gestures.js";
import { DETAILED } from "giveway/ground.js";
import { count, find, listFacts, make, onKey } from "giveway/page.js";
import * as paint from "giveway/paint.js";
import palette from "giveway/palette.json";

/** @import { Pen } from "giveway/board.js" */
/** @import { Film, Pose } from "giveway/film.js" */
/** @import { Point } from "giveway/ground.js" */

const KINDS = { walking: "Walking", waiting: "Waiting", idle: "Idle", attacking: "Attacking", stuck: "Stuck" };

/** More of these would be clutter, and slow. */
const MOST = { routes: 64, goals: 300, tails: 1500 };

/** How far a tail reaches back, in seconds at the film's own speed. */
const TAIL = 0.6;

export class Stage {
  /** @type {Set<number>} */
  selected = new Set();
  time = 0;
  /** @type {Pose[]} The units that are on the map. */
  poses = [];
  /** @type {(unit: number) => Point[]} Where a unit means to go after the film ends. */
  plan = () => [];
  /** @type {(pen: Pen, scale: number) => void} */
  overlay = () => {};
  onselect = () => {};
  #described = "";

  /**
   * @param {HTMLElement} view It holds a `.board`, a `.legend` and an `.inspector`.
   * @param {Film} film
   */
  constructor(view, film) {
    this.film = film;
    this.board = new Board(find(".board", HTMLElement, view), (pen, scale) => this.#paint(pen, scale));
    this.board.show(film.ground);
    this.inspector = find(".inspector", HTMLElement, view);
    this.hint = [...this.inspector.childNodes];
    this.tallies = Object.entries(KINDS).map(([kind, words]) => {
      const figure = { name: "", family: palette.units.length - 1, size: 1 };
      const sample = paint.swatch((pen, scale) =>
        paint.unit(pen, { centre: [0.5, 0.5], facing: [1, 0], figure, team: 0, doing: { kind } }, scale),
      );
      const [number, members] = [make("b"), () => this.poses.filter((pose) => pose.doing.kind === kind)];
      const onclick = () => this.select(members().map((pose) => pose.unit));
      find(".legend", HTMLElement, view).append(
        make("button", { onclick, title: "Select these" }, sample, words, number),
      );
      return () => number.replaceChildren(count(members().length));
    });
    onKey(view, (key) => {
      if (key === "Escape") this.select([]);
      else if (key === "n")
        this.#visit((this.poses.find((pose) => pose.unit > Math.max(-1, ...this.selected)) ?? this.poses[0])?.unit);
      else return false;
      return true;
    });
  }

  /** @param {Film} film */
  load(film) {
    this.film = film;
    this.#described = "";
    this.board.show(film.ground);
  }

  /** @param {number} time */
  show(time) {
    this.time = time;
    this.film.wind(time);
    this.poses = this.film.poses(time);
    for (const tally of this.tallies) tally();
    this.#describe();
    this.board.refresh();
  }

  /** @param {Iterable<number>} units */
  select(units) {
    this.selected = new Set([...units].filter((unit) => unit in this.film.cast));
    this.show(this.time);
    this.onselect();
  }

  /** @param {number} unit */
  #visit(unit) {
    this.select([unit]);
    if (this.selected.size) this.board.reveal(this.film.pose(unit, this.time).tile);
  }

  /**
   * The unit at a point, or near enough for a finger where units are small.
   * @param {Point} point
   */
  unitAt(point) {
    let [nearest, least] = [/** @type {number | undefined} */ (undefined), Math.max(0.1, 12 / this.board.scale - 0.5)];
    for (const { unit, centre, figure } of this.poses) {
      const gap = distance(point, centre) - figure.size / 2;
      if (gap < least) [nearest, least] = [unit, gap];
    }
    return nearest;
  }

  /** The page is rebuilt only when the words change, so that its link can be clicked while the film plays. */
  #describe() {
    const [first] = this.selected;
    const pose = this.selected.size === 1 ? this.film.pose(first, this.time) : undefined;
    const summary = JSON.stringify([this.selected.size, pose && { ...pose, centre: 0 }]);
    if (summary === this.#described) return;
    this.#described = summary;
    if (pose) this.inspector.replaceChildren(...this.#portrait(pose));
    else if (this.selected.size)
      this.inspector.replaceChildren(make("h3", {}, `${count(this.selected.size)} units selected`));
    else this.inspector.replaceChildren(...this.hint);
  }

  /** @param {Pose} pose */
  #portrait({ figure, doing, since, waitsFor, tile, goal, team }) {
    /** @type {Record<string, Node | string>} */
    const facts = { Doing: doing.words };
    if (waitsFor !== undefined) {
      const onclick = () => this.#visit(waitsFor);
      facts["Waits for"] = make("button", { className: "link", onclick }, this.film.cast[waitsFor].name);
    }
    if (doing.kind !== "walking") facts.Since = `tick ${count(since)}`;
    if (doing.kind !== "absent") Object.assign(facts, { Tile: tile.join(", "), Goal: goal?.join(", ") ?? "none" });
    if (team) facts.Team = String(team);
    const dot = paint.swatch((pen) => paint.disc(pen, [0.5, 0.5], 0.4, paint.colourOf(figure)));
    return [make("h3", {}, dot, figure.name), make("dl", {}, ...listFacts(facts))];
  }

  /** @type {(pen: Pen, scale: number) => void} */
  #paint(pen, scale) {
    const chosen = this.poses.filter((pose) => this.selected.has(pose.unit));
    if (scale >= DETAILED && this.poses.length <= MOST.goals) {
      for (const { goal, figure } of this.poses) {
        const style = { colour: paint.colourOf(figure), width: 0.06, alpha: 0.75 };
        if (goal) paint.ring(pen, paint.centreOf(goal, figure.size), 0.2 * figure.size, style);
      }
    }
    if (this.poses.length <= MOST.tails) for (const pose of this.poses) this.#paintTail(pen, pose);
    if (chosen.length <= MOST.routes)
      for (const pose of chosen) this.#paintRoute(pen, pose, scale, chosen.length === 1);
    for (const pose of this.poses) paint.unit(pen, pose, scale);
    const halo = { colour: palette.light, width: Math.max(0.06, 1.5 / scale) };
    const reach = (/** @type {Pose} */ pose) =>
      Math.max(pose.figure.size / 2 - 0.02, chosen.length > 1 ? 0 : 6 / scale);
    for (const pose of chosen) paint.ring(pen, pose.centre, reach(pose), halo);
    if (chosen.length === 1) this.#paintWaits(pen, chosen[0], scale);
    this.overlay(pen, scale);
  }

  /**
   * A streak that narrows to where the unit lately was, so that even a still picture shows the flow.
   * @type {(pen: Pen, pose: Pose) => void}
   */
  #paintTail(pen, { unit, centre, figure }) {
    const isBusy = this.poses.length > MOST.goals;
    const parts = isBusy ? 2 : 10;
    const points = [centre];
    for (let part = 1; part <= parts; part++) {
      const then = this.film.pose(unit, Math.max(0, this.time - (TAIL * this.film.rate * part) / parts));
      if (then.doing.kind === "absent" || distance(then.centre, centre) > 12) break;
      points.push(then.centre);
    }
    if (points.every((point) => distance(point, centre) === 0)) return;
    for (let part = 1; part < points.length; part++) {
      const style = { colour: paint.colourOf(figure), width: figure.size * (0.66 - (0.55 * (part - 1)) / parts) };
      paint.line(pen, points.slice(0, part + 1), { ...style, alpha: isBusy ? 0.16 : 0.055 });
    }
  }

  /** @type {(pen: Pen, pose: Pose, scale: number, isAlone: boolean) => void} */
  #paintRoute(pen, { unit, figure, tile, centre, goal }, scale, isAlone) {
    const [colour, width] = [paint.colourOf(figure), Math.max(0.07, 1.5 / scale)];
    const centres = (/** @type {Point[]} */ tiles) => tiles.map((tile) => paint.centreOf(tile, figure.size));
    const { past, future } = this.film.route(unit, this.time);
    const ahead = [centre, ...centres([tile, ...future, ...this.plan(unit)])];
    if (!isAlone) return paint.line(pen, ahead, { colour, width, alpha: 0.45 });
    paint.line(pen, [...centres(past), centre], { colour, width: width * 1.5, alpha: 0.6, dashes: [0, width * 3.5] });
    paint.path(pen, ahead, colour, scale * 1.2);
    if (goal)
      paint.ring(pen, centres([goal])[0], Math.max(0.36 * figure.size, 6 / scale), { colour, width: width * 1.5 });
  }

  /**
   * Arrows along the chain of units that wait for each other.
   * @type {(pen: Pen, first: Pose, scale: number) => void}
   */
  #paintWaits(pen, first, scale) {
    const seen = new Set();
    for (let pose = first; pose.waitsFor !== undefined && !seen.has(pose.unit);) {
      seen.add(pose.unit);
      const other = this.film.pose(pose.waitsFor, this.time);
      paint.arrow(pen, pose, other, scale);
      pose = other;
    }
    const other = first.waitsFor === undefined ? undefined : this.film.pose(first.waitsFor, this.time);
    const isBelow = other !== undefined && other.centre[1] < first.centre[1];
    if (other) paint.tag(pen, other, scale, !isBelow);
    paint.tag(pen, first, scale, isBelow);
  }
}
