//! What is sealed off changes no jam.

use giveway::Tile;
use giveway_cli::Scene;
use giveway_tests::scenes::{check, play};
use giveway_tests::seeds::{check_all, seeds};
use giveway_tests::traffic::draft::Draft;
use giveway_tests::traffic::knots::Knot;
use giveway_tests::traffic::packed::small_jam;
use giveway_tests::traffic::sealed::{Pair, delay};

fn check_pairs(count: u64, jam: impl Fn(u64) -> Draft + Sync) {
    let pair = |seed| Pair::new(jam(seed), seed);
    let are_same = check_all(seeds(count), |seed| pair(seed).check(), |seed| pair(seed).busy.to_string());
    let excused = are_same.iter().filter(|&&is_same| !is_same).count();
    assert!(excused <= are_same.len().div_ceil(10), "the budget ran short in {excused} of {}", are_same.len());

    // An edit or a weight may have a unit take another way that is as good, so only the outcome is compared.
    let delays = |seed| {
        let Pair { plain, alone, .. } = pair(seed);
        Ok([delay(&plain, plain.units.len())?, delay(&alone, plain.units.len())?])
    };
    let delays = check_all(seeds(count), delays, |seed| pair(seed).alone.to_string());
    let [plain, edited] = [0, 1].map(|side| delays.iter().map(|pair| pair[side]).sum::<u64>());
    assert!(100 * edited <= 103 * plain, "{plain} ticks in all, but {edited} beside edits");
}

#[test]
fn a_busy_room_changes_no_knot() {
    check_pairs(160, |seed| Knot::new(seed).draft());
}

#[test]
fn a_busy_room_changes_no_small_jam() {
    check_pairs(400, small_jam);
}

#[test]
fn a_fleet_in_a_sealed_room_does_not_slow_three_robots_at_a_dock() {
    let mut draft = Draft::new(false, false, true);
    draft.settings.push("ticks = 100".into());
    draft.draw(40, 44, |Tile { x, y }| if y > 3 || y == 0 && x < 6 || y < 3 && x == 1 { '.' } else { '#' });
    draft.units.extend((3..6).map(|x| format!("at = [{x}, 0], to = [{}, 0]", 8 - x)));
    let rounds = |y| format!("[39, {y}], [0, {y}], ").repeat(6);
    draft.units.extend((4..44).map(|y| format!("at = [0, {y}], then = [{}]", rounds(y))));
    let text = format!("{draft}[expect]\nleast_steps = 1\narrive_by = {{u0 = 60, u2 = 60}}\n");
    let scene = Scene::parse(&text).unwrap();
    play(&scene, false).and_then(|run| check(&scene, &run)).unwrap_or_else(|fault| panic!("{fault}, in:\n{text}"));
}
