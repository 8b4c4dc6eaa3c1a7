//! `giveway run` and `giveway demo`.

use serde_json::json;

use crate::{Folder, column};

const WALK: &str = "map = '...'\nunits = [{name = 'a \"b\"', at = [0, 0], to = [2, 0], pace = 2}]\n";

fn folder(scene: &str) -> Folder {
    Folder::with(&[("scene.toml", scene)])
}

#[test]
fn a_scene_is_played_until_all_is_still() {
    let name = "a \"b\"";
    let trace = [
        json!({"tick": 0, "unit": name, "event": "move", "from": [0, 0], "to": [1, 0], "end": 2}),
        json!({"tick": 2, "unit": name, "event": "move", "from": [1, 0], "to": [2, 0], "end": 4}),
        json!({"tick": 4, "unit": name, "event": "arrived"}),
    ];
    assert_eq!(folder(WALK).run("run scene.toml --json").json(0), trace);
    assert_eq!(folder(&format!("ticks = 4\n{WALK}")).run("run scene.toml --json").json(0), trace);
    assert!(folder(WALK).run("run scene.toml").text(0).contains("4  a \"b\" arrives"));
}

#[test]
fn a_run_that_stops_early_leaves_its_step_and_order_open() {
    let folder = folder(&format!("ticks = 3\n{WALK}"));
    assert_eq!(column(&folder.run("run scene.toml --json").json(1), "end"), json!([2, null]));
    assert!(folder.run("run scene.toml").text(1).contains("Orders still open: a"));
}

#[test]
fn a_scene_without_ticks_waits_for_its_events() {
    let events = "events = [{tick = 0, wall = [1, 0]}, {tick = 50, floor = [1, 0]}]";
    let trace = folder(&format!("{WALK}{events}")).run("run scene.toml --json").json(0);
    assert_eq!(column(&trace, "event"), json!(["unreachable", "move", "move", "arrived"]));
}

#[test]
fn a_late_step_ends_late() {
    let scene = format!("{WALK}events = [{{tick = 1, unit = 'a \"b\"', late_by = 5}}]");
    let trace = folder(&scene).run("run scene.toml --json").json(0);
    assert_eq!((column(&trace, "tick"), column(&trace, "end")), (json!([0, 2, 9]), json!([2, 9, null])));
}

#[test]
fn a_map_file_lies_beside_its_scene() {
    let folder = Folder::with(&[]);
    std::fs::create_dir(folder.0.path().join("levels")).unwrap();
    folder.write("levels/a.map", "...");
    folder.write("levels/scene.toml", WALK.replace("map = '...'", "map_file = 'a.map'"));
    assert_eq!(folder.run("run levels/scene.toml --json").json(0).len(), 3);
    folder.write("levels/a.map", ".?.");
    folder.run("run levels/scene.toml").refused("a.map:1: '?' at x = 1");
}

#[test]
fn a_unit_that_does_not_fit_is_refused() {
    let scene =
        |at| folder(&format!("map = '.#'\nunits = [\n{{name = 'a', at = [0, 0]}},\n{{name = 'b', at = {at}}}]"));
    scene("[0, 0]").run("run scene.toml").refused("scene.toml:4: unit \"b\"");
    scene("[1, 0]").run("run scene.toml").refused("scene.toml:4: unit \"b\"");
}

#[test]
fn hashes_repeat_and_tell_runs_apart() {
    let hashes = |scene: &str| {
        let mut trace = folder(scene).run("run scene.toml --json --hashes").json(0);
        trace.retain(|line| line["event"] == "hash");
        assert_eq!(column(&trace, "tick"), json!([0, 1, 2, 3, 4]));
        column(&trace, "hash")
    };
    assert_eq!(hashes(WALK), hashes(WALK));
    assert_ne!(hashes(WALK), hashes(&WALK.replace("at = [0, 0], to = [2, 0]", "at = [2, 0], to = [0, 0]")));
}

#[test]
fn rolling_back_changes_no_line() {
    let folder = Folder::with(&[]);
    folder.write("demo.toml", folder.run("demo --print-scene").text(0));
    let trace = |options| folder.run(&format!("run demo.toml --json {options}")).text(0);
    assert!(trace("--hashes --rollback") == trace("--hashes"));
}

#[test]
fn the_trace_tells_what_came_of_the_hosts_calls() {
    let scene = "
        map = '.....'
        units = [{name = 'a', at = [0, 0], follow = 'b'}, {name = 'b', at = [1, 0]}, {name = 'c', at = [1, 0], enters = 0}]
        events = [{tick = 1, unit = 'a', relocate = [1, 0]}, {tick = 2, unit = 'b', remove = true}]";
    let trace = [
        json!({"tick": 1, "unit": "a", "event": "refused", "line": 4, "cause": "another unit is on the tile"}),
        json!({"tick": 2, "unit": "b", "event": "removed"}),
        json!({"tick": 2, "unit": "a", "event": "target_lost"}),
        json!({"tick": 3, "unit": "c", "event": "placed", "at": [1, 0]}),
    ];
    assert_eq!(folder(scene).run("run scene.toml --json").json(0), trace);
    let never_enters = folder(&scene.replace("remove = true", "hold = true")).run("run scene.toml").text(1);
    assert!(never_enters.ends_with("Orders still open: c.\n"), "{never_enters}");
}

#[test]
fn a_jam_says_whether_it_is_proved() {
    let verdict = |settings: &str, others: &str| {
        let walker = "{name = 'a', at = [0, 0], to = [15, 0]}";
        let scene = format!("map = '{}'\n{settings}\nunits = [{walker}, {others}]", ".".repeat(16));
        let trace = folder(&scene).run("run scene.toml --json").json(1);
        let line = trace.into_iter().rfind(|line| line["event"] == "blocked").unwrap();
        json!([line["proved"], line["cause"]])
    };
    assert_eq!(verdict("", "{name = 'b', at = [5, 0], attacking = true}"), json!([true, null]));
    let idlers = "{name = 'b', at = [5, 0]}, {name = 'c', at = [6, 0]}, {name = 'd', at = [8, 0]}";
    assert_eq!(verdict("compact = true", idlers), json!([false, "out_of_room"]));
}

#[test]
fn a_wait_behind_a_late_robot_is_no_proof() {
    let scene = "
        map = '....'
        units = [{name = 'a', at = [0, 0], to = [2, 0]}, {name = 'b', at = [1, 0], to = [3, 0]}]
        events = [{tick = 0, unit = 'b', late_by = 40}]";
    let mut trace = folder(scene).run("run scene.toml --json").json(0);
    trace.retain(|line| line["event"] == "blocked");
    assert_eq!(
        ["by", "proved", "cause"].map(|key| column(&trace, key)),
        [json!(["b"]), json!([false]), json!(["stalled"])]
    );
}

#[test]
fn the_demo_gives_a_summary_without_a_terminal() {
    let folder = Folder::with(&[]);
    let out = folder.run("demo").text(0);
    assert!(out.ends_with("Every order was carried out.\n") && !out.contains('\x1b'), "{out}");
    folder.write("demo.toml", folder.run("demo --print-scene").text(0));
    assert!(folder.run("run demo.toml --json").json(0).len() > 1000);
}
