//! No option loses a file, or the work of another run.

use std::fs;

use crate::checkpoint::wait_until;
use crate::optimise::HARD;
use crate::{Bench, ENDLESS, SMALL};

/// Each kind of file, with a command that writes it to `FILE`.
const WRITERS: [(&str, &str); 8] = [
    ("statistics", "--stats-file FILE p"),
    ("proofs", "--proof FILE p"),
    ("checkpoint", "--checkpoint FILE p"),
    ("trace", "optimise --node-limit 1000 --trace FILE p"),
    ("optimiser's checkpoint", "optimise --node-limit 1000 --checkpoint FILE p"),
    ("board", "optimise --node-limit 1000 --best FILE p"),
    ("board", "edit -i p -o FILE p 1 0,0"),
    ("board", "creepuzzle 3 3 4 FILE"),
];

impl Bench {
    fn hidden_files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(|name| name.starts_with('.')).collect()
    }
}

#[test]
fn every_option_leaves_each_wrong_kind_of_file_unchanged() {
    let bench = Bench::generated(SMALL);
    let board = bench.answer("p");
    let mut files: Vec<(&str, Vec<u8>)> = vec![
        ("notes", "Buy milk.\n".into()),
        ("comment", "# To do\n".into()),
        ("table", "name,mark\nA,12\n".into()),
        ("binary", vec![0, 159, 146, 150]),
        ("triominos", bench.answer("generate triominos --rows 2 --values 5").into()),
        ("shard", bench.answer("--shard 1/2 p").into()),
        ("damaged board", board[..board.len() / 2].into()),
        ("two boards", format!("{board}\n{board}").into()),
        ("board and notes", format!("{board}My record, from Tuesday.\n").into()),
    ];
    for (kind, command) in WRITERS {
        bench.0.write("own", "");
        bench.answer(&command.replace("FILE", "own"));
        files.push((kind, bench.0.read("own").into()));
        // A command accepts its own earlier output.
        bench.answer(&command.replace("FILE", "own"));
    }
    for (kind, command) in WRITERS {
        for (other_kind, contents) in files.iter().filter(|(other, _)| *other != kind) {
            let path = bench.0.write("victim", contents);
            let run = bench.run(&command.replace("FILE", "victim"));
            assert_eq!(&fs::read(path).unwrap(), contents, "{command} on {other_kind}");
            assert_eq!(run.says(2, "the file is left as it is").stdout, "");
        }
    }
    assert_eq!(bench.hidden_files(), [""; 0]);
}

#[test]
fn a_testlib_report_replaces_only_a_report() {
    let bench = Bench::generated(SMALL);
    let answer = bench.answer("p");
    bench.0.write("answer", &answer);
    bench.run("check --judge testlib p answer answer answer").says(3, "left as it is");
    assert_eq!(bench.0.read("answer"), answer);
    for _ in 0..2 {
        bench.answer("check --judge testlib p answer answer report");
    }
}

#[test]
fn a_refused_run_keeps_the_earlier_trace() {
    let bench = Bench::generated(SMALL);
    bench.answer("optimise --node-limit 1000 --trace t p");
    let trace = bench.0.read("t");
    bench.0.write("notes", "Buy milk.\n");
    bench.run("optimise --trace t --best notes p").says(2, "left as it is");
    assert_eq!(bench.0.read("t"), trace);
}

#[test]
fn a_second_run_on_one_file_is_refused_until_the_first_dies() {
    for (problem, command) in [
        (ENDLESS, "--count --checkpoint f"),
        (HARD, "optimise --checkpoint f"),
        (HARD, "optimise --best f"),
        (HARD, "optimise --trace f"),
    ] {
        let bench = Bench::generated(problem);
        let mut first = bench.spawn(&format!("{command} --threads 1 --time-limit 600 p"));
        wait_until(&mut first, || bench.0.path().join("f").exists());
        let second = format!("{command} --node-limit 10 p");
        let refused = bench.run(&second);
        first.kill().unwrap();
        first.wait().unwrap();
        refused.says(2, "already writing this file");

        bench.0.write(".f.solveur-draft-0", "half a file");
        assert_ne!(bench.run(&second).status, 2, "{command}");
        assert_eq!(bench.hidden_files(), [""; 0]);
    }
}

#[test]
fn a_resumed_run_continues_its_trace() {
    let bench = Bench::generated(HARD);
    let line = "optimise --node-limit 1e5 --seed 1 --checkpoint c --trace t p";
    bench.answer(line);
    let first = bench.0.read("t");
    bench.0.write("t", format!("{first}1,99"));
    bench.answer(line);
    let both = bench.0.read("t");
    assert!(both.starts_with(&first) && both.len() > first.len());
    for column in 1..4 {
        let cell = |row: &str| row.split(',').nth(column).unwrap().parse::<f64>().unwrap();
        assert!(both.lines().skip(1).map(cell).is_sorted(), "{both}");
    }
}
