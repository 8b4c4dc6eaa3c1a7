//! The binary, run as a user runs it.

mod graph;
mod path;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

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
