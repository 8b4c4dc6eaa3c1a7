// The mouse, touch and the keyboard, all turned into the same few gestures on a board.

/** @import { Board } from "giveway/board.js" */
/** @import { Point } from "giveway/ground.js" */

/**
 * What follows a press. Without `drag`, dragging moves the view.
 * @typedef {object} Stroke
 * @property {(point: Point) => void} [drag]
 * @property {() => void} [tap] The press ended where it began.
 * @property {() => void} [end] It is over, one way or another.
 */

/** @typedef {(point: Point, how: {isSecondary: boolean, adds: boolean}) => Stroke} Press */

/** A press that strays fewer pixels is a tap. */
const SLOP = 6;

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(point: Point) => Point} */
export const tileOf = ([x, y]) => [Math.floor(x), Math.floor(y)];

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @type {(event: MouseEvent) => Point} */
const pixelOf = (event) => [event.clientX, event.clientY];

/**
 * @param {Board} board
 * @param {Press} press
 */
export function listen(board, press) {
  listenToPointers(board, press);
  listenToKeys(board, press);
  board.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  board.canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    board.pin(board.pointAt(pixelOf(event)), pixelOf(event), Math.exp(-pixels / 400));
  });
}

/** @type {typeof listen} */
function listenToPointers(board, press) {
  /** @type {Map<number, Point>} Where each finger or button that is down was last. */
  const held = new Map();
  /** @type {{begin: () => Stroke, from: Point, stroke?: Stroke} | undefined} */
  let gesture;

  board.canvas.addEventListener("pointerdown", (event) => {
    board.canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    gesture?.stroke?.end?.();
    const [point, how] = [board.pointAt(pixelOf(event)), { isSecondary: event.button === 2, adds: event.shiftKey }];
    // Nothing begins until it strays or lifts, as a first finger may yet turn out to be half of a pinch.
    gesture =
      held.size === 1 && event.button !== 1 ? { begin: () => press(point, how), from: pixelOf(event) } : undefined;
  });

  board.canvas.addEventListener("pointermove", (event) => {
    const [before, now] = [held.get(event.pointerId), pixelOf(event)];
    const tile = tileOf(board.pointAt(now));
    board.cursor = event.pointerType === "mouse" && board.ground.contains(tile) ? tile : undefined;
    board.refresh();
    if (!before || (gesture && !gesture.stroke && distance(gesture.from, now) < SLOP)) return;
    held.set(event.pointerId, now);
    if (gesture) gesture.stroke ??= gesture.begin();
    const other = [...held.values()].find((pixel) => pixel !== now);
    if (gesture?.stroke?.drag) gesture.stroke.drag(board.pointAt(now));
    else if (!other) board.pin(board.pointAt(before), now);
    else {
      /** @type {(pixel: Point) => Point} */
      const halfway = ([x, y]) => [(x + other[0]) / 2, (y + other[1]) / 2];
      board.pin(board.pointAt(halfway(before)), halfway(now), distance(now, other) / (distance(before, other) || 1));
    }
  });

  /** @param {PointerEvent} event */
  const lift = (event) => {
    held.delete(event.pointerId);
    if (gesture && !gesture.stroke && event.type === "pointerup") tap(gesture.begin());
    gesture?.stroke?.end?.();
    gesture = undefined;
  };
  board.canvas.addEventListener("pointerup", lift);
  board.canvas.addEventListener("pointercancel", lift);
  board.canvas.addEventListener("pointerleave", () => {
    board.cursor = undefined;
    board.refresh();
  });
}

/** @param {Stroke} stroke */
function tap(stroke) {
  stroke.tap?.();
  stroke.end?.();
}

/**
 * Arrows move a cursor, Enter taps, and arrows with Shift drag.
 * @type {typeof listen}
 */
function listenToKeys(board, press) {
  /** @type {Stroke | undefined} */
  let stroke;
  /** @type {(tile: Point) => Point} */
  const middle = ([x, y]) => [x + 0.5, y + 0.5];
  const end = () => {
    stroke?.end?.();
    stroke = undefined;
  };

  board.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [cursor, way] = [board.cursor ?? tileOf(board.centre), ARROWS[event.key]];
    if (way) {
      /** @type {Point} */
      const next = [cursor[0] + way[0], cursor[1] + way[1]];
      board.cursor = board.ground.contains(next) ? next : cursor;
      if (event.shiftKey) stroke ??= press(middle(cursor), { isSecondary: false, adds: false });
      stroke?.drag?.(middle(board.cursor));
      board.reveal(board.cursor);
    } else if (event.key === "Enter") {
      board.cursor = cursor;
      tap(press(middle(cursor), { isSecondary: false, adds: event.shiftKey }));
    } else if (event.key === "+" || event.key === "=") board.look(board.zoom * 1.5, cursor);
    else if (event.key === "-") board.look(board.zoom / 1.5, cursor);
    else if (event.key === "0") board.fit();
    else return;
    event.preventDefault();
    board.refresh();
  });
  board.canvas.addEventListener("keyup", (event) => event.key === "Shift" && end());
  board.canvas.addEventListener("blur", end);
}
