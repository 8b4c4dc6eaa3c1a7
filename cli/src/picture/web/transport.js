// The bar that plays, steps and scrubs.

import { count, make, onKey } from "giveway/page.js";

/**
 * What is played.
 * @typedef {object} Reel
 * @property {string} noun What one unit of time is called.
 * @property {number} [first] The number by which time zero goes, if not 0.
 * @property {() => number} end
 * @property {(time: number) => number} rate Units of time a second.
 * @property {(time: number) => void} show
 * @property {(time: number) => void} [reach] A live reel is asked to grow this far, and playing waits at its end.
 */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];

const ICONS = {
  rewind: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15.5 5l1.7 1.7L11.9 12l5.3 5.3-1.7 1.7-7-7z",
  play: "M8 4.5v15L20 12z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  forward: "M8.5 5L6.8 6.7l5.3 5.3-5.3 5.3L8.5 19l7-7z",
};

/** @param {string} outline */
function icon(outline) {
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  picture.setAttribute("viewBox", "0 0 24 24");
  path.setAttribute("d", outline);
  picture.append(path);
  return picture;
}

export class Transport {
  time = 0;
  isPlaying = false;
  #slider = make("input", { type: "range", min: "0", oninput: () => this.jump(this.#slider.valueAsNumber) });
  #speed = make(
    "select",
    { ariaLabel: "Speed" },
    ...SPEEDS.map((speed) => new Option(`${speed}×`, `${speed}`, false, speed === 1)),
  );
  #clock = make("output", { ariaLive: "off" });
  #toggle = make("button", { className: "primary" });

  /**
   * @param {HTMLElement} view The bar goes at its end.
   * @param {Reel} reel
   */
  constructor(view, reel) {
    this.reel = reel;
    this.#slider.ariaLabel = reel.noun;
    /** @type {[HTMLButtonElement, string, string, () => void][]} */
    const controls = [
      [make("button", {}, icon(ICONS.rewind)), "Rewind", "r", () => this.seek(0)],
      [make("button", {}, icon(ICONS.back)), "Step back", ",", () => this.jump(Math.ceil(this.time) - 1)],
      [this.#toggle, "Play", " ", () => this.#playOrPause()],
      [make("button", {}, icon(ICONS.forward)), "Step", ".", () => this.jump(Math.floor(this.time) + 1)],
    ];
    const buttons = controls.map(([button, ariaLabel, key, onclick]) =>
      Object.assign(button, { ariaLabel, onclick, title: `${ariaLabel} (${key.trim().toUpperCase() || "Space"})` }),
    );
    view.append(make("footer", { className: "transport" }, ...buttons, this.#slider, this.#clock, this.#speed));
    onKey(view, (pressed) => {
      const control = controls.find(([, , key]) => key === pressed);
      control?.[3]();
      return control !== undefined;
    });
    this.play(false);

    let before = 0;
    const animate = (/** @type {number} */ now) => {
      requestAnimationFrame(animate);
      // After a stall it goes on from where it was.
      const seconds = Math.min(now - before, 100) / 1000;
      before = now;
      if (this.isPlaying && !view.hidden) this.#advance(seconds * Number(this.#speed.value) * reel.rate(this.time));
    };
    requestAnimationFrame(animate);
  }

  /** @param {number} span */
  #advance(span) {
    this.reel.reach?.(this.time + span);
    if (this.time < this.reel.end()) this.seek(this.time + span);
    else if (!this.reel.reach) this.play(false);
  }

  #playOrPause() {
    if (!this.isPlaying && !this.reel.reach && this.time >= this.reel.end()) this.seek(0);
    this.play(!this.isPlaying);
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    this.isPlaying = isPlaying;
    this.#toggle.ariaLabel = isPlaying ? "Pause" : "Play";
    this.#toggle.replaceChildren(icon(isPlaying ? ICONS.pause : ICONS.play));
  }

  /** Plays from the start, unless the reader has asked for less motion. */
  begin() {
    this.seek(0);
    this.play(!matchMedia("(prefers-reduced-motion)").matches);
  }

  /**
   * Pauses at a time.
   * @param {number} time
   */
  jump(time) {
    this.play(false);
    this.seek(time);
  }

  /** @param {number} time */
  seek(time) {
    this.reel.reach?.(time);
    const end = this.reel.end();
    this.time = Math.max(0, Math.min(end, time));
    Object.assign(this.#slider, { max: Math.floor(end), value: Math.floor(this.time) });
    this.#slider.style.setProperty("--done", `${(100 * Math.floor(this.time)) / (Math.floor(end) || 1)}%`);
    const [now, last] = [this.time, end].map((time) => count(Math.floor(time) + (this.reel.first ?? 0)));
    this.#clock.value = `${this.reel.noun} ${now} / ${last}`;
    this.reel.show(this.time);
  }
}
