// A recorded run, which can be asked about any moment of it.

import { Ground } from "giveway/ground.js";

/** @import { Point } from "giveway/ground.js" */

/**
 * The types that `film.rs` writes.
 * @typedef {{name: string, family: number, size: number}} Figure
 * @typedef {{tick: number, edits: [number, number][], poses: number[]}} Frame
 * @typedef {{caption: string, ends: [Point, Point], turns: Point[]}} Route
 * @typedef {{title: string, about: string, width: number, height: number, tiles: string, cast: Figure[], pace: number,
 *   rate: number, last_tick: number, frames: Frame[], routes: Route[]}} Recording
 */

/**
 * How a unit stands at some moment.
 * @typedef {object} Pose
 * @property {number} unit
 * @property {Figure} figure
 * @property {Point} tile Its top left tile, once any step under way is over.
 * @property {Point} centre
 * @property {Point} facing
 * @property {(typeof DOINGS)[number]} doing
 * @property {number} since The tick from which this has been so.
 * @property {number | undefined} waitsFor
 * @property {Point | undefined} goal
 * @property {number} team
 */

/** In the order of `Doing` in `pose.rs`. */
const DOINGS = /** @type {const} */ ([
  { kind: "absent", words: "Not on the map" },
  { kind: "walking", words: "Walking" },
  { kind: "idle", words: "Idle" },
  { kind: "attacking", words: "Attacking" },
  { kind: "idle", words: "Holding its position" },
  { kind: "waiting", words: "Waiting for a route" },
  { kind: "waiting", words: "Queueing" },
  { kind: "waiting", words: "Making way" },
  { kind: "waiting", words: "Untangling a knot" },
  { kind: "idle", words: "Following" },
  { kind: "stuck", words: "Cut off by walls" },
  { kind: "stuck", words: "Blocked" },
  { kind: "stuck", words: "Stuck: a search ran out of room" },
]);

/** The numbers of a pose. In a unit's track, the first is the tick in place of the unit. */
const [TICK, X, Y, WAY_X, WAY_Y, START, END, DOING, WAITS_FOR, GOAL_X, GOAL_Y, TEAM, WIDTH] = Array(13).keys();

export class Film {
  /** @type {{tick: number, index: number, before: number, after: number}[]} */
  #edits = [];
  /** How many of them the ground shows. */
  #edited = 0;
  /** @type {number[][]} Each unit's poses, end to end. */
  #tracks;

  /** @param {Recording} recording */
  constructor({ about, width, height, tiles, cast, pace, rate, last_tick, frames }) {
    this.about = about;
    this.cast = cast;
    this.pace = pace;
    this.rate = rate;
    this.lastTick = last_tick;
    this.ground = new Ground(width, height, tiles);
    this.#tracks = cast.map(() => []);
    this.extend(frames, last_tick);
  }

  /**
   * @param {Frame[]} frames
   * @param {number} lastTick
   */
  extend(frames, lastTick) {
    this.lastTick = lastTick;
    for (const { tick, edits, poses } of frames) {
      for (const [index, after] of edits) this.#edits.push({ tick, index, before: 0, after });
      for (let at = 0; at < poses.length; at += WIDTH) {
        const track = this.#tracks[poses[at]];
        for (let part = 0; part < WIDTH; part++) track.push(part === TICK ? tick : poses[at + part]);
      }
    }
  }

  /**
   * Makes the ground as it was at a time.
   * @param {number} time
   */
  wind(time) {
    while (this.#edits[this.#edited]?.tick <= time) {
      const edit = this.#edits[this.#edited++];
      edit.before = this.ground.costs[edit.index];
      this.ground.set(edit.index, edit.after);
    }
    while (this.#edits[this.#edited - 1]?.tick > time) {
      const edit = this.#edits[--this.#edited];
      this.ground.set(edit.index, edit.before);
    }
  }

  /**
   * Where the pose that holds at a time begins in a unit's track.
   * @param {number} unit
   * @param {number} time
   */
  #seek(unit, time) {
    const track = this.#tracks[unit];
    let [low, high] = [0, track.length / WIDTH];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (track[middle * WIDTH + TICK] <= time) low = middle;
      else high = middle;
    }
    return low * WIDTH;
  }

  /**
   * @param {number} unit
   * @param {number} time
   * @returns {Pose}
   */
  pose(unit, time) {
    const [track, at, figure] = [this.#tracks[unit], this.#seek(unit, time), this.cast[unit]];
    const [, x, y, wayX, wayY, start, end] = track.slice(at, at + END + 1);
    const left = time < end ? (end - time) / (end - start) : 0;
    return {
      unit,
      figure,
      tile: [x, y],
      centre: [x - wayX * left + figure.size / 2, y - wayY * left + figure.size / 2],
      facing: [wayX, wayY],
      doing: DOINGS[track[at + DOING] ?? 0],
      since: track[at + TICK],
      waitsFor: track[at + WAITS_FOR] < 0 ? undefined : track[at + WAITS_FOR],
      goal: track[at + GOAL_X] < 0 ? undefined : [track[at + GOAL_X], track[at + GOAL_Y]],
      team: track[at + TEAM],
    };
  }

  /**
   * Every unit that is on the map.
   * @param {number} time
   */
  poses(time) {
    return this.cast.map((_, unit) => this.pose(unit, time)).filter((pose) => pose.doing.kind !== "absent");
  }

  /**
   * The tiles that a unit steps onto up to a time, and those that it steps onto later.
   * @param {number} unit
   * @param {number} time
   */
  route(unit, time) {
    const track = this.#tracks[unit];
    /** @type {{past: Point[], future: Point[]}} */
    const route = { past: [], future: [] };
    for (let at = 0; at < track.length; at += WIDTH) {
      const isNew = track[at + END] > 0 && track[at + START] === track[at + TICK];
      if (!isNew) continue;
      const [x, y] = [track[at + X], track[at + Y]];
      if (track[at + TICK] <= time) route.past.push([x - track[at + WAY_X], y - track[at + WAY_Y]]);
      else route.future.push([x, y]);
    }
    return route;
  }
}
