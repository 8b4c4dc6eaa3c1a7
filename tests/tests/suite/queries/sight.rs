//! Lines of sight and smoothing, against points sampled along each line.

use std::collections::HashSet;

use giveway::grid::{Corners, Rules, Walker};
use giveway::{Error, Finder, Status, Tile, Trip};

use super::{World, drawn, for_worlds};

/// Points along a line, in `1 / scale` of a tile: every crossing of a whole or half tile, and one between each two.
fn samples(from: Tile, to: Tile) -> (impl Iterator<Item = [i64; 2]>, i64) {
    let [x, y, dx, dy] = [from.x.into(), from.y.into(), to.x as i64 - from.x as i64, to.y as i64 - from.y as i64];
    let scale = 4 * dx.abs().max(1) * dy.abs().max(1);
    ((0..=scale).map(move |time| [x * scale + dx * time, y * scale + dy * time]), scale)
}

/// The tiles whose centres are nearer to `point` than `reach` along both axes.
fn tiles_near(point: [i64; 2], scale: i64, reach: i64) -> Vec<Tile> {
    let near = |at: i64| (at / scale..=at / scale + 1).filter(move |whole| (whole * scale - at).abs() < reach);
    near(point[0]).flat_map(|x| near(point[1]).map(move |y| Tile::new(x as u16, y as u16))).collect()
}

/// Each place whose footprint the walker's square is partly on as it slides.
fn swept(from: Tile, to: Tile) -> HashSet<Tile> {
    let (points, scale) = samples(from, to);
    points.flat_map(|point| tiles_near(point, scale, scale)).collect()
}

fn sees(world: &World, from: Tile, to: Tile) -> bool {
    let (map, (mut points, scale)) = (world.model.grid.map(), samples(from, to));
    let entered: HashSet<Tile> = samples(from, to).0.flat_map(|point| tiles_near(point, scale, scale / 2)).collect();
    let most_corners = match map.rules().corners {
        Corners::NeverCut => 0,
        Corners::CutOne => 1,
        Corners::CutAny => 2,
    };
    let grazed = |point| {
        let touched = tiles_near(point, scale, scale / 2 + 1);
        touched.iter().filter(|&&tile| touched.len() == 4 && !entered.contains(&tile) && map.is_wall(tile)).count()
    };
    entered.iter().all(|&tile| tile == from || tile == to || !map.is_wall(tile))
        && points.all(|point| point.iter().any(|at| at % scale != scale / 2) || grazed(point) <= most_corners)
}

#[test]
fn lines_agree_with_sampling_in_both_directions() {
    let mut seen = [0; 2];
    for_worlds(4, 100, |rng, world| {
        for _ in 0..12 {
            let (map, from, to) = (world.model.grid.map(), world.model.random_tile(rng), world.model.random_tile(rng));
            let expected = (sees(world, from, to), swept(from, to).into_iter().all(|tile| world.fits(tile)));
            for (from, to) in [(from, to), (to, from)] {
                assert_eq!((map.has_sight(from, to), map.is_clear(from, to, world.walker)), expected, "{from} {to}");
            }
            assert!(!map.has_sight(from, (map.width(), 0)) && !map.is_clear((0, u16::MAX), to, world.walker));
            seen[usize::from(expected.1)] += 1;
        }
    });
    assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
}

#[test]
fn shortcuts_clip_nothing_and_cross_nothing_dearer() {
    let mut shortcuts = 0;
    for_worlds(5, 1200, |rng, world| {
        let (map, walker, extra) = (world.model.grid.map(), world.walker, |tile| world.extra(tile));
        let (Some(start), goal) = (world.random_start(rng), world.model.random_tile(rng)) else { return };
        let mut finder = Finder::<Vec<u64>>::for_map(map).unwrap();
        finder.route(map, Trip::new(start, goal).with_walker(walker).with_extra_cost(&extra).or_nearest()).unwrap();
        let (path, tiles) = (finder.path(), finder.path().tiles().collect::<Vec<_>>());
        let smoothed = path.smoothed(map, walker);
        let smoothed = if world.extras.is_some() { smoothed.with_extra_cost(&extra) } else { smoothed };
        assert!(smoothed.length() <= path.length() * 1.0001);

        let places: Vec<usize> = smoothed.map(|point| tiles.iter().position(|&tile| tile == point).unwrap()).collect();
        assert_eq!(
            (places.first().map(|&first| tiles[first]), places.last().map(|&last| tiles[last])),
            (tiles.first().copied(), path.end())
        );
        for pair in places.windows(2) {
            let (stretch, from, to) = (&tiles[pair[0]..=pair[1]], tiles[pair[0]], tiles[pair[1]]);
            if stretch.windows(2).all(|step| step[0].direction_to(step[1]) == from.direction_to(stretch[1])) {
                continue;
            }
            shortcuts += 1;
            assert!(world.fits(from));
            for tile in swept(from, to).into_iter().filter(|&tile| tile != from) {
                let weight = world.model.weight_under(tile, walker).expect("a shortcut clips a wall");
                assert!(stretch[1..].iter().all(|&old| Some(weight) <= world.model.weight_under(old, walker)));
                assert!(stretch[1..].iter().all(|&old| world.extra_under(tile) <= world.extra_under(old)));
            }
        }
    });
    assert!(shortcuts > 1000, "{shortcuts}");
}

#[test]
fn smoothing_does_not_cut_the_corner_that_the_path_went_round() {
    let grid = drawn(Rules::EIGHT_WAY, &["S#.", "...", "..G"]);
    let (map, mut finder) = (grid.map(), Finder::<Vec<u64>>::for_map(grid.map()).unwrap());
    assert_eq!(finder.route(map, Trip::new((0, 0), (2, 2))), Ok(Status::Found));
    let smoothed = finder.path().smoothed(map, Walker::DEFAULT);
    assert_eq!(smoothed.to_vec::<3>().unwrap(), [Tile::new(0, 0), Tile::new(0, 1), Tile::new(2, 2)]);
    assert_eq!(smoothed.to_vec::<2>(), Err(Error::PathTooLong));
}
