// A map's tiles, and their picture.

import palette from "giveway/palette.json";

/** @typedef {[number, number]} Point In tiles, from the top left. */
/** @typedef {{scale: number, x: number, y: number}} View Pixels to a tile, and the pixel of the map's corner. */

/** With fewer CSS pixels to a tile, fine marks would only be noise. */
export const DETAILED = 10;

/** With fewer CSS pixels to a tile, there are too many in view to draw one by one. */
const SHAPELY = 7;

/** Added to a tile's cost where nobody may park, as in `film.rs`. */
const NO_PARKING = 16;

export class Ground {
  /** Rises with each change. */
  version = 0;

  /**
   * @param {number} width
   * @param {number} height
   * @param {string} digits Row by row: each tile's cost, with 0 for a wall.
   */
  constructor(width, height, digits) {
    this.width = width;
    this.height = height;
    this.costs = new Uint8Array(width * height).map((_, index) => digits.charCodeAt(index) - 48);
  }

  /** @param {Point} tile */
  contains([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /**
   * All that is off the map is wall.
   * @param {number} x
   * @param {number} y
   */
  cost(x, y) {
    return this.contains([x, y]) ? this.costs[y * this.width + x] % NO_PARKING : 0;
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  forbidsParking(x, y) {
    return this.costs[y * this.width + x] >= NO_PARKING;
  }

  /**
   * @param {number} index
   * @param {number} cost
   */
  set(index, cost) {
    this.costs[index] = cost;
    this.version++;
  }
}

/** @param {string} colour As `#rrggbb`. */
const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function mix(from, to, share) {
  const parts = channels(from).map((part, index) => Math.round(part + (channels(to)[index] - part) * share));
  return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/** The colour of each cost. */
export const SHADES = [palette.wall, palette.floor].concat(
  [2, 3, 4, 5, 6, 7, 8, 9].map((cost) => mix(palette.floor, palette.terrain, (cost + 3) / 12)),
);

/**
 * Paints the part of a map that is in view. The work follows the size of the canvas, not of the map.
 * @param {CanvasRenderingContext2D} pen
 * @param {Ground} ground
 * @param {View} view
 */
export function paintGround(pen, ground, view) {
  pen.reset();
  (view.scale < SHAPELY * devicePixelRatio ? paintPixels : paintTiles)(pen, ground, view);
}

/** @type {typeof paintGround} */
function paintPixels(pen, ground, view) {
  const { width, height } = pen.canvas;
  const image = pen.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const bytes = [...SHADES, palette.stripe].flatMap((shade) => [...channels(shade), 255]);
  const shades = new Uint32Array(new Uint8Array(bytes).buffer);
  const right = Math.min(width, view.x + ground.width * view.scale);
  for (let y = Math.max(0, view.y); y < Math.min(height, view.y + ground.height * view.scale); y++) {
    const row = Math.floor((y - view.y) / view.scale) * ground.width;
    for (let x = Math.max(0, view.x); x < right; x++) {
      const cost = ground.costs[row + Math.floor((x - view.x) / view.scale)];
      pixels[y * width + x] = shades[cost >= NO_PARKING && (x + y) % 4 === 0 ? SHADES.length : cost % NO_PARKING];
    }
  }
  pen.putImageData(image, 0, 0);
}

/** @type {typeof paintGround} */
function paintTiles(pen, ground, { scale, x: left, y: top }) {
  /** @type {(corner: number, pixels: number, tiles: number) => number[]} */
  const seen = (corner, pixels, tiles) => [
    Math.max(0, Math.floor(-corner / scale)),
    Math.min(tiles, Math.ceil((pixels - corner) / scale)),
  ];
  const [firstX, endX] = seen(left, pen.canvas.width, ground.width);
  const [firstY, endY] = seen(top, pen.canvas.height, ground.height);
  // Edges on whole pixels leave no seams between tiles.
  const snap = (/** @type {number} */ tiles) => Math.round(tiles * scale);
  pen.translate(left, top);
  pen.roundRect(0, 0, snap(ground.width), snap(ground.height), 10 * devicePixelRatio);
  pen.clip();
  pen.fillStyle = palette.floor;
  pen.fill();
  const isDetailed = scale >= DETAILED * devicePixelRatio;
  for (let y = firstY; y < endY; y++) {
    for (let x = firstX; x < endX; x++) {
      const [cost, width, height] = [ground.cost(x, y), snap(x + 1) - snap(x), snap(y + 1) - snap(y)];
      /** @type {(colour: string, radii?: number[], less?: number) => void} */
      const block = (colour, radii, less = 0) => {
        pen.fillStyle = colour;
        pen.beginPath();
        pen.roundRect(snap(x), snap(y), width, height - less, radii);
        pen.fill();
      };
      if (cost > 1) block(SHADES[cost]);
      if (ground.forbidsParking(x, y)) paintStripes(pen, snap(x), snap(y), width, height);
      if (cost === 0) {
        // A corner is round where both tiles beside it are open.
        const radii = CORNERS.map(([dx, dy]) => (ground.cost(x + dx, y) && ground.cost(x, y + dy) ? scale / 4 : 0));
        const hasFace = ground.cost(x, y + 1) > 0;
        if (hasFace) block(palette.wallFace, radii);
        block(palette.wall, radii, hasFace ? snap(0.22) : 0);
      } else if (isDetailed && cost === 1) {
        const side = Math.max(2, snap(0.06));
        pen.fillStyle = palette.dot;
        pen.fillRect(snap(x + 0.5) - (side >> 1), snap(y + 0.5) - (side >> 1), side, side);
      } else if (isDetailed) {
        pen.fillStyle = "#ffffff38";
        pen.font = `600 ${snap(0.4)}px system-ui, sans-serif`;
        Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
        pen.fillText(String(cost), snap(x + 0.5), snap(y + 0.53));
      }
    }
  }
}

/**
 * Diagonal stripes across one tile, which join those of its neighbours.
 * @type {(pen: CanvasRenderingContext2D, x: number, y: number, width: number, height: number) => void}
 */
function paintStripes(pen, x, y, width, height) {
  Object.assign(pen, { strokeStyle: palette.stripe, lineWidth: Math.max(1, width / 12) });
  pen.beginPath();
  for (const share of [0.25, 0.75]) {
    pen.moveTo(x, y + height * share);
    pen.lineTo(x + width * share, y);
    pen.moveTo(x + width * share, y + height);
    pen.lineTo(x + width, y + height * share);
  }
  pen.stroke();
}

/** Clockwise from the top left, as `roundRect` takes them. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
