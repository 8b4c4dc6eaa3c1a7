//! The committed header is the one that the sources give.

use std::path::Path;
use std::{env, fs};

use giveway_ffi::{GW_VERSION_MAJOR, GW_VERSION_MINOR, GW_VERSION_PATCH};

#[test]
fn the_header_is_fresh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut fresh = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut fresh);
    let fresh = join_one_line_comments(&String::from_utf8(fresh).unwrap());

    let header = root.join("../include/giveway.h");
    if env::var_os("BLESS").is_some() {
        fs::write(&header, &fresh).unwrap();
    }
    let committed = fs::read_to_string(header).unwrap();
    assert!(committed.lines().eq(fresh.lines()), "giveway.h is stale: run `BLESS=1 cargo test -p giveway-ffi`");
}

#[test]
fn the_header_has_the_version_of_the_crate() {
    assert_eq!(format!("{GW_VERSION_MAJOR}.{GW_VERSION_MINOR}.{GW_VERSION_PATCH}"), env!("CARGO_PKG_VERSION"));
}

/// cbindgen spends three lines on each.
fn join_one_line_comments(header: &str) -> String {
    let lines: Vec<&str> = header.lines().collect();
    let (mut rest, mut joined) = (&lines[..], String::new());
    loop {
        match rest {
            [open, text, close, later @ ..] if open.trim() == "/**" && close.trim() == "*/" => {
                joined += &format!("{open}{} */\n", &text.trim()[1..]);
                rest = later;
            }
            [line, later @ ..] => {
                joined += &format!("{line}\n");
                rest = later;
            }
            [] => return joined,
        }
    }
}
