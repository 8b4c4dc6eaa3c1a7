// A canvas that shows a map, at any zoom, under whatever its owner paints.

import { Ground, paintGround } from "giveway/ground.js";
import { make, oncePerFrame } from "giveway/page.js";
import palette from "giveway/palette.json";

/** @import { Point } from "giveway/ground.js" */
/** @typedef {CanvasRenderingContext2D} Pen Its units are tiles. */

/** The most CSS pixels to a tile. */
const MAX_FIT = 72;
const MAX_ZOOM = 120;

export class Board {
  ground = new Ground(1, 1, "1");
  /** How many times larger than the whole map the picture is. */
  zoom = 1;
  /** @type {Point} The point in the middle of the canvas. */
  centre = [0.5, 0.5];
  /** @type {Point | undefined} The tile that the keyboard or the mouse points at. */
  cursor;
  /** The ground changes seldom, so it has a canvas of its own underneath. */
  #under = make("canvas", { ariaHidden: "true" });
  #painted = "";
  refresh = oncePerFrame(() => this.#draw());

  /**
   * @param {HTMLElement} frame
   * @param {(pen: Pen, scale: number) => void} paint It is given the CSS pixels to a tile.
   */
  constructor(frame, paint) {
    this.canvas = make("canvas", { tabIndex: 0, role: "application", ariaLabel: frame.dataset.label });
    this.frame = frame;
    this.paint = paint;
    frame.prepend(this.#under, this.canvas);
    new ResizeObserver(() => this.#draw()).observe(frame);
  }

  /** @param {Ground} ground */
  show(ground) {
    const isAlike = ground.width === this.ground.width && ground.height === this.ground.height;
    this.ground = ground;
    this.#painted = "";
    this.frame.style.setProperty("--shape", `${ground.width} / ${ground.height}`);
    if (!isAlike) this.fit();
    this.refresh();
  }

  fit() {
    this.look(1, [0, 0]);
  }

  /** CSS pixels to a tile. */
  get scale() {
    const { clientWidth, clientHeight } = this.canvas;
    return Math.min(clientWidth / this.ground.width, clientHeight / this.ground.height, MAX_FIT) * this.zoom;
  }

  /**
   * Moves the view as near to this as keeps the canvas filled.
   * @param {number} zoom
   * @param {Point} centre
   */
  look(zoom, [x, y]) {
    this.zoom = Math.max(1, Math.min(zoom, (MAX_ZOOM * this.zoom) / this.scale) || 1);
    /** @type {(at: number, pixels: number, tiles: number) => number} */
    const within = (at, pixels, tiles) => {
      const half = Math.min(tiles, pixels / this.scale || tiles) / 2;
      return Math.max(half, Math.min(tiles - half, at));
    };
    const { clientWidth, clientHeight } = this.canvas;
    this.centre = [within(x, clientWidth, this.ground.width), within(y, clientHeight, this.ground.height)];
    this.refresh();
  }

  /**
   * Zooms, and brings a point of the map under a point of the window.
   * @param {Point} point
   * @param {Point} pixel
   */
  pin(point, pixel, factor = 1) {
    this.look(this.zoom * factor, this.centre);
    const [x, y] = this.pointAt(pixel);
    this.look(this.zoom, [this.centre[0] + point[0] - x, this.centre[1] + point[1] - y]);
  }

  /**
   * Moves the view if a tile is outside it.
   * @param {Point} tile
   */
  reveal([x, y]) {
    const [across, down] = [this.canvas.clientWidth, this.canvas.clientHeight].map((side) => side / this.scale / 2 - 1);
    if (Math.abs(x - this.centre[0]) > across || Math.abs(y - this.centre[1]) > down) this.look(this.zoom, [x, y]);
  }

  /**
   * The point of the map under a point of the window.
   * @param {Point} pixel
   * @returns {Point}
   */
  pointAt([x, y]) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [this.centre[0] + (x - left - width / 2) / this.scale, this.centre[1] + (y - top - height / 2) / this.scale];
  }

  #draw() {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    const [under, pen] = [this.#under, this.canvas].map((canvas) => canvas.getContext("2d"));
    if (!under || !pen || width * height === 0) return;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      for (const canvas of [this.#under, this.canvas]) Object.assign(canvas, { width, height });
      this.look(this.zoom, this.centre);
    }
    const scale = this.scale * devicePixelRatio;
    const [x, y] = [width / 2 - this.centre[0] * scale, height / 2 - this.centre[1] * scale].map(Math.round);
    const wanted = [width, height, scale, x, y, this.ground.version].join();
    if (this.#painted !== wanted) paintGround(under, this.ground, { scale, x, y });
    this.#painted = wanted;

    pen.reset();
    pen.setTransform(scale, 0, 0, scale, x, y);
    Object.assign(pen, { lineCap: "round", lineJoin: "round" });
    this.paint(pen, this.scale);
    if (this.cursor && this.ground.contains(this.cursor)) {
      Object.assign(pen, { strokeStyle: palette.light, lineWidth: 1.5 / this.scale, globalAlpha: 0.7 });
      pen.beginPath();
      pen.roundRect(...this.cursor, 1, 1, 0.2);
      pen.stroke();
    }
  }
}
