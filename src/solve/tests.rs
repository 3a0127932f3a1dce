use std::ffi::OsString;
use std::{fs, io};

use super::*;
use crate::cli::allocations;
use format::squares::{Conventions, write_configuration};
use format::triominos::write_problem;
use puzzle::Board;
use puzzle::testing::puzzles::planted;

/// Solvable and spoiled problems of both kinds, some on the reader's shortcut and some not.
fn stream() -> Vec<u8> {
    let mut bytes = Vec::new();
    for seed in 0..200 {
        let mut pyramid = planted(Board::pyramid(3 + seed as usize % 2), 14, seed);
        pyramid.pieces[0][0] += u32::from(seed % 3 == 0);
        write_problem(&mut bytes, &pyramid.pieces);
        bytes.extend(if seed % 5 == 0 { &b"# note\n\t"[..] } else { b"\n" });
        write_problem(&mut bytes, &pyramid.pieces);
        write_configuration(
            &mut bytes,
            &planted(Board::grid(3, 3), 4, seed),
            Conventions::default(),
        );
    }
    bytes
}

#[test]
fn nothing_is_allocated_per_problem_once_warm() {
    let path = std::env::temp_dir().join(format!("solveur-warm-{}", std::process::id()));
    for flag in ["--ignore-case", "--count"] {
        let words = [OsString::from(&path), "--threads=1".into(), flag.into()];
        let arguments = Arguments::parse(&COMMAND, &words).unwrap();
        let [few, many] = [2, 8].map(|repeats| {
            fs::write(&path, stream().repeat(repeats)).unwrap();
            let output = &mut Output::new(io::sink());
            allocations::during(|| assert_eq!(run(&arguments, output).unwrap(), Status::SUCCESS))
        });
        // The longer run has 3,600 more problems. It may still allocate a few more times, because
        // a buffer grows when a batch is fuller than any before it.
        assert!(many < few + 36, "{flag}: {few} allocations, then {many}");
    }
    fs::remove_file(path).unwrap();
}
