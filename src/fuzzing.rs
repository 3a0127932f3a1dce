//! What must hold for any bytes at all, reader by reader. `scripts/fuzz` and a seeded test drive it.
//!
//! Nothing here touches a file or starts a program.

use std::ffi::OsString;
use std::io::Read;
use std::ops::ControlFlow;
use std::os::unix::ffi::OsStringExt;

use crate::stored::{
    OptimiserCheckpoint, ShardReader, ShardWriter, read_checkpoint, write_checkpoint,
};
use format::answer::write_puzzle;
use format::checksum::Checksum;
use format::exchange::model::Model;
use format::exchange::{bucas, hints};
use format::lines::{Line, Lines};
use format::picture::svg::Sheet;
use format::picture::text;
use format::report::Report;
use format::squares::Conventions;
use format::stream::{Dialect, Event, Reader};
use judge::check::{Checker, Content, Criteria, Sources, Strictness, Summary};
use judge::grade::scheme::Scheme;
use puzzle::verify::Verifier;
use puzzle::{AnyPuzzle, Board, Puzzle, Rim, Rules, either, kind_of};
use search::optimise::{Method, Request, SnapshotSink, optimise};
use search::{Budget, Limits, Solver};

// libFuzzer supplies `main`. SOLVEUR_READER names the reader that it drives.
#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static READER: std::sync::OnceLock<String> = std::sync::OnceLock::new();
    let name = || std::env::var("SOLVEUR_READER").expect("SOLVEUR_READER names a reader");
    exercise(READER.get_or_init(name), bytes);
});

/// Panics if the named reader mishandles the bytes. Returns whether it found something sound.
pub fn exercise(reader: &str, bytes: &[u8]) -> bool {
    match reader {
        "triominos" | "squares" | "dialects" | "puzzles" | "documents" => stream(bytes),
        "answers" => answers(bytes),
        "exchange" => exchange(bytes),
        "links" => links(bytes),
        "hints" => hints(bytes),
        "models" => models(bytes),
        "checkpoints" => {
            [bytes, &resealed(bytes)].map(|it| checkpoint(it) | beam(it)).contains(&true)
        }
        "shards" => shards(bytes) | shards(&resealed(bytes)),
        "schemes" => schemes(bytes),
        "arguments" => arguments(bytes),
        _ => panic!("no reader is named {reader}"),
    }
}

/// Every problem, with `None` for a malformed one.
fn problems(mut reader: Reader<impl Read>) -> Vec<Option<AnyPuzzle>> {
    let mut problems = Vec::new();
    while let Some(event) = reader.next_event().unwrap() {
        match event {
            Event::Problem(problem, _) => problems.push(Some(problem.clone())),
            Event::Malformed(note) => {
                assert!(note.line > 0 && !note.text.contains(char::is_control), "{note:?}");
                problems.push(None);
            }
            Event::Warning(_) | Event::Waiting => {}
        }
    }
    problems
}

fn items(source: impl Read) -> Vec<Option<AnyPuzzle>> {
    problems(Reader::new(source, Dialect::default()))
}

/// Problems do not depend on how the bytes arrive, and read back as they are written.
fn stream(bytes: &[u8]) -> bool {
    let (found, (head, tail)) = (items(bytes), bytes.split_at(bytes.len() / 2));
    // A lone piece is answered before a read, though it may prove to be the apex of a drawing.
    if !may_end_a_list(head) && each_line(head, |line| line.text.trim_ascii() != b"^") {
        assert_eq!(items(head.chain(tail)), found);
    }
    for problem in found.iter().flatten() {
        let mut text = Vec::new();
        either!(problem, puzzle => write_puzzle(&mut text, puzzle, Conventions::default()));
        either!(problem, puzzle => draw(puzzle));
        // The first file may have stated a reading that the standard format leaves unsaid.
        let conventions = Conventions { sides: Conventions::parse_sides("NESW"), base: 0 };
        let is_standard =
            problem.of_shape::<4>().is_some_and(|grid| grid.rules == Rules::standard::<4>());
        let rim = is_standard.then_some(Rim::Colour(0).into());
        let stated = Dialect { conventions, rim, ..Dialect::default() };
        assert_eq!(problems(Reader::new(&text[..], stated)), [Some(problem.clone())]);
    }
    found.iter().any(Option::is_some)
}

