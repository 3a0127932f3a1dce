//! The commands around the solver, through the binary.

#[path = "../common/mod.rs"]
mod common;
mod convert;
mod dialects;
mod edit;
mod generate;
mod guide;
mod hint;
mod misread;
mod proofs;
mod puzzles;
mod reference;
mod show;
mod validate;

use common::Run;

/// A 2x2 grid with two pieces placed.
const PARTIAL: &str = "2 2\n0 1 2 0 0 0\n0 0 3 1 0 1\n2 4 0 0 -1 -1\n0 0 4 3 -1 -1\n";
const COMPLETE: &str = "2 2\n0 1 2 0 0 0\n0 0 3 1 0 1\n2 4 0 0 1 0\n3 0 0 4 1 1\n";
const TRIOMINOS: &str =
    "  ^     ^     ^     ^\n 1 2   4 5   6 5   6 7\n/_3_\\ /_8_\\ /_3_\\ /_9_\\\n";
const PYRAMID: &str = "     ^\n    1 2\n   /_3_\\\n  ^  3  ^\n 4 55 66 7\n/_8_\\ /_9_\\\n";

/// Runs the binary with the words of `line`.
fn run(line: &str, input: impl AsRef<[u8]>) -> Run {
    common::solveur(&line.split_whitespace().collect::<Vec<_>>(), input)
}

impl common::TempDir {
    /// A folder whose `bin` holds the links that `scripts/install` makes.
    fn with_links() -> Self {
        let folder = Self::new();
        let bin = folder.path().join("bin");
        std::fs::create_dir(&bin).unwrap();
        for link in installed_links() {
            std::os::unix::fs::symlink(common::SOLVEUR, bin.join(link)).unwrap();
        }
        folder
    }

    /// Runs lines of `sh` with the links on the `PATH`.
    fn script(&self, lines: &str) -> Run {
        self.shell(&format!("PATH=\"$PWD/bin:$PATH\"\n{lines}"))
    }
}

fn installed_links() -> impl Iterator<Item = &'static str> {
    let script = include_str!("../../scripts/install");
    let line = script.lines().find_map(|line| line.strip_prefix("links="));
    line.unwrap().trim_matches('\'').split(' ')
}
