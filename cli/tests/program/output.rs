//! Output that cannot be written.

use crate::{Folder, MAP, Run, scenario};

const COMMANDS: [&str; 7] = [
    "demo",
    "demo --print-scene",
    "path a.map a.scen",
    "path a.map --from 0,0 --to 2,0",
    "graph a.csv --from a --to b",
    "mapf a.map a.scen",
    "run a.toml --json",
];

fn folder() -> Folder {
    let scene = "map_file = 'a.map'\nunits = [{name = 'a', at = [0, 0], to = [2, 0]}]";
    Folder::with(&[("a.map", MAP), ("a.scen", &scenario(&[[0, 0, 2, 0]])), ("a.csv", "a,b,1"), ("a.toml", scene)])
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = folder();
    for command in COMMANDS {
        let (_, pipe) = std::io::pipe().unwrap();
        let run = Run::from(folder.command(command).stdout(pipe).output().unwrap());
        assert_eq!((run.status, run.errors.as_str()), (Some(0), ""), "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = folder();
    for command in COMMANDS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        Run::from(folder.command(command).stdout(full).output().unwrap()).refused("cannot write the output");
    }
    folder.run("mapf a.map a.scen --out /dev/full").refused("/dev/full: cannot write the output");
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_earlier_file_and_nothing_else() {
    let folder = folder();
    folder.write("plan", "earlier");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" mapf a.map a.scen --out plan"]);
    let output = shell.arg(env!("CARGO_BIN_EXE_giveway")).current_dir(&folder.0).output().unwrap();
    Run::from(output).refused("plan: cannot write the output");
    assert_eq!(folder.read("plan"), "earlier");
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 5);
}
