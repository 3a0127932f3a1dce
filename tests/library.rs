//! The public API, as another crate sees it.

#[cfg(feature = "cli")]
mod common;

use std::collections::HashSet;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use solveur::{Count, Error, Generator, Kind, Outcome, Puzzle, Reader, Rules, Shape, Solver, Stop};

fn planted(shape: Shape, values: usize, seed: u64) -> Puzzle {
    Generator::new(shape, Kind::Solvable).values(values).generate(seed).unwrap()
}

fn hard() -> Puzzle {
    planted(Shape::Grid(16, 16), 22, 1)
}

fn solution(puzzle: &Puzzle) -> Puzzle {
    match Solver::new().solve(puzzle).unwrap() {
        Outcome::Solved(solution) => solution,
        outcome => panic!("{outcome:?}"),
    }
}

#[test]
fn the_iterator_gives_each_counted_solution_once() {
    for (seed, shape) in (0..20).zip([Shape::Pyramid(3), Shape::Grid(3, 4)].into_iter().cycle()) {
        let puzzle = planted(shape, 4, seed);
        let mut solver = Solver::new().up_to_rotation(seed % 4 < 2);
        let solutions: Vec<_> = solver.solutions(&puzzle).map(Result::unwrap).collect();
        solutions.iter().for_each(|solution| puzzle.verify(solution).unwrap());
        let distinct: HashSet<_> = solutions.iter().map(Puzzle::to_string).collect();
        assert_eq!(solver.count(&puzzle), Count::Exactly(distinct.len() as u128));
        assert_eq!(distinct.len(), solutions.len());
        assert_eq!(solver.solution_limit(1).solutions(&puzzle).count(), 1);
    }
}

#[test]
fn each_limit_is_named_and_claims_nothing() {
    let limited = [
        (Solver::new().node_limit(1000), Stop::Nodes),
        (Solver::new().time_limit(Duration::from_millis(1)), Stop::Time),
        (Solver::new().memory_limit(0), Stop::Memory),
        (Solver::new().cancel_on(Arc::new(true.into())), Stop::Cancelled),
    ];
    for (mut solver, stop) in limited {
        assert_eq!(solver.solve(&hard()).unwrap(), Outcome::Unknown(stop));
        assert_eq!(solver.count(&hard()), Count::AtLeast(0, stop));
        let listed: Vec<_> = solver.solutions(&hard()).collect();
        assert!(matches!(listed[..], [Err(Error::Stopped(cause))] if cause == stop), "{listed:?}");
        assert!(hard().score(&solver.optimise(&hard(), 1).unwrap()).unwrap() < 480);
    }
}

#[test]
fn another_thread_can_cancel_and_a_dropped_list_cancels_nothing_else() {
    let cancel = Arc::new(AtomicBool::new(false));
    let mut solver = Solver::new().threads(2).cancel_on(cancel.clone());
    drop(solver.solutions(&hard()));
    assert!(!cancel.load(Relaxed));
    let search = thread::spawn(move || solver.solve(&hard()).unwrap());
    thread::sleep(Duration::from_millis(20));
    cancel.store(true, Relaxed);
    assert_eq!(search.join().unwrap(), Outcome::Unknown(Stop::Cancelled));
}

#[test]
fn a_long_count_reports_its_totals_so_far() {
    let totals = Arc::new([0, 0].map(AtomicU64::new));
    let seen = totals.clone();
    let mut solver = Solver::new().node_limit(5_000_000).on_progress(move |nodes, solutions| {
        assert!(seen[0].swap(nodes, Relaxed) < nodes);
        seen[1].store(solutions, Relaxed);
    });
    let count = solver.count(&planted(Shape::Grid(6, 6), 3, 1));
    let Count::AtLeast(found, Stop::Nodes) = count else { panic!("{count:?}") };
    assert!(totals[0].load(Relaxed) > 4_000_000);
    assert!((1..=found).contains(&totals[1].load(Relaxed).into()));
}

