//! Running the binary in a folder of its own.

use std::fs::{self, File};
use std::process::{Command, Output};

pub(crate) const OVERDUE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/overdue.json");

pub(crate) struct Sandbox(tempfile::TempDir);

pub(crate) struct Ran(Output);

impl Sandbox {
    pub(crate) fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn run(&self, args: &[&str], input: &str) -> Ran {
        self.write("stdin", input);
        let mut command = Command::new(env!("CARGO_BIN_EXE_fatima"));
        command.args(args).current_dir(&self.0).env("NO_COLOR", "1");
        Ran(command.stdin(File::open(self.0.path().join("stdin")).unwrap()).output().unwrap())
    }
}

impl Ran {
    /// Standard output.
    #[track_caller]
    pub(crate) fn succeeds(self) -> String {
        assert!(self.0.status.success(), "{:?}", self.0);
        String::from_utf8(self.0.stdout).unwrap()
    }

    /// Standard output and then standard error.
    #[track_caller]
    pub(crate) fn fails(self, status: i32) -> String {
        assert_eq!(self.0.status.code(), Some(status), "{:?}", self.0);
        String::from_utf8([self.0.stdout, self.0.stderr].concat()).unwrap()
    }
}
