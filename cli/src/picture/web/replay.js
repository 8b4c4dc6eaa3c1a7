// The page that `giveway run`, `mapf` and `path` write.

import { Board } from "giveway/board.js";
import { Film } from "giveway/film.js";
import { distance, listen } from "giveway/gestures.js";
import { count, find, listFacts, make, unpack } from "giveway/page.js";
import * as paint from "giveway/paint.js";
import palette from "giveway/palette.json";
import { Stage } from "giveway/stage.js";
import { Transport } from "giveway/transport.js";

/** @import { Recording, Route } from "giveway/film.js" */
/** @import { Point } from "giveway/ground.js" */

/** So many of a scenario's other paths show faintly. */
const MOST_FAINT = 300;

/** @type {Recording} */
const recording = await unpack().json();
const { title, about, width, height, cast, routes } = recording;
const [view, film] = [find("main", HTMLElement), new Film(recording)];

document.title = `${title} · giveway`;
find("h1", HTMLElement).textContent = title;
find(".about", HTMLElement).textContent = about;
/** @type {Record<string, string>} */
const totals = routes.length ? { Queries: count(routes.length) } : { Units: count(cast.length) };
find(".totals", HTMLElement).append(...listFacts({ Map: `${width} × ${height}`, ...totals }));
if (routes.length) showRoutes();
else showRun();

function showRun() {
  const stage = new Stage(view, film);
  listen(stage.board, (point) => ({ tap: () => stage.select([stage.unitAt(point) ?? -1]) }));
  const [end, rate] = [() => film.lastTick, () => film.rate];
  new Transport(view, { noun: "Tick", end, rate, show: (time) => stage.show(time) }).begin();
}

function showRoutes() {
  let shown = routes[0];
  const stride = Math.ceil(routes.length / MOST_FAINT);
  const faint = routes.filter((_, place) => place % stride === 0);
  const centres = (/** @type {Route} */ route) => route.turns.map((tile) => paint.centreOf(tile));
  const board = new Board(find(".board", HTMLElement), (pen, scale) => {
    const style = { colour: palette.units[1], width: 1.5 / scale, alpha: Math.max(0.12, 1.5 / (faint.length + 2)) };
    for (const route of faint) paint.line(pen, centres(route), style);
    paint.path(pen, centres(shown), palette.units[0], scale);
    paint.start(pen, shown.ends[0], scale);
    paint.goal(pen, shown.ends[1], scale);
  });
  board.show(film.ground);
  for (const part of view.querySelectorAll(".legend, .of-runs")) part.remove();

  const show = (/** @type {number} */ time) => {
    shown = routes[Math.floor(time)];
    const [from, to] = shown.ends.map((tile) => tile.join(", "));
    const facts = listFacts({ From: from, To: to, Turns: count(Math.max(0, shown.turns.length - 2)) });
    const caption = make("h3", {}, shown.caption[0].toUpperCase() + shown.caption.slice(1));
    find(".inspector", HTMLElement).replaceChildren(caption, make("dl", {}, ...facts));
    board.refresh();
  };
  show(0);
  const reel = { noun: "Query", first: 1, end: () => routes.length - 1, rate: () => 2, show };
  const transport = routes.length > 1 ? new Transport(view, reel) : undefined;
  transport?.seek(0);
  listen(board, (point) => ({ tap: () => transport?.jump(nearestRoute(point)) }));
}

/**
 * The query that starts or ends nearest to a point.
 * @param {Point} point
 */
function nearestRoute(point) {
  const gaps = routes.map((route) => Math.min(...route.ends.map((tile) => distance(paint.centreOf(tile), point))));
  return gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap)));
}
