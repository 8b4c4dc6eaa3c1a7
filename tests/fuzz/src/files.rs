//! Any text, given to each reader of the command line, gives a result that can be used or a message.

#![no_main]

use giveway::grid::Rules;
use giveway_cli::edges::{Format, NamedGraph};
use giveway_cli::scene::Player;
use giveway_cli::{Map, Result, Scene, scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for verdict in [map(text), queries(text), graph(text), scene(text)] {
        assert!(verdict.err().is_none_or(|error| !error.to_string().is_empty()));
    }
});

fn map(text: &str) -> Result<()> {
    let map = Map::parse(text)?;
    let grid = map.to_grid(map.config(Rules::EIGHT_WAY)).expect("a map that was read fits a grid");
    assert!(grid.map().config().bounds().tiles().all(|tile| grid.map().is_wall(tile) == map.weight(tile).is_none()));
    Ok(())
}

fn queries(text: &str) -> Result<()> {
    let map = Map::from_fn(40, 30, |_| Some(1));
    for query in scenario::parse(text, &map)? {
        assert!(map.weight(query.start).and(map.weight(query.goal)).is_some());
    }
    Ok(())
}

/// A form feed parts the edges from the nodes.
fn graph(text: &str) -> Result<()> {
    let (edges, nodes) = text.split_once('\x0c').map_or((text, None), |(edges, nodes)| (edges, Some(nodes)));
    let decimal = [None, Some('.'), Some(',')][text.len() % 3];
    let format = Format { decimal, directed: text.len().is_multiple_of(2), ..Format::default() };
    let graph = NamedGraph::parse(edges, nodes, &format)?;
    assert!(graph.lookalikes().is_none_or(|[one, other]| one != other));
    assert!(graph.estimates.iter().flatten().all(|&estimate| estimate.is_finite() && estimate >= 0.0));
    Ok(())
}

fn scene(text: &str) -> Result<()> {
    // A scene that names a file would have the fuzzer read the disk.
    if text.contains("map_file") {
        return Ok(());
    }
    let mut player = Player::new(Scene { compact: true, ..Scene::parse(text)? })?;
    while player.tick() < 3 && player.advance()? {}
    Ok(())
}
