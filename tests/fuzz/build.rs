//! Lists the functions of the C header for the `c_abi` target, so that a new one is fuzzed without being asked for.

use std::path::Path;
use std::{env, fs};

const HEADER: &str = "../../include/giveway.h";

fn main() {
    println!("cargo::rerun-if-changed={HEADER}");
    let header = fs::read_to_string(HEADER).unwrap();
    let is_code = |line: &&str| !line.trim_start().starts_with(['#', '/', '*']);
    let code: String = header.lines().filter(is_code).collect();
    let calls: String = code.split(';').filter_map(call).collect();
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("calls.rs"), format!("&[{calls}]")).unwrap();
}

fn call(declaration: &str) -> Option<String> {
    let (head, parameters) = declaration.split_once('(').filter(|(_, rest)| !rest.starts_with('*'))?;
    let name = head.rsplit([' ', '*']).next()?;
    // Objects are made when they are first needed, and only a callback has steps to add to.
    if name.ends_with("_init") || name == "gw_steps_add" {
        return None;
    }
    let count = if parameters == "void)" { 0 } else { parameters.split(',').count() };
    let arguments: String = (0..count).map(|place| format!("a{place},")).collect();
    let make = if head.contains("gw_status ") { "checked" } else { "plain" };
    Some(format!("({name:?}, |host| {make}!(host, {name}, {arguments})),\n"))
}
