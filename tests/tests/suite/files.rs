//! Maps, scenarios and scenes as people have them: each gives the clean file's result or names its fault.

use giveway::Tile;
use giveway_cli::{Map, Result, Scene, scenario};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n";

#[track_caller]
fn refused<T>(result: Result<T>, message: &str) {
    let said = result.err().expect("the file is refused").to_string();
    assert!(said.starts_with(message), "{said}");
}

#[test]
fn untidy_maps_are_read() {
    let clean = Map::from_fn(3, 2, |tile| (tile != Tile::new(2, 0)).then_some(1));
    for text in [
        MAP,
        &MAP.replace('\n', "\r\n"),
        &MAP.replace('\n', "\r"),
        MAP.trim_end(),
        "\ntype octile\n\nheight 2 \nwidth 3\nmap\n..@  \n...\n\n\n",
        "WIDTH\t3\nHeight   2\nType octile\nMAP\n..@\n...",
        "..#\n...",
        "GSO\n...",
        "..T\n...",
        "..W\n...",
    ] {
        assert_eq!(Map::parse(text).unwrap(), clean, "{text:?}");
    }
}

#[test]
fn a_bad_map_names_its_line_and_cause() {
    refused(Map::parse(""), "line 1: the map has no rows");
    refused(Map::parse("...\n.."), "line 2: the row has 2 tiles, but the map is 3 wide");
    refused(Map::parse("...\n.é."), "line 2: 'é' at x = 1");
    refused(Map::parse(&MAP.replace("height 2", "height 3")), "line 2: the height is 3, but the rows end after 2");
    refused(Map::parse(&format!("{MAP}...")), "line 7: \"...\" follows the 2 rows");
    refused(Map::parse("height 4000000000\nwidth 1\n."), "line 1: the height is 4000000000, not from 1 to 16384");
    refused(Map::parse("version 1\n"), "line 1: this is a scenario");
}

#[test]
fn untidy_scenarios_are_read() {
    let map = Map::parse(MAP).unwrap();
    for text in [
        "version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.5\n",
        "Version 1.0\r\n\r\n0 my old maps/a 2.map 3 2 0 0 2 1 2.50 \r\n\r\n",
        "version 1\r0 a.map 3 2 0 0 2 1 2.5\r",
        "0 a.map 3 2 0 0 2 1 2.5",
    ] {
        let read: Vec<_> = scenario::parse(text, &map).unwrap().iter().map(|q| (q.start, q.goal, q.length)).collect();
        assert_eq!(read, [(Tile::new(0, 0), Tile::new(2, 1), 2.5)], "{text:?}");
    }
}

#[test]
fn a_bad_scenario_names_its_line_and_cause() {
    let map = Map::parse(MAP).unwrap();
    let row = |row: &str| scenario::parse(&format!("version 1\n{row}"), &map);
    refused(row(""), "the scenario has no rows");
    refused(row("0 a.map 3 2 0 0 2 1"), "line 2: \"0 a.map 3 2 0 0 2 1\" is not 9 fields");
    refused(row("0 a.map 3 2 0 0 3 1 2"), "line 2: the goal (3, 1) is off the map");
    refused(row("0 a.map 3 2 0.5 0 2 1 2"), "line 2: \"0.5\" is not a valid number for the start");
}

#[test]
fn a_bad_scene_names_its_line_and_cause() {
    let scene = |rest: &str| Scene::parse(&format!("map = '...'\nunits = [{{name = 'a', at = [0, 0]}}]\n{rest}"));
    refused(scene("moves = 6"), "line 3: `moves` has \"6\", where 4 or 8 is needed");
    refused(scene("tick = 6"), "line 3: \"tick\" is not a key of a scene");
    refused(scene("budget = 5"), "line 3: `budget` has \"5\", where a whole number from 128 to");
    refused(scene("classes = [{name = 'b', costs = {0 = 1}}]"), "line 3: \"0\" is no kind of ground");
    for (event, message) in [
        ("unit = 'b', to = [1, 0]", "no unit has the name \"b\""),
        ("class = 'b', bans = [1]", "no class has the name \"b\""),
        ("wall = [3, 0]", "(3, 0) is off the map"),
        ("wall = [1, 0, 3, 1]", "(3, 0) is off the map"),
        ("wall = [1, 0, 0]", "`wall` has \"[1, 0, 0]\", where a tile"),
        ("wall = [1, 0], unit = 'a'", "\"wall\" is not a key of an event with `unit`"),
        ("to = [1, 0]", "\"to\" is not a key of an event without `unit`"),
        ("unit = 'a'", "the event does nothing"),
        ("unit = 'a', to = [1, 0], hold = true", "an order is only one of"),
        ("unit = 'a', within = 3", "`within` goes with"),
        ("unit = 'a', follow = 'a'", "a unit cannot follow itself"),
        ("unit = 'a', nearest = []", "`nearest` has 0 tiles"),
        ("unit = 'a', pace = 0", "`pace` has \"0\""),
    ] {
        refused(scene(&format!("events = [{{tick = 0, {event}}}]")), &format!("line 3: {message}"));
    }
    refused(scene("spacing = 'close'\nevents = [{tick = 0, unit = 'a', late_by = 1}]"), "line 4: `late_by` needs");
    refused(Scene::parse("ticks = 1\nmap = '''\n...\n..\n'''"), "line 4: the row has 2 tiles");
}

/// Whatever a slip of the keyboard does to a file, reading it gives a result or a message.
#[test]
fn damaged_files_never_panic() {
    let map = Map::parse(MAP).unwrap();
    let samples = [MAP, "version 1\n0 a.map 3 2 0 0 2 1 2.5\n", include_str!("../../scenes/deadlock-robots.toml")];
    let (mut random, mut refusals) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..6000 {
        let mut letters: Vec<_> = samples[round % 3].chars().collect();
        for _ in 0..random.u8(1..4) {
            let place = random.usize(..letters.len());
            letters[place] = random.choice("09-. \n\r\t\"[]{}=,#é\0".chars().collect::<Vec<_>>()).unwrap();
        }
        let text: String = letters.into_iter().collect();
        let error = match round % 3 {
            0 => Map::parse(&text).err(),
            1 => scenario::parse(&text, &map).err(),
            _ => Scene::parse(&text).err(),
        };
        refusals += usize::from(error.is_some_and(|error| !error.to_string().is_empty()));
    }
    assert!(refusals > 3000);
}
