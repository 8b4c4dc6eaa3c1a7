//! Orders a whole crowd at once and reports its worst tick. `docs/budget.md` has the figures.
//!
//! Each argument is a case: a map's file or `SORT:SIDE`, then any of `,units=N`, `,size=N`, `,group=N`, `,ticks=N` and
//! `,weights=1`, which lays patches of terrain over the map.

use std::error::Error;
use std::time::{Duration, Instant};

use giveway_benches::armies::Army;
use giveway_benches::maps;
use giveway_cli::Map;

/// A run is the same every time, so each tick counts at its quickest: the rest is the machine's other work.
const RUNS: usize = 3;

const USUAL: [&str; 6] = [
    "caves:512",
    "rooms:512",
    "caves:512,weights=1",
    "caves:512,size=2",
    "caves:512,group=50",
    "caves:512,units=10000,ticks=200",
];

fn draw(source: &str) -> Result<Map, Box<dyn Error>> {
    Ok(match source.split_once(':') {
        Some(("caves", side)) => maps::caves(side.parse()?),
        Some(("rooms", side)) => maps::rooms(side.parse()?),
        Some(("scatter", side)) => maps::scatter(side.parse()?),
        Some(("maze", side)) => maps::maze(side.parse()?),
        _ => Map::read(source.as_ref())?,
    })
}

fn time(act: impl FnOnce()) -> Duration {
    let start = Instant::now();
    act();
    start.elapsed()
}

fn quickest(mut act: impl FnMut()) -> f64 {
    (0..RUNS).map(|_| time(&mut act)).min().unwrap_or_default().as_secs_f64() * 1e3
}

fn measure(case: &str) -> Result<(), Box<dyn Error>> {
    let setting = |name: &str, usual: u32| {
        case.split(',').find_map(|part| part.strip_prefix(name)?.strip_prefix('=')).map_or(Ok(usual), str::parse)
    };
    let mut map = draw(case.split(',').next().unwrap_or(case))?;
    if setting("weights", 0)? > 0 {
        let patches = maps::patches(map.width().max(map.height()));
        map = Map::from_fn(map.width(), map.height(), |tile| map.weight(tile).and(patches.weight(tile)));
    }
    let mut fresh =
        Army::new(&map, setting("units", 1000)?, setting("size", 1)?.try_into()?).ok_or("the units do not fit")?;
    fresh.send(setting("group", 1)?.max(1) as usize);

    let mut times = vec![Duration::MAX; setting("ticks", 100)?.max(1) as usize];
    let (mut waiting, mut routed, mut most_work) = (fresh.goals.clone(), 0, 0);
    let mut army = fresh.clone();
    for run in 0..=RUNS {
        army.clone_from(&fresh);
        for least in &mut times {
            *least = time(|| army.step()).min(*least);
            if run == 0 {
                (routed, most_work) = (routed + u32::from(!waiting.is_empty()), most_work.max(army.crowd.work()));
                waiting.retain(|&(unit, _)| !army.has_route(unit));
            }
        }
    }
    let routed = if waiting.is_empty() { routed.to_string() } else { format!("{} left", waiting.len()) };
    times.sort();
    let [median, worst] = [times.len() / 2, times.len() - 1].map(|rank| times[rank].as_secs_f64() * 1e3);

    let Army { grid, crowd, .. } = &mut army;
    let mut bytes = vec![1; crowd.checkpoint_len(grid.map())?];
    let write = quickest(|| _ = crowd.checkpoint(grid.map(), &mut bytes).unwrap());
    let restore = quickest(|| crowd.restore(grid, &bytes).unwrap());
    let hash = quickest(|| _ = std::hint::black_box(crowd.hash()));
    let [checkpoint, save, memory] = [bytes.len(), crowd.save_len(grid.map())?, crowd.config().words() * 8];
    println!(
        "| {} | {worst:.2} | {median:.2} | {most_work} | {routed} | {} | {write:.2} | {restore:.2} | {hash:.3} | {} | {} |",
        case.rsplit('/').next().unwrap_or(case),
        checkpoint / 1000,
        save / 1000,
        memory / 1_000_000,
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let given: Vec<_> = std::env::args().skip(1).collect();
    println!(
        "| Case | Worst tick, ms | Median | Most work | Ticks to all routes | Checkpoint, KB | Write, ms | Restore | Hash \
         | Save, KB | Memory, MB |"
    );
    println!("{}|", "| --- ".repeat(11));
    if given.is_empty() {
        USUAL.into_iter().try_for_each(measure)
    } else {
        given.iter().try_for_each(|case| measure(case))
    }
}
