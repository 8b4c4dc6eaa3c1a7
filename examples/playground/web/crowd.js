// The crowd view: a live scene in which the visitor gives orders and builds.

import { distance, listen, tileOf } from "giveway/gestures.js";
import { count, find, listFacts, make, oncePerFrame, onKey } from "giveway/page.js";
import * as paint from "giveway/paint.js";
import palette from "giveway/palette.json";
import { Stage } from "giveway/stage.js";
import { Transport } from "giveway/transport.js";
import { call } from "playground/library.js";
import { thousandUnits } from "playground/maps.js";
import scenes from "playground/scenes";
import { Session } from "playground/session.js";
import { BRUSHES, brush, choices, tools } from "playground/tools.js";

/** @import { Pose } from "giveway/film.js" */
/** @import { Press, Stroke } from "giveway/gestures.js" */
/** @import { Point } from "giveway/ground.js" */
/** @import { Action } from "playground/library.js" */

/** @type {Record<string, string>} */
const SCENES = {
  Town: scenes.town,
  Avoidance: scenes.avoidance,
  Stalling: scenes.stalling,
  Groups: scenes.groups,
  Deadlocks: scenes.deadlocks,
  "1,000 units": thousandUnits(),
};

/** The limit of the scene's own reader, checked before the file is taken into memory. */
const MAX_BYTES = 64 << 20;

export class CrowdView {
  session = new Session(SCENES.Town);
  name = "town";
  #replayTick = oncePerFrame(() => this.transport.seek(Math.ceil(this.transport.time)));

  /** @param {HTMLElement} view */
  constructor(view) {
    this.part = (/** @type {string} */ name) => find(`.${name}`, HTMLElement, view);
    this.stage = new Stage(view, this.session.film);
    this.stage.plan = (unit) => call("plan", unit);
    this.stage.onselect = () => this.#enableActions();
    this.transport = new Transport(view, {
      noun: "Tick",
      // The steps of the last tick play out until the next.
      end: () => this.session.film.lastTick + 0.999,
      rate: () => this.session.film.rate,
      reach: (time) => this.#attempt(() => this.session.reach(Math.floor(time))),
      show: (time) => this.#show(time),
    });
    this.inHand = tools(view, ["Select", ...Object.keys(BRUSHES), "Add unit", "No parking"]);
    listen(this.stage.board, (point, how) => this.#press(point, how));
    this.presets = choices(this.part("presets"), Object.keys(SCENES), (name) => this.#load(name, SCENES[name]));

    const picker = make("input", { type: "file", accept: ".toml", onchange: () => this.#open(picker) });
    this.part("all").onclick = () => this.stage.select(this.stage.poses.map((pose) => pose.unit));
    this.part("attack").onclick = () => this.#toggleAttack();
    this.part("remove").onclick = () => this.#tell(this.#chosen(), { remove: true });
    this.part("open").onclick = () => picker.click();
    this.part("export").onclick = () => this.#export();
    onKey(view, (key) => {
      const button = { a: "attack", e: "all", Delete: "remove", Backspace: "remove" }[key];
      if (button) this.part(button).click();
      return button !== undefined;
    });
  }

  /**
   * Says on the page why something was refused.
   * @param {() => void} action
   */
  #attempt(action) {
    try {
      action();
    } catch (error) {
      this.part("problem").textContent = error instanceof Error ? error.message : String(error);
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #load(name, text) {
    this.session = new Session(text);
    this.name = name
      .toLowerCase()
      .replace(/\.toml$|,/g, "")
      .replaceAll(" ", "-");
    this.part("about").textContent = this.session.film.about;
    this.part("problem").textContent = "";
    this.stage.selected.clear();
    this.transport.begin();
    this.stage.board.fit();
  }

  /** @param {HTMLInputElement} picker */
  async #open(picker) {
    const [file] = picker.files ?? [];
    if (!file) return;
    const text = await file.slice(0, MAX_BYTES + 1).text();
    picker.value = "";
    this.#attempt(() => {
      if (file.size > MAX_BYTES) throw new Error(`the scene is larger than the limit of ${MAX_BYTES >> 20} MiB`);
      this.#load(file.name, text);
      for (const button of this.presets) button.ariaPressed = "false";
    });
  }

  #export() {
    const href = URL.createObjectURL(new Blob([this.session.text()], { type: "application/toml" }));
    make("a", { href, download: `${this.name}.toml` }).click();
    URL.revokeObjectURL(href);
  }

