//! The files that show a run. `.ci/playground` looks at them in a browser.

use std::fs;

use crate::{Folder, MAP, scenario};

const SCENE: &str = "about = '<b>'\nmap = '.....'\nunits = [{name = '</script>', at = [0, 0], to = [4, 0]}]";

/// The width and height in a GIF's header.
fn gif_size(folder: &Folder, name: &str) -> [u16; 2] {
    let bytes = fs::read(folder.0.path().join(name)).unwrap();
    assert!(bytes.starts_with(b"GIF89a") && bytes.ends_with(b";"));
    [6, 8].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]))
}

#[test]
fn pictures_leave_the_trace_alone_and_keep_names_out_of_the_markup() {
    let folder = Folder::with(&[("a.toml", SCENE), ("b.toml", &SCENE.replace(['<', '>'], ""))]);
    let trace = folder.run("run a.toml --json --html a.html --gif a.gif --gif-size 100").text(0);
    assert_eq!(trace, folder.run("run a.toml --json").text(0));
    assert_eq!(gif_size(&folder, "a.gif"), [100, 20]);

    folder.run("run b.toml --html b.html").text(0);
    let tags = |name| folder.read(name).matches('<').count();
    assert_eq!(tags("a.html"), tags("b.html"));
}

#[test]
fn an_unsolved_run_is_pictured_too() {
    let folder = Folder::with(&[("a.map", MAP), ("a.scen", &scenario(&[[0, 0, 4, 0]]))]);
    folder.run("mapf a.map a.scen --gif a.gif --html a.html").text(1);
    assert_eq!(gif_size(&folder, "a.gif"), [240, 144]);
    folder.run("path a.map a.scen --html b.html").text(1);
    assert!(folder.read("a.html").ends_with("</html>\n") && folder.read("b.html").ends_with("</html>\n"));
}

#[test]
fn a_wide_map_is_shrunk_and_one_past_the_limit_is_refused() {
    let scene = |width| format!("map = '{}'\nunits = [{{name = 'a', at = [0, 0]}}]", ".".repeat(width));
    let folder = Folder::with(&[("wide.toml", &scene(4096)), ("wider.toml", &scene(4097)), ("old.html", "old")]);
    folder.run("run wide.toml --gif a.gif").text(0);
    assert_eq!(gif_size(&folder, "a.gif"), [800, 1]);
    folder.run("run wider.toml --html old.html").refused("limit is 4096");
    assert_eq!(folder.read("old.html"), "old");
}
