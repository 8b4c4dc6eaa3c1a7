// What the two views share: rows of choices, and the brushes that paint a map.

import { distance, tileOf } from "giveway/gestures.js";
import { find, make, onKey } from "giveway/page.js";

/** @import { Stroke } from "giveway/gestures.js" */
/** @import { Ground, Point } from "giveway/ground.js" */

/** What each brush makes a tile cost. */
export const BRUSHES = { Wall: 0, Marsh: 5, Erase: 1 };

/**
 * Fills a group with buttons, of which one is pressed.
 * @param {HTMLElement} group
 * @param {string[]} names
 * @param {(name: string) => void} choose
 */
export function choices(group, names, choose) {
  const buttons = names.map((name) => {
    const onclick = () => {
      for (const button of buttons) button.ariaPressed = String(button.textContent === name);
      choose(name);
    };
    return make("button", { onclick }, name);
  });
  group.append(...buttons);
  buttons[0].click();
  return buttons;
}

/**
 * Fills a view's row of tools, which the digits also pick. Gives a function that names the one in hand.
 * @param {HTMLElement} view
 * @param {string[]} names
 */
export function tools(view, names) {
  let inHand = "";
  const buttons = choices(find(".tools", HTMLElement, view), names, (name) => {
    inHand = name;
  });
  for (const [place, button] of buttons.entries()) button.title = `${names[place]} (${place + 1})`;
  onKey(view, (key) => {
    const button = buttons[Number(key) - 1];
    button?.click();
    return button !== undefined;
  });
  return () => inHand;
}

/**
 * A stroke that hands each tile it crosses to `paint` once, leaving no gap however fast it moves.
 * @param {Ground} ground
 * @param {Point} from
 * @param {(tile: Point) => void} paint
 * @returns {Stroke}
 */
export function brush(ground, from, paint) {
  const painted = new Set();
  let last = from;
  const drag = (/** @type {Point} */ to) => {
    const parts = Math.ceil(distance(last, to) * 4) || 1;
    for (let part = 0; part <= parts; part++) {
      const tile = tileOf([last[0] + ((to[0] - last[0]) * part) / parts, last[1] + ((to[1] - last[1]) * part) / parts]);
      if (ground.contains(tile) && !painted.has(tile.join())) paint(tile);
      painted.add(tile.join());
    }
    last = to;
  };
  return { drag, tap: () => drag(from) };
}
