//! Running the binary as a user would.

#![allow(dead_code, reason = "each test crate uses its own part of this module")]

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, fs, process, thread};

pub const SOLVEUR: &str = env!("CARGO_BIN_EXE_solveur");

/// What a finished process left. Both streams must be valid UTF-8.
#[derive(Debug, PartialEq, Eq)]
pub struct Run {
    /// -1 if a signal ended it.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The output of a run that must have ended with status 0.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    /// Asserts the status, and that the messages hold `text`.
    #[track_caller]
    pub fn says(self, status: i32, text: &str) -> Self {
        assert!(self.status == status && self.stderr.contains(text), "wanted {text:?}: {self:?}");
        self
    }
}

pub fn solveur(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(Command::new(SOLVEUR).args(arguments), input)
}

/// Runs any command to its end, with `input` on its standard input.
pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // The command may end without reading.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    Run { status: output.status.code().unwrap_or(-1), stdout, stderr }
}

/// The path of a file under `tests/samples/`.
pub fn sample(name: &str) -> String {
    format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A fresh folder, removed when dropped.
pub struct TempDir(PathBuf);

impl TempDir {
    pub fn new() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("solveur-test-{}-{}", process::id(), MADE.fetch_add(1, Relaxed));
        let path = env::temp_dir().join(name);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes a file, and returns its full path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.0.join(name);
        fs::write(&path, contents).unwrap();
        path.to_str().unwrap().to_owned()
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    /// Runs the binary in this folder.
    pub fn solveur(&self, arguments: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Run {
        run(Command::new(SOLVEUR).args(arguments).current_dir(&self.0), input)
    }

    /// Runs a line of `sh` in this folder, with the binary on the `PATH`.
    pub fn shell(&self, line: &str) -> Run {
        let binaries = Path::new(SOLVEUR).parent().unwrap().display();
        let path = format!("{binaries}:{}", env::var("PATH").unwrap_or_default());
        run(Command::new("sh").args(["-c", line]).env("PATH", path).current_dir(&self.0), "")
    }
}

impl Drop for TempDir {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
