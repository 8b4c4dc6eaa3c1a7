//! Foes that are both on their way pass where there is room for two, and stand still where there is not.

use giveway::Tile;
use giveway_cli::scene::Fact;
use giveway_tests::checker::Verdict;
use giveway_tests::seeds::check_all;
use giveway_tests::traffic::Ending;
use giveway_tests::traffic::draft::Draft;

/// Two yards of 6 x 8, joined by a bridge 12 long. The low three bits of `case` choose the rules.
fn yards(case: u64, width: u16) -> Draft {
    let mut draft = Draft::of_seed(case);
    draft.draw(24, 8, |Tile { x, y }| if (6..18).contains(&x) && !(2..2 + width).contains(&y) { '#' } else { '.' });
    draft
}

/// One or two ranks of each team, as wide as the bridge, bound for the back of the other's yard.
fn crossing(case: u64) -> Draft {
    let (width, ranks) = (2 + (case / 8 % 3) as u16, 1 + (case / 24) as u16);
    let mut draft = yards(case, width);
    for (rank, y) in (0..ranks).flat_map(|rank| (2..2 + width).map(move |y| (rank, y))) {
        draft.units.push(format!("at = [{}, {y}], to = [{}, {y}]", 5 - rank, 23 - rank));
        draft.units.push(format!("at = [{}, {y}], to = [{rank}, {y}], team = 1", 18 + rank));
    }
    draft
}

#[test]
fn foes_cross_bridges_two_to_four_wide() {
    let check = |case| -> Verdict {
        let draft = crossing(case);
        let ending = Ending::of(&draft.to_string(), 300)?;
        let stuck = (0..draft.units.len()).find(|&unit| !ending.checker.unit(unit).orders.is_empty());
        stuck.map_or(Ok(()), |unit| Err(format!("unit {unit} does not arrive")))
    };
    check_all(0..48, check, |case| crossing(case).to_string());
}

/// Files of one to three, which start in the corridor. The units of team 0 have the even places.
fn standoff(case: u64) -> Draft {
    let mut draft = yards(case, 1);
    for rank in 0..=case / 8 {
        draft.units.push(format!("at = [{}, 2], to = [{}, 2]", 8 - rank, 23 - rank));
        draft.units.push(format!("at = [{}, 2], to = [{rank}, 2], team = 1", 15 + rank));
    }
    draft
}

#[test]
fn foes_in_a_corridor_of_one_stand_still_and_say_so() {
    let check = |case| -> Verdict {
        let draft = standoff(case);
        let ending = Ending::of(&draft.to_string(), 100)?;
        for record in &ending.trace {
            if let Fact::Move { from, to, .. } = record.fact
                && ((to.x > from.x) != (record.unit % 2 == 0) || record.tick > 30)
            {
                return Err(format!("{record:?} is a step back, or a late one"));
            }
        }
        (0..draft.units.len()).try_for_each(|unit| ending.check_accounted_for(unit))
    };
    check_all(0..24, check, |case| standoff(case).to_string());
}