/// Whether a read that stops after these bytes may find a list with as many pieces as its header
/// announces. Such a list is answered at once, though an extra piece or a late rules line may follow.
fn may_end_a_list(head: &[u8]) -> bool {
    let mut reader = Reader::new(head, Dialect::default()).and_answers();
    let mut has_list = false;
    while let Some(event) = reader.next_event().unwrap() {
        has_list |= match event {
            Event::Problem(problem, _) => either!(problem, puzzle => puzzle.is_list()),
            Event::Malformed(_) => true,
            Event::Warning(_) | Event::Waiting => false,
        };
    }
    has_list
}

/// Any names can be drawn, and stay text in an SVG document.
fn draw<const S: usize>(puzzle: &Puzzle<S>) {
    let (picture, mut sheet) =
        (Report::new(puzzle, Conventions::default()).picture(puzzle), Sheet::default());
    text::draw(&picture, false, &mut |_| Ok::<(), ()>(())).unwrap();
    sheet.add(&picture).unwrap();
    assert!(sheet.finish().unwrap().lines().all(|line| line.matches('<').count() <= 2));
}

fn brief() -> Limits<'static> {
    Limits { nodes: 200, ..Limits::default() }
}

/// Problems, a `|`, then a program's output. Each problem gets one verdict.
fn answers(bytes: &[u8]) -> bool {
    let mut parts = bytes.splitn(2, |&byte| byte == b'|');
    let [input, output] = [(); 2].map(|()| parts.next().unwrap_or_default());
    let strictness = [Strictness::Lenient, Strictness::Normal, Strictness::Exact][bytes.len() % 3];
    let sources = Sources { input: Box::new(input), output: Box::new(output), answer: None };
    let mut checker =
        Checker::new(sources, Criteria { strictness, ..Criteria::default() }, brief());
    let (mut summary, mut judged, mut is_any_right) = (Summary::default(), 0, false);
    while let Some(verdict) = checker.next_verdict().unwrap() {
        assert!(!verdict.to_string().contains(['\x1b', '\0']));
        judged += usize::from(!matches!(verdict.content, Content::Extra { .. }));
        is_any_right |= verdict.content == Content::Right;
        summary.add(verdict);
    }
    assert_eq!(judged, items(input).len(), "{summary}");
    is_any_right
}

/// Links, piece lists and drawn pyramids, among problems.
fn exchange(bytes: &[u8]) -> bool {
    let found = problems(Reader::new(bytes, Dialect::default()).and_answers());
    for problem in found.iter().flatten() {
        assert_eq!(either!(problem, puzzle => puzzle.pieces.len()), problem.cells());
    }
    let (head, tail) = bytes.split_at(bytes.len() / 2);
    if !may_end_a_list(head) {
        assert_eq!(
            problems(Reader::new(head.chain(tail), Dialect::default()).and_answers()),
            found
        );
    }
    found.iter().any(Option::is_some)
}

fn corners() -> Puzzle<4> {
    Puzzle::new(Board::grid(2, 2), vec![[0, 1, 2, 0], [0, 0, 3, 1], [2, 4, 0, 0], [0, 0, 4, 3]])
}

/// Each piece is still its own, and no piece or cell is placed twice.
fn assert_arranges(grid: &Puzzle<4>, set: &Puzzle<4>) {
    assert!(grid.pieces.iter().zip(&set.pieces).all(|(&a, &b)| kind_of(a) == kind_of(b)));
    assert!(grid.placed.is_sorted_by(|a, b| a.piece < b.piece));
    assert_eq!(grid.placed_by_cell().iter().flatten().count(), grid.placed.len());
}

