//! The checker's oracles accept true verdicts and name false ones.

use giveway_cli::Scene;
use giveway_cli::scene::{Fact, Jam, Record};
use giveway_tests::checker::{Proofs, Verdict};
use giveway_tests::scenes::{check_ending, check_rules};
use giveway_tests::seeds::{check_all, seeds};
use giveway_tests::traffic::draft::Draft;
use giveway_tests::traffic::knots::Knot;

const BY_FLOOD: Verdict<Proofs> = Ok(Proofs { by_flood: 1, by_force: 0, undecided: 0 });
const BY_FORCE: Verdict<Proofs> = Ok(Proofs { by_flood: 0, by_force: 1, undecided: 0 });
const FOUR: &str = "moves = 4";

/// `map` has its rows apart by spaces.
fn scene(settings: &str, map: &str, units: &[&str]) -> Scene {
    let (rows, units) = (map.split(' ').map(Into::into).collect(), units.iter().map(|&keys| keys.into()).collect());
    let text = Draft { settings: vec![settings.into()], rows, units, events: Vec::new() }.to_string();
    Scene::parse(&text).unwrap()
}

fn said(tick: u32, fact: Fact) -> Record {
    Record { tick, unit: 0, fact }
}

fn blocked(tick: u32) -> Record {
    said(tick, Fact::Blocked { by: 1, jam: Jam::Proved })
}

fn step(tick: u32, unit: usize, from: [u16; 2], to: [u16; 2]) -> Record {
    Record { tick, unit, fact: Fact::Move { from: from.into(), to: to.into(), end: Some(tick + 1) } }
}

/// What the oracle makes of the first unit's saying at once that it is blocked.
fn judge(settings: &str, map: &str, units: &[&str]) -> Verdict<Proofs> {
    check_rules(&scene(settings, map, units), &[blocked(0)]).map(|checker| checker.proofs())
}

#[track_caller]
fn refuses<T>(fault: &str, verdict: Verdict<T>) {
    let said = verdict.err().expect("it is accepted");
    assert!(said.contains(fault), "{said}");
}

#[test]
fn attackers_holders_and_foes_are_walls_and_friends_are_not() {
    let walker = "at = [0, 0], to = [3, 0]";
    for keys in ["attacking = true", "hold = true", "team = 1"] {
        let other = format!("at = [1, 0], {keys}");
        assert_eq!(judge(FOUR, ".... #.##", &[walker, &other]), BY_FLOOD);
        refuses("moves of its team", judge(FOUR, ".... ...#", &[walker, &other]));
    }
    assert_eq!(judge(FOUR, "....", &[walker, "at = [1, 0]"]), BY_FORCE);
    refuses("moves of its team", judge(FOUR, ".... ##.#", &[walker, "at = [1, 0]"]));
}

#[test]
fn a_unit_is_a_wall_only_once_its_step_is_late() {
    let scene = scene("ticks = 40", ".... ##.#", &["at = [0, 0], to = [3, 0]", "at = [1, 0]"]);
    let late = Record { tick: 0, unit: 1, fact: Fact::Move { from: [1, 0].into(), to: [2, 0].into(), end: None } };
    refuses("moves of its team", check_rules(&scene, &[late, blocked(0)]));
    assert!(check_rules(&scene, &[late, blocked(20)]).is_ok());
}

#[test]
fn spacing_and_sizes_decide_which_moves_there_are() {
    let ring = ["at = [0, 0], to = [1, 1]", "at = [1, 0]", "at = [1, 1]", "at = [0, 1]"];
    refuses("moves of its team", judge(FOUR, ".. ..", &ring));
    assert_eq!(judge("spacing = 'strict'", ".. ..", &ring), BY_FORCE);
    let gap = ["at = [0, 0], to = [1, 1]", "at = [1, 0], hold = true", "at = [0, 1], hold = true"];
    refuses("moves of its team", judge("moves = 8", ".. ..", &gap));
    assert_eq!(judge("spacing = 'strict'", ".. ..", &gap), BY_FLOOD);
    let large = ["at = [0, 0], size = 2, to = [3, 0]", "at = [2, 0]"];
    assert_eq!(judge(FOUR, "..... .....", &large), BY_FORCE);
    refuses("moves of its team", judge(FOUR, "..... ..... ##.##", &large));
}

