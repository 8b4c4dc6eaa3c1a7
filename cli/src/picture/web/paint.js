// The marks that are painted over the ground. No state is told by colour alone: each has its shape.

import { DETAILED } from "giveway/ground.js";
import { make } from "giveway/page.js";
import palette from "giveway/palette.json";

/** @import { Pen } from "giveway/board.js" */
/** @import { Figure, Pose } from "giveway/film.js" */
/** @import { Point } from "giveway/ground.js" */

const TURN = 2 * Math.PI;

/** @param {Figure} figure */
export const colourOf = (figure) => palette.units[figure.family % palette.units.length];

/** @type {(tile: Point, size?: number) => Point} */
export const centreOf = ([x, y], size = 1) => [x + size / 2, y + size / 2];

/** @typedef {{colour: string, width: number, alpha?: number, dashes?: number[]}} Style */

/**
 * @param {Pen} pen
 * @param {Style} style
 */
function stroke(pen, { colour, width, alpha = 1, dashes = [] }) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.globalAlpha = alpha;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

/** @type {(pen: Pen, points: Point[], style: Style) => void} */
export function line(pen, points, style) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  stroke(pen, style);
}

/** @type {(pen: Pen, centre: Point, radius: number, style: Style) => void} */
export function ring(pen, [x, y], radius, style) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  stroke(pen, style);
}

/** @type {(pen: Pen, centre: Point, radius: number, colour: string) => void} */
export function disc(pen, [x, y], radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

/**
 * A path that stands out on any ground.
 * @type {(pen: Pen, points: Point[], colour: string, scale: number) => void}
 */
export function path(pen, points, colour, scale) {
  const width = Math.max(0.16, 2.5 / scale);
  line(pen, points, { colour: palette.ink, width: width * 2, alpha: 0.7 });
  line(pen, points, { colour, width });
}

/** @type {(pen: Pen, tile: Point, scale: number) => void} */
export function start(pen, tile, scale) {
  const radius = Math.max(0.5, 8 / scale);
  disc(pen, centreOf(tile), radius * 1.2, palette.ink);
  disc(pen, centreOf(tile), radius * 0.9, palette.light);
}

/** @type {typeof start} */
export function goal(pen, tile, scale) {
  const radius = Math.max(0.5, 8 / scale);
  start(pen, tile, scale);
  ring(pen, centreOf(tile), radius * 0.5, { colour: palette.ink, width: radius * 0.3 });
}

/**
 * An arrow between the edges of two units.
 * @type {(pen: Pen, from: Pose, to: Pose, scale: number) => void}
 */
export function arrow(pen, { centre: [x, y] }, { centre: [toX, toY], figure }, scale) {
  const [angle, head] = [Math.atan2(toY - y, toX - x), Math.max(0.22, 6 / scale)];
  /** @type {(point: Point, turn: number, length: number) => Point} */
  const back = ([x, y], turn, length) => [x - Math.cos(angle + turn) * length, y - Math.sin(angle + turn) * length];
  const tip = back([toX, toY], 0, figure.size * 0.25);
  const points = [back([x, y], 0, -0.25), tip, back(tip, 0.6, head), tip, back(tip, -0.6, head)];
  line(pen, points, { colour: palette.ink, width: head * 0.8 });
  line(pen, points, { colour: palette.light, width: head * 0.35 });
}

/**
 * A name on a tag above a unit.
 * @type {(pen: Pen, pose: Pose, scale: number, isBelow: boolean) => void}
 */
export function tag(pen, { centre: [x, y], figure }, scale, isBelow) {
  pen.save();
  pen.translate(x, y);
  pen.scale(1 / scale, 1 / scale);
  pen.translate(0, (isBelow ? 1 : -1) * (Math.max((figure.size / 2 + 0.15) * scale, 7) + 14));
  Object.assign(pen, { font: "600 12px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const width = Math.min(pen.measureText(figure.name).width, 240);
  pen.fillStyle = `${palette.ink}e0`;
  pen.beginPath();
  pen.roundRect(-width / 2 - 7, -10, width + 14, 20, 6);
  pen.fill();
  pen.fillStyle = palette.light;
  pen.fillText(figure.name, 0, 0.5, width);
  pen.restore();
}

/**
 * Round for team 0, square for other teams, and a star while it attacks.
 * @type {(pen: Pen, pose: Pick<Pose, "centre" | "facing" | "figure" | "team"> & {doing: {kind: string}}, scale: number) => void}
 */
export function unit(pen, { centre: [x, y], facing, figure, team, doing: { kind } }, scale) {
  // Any larger, and one that steps diagonally past another would seem to touch it.
  const radius = Math.max(figure.size / 2 - 0.13, 1.5 / scale);
  pen.fillStyle = colourOf(figure);
  pen.beginPath();
  if (kind === "attacking") {
    for (let corner = 0; corner < 16; corner++) {
      const [reach, angle] = [radius * (corner % 2 ? 0.84 : 1.2), (corner * TURN) / 16];
      pen.lineTo(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
    }
  } else if (team) pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, 0.4 * radius);
  else pen.arc(x, y, radius, 0, TURN);
  pen.fill();
  if (scale < DETAILED) return;

  /** @type {(right: number, down: number) => Point} */
  const at = (right, down) => [x + right * radius, y + down * radius];
  const ink = { colour: palette.ink, width: 0.26 * radius };
  if (kind === "stuck") {
    line(pen, [at(0, -0.48), at(0, 0.06)], ink);
    disc(pen, at(0, 0.48), 0.17 * radius, palette.ink);
  } else if (kind === "waiting") {
    for (const side of [-0.26, 0.26]) line(pen, [at(side, -0.28), at(side, 0.28)], ink);
  } else {
    const [aheadX, aheadY] = facing.map((along) => along / Math.hypot(...facing));
    for (const side of [-0.34, 0.34]) {
      const [right, down] = [0.42 * aheadX - side * aheadY, 0.42 * aheadY + side * aheadX];
      if (kind !== "idle") disc(pen, at(right, down), 0.19 * radius, palette.ink);
      else line(pen, [at(side - 0.12, 0.1), at(side + 0.12, 0.1)], { ...ink, width: 0.15 * radius });
    }
  }
}

/**
 * A small picture for a legend, which `paint` draws on one tile.
 * @param {(pen: Pen, scale: number) => void} paint
 */
export function swatch(paint) {
  const canvas = make("canvas", { className: "swatch", width: 66, height: 66, ariaHidden: "true" });
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.setTransform(54, 0, 0, 54, 6, 6);
    pen.lineCap = "round";
    paint(pen, 18);
  }
  return canvas;
}
