// giveway itself, as WebAssembly. `src/lib.rs` is the other side.

import { unpack } from "giveway/page.js";

/** @import { Frame, Recording } from "giveway/film.js" */
/** @import { Point } from "giveway/ground.js" */

/**
 * @typedef {{name: string, at: Point, pace: number, size?: number, team?: number, enters?: number}} SceneUnit
 * @typedef {{unit?: string, to?: Point, attacking?: boolean, remove?: boolean, wall?: Point, floor?: Point,
 *   ground?: number, no_parking?: Point, parking?: Point}} Action
 * @typedef {{base: string, units: SceneUnit[], events: ({tick: number} & Action)[]}} Script
 * @typedef {{map: string, diagonals: boolean, start: Point, goal: Point, algorithm: string | Record<string, number>,
 *   steps: number}} Query
 * @typedef {{status: string, steps: number, expanded: number, order: number[], frontier: number[], branch: number[],
 *   path: number[], cost: number | null}} Progress
 */

/**
 * Each request, and its reply.
 * @typedef {object} Calls
 * @property {[Query, Progress]} search
 * @property {[Script, string]} write
 * @property {[Script, Recording]} start
 * @property {[Script, boolean]} amend
 * @property {[number, {frames: Frame[], tick: number, hash: string}]} advance
 * @property {[number, Point[]]} plan
 */

const { instance } = await WebAssembly.instantiate(await unpack().arrayBuffer());
const { memory, message, answer } =
  /** @type {{memory: WebAssembly.Memory, message: (length: number) => number, answer: () => number}} */ (
    instance.exports
  );

/** @param {number} length */
function messageBytes(length) {
  // The call may grow the memory, which replaces its buffer.
  const address = message(length) >>> 0;
  return new Uint8Array(memory.buffer, address, length);
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} argument
 * @returns {Calls[Name][1]}
 */
export function call(name, argument) {
  const request = new TextEncoder().encode(JSON.stringify({ [name]: argument }));
  messageBytes(request.length).set(request);
  const { value, error } = JSON.parse(new TextDecoder().decode(messageBytes(answer())));
  if (error) throw new Error(error);
  return value;
}
