//! The crowd on random knots, held to brute force, and on random runs, which must come to rest.

use giveway_tests::checker::Proofs;
use giveway_tests::seeds::{check_all, seeds};
use giveway_tests::traffic::knots::Knot;
use giveway_tests::traffic::packed::{self, packed};
use giveway_tests::traffic::runs::Run;
use giveway_tests::traffic::soak::Soak;

#[test]
fn every_knot_that_can_be_solved_is_and_every_other_rests_as_blocked() {
    let solved = check_all(seeds(3000), |seed| Knot::new(seed).check(), |seed| Knot::new(seed).draft().to_string());
    let (all, solved) = (solved.len(), solved.into_iter().filter(|&is_solved| is_solved).count());
    let are_both_common = (all / 3..all * 5 / 6).contains(&solved);
    assert!(are_both_common || all < 100, "both kinds should be common, but {solved} of {all} were solved");
}

fn check_runs(is_roomy: bool) {
    let throngs = (0..40).chain([909, 1223]).map(|seed| (seed, Run::of_throng(seed, is_roomy)));
    // When cramped, these back into a foe, reach verdicts that outdate each other, and fight over one tile.
    let rare = [101_968, 102_344, 102_820];
    let mut proofs = Proofs::default();
    for (seed, run) in (0..300).chain(rare).map(|seed| (seed, Run::new(seed, is_roomy))).chain(throngs) {
        proofs += run.check().unwrap_or_else(|fault| panic!("seed {seed}: {fault}, in:\n{}", run.text));
    }
    proofs.assert_few_undecided();
}

#[test]
fn where_nothing_blocks_for_good_every_unit_arrives() {
    check_runs(true);
}

#[test]
fn a_cramped_crowd_comes_to_rest_and_says_what_holds_it_up() {
    check_runs(false);
}

fn check_packed(count: u64) {
    let mut proofs = Proofs::default();
    let each = check_all(seeds(count), |seed| packed::check(&packed(seed)), |seed| packed(seed).to_string());
    each.into_iter().for_each(|more| proofs += more);
    println!("{proofs:?}");
    proofs.assert_few_undecided();
}

#[test]
fn packed_runs_come_to_rest_with_only_true_verdicts() {
    check_packed(320);
}

#[test]
fn so_do_those_in_which_a_proof_goes_stale() {
    // A foe or a leader moves on, a follower has no route yet, a ring has a chord, a member asks for a slot in vain,
    // a foe only claims the goal, and other news hides that a unit is cut off.
    for seed in [2741, 2894, 3498, 3779, 4633, 5905, 8630, 8904, 12_719, 19_555] {
        packed::check(&packed(seed)).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    }
}

#[test]
#[ignore = "takes minutes"]
fn so_do_twenty_thousand() {
    check_packed(20_000);
}

fn soak(ticks: u32) {
    for seed in 0..8 {
        let mut soak = Soak::new(seed);
        soak.run(ticks).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        println!("seed {seed}: {} arrivals, the slowest in {} ticks", soak.arrivals, soak.longest);
        assert!(soak.arrivals > u64::from(ticks) / 10);
        soak.proofs().assert_few_undecided();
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
