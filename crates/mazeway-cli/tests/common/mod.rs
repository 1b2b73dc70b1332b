//! Running the command as a user does: from a shell, in a folder that holds the examples.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The way through `examples/stars.txt`.
pub const STARS: &str = "DDDRDDDLDDRRURUURRRUULLLULUURRRRRDRRURRDRRRDDLLDLLULLDDDLDDRRRUURRRRDDLL\n";

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub struct Shell(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        assert!(
            Command::new("cp").arg("-R").arg(root().join("examples")).arg(shell.0.path()).status().unwrap().success()
        );
        shell
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::write(self.0.path().join(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.0.path().join(name)).unwrap()).into()
    }

    pub fn run(&self, line: &str) -> Run {
        let programs = Path::new(env!("CARGO_BIN_EXE_mazeway")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(self.0.path()).env("PATH", path).env_remove("CLICOLOR_FORCE");
        let output = command.stdin(Stdio::null()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    /// The standard output of a line that must succeed.
    pub fn out(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{line}: {run:?}");
        run.out
    }

    /// Asserts that the line is refused, with no result and with each of `words` in its message.
    pub fn refuses(&self, line: &str, words: &[&str]) {
        let run = self.run(line);
        assert!(
            run.status == 2 && run.out.is_empty() && words.iter().all(|word| run.err.contains(word)),
            "{line}: {run:?}"
        );
    }
}
