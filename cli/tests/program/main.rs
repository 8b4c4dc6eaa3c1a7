//! The binary, run as a user runs it.

mod graph;
mod mapf;
mod output;
mod path;
mod pictures;
mod run;
mod size;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@@\n.....\n";

fn scenario(rows: &[[u16; 4]]) -> String {
    rows.iter()
        .fold("version 1\n".into(), |text, [a, b, c, d]| format!("{text}0\ta.map\t5\t3\t{a}\t{b}\t{c}\t{d}\t6\n"))
}

fn column(lines: &[Value], key: &str) -> Value {
    lines.iter().map(|line| line[key].clone()).collect()
}

/// A scratch folder in which to run the program.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The program with arguments that are split at spaces, where `%20` is a space within one.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_giveway"));
        command.current_dir(&self.0).args(arguments.split(' ').map(|argument| argument.replace("%20", " ")));
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }
}

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    errors: String,
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: status.code(), out: text(stdout), errors: text(stderr) }
    }
}

impl Run {
    /// Standard output, after an exit with `status`.
    #[track_caller]
    fn text(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self, status: i32) -> Vec<Value> {
        self.text(status).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn refused(self, message: &str) {
        assert!(self.status == Some(2) && self.out.is_empty() && self.errors.contains(message), "{self:?}");
    }
}
