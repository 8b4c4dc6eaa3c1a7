//! The crowd on random knots, held to brute force, and on random runs, which must come to rest.

use giveway_tests::traffic::knots::Knot;
use giveway_tests::traffic::runs::Run;
use giveway_tests::traffic::soak::Soak;

#[test]
fn every_knot_that_can_be_solved_is_and_every_other_rests_as_blocked() {
    let solved = (0..3000).map(|seed| {
        let knot = Knot::new(seed);
        knot.check().unwrap_or_else(|fault| panic!("seed {seed}: {fault}, in:\n{}", knot.text()))
    });
    let solved = solved.filter(|&is_solved| is_solved).count();
    assert!((1000..2500).contains(&solved), "both kinds should be common, but {solved} were solved");
}

fn check_runs(is_roomy: bool) {
    let throngs = (0..40).chain([909, 1223]).map(|seed| (seed, Run::of_throng(seed, is_roomy)));
    // When cramped, these back into a foe, reach verdicts that outdate each other, and fight over one tile.
    let rare = [101_968, 102_344, 102_820];
    for (seed, run) in (0..300).chain(rare).map(|seed| (seed, Run::new(seed, is_roomy))).chain(throngs) {
        run.check().unwrap_or_else(|fault| panic!("seed {seed}: {fault}, in:\n{}", run.text));
    }
}

#[test]
fn where_nothing_blocks_for_good_every_unit_arrives() {
    check_runs(true);
}

#[test]
fn a_cramped_crowd_comes_to_rest_and_says_what_holds_it_up() {
    check_runs(false);
}

fn soak(ticks: u32) {
    for seed in 0..8 {
        let mut soak = Soak::new(seed);
        soak.run(ticks).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        println!("seed {seed}: {} arrivals, the slowest in {} ticks", soak.arrivals, soak.longest);
        assert!(soak.arrivals > u64::from(ticks) / 10);
    }
}

#[test]
fn a_soak_across_the_wrap_of_every_counter_breaks_no_rule_and_starves_nobody() {
    soak(5000);
}

#[test]
#[ignore = "takes minutes"]
fn so_does_one_of_a_million_ticks() {
    soak(1_000_000);
}
