//! Groups too large to write out as scenes.

use std::collections::{HashMap, VecDeque};

use giveway::{Rect, Tile};
use giveway_cli::Scene;
use giveway_cli::scene::Fact;
use giveway_tests::checker::{Verdict, body};
use giveway_tests::scenes::{check, play};
use giveway_tests::traffic::Ending;
use giveway_tests::traffic::draft::{Draft, point};

const MAP: Rect = Rect::new(0, 0, 80, 64);

/// Just behind the wall and far from its door, so that many tiles that are near by straight line are a long walk away.
const GOAL: Tile = Tile::new(43, 50);

fn is_floor(tile: Tile) -> bool {
    MAP.contains(tile) && (tile.x != 40 || (2..7).contains(&tile.y))
}

/// The fewest eight-way steps from the goal to each tile.
fn walking_distances() -> HashMap<Tile, usize> {
    let (mut distances, mut open) = (HashMap::from([(GOAL, 0)]), VecDeque::from([GOAL]));
    while let Some(from) = open.pop_front() {
        for to in Rect::square(from, 1).grown(1).tiles() {
            let is_step = [to, Tile::new(from.x, to.y), Tile::new(to.x, from.y)].into_iter().all(is_floor);
            if is_step && !distances.contains_key(&to) {
                distances.insert(to, distances[&from] + 1);
                open.push_back(to);
            }
        }
    }
    distances
}

/// Each unit must arrive and end among the tiles nearest the goal that would hold the group twice, or a body beyond.
fn check_gathering(text: &str, starts: &[Tile], sizes: &[u8]) -> Verdict {
    let (ending, distances) = (Ending::of(text, 6000)?, walking_distances());
    let mut ranked: Vec<_> = distances.values().copied().collect();
    ranked.sort_unstable();
    let most = ranked[sizes.iter().map(|&size| 2 * usize::from(size * size)).sum::<usize>()] + 3;
    let (mut places, mut arrivals) = (starts.to_vec(), vec![None; sizes.len()]);
    for record in &ending.trace {
        match record.fact {
            Fact::Move { to, .. } => places[record.unit] = to,
            Fact::Arrived => arrivals[record.unit] = Some(places[record.unit]),
            _ => {}
        }
    }
    let is_near = |unit: usize, at| body(at, sizes[unit]).any(|tile| distances[&tile] <= most);
    let is_astray = |&unit: &usize| !arrivals[unit].is_some_and(|at| is_near(unit, at) && is_near(unit, places[unit]));
    let astray: Vec<_> = (0..sizes.len()).filter(is_astray).collect();
    let fault = |&unit: &usize| {
        let (count, arrival, end) = (astray.len(), arrivals[unit], places[unit]);
        format!("{count} units are not within {most} steps: unit {unit} arrives at {arrival:?} and ends at {end:?}")
    };
    astray.first().map(fault).map_or(Ok(()), Err)
}

/// Sends `count` units through the door, taking their sizes from `pattern` in turn.
fn gather(count: usize, pattern: &[u8], strict: bool) {
    let sizes: Vec<_> = pattern.iter().copied().cycle().take(count).collect();
    let pitch = u16::from(*pattern.iter().max().unwrap());
    let slots = Rect::new(0, 0, 39 / pitch, MAP.height / pitch).tiles();
    let starts: Vec<_> = slots.map(|Tile { x, y }| Tile::new(x * pitch, y * pitch)).take(count).collect();
    assert_eq!(starts.len(), count);
    let mut draft = Draft::new(true, strict, false);
    draft.draw(MAP.width, MAP.height, |tile| if is_floor(tile) { '.' } else { '#' });
    let keys = |(&at, size)| format!("at = {}, size = {size}, to = {}", point(at), point(GOAL));
    draft.units.extend(starts.iter().zip(&sizes).map(keys));
    let text = draft.to_string();
    check_gathering(&text, &starts, &sizes).unwrap_or_else(|fault| panic!("{fault}, in:\n{text}"));
}

#[test]
fn a_group_of_mixed_sizes_gathers_behind_a_door() {
    gather(200, &[1, 1, 2, 1, 1, 1, 2, 1, 1, 3], false);
}

#[test]
fn so_does_one_of_mixed_sizes_with_strict_spacing() {
    gather(60, &[1, 2, 1, 1, 3, 1], true);
}

#[test]
fn so_does_one_of_large_units() {
    gather(60, &[2], false);
}

#[test]
fn so_does_one_of_401_with_strict_spacing() {
    gather(401, &[1], true);
}

#[test]
fn so_does_one_of_450() {
    gather(450, &[1], false);
}

#[test]
fn a_group_loses_no_speed_when_its_goal_keeps_shifting() {
    for count in [7, 8] {
        let mut draft = Draft::new(true, false, false);
        draft.settings.push("ticks = 200".into());
        draft.draw(256, 256, |_| '.');
        for unit in 0..count {
            draft.units.push(format!("at = [0, {}], to = [250, 10]", 2 * unit));
            let shift = |(tick, y)| format!("tick = {tick}, every = 2, unit = 'u{unit}', to = [250, {y}]");
            draft.events.extend([(1, 11), (2, 10)].map(shift));
        }
        let text = format!("{draft}[expect]\nleast_steps = 180\n");
        let scene = Scene::parse(&text).unwrap();
        play(&scene, false).and_then(|run| check(&scene, &run)).unwrap_or_else(|fault| panic!("{fault}, in:\n{text}"));
    }
}
