//! The rule checker accepts what the rules allow and names each way of breaking them.

use giveway::Tile;
use giveway_cli::Scene;
use giveway_cli::scene::{Fact, Jam, Record};
use giveway_tests::scenes::check_rules;

fn step(tick: u32, unit: usize, from: [u16; 2], to: [u16; 2], end: u32) -> Record {
    Record { tick, unit, fact: Fact::Move { from: Tile::from(from), to: Tile::from(to), end: Some(end) } }
}

/// The verdict on a trace of units at (0, 0), (1, 0) and (1, 1), beside a wall at (2, 1).
fn verdict(settings: &str, trace: &[Record]) -> Result<(), String> {
    let text = format!(
        "{settings}
        map = \"....\\n..#.\\n....\"
        units = [{{name = 'a', at = [0, 0], to = [0, 1]}}, {{name = 'b', at = [1, 0]}}, {{name = 'c', at = [1, 1]}}]"
    );
    check_rules(&Scene::parse(&text).unwrap(), trace).map(drop)
}

#[track_caller]
fn refuses(fault: &str, settings: &str, trace: &[Record]) {
    let said = verdict(settings, trace).unwrap_err();
    assert!(said.contains(fault), "{said}");
}

const STRICT: &str = "spacing = 'strict'";

#[test]
fn following_needs_close_spacing_and_a_leader_that_is_no_slower() {
    let follow = |leader_end| [step(0, 0, [0, 0], [1, 0], 1), step(0, 1, [1, 0], [2, 0], leader_end)];
    assert_eq!(verdict("", &follow(1)), Ok(()));
    refuses("does not wait", STRICT, &follow(1));
    refuses("catches up", "", &follow(2));
}

#[test]
fn three_may_rotate_but_two_may_not_swap() {
    let (a, b) = (step(0, 0, [0, 0], [1, 0], 1), step(0, 1, [1, 0], [1, 1], 1));
    assert_eq!(verdict("", &[a, b, step(0, 2, [1, 1], [0, 0], 1)]), Ok(()));
    refuses("swaps", "", &[a, step(0, 1, [1, 0], [0, 0], 1)]);
    refuses("shares a tile", "", &[a]);
}

#[test]
fn diagonals_keep_off_walls_and_each_other() {
    let diagonal = step(0, 1, [1, 0], [0, 1], 1);
    assert_eq!(verdict("", &[diagonal]), Ok(()));
    refuses("sweeps through", STRICT, &[diagonal]);
    refuses("jumps", "moves = 4", &[diagonal]);
    refuses("crosses", "", &[diagonal, step(0, 0, [0, 0], [1, 1], 1), step(0, 2, [1, 1], [1, 2], 1)]);
    refuses("cuts a wall's corner", "", &[step(0, 2, [1, 1], [2, 0], 1)]);
    refuses("enters a wall", "", &[step(0, 2, [1, 1], [2, 1], 1)]);
}

#[test]
fn steps_take_their_time() {
    let zigzag = |tick: u32| {
        let ends = [[1, 1], [0, 2]];
        step(tick, 2, ends[tick as usize % 2], ends[1 - tick as usize % 2], tick + 1)
    };
    assert_eq!(verdict("", &[0, 1].map(zigzag)), Ok(()));
    refuses("too fast", "", &[0, 1, 2].map(zigzag));
    refuses("in mid-step", "", &[step(0, 1, [1, 0], [2, 0], 2), step(1, 1, [2, 0], [3, 0], 2)]);
}

#[test]
fn events_change_what_is_allowed() {
    let event = |event| format!("events = [{{tick = 0, {event}}}]");
    assert_eq!(verdict(&event("unit = 'b', remove = true"), &[step(0, 0, [0, 0], [1, 0], 1)]), Ok(()));
    let down = step(0, 0, [0, 0], [0, 1], 1);
    refuses("while attacking", &event("unit = 'a', attacking = true"), &[down]);
    refuses("enters a wall", &event("wall = [0, 1]"), &[down]);
    refuses("too fast", &event("unit = 'a', late_by = 3"), &[down]);
}

#[test]
fn reports_must_be_true() {
    let report = |tick, fact| Record { tick, unit: 0, fact };
    let down = step(0, 0, [0, 0], [0, 1], 1);
    assert_eq!(verdict("", &[down, report(1, Fact::Arrived)]), Ok(()));
    refuses("not at", "", &[report(0, Fact::Arrived)]);
    refuses("without an open order", "", &[down, report(1, Fact::Arrived), report(2, Fact::Arrived)]);
    refuses("no wall cuts it off", "", &[report(0, Fact::Unreachable)]);
    refuses("cannot be blocked", "", &[report(0, Fact::Blocked { by: 0, jam: Jam::Proved })]);
}