/// A full link matches its own pieces, and any link that matches a list arranges it.
fn links(bytes: &[u8]) -> bool {
    let read = || bucas::Link::parse(bytes);
    if let Ok((full, _)) = read().and_then(|link| link.into_grid(Dialect::default())) {
        let (again, _) = read().unwrap().arrange(&full, Conventions::default()).unwrap();
        assert_arranges(&again, &full);
    }
    let arranged = read().and_then(|link| link.arrange(&corners(), Conventions::default()));
    arranged.inspect(|(grid, _)| assert_arranges(grid, &corners())).is_ok()
}

fn each_line(bytes: &[u8], mut is_sound: impl FnMut(Line) -> bool) -> bool {
    let mut lines = Lines::new(bytes);
    std::iter::from_fn(|| lines.next_line().unwrap().map(&mut is_sound)).all(|is_sound| is_sound)
}

fn hints(bytes: &[u8]) -> bool {
    let (mut hints, grid) = (hints::Hints::default(), corners());
    each_line(bytes, |line| hints.add(line).is_ok())
        && hints
            .place(&grid, |_| false)
            .inspect(|hinted| assert_arranges(&hinted.grid, &grid))
            .is_ok()
}

fn models(bytes: &[u8]) -> bool {
    let mut model = Model::default();
    each_line(bytes, |line| model.add(line).is_ok())
        && model
            .tiling(&corners(), Conventions::default())
            .inspect(|t| assert_eq!(t.len(), 4))
            .is_ok()
}

/// The same lines, under checksums that agree with them.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let (mut sealed, mut checksum) = (Vec::new(), Checksum::EMPTY);
    let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    for line in lines.filter(|line| !line.is_empty()) {
        if line.starts_with(b"end") {
            sealed.extend(format!("end {checksum}\n").bytes());
            checksum = Checksum::EMPTY;
        } else {
            let line = [line, b"\n"].concat();
            checksum = checksum.and(&line);
            sealed.extend(line);
        }
    }
    sealed
}

/// A checkpoint that reads is written back alike, and a search can go on from it.
fn checkpoint(bytes: &[u8]) -> bool {
    let Ok(mut checkpoint) = read_checkpoint(bytes) else { return false };
    let written = write_checkpoint(&checkpoint);
    assert_eq!(write_checkpoint(&read_checkpoint(&written[..]).unwrap()), written);
    either!(&checkpoint.job.puzzle.clone(), puzzle => {
        let (limits, visit) = (brief(), &mut |_: &mut _| ControlFlow::Continue(()));
        Solver::default().resume(puzzle, &mut checkpoint, (None, None), &mut Budget::new(&limits), visit)
    });
    true
}

/// The same for the optimiser's, whose partial boards may break any rule.
fn beam(bytes: &[u8]) -> bool {
    let Ok(stored) = OptimiserCheckpoint::read(bytes) else { return false };
    assert_eq!(OptimiserCheckpoint::read(&stored.to_bytes()[..]).as_ref(), Ok(&stored));
    let snapshots =
        Some(SnapshotSink { resumed: stored.beam.as_ref(), is_due: &|| false, save: &drop });
    either!(&stored.record.puzzle, puzzle => {
        let request = Request { snapshots, ..Request::new(Method::Beam, 1) };
        let best = optimise(puzzle, &request, &Limits { nodes: 60_000, ..brief() }, &mut |_, _| ()).unwrap();
        assert_eq!(Verifier::default().score(puzzle, &best.tiling), Ok(best.progress.matched));
    });
    true
}

/// Reading always moves on, and a result that reads is written back alike.
fn shards(bytes: &[u8]) -> bool {
    let (mut reader, mut is_any_sound) = (ShardReader::new(bytes), false);
    for _ in 0..=bytes.len() {
        let mut solutions = Vec::new();
        if let Some(read) = reader.read_record() {
            if let Ok((record, style)) = read {
                let again = ShardReader::new(&record.to_shard(style)[..]).read_record();
                assert_eq!(again.unwrap().unwrap().0, record);
                is_any_sound = true;
            }
        } else if let Ok(result) = reader.read(|_, faces| solutions.push(faces.to_vec())) {
            let mut text = Vec::new();
            let mut writer = ShardWriter::open(&mut text, &result.job, result.style);
            solutions.iter().for_each(|faces| writer.solution(&mut text, faces));
            writer.close(&mut text, &result.standing);
            let again = ShardReader::new(&text[..]).read(|_, _| {}).unwrap();
            assert_eq!((again.job, again.standing), (result.job, result.standing));
            is_any_sound = true;
        }
        if reader.is_spent() {
            return is_any_sound;
        }
    }
    panic!("the reader is stuck");
}