#[test]
fn rules_and_the_order_of_sides_decide_the_answer() {
    let (text, tetravex) = (&b"1 2\n1 2 3 4\n5 6 7 2\n"[..], Rules::new(None, false));
    let count = |mut reader: Reader<_>| Solver::new().count(&reader.next().unwrap().unwrap());
    assert_eq!(count(Reader::new(text)), Count::Exactly(0));
    assert_eq!(count(Reader::new(text).rules(tetravex)), Count::Exactly(1));
    assert_eq!(count(Reader::new(text).rules(tetravex).sides("NSWE").unwrap()), Count::Exactly(0));
    assert!(Reader::new(text).sides("NNEW").is_err());

    let generator = Generator::new(Shape::Grid(2, 2), Kind::Unique).rules(tetravex);
    let mut grid = generator.generate(1).unwrap();
    assert_eq!(Solver::new().count(&grid), Count::Exactly(1));
    assert_eq!(grid.to_string().parse::<Puzzle>().unwrap().rules(), tetravex);
    assert!(grid.place(0, (0, 0), 1).is_err());
    assert!(planted(Shape::Pyramid(2), 3, 1).with_rules(tetravex).is_err());
}

#[test]
fn only_a_grid_is_generated_with_clues() {
    let generate =
        |shape| Generator::new(shape, Kind::Solvable).rim_colours(2).placed(3).generate(1);
    let grid = generate(Shape::Grid(4, 4)).unwrap();
    assert_eq!((0..16).filter_map(|piece| grid.position(piece)).count(), 3);
    assert!(generate(Shape::Pyramid(4)).is_err());
}

#[test]
fn a_wrong_answer_is_refused_with_its_fault() {
    let puzzle: Puzzle = "1 2\n0 0 0 7 0 1\n7 0 0 0\n".parse().unwrap();
    let fault = |answer: &str| puzzle.verify(&answer.parse().unwrap()).unwrap_err().to_string();
    puzzle.verify(&"1 2\n0 7 0 0 0 0\n0 0 0 7 0 1\n".parse().unwrap()).unwrap();
    assert_eq!(fault("1 2\n0 0 0 7 0 1\n7 0 0 0 0 0\n"), "(0,0) north is 7 but the rim is 0");
    assert!(fault("1 2\n0 0 0 7 0 1\n0 8 0 0 0 0\n").contains("piece at (0,0)"));
    assert!(fault("1 2\n0 7 0 0 0 1\n0 0 0 7 0 0\n").contains("no longer lies"));
    assert!(fault("2 1\n0 0 7 0 0 0\n7 0 0 0 1 0\n").contains("another size"));
    assert!(fault("1 2\n0 0 0 7 0 1\n0 7 0 0\n").contains("empty cells"));
}

#[test]
fn a_stream_ends_after_a_failed_read_and_text_alone_is_an_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    assert!(matches!(Reader::new(Broken).collect::<Vec<_>>()[..], [Err(Error::Io(_))]));
    assert_eq!(Reader::new(&b"# nothing\n"[..]).count(), 0);
    assert!(matches!("hello".parse::<Puzzle>(), Err(Error::Malformed { .. })));
    let mut reader = Reader::new(&b"A title\n1 1\n0 0 0 0\n"[..]);
    assert!(reader.next().unwrap().is_ok());
    assert_eq!(reader.warnings().map(|(line, _)| line).collect::<Vec<_>>(), [1]);
}

#[cfg(feature = "cli")]
#[test]
fn the_library_and_the_command_print_the_same_bytes() {
    for (shape, options) in [
        (Shape::Pyramid(4), ["triominos", "--rows", "4", "--values"]),
        (Shape::Grid(4, 5), ["squares", "--size", "4x5", "--colours"]),
    ] {
        let arguments = [&["generate"], &options[..], &["6", "--seed", "7"]].concat();
        let (puzzle, text) = (planted(shape, 6, 7), common::solveur(&arguments, "").success());
        assert_eq!(puzzle.to_string(), text);
        assert_eq!(solution(&puzzle).to_string(), common::solveur(&[], &text).success());
        assert_eq!(puzzle.draw(), common::solveur(&["show"], &text).success());
        puzzle.verify(&solution(&puzzle).to_string().parse().unwrap()).unwrap();
    }
}

