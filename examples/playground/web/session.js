// A scene being played live. All that the visitor does becomes part of its script.

import { Film } from "giveway/film.js";
import { call } from "playground/library.js";

/** @import { Action, SceneUnit, Script } from "playground/library.js" */

export class Session {
  /** The hash of the crowd's state after the film's last tick. */
  hash = "";
  /** @type {{tick: number, script: Script} | undefined} Changes not yet played, and the first tick that they touch. */
  #draft;

  /**
   * Throws if the file is no scene.
   * @param {string} base
   */
  constructor(base) {
    /** @type {Script} */
    this.script = { base, units: [], events: [] };
    this.film = new Film(call("start", this.script));
  }

  /**
   * Adds to the script at a tick, and drops what the visitor had added after that.
   * @param {number} tick
   * @param {{actions?: Action[], units?: SceneUnit[]}} additions
   */
  add(tick, { actions = [], units = [] }) {
    const old = this.#draft?.script ?? this.script;
    const script = {
      base: old.base,
      units: old.units.filter(({ enters = 0 }) => enters <= tick),
      events: old.events.filter((event) => event.tick <= tick).concat(actions.map((action) => ({ tick, ...action }))),
    };
    for (const unit of units) script.units.push(tick ? { ...unit, enters: tick } : unit);
    this.#draft = { tick: Math.min(tick, this.#draft?.tick ?? tick), script };
  }

  /** The units that the visitor has added, played or not. */
  get added() {
    return (this.#draft?.script ?? this.script).units;
  }

  /**
   * Plays up to a tick, if the scene lasts so long. A change to the past makes a new film. One that is refused throws,
   * and is dropped.
   * @param {number} tick
   */
  reach(tick) {
    const draft = this.#draft;
    this.#draft = undefined;
    if (draft) {
      const isAhead = draft.tick > this.film.lastTick;
      if (!isAhead || !call("amend", draft.script)) this.film = new Film(call("start", draft.script));
      this.script = draft.script;
    } else if (this.hash && tick <= this.film.lastTick) return;
    const played = call("advance", tick);
    this.film.extend(played.frames, played.tick);
    this.hash = played.hash;
  }

  /** The scene file that plays as this session has. */
  text() {
    return call("write", this.script);
  }
}
