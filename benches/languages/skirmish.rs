//! One scene, written alike in Rust, C, C++ and Swift: short queries, then 1,000 units with a wall built in their way.
//!
//! Each prints its checksums and the crowd's state hash, which must agree, and then the nanoseconds of a query and of a
//! tick in the best of so many rounds as its argument says.

use std::time::Instant;

use giveway::crowd::{Crowd, CrowdConfig, Order, UnitDef};
use giveway::{Error, Finder, Grid, GridConfig, Query, Rect, Status, Tile};
use giveway_benches::Dice;

const SIDE: u16 = 128;
const QUERIES: usize = 4096;
const UNITS: u32 = 1000;
const TICKS: u32 = 100;

fn main() -> Result<(), Error> {
    let rounds = std::env::args().nth(1).map_or(1, |rounds| rounds.parse().expect("a number of rounds"));
    let (mut query_ns, mut tick_ns) = (f64::MAX, f64::MAX);
    for round in 0..rounds {
        let (mut dice, config) = (Dice(1), GridConfig::new(SIDE, SIDE));
        let mut grid = Grid::<Vec<u64>>::new(config)?;
        for _ in 0..300 {
            grid.set_wall_rect(Rect::square(dice.tile(SIDE - 2), 3), true)?;
        }

        let mut finder = Finder::<Vec<u64>>::for_map(grid.map())?;
        let mut queries = Vec::new();
        while queries.len() < QUERIES {
            let (start, offset) = (dice.tile(SIDE - 12), dice.tile(12));
            let goal = Tile::new(start.x + offset.x, start.y + offset.y);
            if !grid.map().is_wall(start) && !grid.map().is_wall(goal) {
                queries.push((start, goal));
            }
        }
        let (mut costs, began) = (0, Instant::now());
        for &(start, goal) in &queries {
            if finder.find(grid.map(), Query::new(start, goal))? == Status::Found {
                costs += finder.path().cost();
            }
        }
        query_ns = query_ns.min(began.elapsed().as_nanos() as f64 / QUERIES as f64);

        let mut crowd = Crowd::<Vec<u64>>::new(CrowdConfig::new(config, UNITS))?;
        while crowd.len() < UNITS as usize {
            let (at, goal, pace) = (dice.tile(SIDE), dice.tile(SIDE), 1 + dice.roll(2));
            if let Ok(unit) = crowd.add(grid.map(), UnitDef { pace, ..UnitDef::at(at) }) {
                crowd.order(unit, Order::GoTo(if unit.index % 10 == 0 { Tile::new(64, 64) } else { goal }))?;
            }
        }
        let (mut news, began) = (0, Instant::now());
        for tick in 0..TICKS {
            if tick == TICKS / 2 {
                grid.set_wall_rect(Rect::new(40, 30, 1, 20), true)?;
            }
            crowd.step(grid.map())?;
            news += crowd.moves().iter().map(|step| u64::from(step.to.x)).sum::<u64>();
            news += crowd.events().iter().map(|event| u64::from(event.tile.y)).sum::<u64>();
        }
        tick_ns = tick_ns.min(began.elapsed().as_nanos() as f64 / f64::from(TICKS));
        if round == 0 {
            println!("{costs} {news} {}", crowd.hash());
        }
    }
    println!("{query_ns} {tick_ns}");
    Ok(())
}
