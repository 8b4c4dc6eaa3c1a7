//! `giveway path`, and the reading that every command shares.

use serde_json::json;

use crate::{Folder, MAP, column, scenario};

#[test]
fn a_single_query_is_drawn() {
    let out = Folder::with(&[("a.map", MAP)]).run("path a.map --from 0,0 --to 2,0").text(0);
    assert!(out.starts_with("S#G#.\n*#*##\n***..\n\n(0, 0) to (2, 0): length 6.00"), "{out}");
}

#[test]
fn each_row_gets_its_own_answer() {
    let rows = scenario(&[[1, 0, 0, 0], [0, 0, 1, 0], [0, 0, 4, 0], [0, 0, 2, 0]]);
    let folder = Folder::with(&[("my yard.map", MAP), ("a.scen", &rows)]);
    for options in ["--json", "--json --no-index", "--json --algorithm astar"] {
        let lines = folder.run(&format!("path my%20yard.map a.scen {options}")).json(1);
        assert_eq!(column(&lines, "status"), json!(["start_in_wall", "goal_in_wall", "unreachable", "found"]));
        assert_eq!(lines[3]["path"], json!([[0, 0], [0, 2], [2, 2], [2, 0]]));
    }
    assert!(folder.run("path my%20yard.map a.scen").text(1).contains("Found 1 of 4 paths, 1 of the length"));
}

#[test]
fn threads_keep_the_order_of_the_rows() {
    let rows: Vec<_> = (0..5000).map(|row| [row % 5, 2, row % 7 % 2 * 2, row % 3]).collect();
    let folder = Folder::with(&[("a.map", MAP), ("a.scen", &scenario(&rows))]);
    let paths = |jobs| column(&folder.run(&format!("path a.map a.scen --json --jobs {jobs}")).json(0), "path");
    assert_eq!(paths(3), paths(1));
}

#[test]
fn rules_and_terrain_change_the_length() {
    let folder = Folder::with(&[("corner", ".#\n.."), ("swamp", ".9.\n.2.")]);
    let length = |arguments: &str| folder.run(&format!("path {arguments} --json")).json(0)[0]["length"].clone();
    assert_eq!(length("corner --from 0,0 --to 1,1"), 2.0);
    assert_eq!(length("corner --from 0,0 --to 1,1 --cut-corners one --diagonal 1.5"), 1.5);
    assert_eq!(length("swamp --from 0,0 --to 2,0 --moves 4"), 5.0);
}

#[test]
fn images_and_marked_text_are_maps() {
    let folder =
        Folder::with(&[("text.pgm", "P2 3 2 255\n254 205 254\n254 254 254\n"), ("marked", "\u{feff}.#.\n...")]);
    let shades = [255, 0, 255, 255, 255, 255];
    image::save_buffer(folder.0.path().join("a.png"), &shades, 3, 2, image::ColorType::L8).unwrap();
    folder.write("binary.pgm", [&b"P5\n# from a robot\n3 2\n255\n"[..], &shades].concat());
    folder.write("wide", "\u{feff}.#.\r\n...".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for map in ["text.pgm", "binary.pgm", "a.png", "marked", "wide"] {
        assert!(folder.run(&format!("path {map} --from 0,0 --to 2,0")).text(0).starts_with("S#G\n***\n"), "{map}");
    }
}

#[test]
fn bad_input_is_refused_with_its_place() {
    let folder = Folder::with(&[
        ("a.map", MAP),
        ("a.scen", &scenario(&[[0, 0, 0, 0], [0, 0, 9, 0]])),
        ("huge.pgm", "P5 60000 60000 255\n"),
        ("text.png", "no picture"),
    ]);
    folder.run("path a.map a.scen").refused("a.scen:3: the goal (9, 0) is off the map");
    folder.run("path a.scen a.map").refused("a.scen:1: this is a scenario");
    folder.run("path missing a.scen").refused("missing: cannot read the file");
    folder.run("path huge.pgm a.scen").refused("huge.pgm: the width is 60000");
    folder.run("path text.png a.scen").refused("text.png: cannot read the image");
    folder.run("path a.map --from -1,0 --to 0,0").refused("a.map: --from (-1, 0) is off the map");
    folder.run("path a.map --from 1 --to 0,0").refused("two whole numbers");
    folder.run("path a.map --from 0,0").refused("--to");
}
