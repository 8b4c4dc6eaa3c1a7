//! `giveway size`.

use crate::Folder;

fn define(arguments: &str, name: &str) -> usize {
    let text = Folder::with(&[]).run(arguments).text(0);
    let prefix = format!("#define GIVEWAY_{name}_BYTES ");
    text.lines().find_map(|line| line.strip_prefix(&prefix)).unwrap().parse().unwrap()
}

#[test]
fn sizes_follow_the_settings() {
    let fleet = "size 32 32 --moves 4 --compact --units 8 --preset fleet";
    let with_waypoints = |count: u32| define(&format!("{fleet} --capacity waypoints={count}"), "CROWD");
    assert_eq!(with_waypoints(110) - with_waypoints(10), 100 * 8);
    let with_maps = |count: u32| define(&format!("size 64 64 --units 8 --capacity clearance_maps={count}"), "CROWD");
    assert!(with_maps(1) >= with_maps(0) + 64 * 64 / 8);
    assert!(define(fleet, "CROWD") < define("size 32 32 --units 8", "CROWD"));
    assert!(define("size 32 32 --terrain 4", "GRID") >= define("size 32 32", "GRID") + 32 * 32);
}

#[test]
fn bad_settings_are_refused() {
    let folder = Folder::with(&[]);
    folder.run("size 0 32").refused("sides must be from 1 to 16384");
    folder.run("size 32 32 --units 0").refused("out of range");
    folder.run("size 32 32 --units 8 --capacity routes=1").refused("the fields are waypoints, route_pieces");
    folder.run("size 32 32 --preset fleet").refused("--units");
}