/// Seeded numbers: mostly small, and at times at the edge of a limit or of their type.
struct Numbers(u64);

impl Numbers {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }

    fn around(&mut self, usual: usize) -> usize {
        let edges = [0, 61, 62, 2001, 4096, u32::MAX as usize, usize::MAX / 2 + 1, usize::MAX];
        if self.below(16) == 0 { edges[self.below(edges.len())] } else { usual }
    }

    fn small(&mut self, bound: usize) -> usize {
        let usual = self.below(bound);
        self.around(usual)
    }

    fn puzzle(&mut self) -> Result<Puzzle, Error> {
        let (rows, cols) = (1 + self.below(3), 1 + self.below(3));
        let (shape, cells, sides) = match self.below(2) {
            0 => (Shape::Pyramid(self.around(rows)), rows * rows, 3),
            _ => (Shape::Grid(self.around(rows), self.around(cols)), rows * cols, 4),
        };
        let kinds = [Kind::Solvable, Kind::Random, Kind::Unique, Kind::Unsolvable, Kind::Mirror];
        let generator = Generator::new(shape, kinds[self.below(5)]).values(self.small(6));
        let generated = || generator.clone().time_limit(Duration::from_millis(2)).generate(1);
        match self.below(3) {
            0 => generated(),
            1 => {
                let mut bytes = generated()?.to_string().into_bytes();
                let at = self.below(bytes.len());
                bytes[at] = b"019 \n-^/_#\xff"[self.below(11)];
                String::from_utf8_lossy(&bytes).parse()
            }
            _ => {
                let (cells, sides) = (self.around(cells).min(99), self.around(sides).min(5));
                let piece = |_| (0..sides).map(|_| self.small(2) as u32).collect::<Vec<_>>();
                Puzzle::new(shape, (0..cells).map(piece))
            }
        }
    }
}

#[test]
fn bad_data_gets_an_error_and_whatever_is_accepted_can_be_used() {
    let (mut refused, mut solved, mut last) = (0, 0, hard());
    for seed in 0..1000 {
        let numbers = &mut Numbers(seed);
        let Ok(mut puzzle) = numbers.puzzle() else {
            refused += 1;
            continue;
        };
        for _ in 0..numbers.below(4) {
            let (before, [piece, row, col, turns]) =
                (puzzle.clone(), [6, 3, 4, 9].map(|bound| numbers.small(bound)));
            match puzzle.place(piece, (row, col), turns) {
                Ok(()) => assert_eq!(puzzle.position(piece), Some((row, col))),
                Err(_) => assert_eq!(puzzle, before),
            }
        }
        assert!(!puzzle.to_string().is_empty() && !puzzle.draw().is_empty());
        assert!(puzzle.svg().unwrap().ends_with("</svg>\n"));
        assert!(puzzle.verify(&last).is_err() || puzzle.shape() == last.shape());

        let mut solver = Solver::new()
            .node_limit(numbers.around(5000).min(5000) as u64)
            .memory_limit(numbers.around(1 << 26))
            .time_limit(Duration::from_secs(numbers.around(60) as u64))
            .solution_limit(numbers.small(9) as u64)
            .threads(numbers.small(2));
        let count = solver.count(&puzzle);
        match solver.solve(&puzzle).unwrap() {
            Outcome::Solved(solution) => {
                assert_eq!(puzzle.score(&solution).unwrap(), puzzle.inner_edges());
                assert_ne!(count, Count::Exactly(0));
                (solved, last) = (solved + 1, solution);
            }
            Outcome::Impossible(_) => assert!(solver.solutions(&puzzle).all(|item| item.is_err())),
            Outcome::Unknown(_) => {}
        }
        match solver.optimise(&puzzle, seed) {
            Ok(best) => assert!(puzzle.score(&best).is_ok()),
            Err(error) => assert!(matches!(error, Error::Invalid(_)), "{error}"),
        }
    }
    assert!(refused > 100 && solved > 100, "{refused} refused, {solved} solved");
}
