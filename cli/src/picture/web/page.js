// What every page needs of the document.

/**
 * The element that a selector picks, which must be of this class.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Makes an element. Strings among its children stay text, whatever they hold.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * The children of a `<dl>`.
 * @param {Record<string, Node | string>} facts
 */
export function listFacts(facts) {
  return Object.entries(facts).flatMap(([term, value]) => [make("dt", {}, term), make("dd", {}, value)]);
}

/**
 * Calls `listener` with each key that is pressed while `view` shows, unless the browser or a control has a use for it.
 * The listener answers whether it had one.
 * @param {HTMLElement} view
 * @param {(key: string) => boolean} listener
 */
export function onKey(view, listener) {
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const takesSpace = target instanceof Element && target.matches("button, [type=checkbox]");
    const isTaken = target instanceof HTMLSelectElement || (key === " " && takesSpace);
    if (view.hidden || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    if (listener(key.length === 1 ? key.toLowerCase() : key)) event.preventDefault();
  });
}

// A button that kept the focus after a click would take the space bar, which plays and pauses.
addEventListener(
  "click",
  ({ detail, target }) => detail && target instanceof Element && target.closest("button")?.blur(),
);

/**
 * Gives a function that runs `work` before the screen is next shown: once, however often it is called.
 * @param {() => void} work
 */
export function oncePerFrame(work) {
  let isDue = false;
  const run = () => {
    isDue = false;
    work();
  };
  return () => {
    if (!isDue) requestAnimationFrame(run);
    isDue = true;
  };
}

/** @param {number} number */
export const count = (number) => number.toLocaleString("en");

/** The bytes that the page carries. */
export function unpack() {
  const text = atob(find("#cargo", HTMLScriptElement).text);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
