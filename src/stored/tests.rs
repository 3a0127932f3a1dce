use std::ops::ControlFlow;

use super::*;
use format::Note;
use format::checksum::Checksum;
use puzzle::random::Random;
use puzzle::{Value, either};
use search::{Budget, Limits, Solver};

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../tests/samples/stored/", $name))
    };
}

const CHECKPOINTS: [&str; 4] = [
    sample!("pyramid.checkpoint"),
    sample!("grid.checkpoint"),
    sample!("listing.checkpoint"),
    sample!("structured.checkpoint"),
];
const SHARDS: [&str; 2] = [sample!("grid-1.shard"), sample!("listing.shard")];

fn read_shard(bytes: &[u8]) -> Result<(ShardResult, Vec<Value>), Note> {
    let mut tilings = Vec::new();
    let result = ShardReader::new(bytes).read(|_, faces| tilings.extend_from_slice(faces))?;
    Ok((result, tilings))
}

/// Damage of the kinds that disks, transfers and editors do.
fn damaged(text: &str, random: &mut Random) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let at = random.below(bytes.len());
    match random.below(5) {
        0 => bytes.truncate(at),
        1 => bytes[at] ^= 1 << random.below(8),
        2 => bytes.insert(at, b"019 :\n\r\0\xff"[random.below(9)]),
        3 => drop(bytes.drain(at..text.len().min(at + 1 + random.below(40)))),
        _ => {
            let mut lines: Vec<_> = text.split_inclusive('\n').collect();
            let [from, to] = [(); 2].map(|()| random.below(lines.len()));
            lines.insert(to, lines[from]);
            bytes = lines.concat().into_bytes();
        }
    }
    bytes
}

/// One word changed, under a checksum that agrees.
fn forged(text: &str, random: &mut Random) -> String {
    const WORDS: &str = "0 1 2 3 7 62 70000 4294967295 18446744073709551615 0:0 1:9 99:1 found \
                         exhausted unfinished first all count kept centre orbit grid pyramid 2/2";
    let mut lines: Vec<Vec<_>> = text.lines().map(|line| line.split(' ').collect()).collect();
    lines.pop();
    let line = random.below(lines.len());
    let (line, words) = (&mut lines[line], WORDS.split(' ').collect::<Vec<_>>());
    let [one, other] = [(); 2].map(|()| 1 + random.below(line.len() - 1));
    match random.below(4) {
        _ if line.len() == 1 => line.push(words[random.below(words.len())]),
        0 => line.swap(one, other),
        _ => line[one] = words[random.below(words.len())],
    }
    let body: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
    let checksum = Checksum::EMPTY.and(body.as_bytes());
    format!("{body}end {checksum}\n")
}

fn assert_refused_or_identical<T: PartialEq>(text: &str, read: impl Fn(&[u8]) -> Result<T, Note>) {
    let (original, random) = (read(text.as_bytes()).unwrap(), &mut Random::new(1));
    let mut refused = 0;
    for _ in 0..1_000 {
        let bytes = damaged(text, random);
        match read(&bytes) {
            Ok(read) => assert!(read == original, "{}", bytes.escape_ascii()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 900, "{refused}");
}

#[test]
fn a_damaged_file_is_refused_or_reads_the_same() {
    for text in CHECKPOINTS {
        assert_refused_or_identical(text, |bytes| read_checkpoint(bytes));
    }
    for text in SHARDS {
        assert_refused_or_identical(text, read_shard);
    }
}

#[test]
fn the_optimisers_samples_are_written_back_and_guarded_alike() {
    let (checkpoint, shard) = (sample!("optimise.checkpoint"), sample!("optimise.shard"));
    let read_record = |bytes: &[u8]| {
        let stranger = Note { line: 1, text: String::new() };
        ShardReader::new(bytes).read_record().unwrap_or(Err(stranger))
    };
    let (record, style) = read_record(shard.as_bytes()).unwrap();
    assert_eq!(record.to_shard(style), shard.as_bytes());
    let stored = OptimiserCheckpoint::read(checkpoint.as_bytes()).unwrap();
    assert_eq!(stored.to_bytes(), checkpoint.as_bytes());
    assert_refused_or_identical(shard, read_record);
    assert_refused_or_identical(checkpoint, |bytes| OptimiserCheckpoint::read(bytes));
}

#[test]
fn the_samples_are_written_back_whole() {
    for text in CHECKPOINTS {
        let checkpoint = read_checkpoint(text.as_bytes()).unwrap();
        let written = write_checkpoint(&checkpoint);
        assert!(written.starts_with(b"solveur checkpoint 3\n"));
        assert_eq!(written == text.as_bytes(), text.starts_with("solveur checkpoint 3"));
        assert_eq!(read_checkpoint(&written[..]), Ok(checkpoint));
    }
    for text in SHARDS {
        let (result, tilings) = read_shard(text.as_bytes()).unwrap();
        let mut out = Vec::new();
        let mut writer = ShardWriter::open(&mut out, &result.job, result.style);
        for faces in tilings.chunks(result.job.puzzle.faces()) {
            writer.solution(&mut out, faces);
        }
        writer.close(&mut out, &result.standing);
        assert_eq!(out, text.as_bytes());
    }
}

#[test]
fn whatever_checkpoint_is_accepted_can_be_resumed() {
    let (random, mut solver) = (&mut Random::new(2), Solver::default());
    let limits = Limits { nodes: 40_000, ..Limits::default() };
    let mut resumed = 0;
    for round in 0..900 {
        let text = forged(CHECKPOINTS[round % CHECKPOINTS.len()], random);
        let Ok(mut checkpoint) = read_checkpoint(text.as_bytes()) else { continue };
        either!(&checkpoint.job.puzzle.clone(), puzzle => {
            let (budget, visit) = (&mut Budget::new(&limits), &mut |_: &mut _| ControlFlow::Continue(()));
            solver.resume(puzzle, &mut checkpoint, (None, None), budget, visit)
        });
        resumed += 1;
    }
    assert!((50..600).contains(&resumed), "{resumed}");
}

#[test]
fn a_checksum_does_not_vouch_for_a_solution() {
    let (text, random) = (sample!("listing.shard"), &mut Random::new(3));
    let solutions = |text: &str| -> Vec<String> {
        text.lines().filter(|line| line.starts_with("solution")).map(Into::into).collect()
    };
    let mut changed = 0;
    for _ in 0..1_000 {
        let forgery = forged(text, random);
        let is_changed = solutions(&forgery) != solutions(text);
        assert!(read_shard(forgery.as_bytes()).is_err() || !is_changed, "{forgery}");
        changed += usize::from(is_changed);
    }
    assert!(changed > 100);
}

#[test]
fn every_cut_is_called_a_truncation() {
    let text = sample!("listing.shard");
    for length in "solveur shard 1".len()..text.len() - 1 {
        let flaw = read_shard(&text.as_bytes()[..length]).unwrap_err().text;
        assert!(flaw.starts_with("truncated"), "{length}: {flaw}");
    }
}

#[test]
fn a_file_survives_a_windows_editor() {
    let text = sample!("grid.checkpoint");
    let edited = format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"));
    assert_eq!(read_checkpoint(edited.as_bytes()), read_checkpoint(text.as_bytes()));
}