  /** @param {number} time */
  #show(time) {
    const { film, hash } = this.session;
    if (this.stage.film !== film) this.stage.load(film);
    this.stage.show(time);
    this.#enableActions();
    this.part("totals").replaceChildren(...listFacts({ [`Hash at ${count(film.lastTick)}`]: make("code", {}, hash) }));
  }

  #chosen() {
    return this.stage.poses.filter((pose) => this.stage.selected.has(pose.unit));
  }

  #enableActions() {
    const chosen = this.#chosen();
    for (const name of ["attack", "remove"]) this.part(name).toggleAttribute("disabled", chosen.length === 0);
    this.part("attack").ariaPressed = String(chosen.length > 0 && chosen.every(isAttacking));
  }

  /**
   * Adds to the scene at the next tick. While it is paused, that tick is played again, so the change shows at once.
   * @param {Parameters<Session["add"]>[1]} additions
   */
  #add(additions) {
    const { time, isPlaying } = this.transport;
    this.session.add(isPlaying ? Math.floor(time) + 1 : Math.ceil(time), additions);
    this.part("problem").textContent = "";
    if (!isPlaying) this.#replayTick();
  }

  /**
   * @param {Pose[]} poses
   * @param {Action} action
   */
  #tell(poses, action) {
    if (poses.length) this.#add({ actions: poses.map(({ figure }) => ({ unit: figure.name, ...action })) });
  }

  #toggleAttack() {
    this.#tell(this.#chosen(), { attacking: !this.#chosen().every(isAttacking) });
  }

  /** @param {Point} point */
  #order(point) {
    if (!this.session.film.ground.contains(point)) return;
    this.#tell(this.#chosen().filter(isAttacking), { attacking: false });
    this.#tell(this.#chosen(), { to: tileOf(point) });
  }

  /** @type {Press} */
  #press(point, { isSecondary, adds }) {
    const { ground } = this.session.film;
    if (isSecondary) return { tap: () => this.#order(point) };
    if (this.inHand() === "Select") return this.#select(point, adds);
    if (this.inHand() === "Add unit") return brush(ground, point, (tile) => this.#recruit(tile));
    if (this.inHand() === "No parking")
      return brush(ground, point, (tile) => {
        if (ground.cost(...tile) && !ground.forbidsParking(...tile)) this.#add({ actions: [{ no_parking: tile }] });
      });
    const cost = BRUSHES[/** @type {keyof typeof BRUSHES} */ (this.inHand())];
    return brush(ground, point, (tile) => {
      const floor = cost > 1 ? { floor: tile, ground: cost } : { floor: tile };
      if (ground.cost(...tile) !== cost) this.#add({ actions: [cost ? floor : { wall: tile }] });
      if (cost === BRUSHES.Erase && ground.forbidsParking(...tile)) this.#add({ actions: [{ parking: tile }] });
    });
  }

  /**
   * A tap picks a unit, or sends the selection to the ground there. A drag selects all in its box.
   * @param {Point} from
   * @param {boolean} adds
   * @returns {Stroke}
   */
  #select(from, adds) {
    const { stage } = this;
    const kept = adds ? [...stage.selected] : [];
    const tap = () => {
      const unit = stage.unitAt(from);
      if (unit === undefined) this.#order(from);
      else if (stage.selected.has(unit) && (adds || stage.selected.size === 1))
        stage.select(kept.filter((other) => other !== unit));
      else stage.select([...kept, unit]);
    };
    const drag = (/** @type {Point} */ to) => {
      const [left, top] = [0, 1].map((axis) => Math.min(from[axis], to[axis]));
      const [width, height] = [0, 1].map((axis) => Math.abs(from[axis] - to[axis]));
      const isInside = (/** @type {Pose} */ { centre: [x, y], figure: { size } }) =>
        Math.abs(x - left - width / 2) < (width + size * 0.8) / 2 &&
        Math.abs(y - top - height / 2) < (height + size * 0.8) / 2;
      stage.overlay = (pen, scale) => {
        Object.assign(pen, { fillStyle: `${palette.light}14`, strokeStyle: palette.light, lineWidth: 1 / scale });
        pen.fillRect(left, top, width, height);
        pen.strokeRect(left, top, width, height);
      };
      stage.select([...kept, ...stage.poses.filter(isInside).map((pose) => pose.unit)]);
    };
    const end = () => {
      stage.overlay = () => {};
      stage.board.refresh();
    };
    return { tap, drag, end };
  }

  /** @param {Point} at */
  #recruit(at) {
    const { ground, cast, pace } = this.session.film;
    const covers = (/** @type {Pose} */ { centre, figure }) =>
      distance(centre, paint.centreOf(at)) < figure.size * 0.75;
    if (ground.cost(...at) === 0 || this.stage.poses.some(covers)) return;
    const taken = new Set([...cast, ...this.session.added].map(({ name }) => name));
    let number = 1;
    while (taken.has(`recruit${number}`)) number++;
    this.#add({ units: [{ name: `recruit${number}`, at, pace }] });
  }
}

/** @param {Pose} pose */
const isAttacking = (pose) => pose.doing.kind === "attacking";
