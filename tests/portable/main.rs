//! The library with no threads, no clock and 32-bit words. CI also runs this as wasm32, in Node.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use solveur::{Count, Error, Generator, Kind, Outcome, Puzzle, Shape, Solver, Stop};

fn an_hour_a_look() -> Duration {
    static LOOKS: AtomicU64 = AtomicU64::new(0);
    Duration::from_secs(3600 * LOOKS.fetch_add(1, Relaxed))
}

fn main() -> Result<(), Error> {
    let mut solver = Solver::new().threads(2);
    let course: Puzzle = include_str!("../../testdata/solvable/pyramid-4-unique.txt").parse()?;
    let Outcome::Solved(solution) = solver.solve(&course)? else { panic!("it has a solution") };
    assert_eq!(solution.to_string(), include_str!("../../testdata/solvable/pyramid-4-unique.out"));
    assert_eq!(solver.count(&course), Count::Exactly(3));

    // Between them, these reach every engine and heuristic, and tables of more than 2^32 keys.
    for (shape, values) in [
        (Shape::Pyramid(6), 16),
        (Shape::Pyramid(30), 24),
        (Shape::Grid(6, 6), 8),
        (Shape::Grid(10, 10), 300),
        (Shape::Grid(20, 20), 1000),
        (Shape::Grid(20, 20), 4),
    ] {
        let puzzle = Generator::new(shape, Kind::Solvable).values(values).generate(1)?;
        assert!(matches!(solver.solve(&puzzle)?, Outcome::Solved(_)));
    }

    let unique = Generator::new(Shape::Grid(4, 4), Kind::Unique).generate(1)?;
    let mut verdicts = Vec::new();
    solver.for_each_solution(&unique, |solution| {
        verdicts.push(unique.verify(&solution).is_ok());
        ControlFlow::Continue(())
    })?;
    assert_eq!(verdicts, [true; 4]);

    let hard = Generator::new(Shape::Grid(16, 16), Kind::Solvable).values(22).generate(1)?;
    let mut solver = solver.node_limit(2_000_000);
    let best = solver.optimise(&hard, 1)?;
    assert!(hard.score(&best)? > 240);
    let mut timed = Solver::new().time_limit(Duration::from_millis(1));
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        assert!(matches!(timed.solve(&hard), Err(Error::Stopped(Stop::NoClock))));
        assert!(matches!(timed.optimise(&hard, 1), Err(Error::Stopped(Stop::NoClock))));
        assert_eq!(timed.count(&hard), Count::AtLeast(0, Stop::NoClock));
        let generator = Generator::new(Shape::Grid(4, 4), Kind::Unique).time_limit(Duration::MAX);
        assert!(matches!(generator.generate(1), Err(Error::Stopped(Stop::NoClock))));
    } else {
        assert_eq!(timed.solve(&hard)?, Outcome::Unknown(Stop::Time));
    }
    let mut hurried = solver.clock(an_hour_a_look).time_limit(Duration::from_secs(60));
    assert_eq!(hurried.solve(&hard)?, Outcome::Unknown(Stop::Time));
    Ok(())
}