#[test]
fn no_joint_proof_covers_more_than_eight_units() {
    let file = |count| {
        let idlers: Vec<_> = (1..count).map(|x| format!("at = [{x}, 0]")).collect();
        let units: Vec<_> = ["at = [0, 0], to = [9, 0]"].into_iter().chain(idlers.iter().map(String::as_str)).collect();
        judge(FOUR, "..........", &units)
    };
    assert_eq!(file(8), BY_FORCE);
    refuses("too many", file(9));
}

#[test]
fn an_order_with_a_choice_is_blocked_only_if_every_free_tile_is() {
    let chooser = "at = [1, 0], nearest = [[0, 0], [3, 0]]";
    let guard = "at = [2, 0], hold = true";
    refuses("moves of its team", judge(FOUR, "....", &[chooser, guard]));
    assert_eq!(judge(FOUR, ".... ..##", &[chooser, guard, "at = [0, 0]"]), BY_FLOOD);
    assert_eq!(judge(FOUR, ".... ..##", &[chooser, guard, "at = [0, 1], to = [0, 0]"]), BY_FLOOD);
    refuses("moves of its team", judge(FOUR, "....", &["at = [0, 0], follow = 'u1'", "at = [3, 0], team = 1"]));
}

#[test]
fn a_unit_that_was_moved_off_its_goal_may_not_move_a_friend_off_its_own() {
    let trace = [said(0, Fact::Arrived), step(1, 0, [1, 0], [2, 0]), step(2, 0, [2, 0], [3, 0])];
    let trace = [&trace[..], &[step(2, 1, [0, 0], [1, 0]), step(3, 1, [1, 0], [2, 0]), blocked(5)]].concat();
    let judge = |map| check_rules(&scene(FOUR, map, &["at = [1, 0], to = [1, 0]", "at = [0, 0], to = [2, 0]"]), &trace);
    assert_eq!(judge("....").map(|checker| checker.proofs()), BY_FORCE);
    refuses("moves of its team", judge(".... ##.#"));
}

#[test]
fn at_rest_no_way_is_open_and_a_last_verdict_is_still_true() {
    let units = ["at = [0, 0], to = [3, 0]", "at = [1, 0], team = 1"];
    let stalled = said(0, Fact::Blocked { by: 1, jam: Jam::Stalled });
    assert!(check_ending(&scene(FOUR, "....", &units), &[stalled], true).is_ok());
    refuses("open way", check_ending(&scene(FOUR, ".... ....", &units), &[stalled], true));
    let scene = scene(FOUR, ".... #..#", &[units[0], units[1], "at = [3, 0]"]);
    refuses("at rest", check_ending(&scene, &[blocked(0), step(1, 1, [1, 0], [1, 1])], true));
}

#[test]
fn a_repeat_allows_one_more_arrival_only_off_the_goal() {
    let judge = |tick: u32, trace: &[Record]| {
        let text = format!(
            "map = '..'\nunits = [{{name = 'a', at = [0, 0], to = [0, 0]}}]
            events = [{{tick = {tick}, unit = 'a', to = [0, 0]}}]"
        );
        let there_and_back = [said(0, Fact::Arrived), step(2, 0, [0, 0], [1, 0]), step(4, 0, [1, 0], [0, 0])];
        check_rules(&Scene::parse(&text).unwrap(), &[&there_and_back, trace].concat()).map(drop)
    };
    let again = [5, 6].map(|tick| said(tick, Fact::Arrived));
    assert_eq!([judge(3, &[]), judge(3, &again[..1])], [Ok(()), Ok(())]);
    refuses("without an open order", judge(3, &again));
    refuses("without an open order", judge(1, &again[..1]));
}

#[test]
fn the_joint_search_agrees_with_the_brute_force_of_knots() {
    let knot = |seed| Knot::new(seed).with_one_goal();
    let check = |seed| {
        let verdict = check_rules(&Scene::parse(&knot(seed).draft().to_string()).unwrap(), &[blocked(0)]);
        if verdict.is_err() == knot(seed).is_solvable() { Ok(()) } else { Err(format!("{:?}", verdict.err())) }
    };
    check_all(seeds(1000), check, |seed| knot(seed).draft().to_string());
}
