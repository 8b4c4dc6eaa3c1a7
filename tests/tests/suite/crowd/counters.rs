//! Counters that wrap, and times so long past that they could be taken for the future.

use giveway::crowd::{CrowdConfig, EventKind, Order, UnitId};
use giveway::{Error, Tile};
use giveway_tests::forge;

use super::Game;

/// Plays `before` and, a quarter of the tick's range later, `after`. With three quarters between them, all must be alike.
fn assert_ageless(game: impl Fn() -> Game, before: impl Fn(&mut Game), after: impl Fn(&mut Game, &[UnitId])) {
    let [long, longer] = [1 << 31, 0].map(|start| {
        let mut game = game();
        game.crowd.restart_at(start);
        before(&mut game);
        game.play(100);
        // Of the wait, only the ticks round each multiple of 2²⁶ are played.
        while game.crowd.tick() < 3 << 30 {
            let tick = game.crowd.tick().next_multiple_of(1 << 26) - 1;
            forge::skip_to(&mut game.crowd, &mut game.grid, tick);
            assert_eq!(game.play(10), []);
        }
        let ids: Vec<_> = game.crowd.units().map(|unit| unit.id).collect();
        after(&mut game, &ids);
        let tick = |_| {
            _ = game.crowd.confirm(ids[0]);
            (game.play(1), game.crowd.moves().to_vec())
        };
        (0..200).map(tick).collect::<Vec<_>>()
    });
    assert!(long.iter().any(|(events, _)| !events.is_empty()));
    long.iter().zip(&longer).for_each(|(long, longer)| assert_eq!(long, longer));
}

#[test]
fn a_slots_last_generation_is_followed_by_its_first() {
    let mut game = Game::of(&["....."]);
    forge::wear_slots(&mut game.crowd, &mut game.grid, 1);
    let (last, follower) = (game.add(0, 0), game.add(1, 0));
    game.crowd.order(follower, Order::Follow { unit: last, range: 1 }).unwrap();
    game.crowd.remove(last).unwrap();
    let first = game.add(0, 0);
    assert_eq!((last.generation, first), (u32::MAX, UnitId { generation: 1, ..last }));
    assert_eq!(game.crowd.unit(last), Err(Error::UnknownUnit));
    assert_eq!(game.play(3), [(follower, EventKind::TargetLost)]);
}

#[test]
fn a_robot_that_broke_down_ages_ago_is_still_gone_round() {
    let game = || Game::new(&[".......", ".#####.", "......."], CrowdConfig::with_confirmed_steps);
    let before = |game: &mut Game| {
        let (_, broken) = (game.add(0, 0), game.add(3, 0));
        game.send(broken, 5, 0);
    };
    assert_ageless(game, before, |game, ids| game.send(ids[0], 6, 0));
}

#[test]
fn a_follower_that_has_rested_for_ages_lends_no_false_hope() {
    let before = |game: &mut Game| {
        let (_, leader, follower) = (game.add(0, 0), game.add(5, 0), game.add(4, 0));
        game.crowd.order(follower, Order::Follow { unit: leader, range: 1 }).unwrap();
        game.crowd.order(leader, Order::Hold).unwrap();
    };
    assert_ageless(|| Game::of(&["......"]), before, |game, ids| game.send(ids[0], 4, 0));
}

#[test]
fn a_group_follows_a_field_whose_costs_wrap_in_its_cells() {
    let mut rows = vec![".".repeat(120); 121];
    for y in (1..120).step_by(2) {
        rows[y] = if y % 4 == 1 { "#".repeat(119) + "." } else { ".".to_owned() + &"#".repeat(119) };
    }
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    let mut game = Game::new(&rows, |config| CrowdConfig::new(config.grid, 8));
    let group: Vec<_> = (0..8).map(|x| game.add(x, 0)).collect();
    game.crowd.order_all(&group, Order::GoTo(Tile::new(119, 120))).unwrap();
    let events = game.play(61 * 121 + 100);
    assert!(events.len() == 8 && events.iter().all(|&(_, kind)| kind == EventKind::Arrived), "{events:?}");
}