/// A marking scheme is read, or refused in one clean line.
fn schemes(bytes: &[u8]) -> bool {
    let fault = Scheme::parse(bytes).err();
    fault.inspect(|note| assert!(!note.text.contains(char::is_control), "{note:?}")).is_none()
}

/// Words separated by spaces are read, or refused in one clean line.
fn arguments(bytes: &[u8]) -> bool {
    let words = bytes.split(|&byte| byte == b' ').map(|word| OsString::from_vec(word.to_vec()));
    let refusal = crate::refusal(&words.collect::<Vec<_>>());
    refusal.inspect(|message| assert!(!message.contains(char::is_control), "{message}")).is_none()
}

#[cfg(test)]
mod tests {
    use puzzle::random::Random;

    macro_rules! sample {
        ($path:literal) => {
            include_str!(concat!("../", $path))
        };
    }

    fn damaged(text: &str, random: &mut Random) -> Vec<u8> {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..random.below(4) {
            let [at, from] = [(); 2].map(|()| random.below(bytes.len()));
            match random.below(4) {
                0 => bytes[at] = bytes[from],
                1 => bytes[at] = random.word() as u8,
                2 => bytes.insert(at, bytes[from]),
                _ => drop(bytes.remove(at)),
            }
        }
        bytes
    }

    #[test]
    fn every_reader_bears_damage() {
        const GRID: &str = sample!("testdata/solvable/grid-3x3-unique.txt");
        let answered = format!("{GRID}|{}", sample!("testdata/solvable/grid-3x3-unique.out"));
        let samples = [
            ("triominos", sample!("tests/samples/stored/pyramid.txt")),
            ("squares", GRID),
            ("answers", &answered),
            ("exchange", "#board_w=2&board_h=1&board_edges=abaaaaab"),
            ("exchange", "0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4\n"),
            ("dialects", sample!("tests/samples/dialects/csv-blank-frame.txt")),
            ("dialects", sample!("tests/samples/dialects/named-columns.txt")),
            ("dialects", sample!("tests/samples/dialects/tetravex-digits.txt")),
            ("puzzles", sample!("tests/samples/puzzles/halves-named.txt")),
            ("puzzles", sample!("tests/samples/puzzles/triangles-signed.txt")),
            ("puzzles", sample!("tests/samples/puzzles/digits-in-rows.txt")),
            ("documents", sample!("tests/samples/puzzles/one-line.json")),
            ("documents", sample!("tests/samples/puzzles/matrix.dzn")),
            ("shards", sample!("tests/samples/stored/named.shard")),
            ("links", "board_w=2&board_h=2&board_edges=afgaaahfgiaahaai&board_pieces=001002003004"),
            ("hints", "0 0 0 0\n3 1 1 3\n"),
            ("models", "s SATISFIABLE\nv 1 6 11 15 0\n"),
            ("checkpoints", sample!("tests/samples/stored/grid.checkpoint")),
            ("shards", sample!("tests/samples/stored/listing.shard")),
            ("checkpoints", sample!("tests/samples/stored/optimise.checkpoint")),
            ("shards", sample!("tests/samples/stored/optimise.shard")),
            ("schemes", sample!("tests/samples/judging/scheme-v1.ini")),
            ("arguments", "solve --count --time-limit 1.5 --memory 64 --sides=NSEW -- a"),
        ];
        let random = &mut Random::new(1);
        for (reader, text) in samples {
            let sound = (0..300).filter(|_| super::exercise(reader, &damaged(text, random)));
            assert!((30..300).contains(&sound.count()), "{reader}");
        }
    }
}
