use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::measure::mismatched_neighbours;
use super::*;
use crate::Cores;
use puzzle::testing::{naive, puzzles};
use puzzle::verify::Verifier;
use puzzle::{Board, Piece, turned};

const GENETIC: Method = Method::Genetic { crossover: true };
const METHODS: [Method; 3] = [Method::Beam, Method::Anneal, GENETIC];

fn counted(nodes: u64) -> Limits<'static> {
    Limits { nodes, ..Limits::default() }
}

/// The result of a run, once the verifier has agreed with it and with the last report.
#[track_caller]
fn checked<const S: usize>(
    puzzle: &Puzzle<S>,
    method: Method,
    seed: u64,
    limits: &Limits,
) -> Result<Best<S>, NoRim> {
    let mut scores = Vec::new();
    let best = optimise(puzzle, &Request::new(method, seed), limits, &mut |now, _| {
        scores.push(now.matched)
    })?;
    let score = Verifier::default().score(puzzle, &best.tiling);
    assert_eq!(score, Ok(best.progress.matched), "{method:?} {puzzle:?}");
    assert!(scores.is_sorted() && scores.last() == Some(&best.progress.matched));
    Ok(best)
}

/// Sixteen colours: far too many for a perfect board to be found.
fn hard_grid(seed: u64) -> Puzzle<4> {
    puzzles::planted(Board::grid(14, 14), 16, seed)
}

/// Whether each cell can get a piece of its own with a right rim, trying every assignment.
fn naive_has_rim(puzzle: &Puzzle<4>) -> bool {
    let board = puzzle.board;
    let is_right = |cell, piece: Piece<4>| {
        (0..4).all(|side| board.neighbours(cell)[side].is_some() || piece[side] == 0)
    };
    let fits =
        |cell, piece| match puzzle.placed.iter().find(|at| at.cell == cell || at.piece == piece) {
            Some(at) => {
                (at.cell, at.piece) == (cell, piece) && is_right(cell, puzzle.pieces[piece])
            }
            None => (0..4).any(|turn| is_right(cell, turned(puzzle.pieces[piece], turn))),
        };
    let mut can_start_with = vec![true; 1 << board.cells()];
    for set in 1..can_start_with.len() {
        let cell = set.count_ones() as usize - 1;
        can_start_with[set] = (0..board.cells()).any(|piece| {
            set >> piece & 1 == 1 && can_start_with[set ^ 1 << piece] && fits(cell, piece)
        });
    }
    can_start_with[can_start_with.len() - 1]
}

#[test]
fn a_rim_is_refused_only_when_none_exists() {
    let mut verdicts = [0, 0];
    for seed in 0..1500 {
        let puzzle = puzzles::small_grid(seed);
        if puzzle.board.cells() <= 12 {
            let has_rim = checked(&puzzle, Method::Anneal, seed, &counted(0)).is_ok();
            assert_eq!(has_rim, naive_has_rim(&puzzle), "{puzzle:?}");
            verdicts[usize::from(has_rim)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn every_budget_gives_a_legal_board() {
    for seed in 0..300 {
        let limits = counted([0, 1, 7, 100, 3000, 20_000][seed as usize % 6]);
        for method in METHODS {
            assert!(checked(&puzzles::small_pyramid(seed), method, seed, &limits).is_ok());
            let grid = puzzles::small_grid(seed);
            let has_rim = random_tiling(&grid, &mut Random::new(0)).is_ok();
            assert_eq!(checked(&grid, method, seed, &limits).is_ok(), has_rim);
            // `checked` verifies any board that these give.
            _ = checked(&puzzles::small_pyramid_variant(seed), method, seed, &limits);
            _ = checked(&puzzles::small_grid_of_halves(seed), method, seed, &limits);
        }
    }
}

fn assert_perfect_if_solvable<const S: usize>(puzzle: &Puzzle<S>, seed: u64) {
    if puzzle.board.cells() <= 12 && !naive::solutions(puzzle).is_empty() {
        for method in METHODS {
            let best = checked(puzzle, method, seed, &counted(100_000_000)).unwrap();
            assert_eq!((best.progress.matched, best.stop), (puzzle.board.inner_edges(), None));
            assert!(best.progress.nodes < 2_000_000, "{method:?} dawdled on {puzzle:?}");
        }
    }
}

#[test]
fn small_solvable_puzzles_end_early_and_perfect() {
    for seed in 0..200 {
        assert_perfect_if_solvable(&puzzles::small_pyramid(seed), seed);
        assert_perfect_if_solvable(&puzzles::small_grid(seed), seed);
        assert_perfect_if_solvable(&puzzles::small_pyramid_variant(seed), seed);
        assert_perfect_if_solvable(&puzzles::small_grid_of_halves(seed), seed);
    }
}

/// The fewest mismatches of any legal board, found by trying every board.
fn naive_least_faults<const S: usize>(
    puzzle: &Puzzle<S>,
    tiling: &mut Vec<Piece<S>>,
    used: u32,
) -> Option<usize> {
    if tiling.len() == puzzle.pieces.len() {
        return Some(puzzle.board.inner_edges() - Verifier::default().score(puzzle, tiling).ok()?);
    }
    let mut least = None::<usize>;
    for piece in (0..puzzle.pieces.len()).filter(|piece| used >> piece & 1 == 0) {
        for (_, pose) in puzzle.rules.poses(puzzle.pieces[piece]) {
            tiling.push(pose);
            least = least
                .into_iter()
                .chain(naive_least_faults(puzzle, tiling, used | 1 << piece))
                .min();
            tiling.pop();
        }
    }
    least
}

fn assert_optimum_is_proved<const S: usize>(puzzle: &Puzzle<S>) {
    if puzzle.board.cells() <= 4 {
        let best = checked(puzzle, Method::Beam, 1, &counted(1_000_000)).ok();
        let found =
            best.map(|best| (puzzle.board.inner_edges() - best.progress.matched, best.stop));
        let least = naive_least_faults(puzzle, &mut Vec::new(), 0);
        assert_eq!(found, least.map(|least| (least, None)), "{puzzle:?}");
    }
}

#[test]
fn a_proved_optimum_is_that_of_trying_every_board() {
    for seed in 0..400 {
        assert_optimum_is_proved(&puzzles::small_pyramid_variant(seed));
        assert_optimum_is_proved(&puzzles::small_grid_of_halves(seed));
    }
}

#[test]
fn no_fewer_holes_end_every_mismatch() {
    for seed in 0..300 {
        let puzzle = Puzzle { placed: Vec::new(), ..puzzles::small_grid_of_halves(seed) };
        let (tiling, cells) = (&puzzle.pieces, puzzle.board.cells());
        let ends_all = |set: &u32| {
            let stays = |cell: &usize| set >> cell & 1 == 0;
            let rivals = |cell| mismatched_neighbours(&puzzle, tiling, cell);
            !(0..cells).filter(stays).flat_map(rivals).any(|other| stays(&other))
        };
        if cells <= 9 {
            let set =
                (0..).zip(holes(&puzzle, tiling)).map(|(at, hole)| u32::from(hole) << at).sum();
            let fewest = (0..1 << cells).filter(ends_all).map(u32::count_ones).min();
            assert!(ends_all(&set) && Some(set.count_ones()) == fewest, "{puzzle:?}");
        }
    }
}

#[test]
fn a_seed_and_a_node_limit_repeat_on_any_number_of_threads() {
    let (puzzle, cores) = (hard_grid(1), Cores::new(4));
    for method in METHODS {
        let alone = counted(1_000_000);
        let [one, many, other] = [(5, alone), (5, Limits { cores: &cores, ..alone }), (6, alone)]
            .map(|(seed, limits)| checked(&puzzle, method, seed, &limits).unwrap());
        assert_eq!((&one.tiling, one.progress.nodes), (&many.tiling, many.progress.nodes));
        assert!(method == Method::Beam || one.tiling != other.tiling);
        assert_eq!(one.stop, Some(Stop::Nodes));
        assert!((1_000_000..1_050_000).contains(&one.progress.nodes), "{:?}", one.progress);
    }
}

#[test]
fn an_interrupt_at_any_report_leaves_the_best_board() {
    let (puzzle, cores) = (hard_grid(2), Cores::new(3));
    for (method, reports) in METHODS.into_iter().flat_map(|m| [1, 2, 4, 8].map(|n| (m, n))) {
        let interrupt = AtomicBool::new(false);
        let time = Some(std::time::Duration::from_secs(3600));
        let limits = Limits { time, cores: &cores, interrupt: &interrupt, ..Limits::default() };
        let mut heard = 0;
        let mut watcher = |_, _: &[_]| {
            heard += 1;
            interrupt.store(heard >= reports, Relaxed);
        };
        let best = optimise(&puzzle, &Request::new(method, 1), &limits, &mut watcher).unwrap();
        assert_eq!(best.stop, Some(Stop::Interrupted));
        assert_eq!(Verifier::default().score(&puzzle, &best.tiling), Ok(best.progress.matched));
    }
}

/// A puzzle and a budget for which the last beam is wide enough to be searched depth first.
fn wide_beam() -> (Puzzle<4>, Limits<'static>) {
    (puzzles::planted(Board::grid(10, 10), 11, 1), counted(11_000_000))
}

#[test]
fn a_wide_beam_repeats_on_any_number_of_threads() {
    let ((puzzle, alone), cores) = (wide_beam(), Cores::new(3));
    let [one, many] = [alone, Limits { cores: &cores, ..alone }]
        .map(|limits| checked(&puzzle, Method::Beam, 1, &limits).unwrap());
    assert_eq!((one.tiling, one.progress.nodes), (many.tiling, many.progress.nodes));
}

#[test]
fn a_wide_beam_goes_on_from_its_snapshot() {
    let ((puzzle, limits), interrupt) = (wide_beam(), AtomicBool::new(false));
    let snapshots = Mutex::new(Vec::new());
    let save = &|snapshot: Option<Snapshot>| {
        snapshots.lock().unwrap().extend(snapshot);
        interrupt.store(true, Relaxed);
    };
    // Interrupts the beam at one of its tasks, and returns the snapshot that it saves as it stops.
    let stop_after = |tasks: u32, resumed: Option<&Snapshot>| {
        let done = AtomicU32::new(0);
        let is_due = &|| done.fetch_add(1, Relaxed) == tasks;
        let sink = SnapshotSink { resumed, is_due, save };
        let request = Request { snapshots: Some(sink), ..Request::new(Method::Beam, 1) };
        interrupt.store(false, Relaxed);
        let limits = Limits { interrupt: &interrupt, ..limits };
        optimise(&puzzle, &request, &limits, &mut |_, _| ()).unwrap();
        snapshots.lock().unwrap().pop().unwrap()
    };
    let first = stop_after(400, None);
    let second = stop_after(400, Some(&first));
    let depth = |snapshot: &Snapshot| snapshot.boards.iter().map(|board| board.1.len()).min();
    assert!(depth(&first) > Some(0) && depth(&second) > depth(&first));
    assert!(second.nodes_left < limits.nodes);
    for (_, later) in second.boards.iter().step_by(16) {
        assert!(first.boards.iter().any(|(_, earlier)| later.starts_with(earlier)));
    }
}

#[test]
fn every_memory_ceiling_gives_a_legal_board() {
    let puzzle = hard_grid(3);
    for method in METHODS {
        let stop_with = |memory| {
            checked(&puzzle, method, 1, &Limits { memory, ..counted(100_000) }).unwrap().stop
        };
        let stops: Vec<_> = (10..22).map(|power| stop_with(1 << power)).collect();
        assert_eq!([stops[0], stops[11]], [Some(Stop::Memory), Some(Stop::Nodes)]);
    }
}

/// Floors against a loss of strength. Node limits make the scores repeat.
#[test]
fn each_method_keeps_its_strength() {
    let scores = METHODS.map(total_score);
    assert!(scores[0] >= 1340 && scores[1] >= 1280 && scores[2] >= 1280, "{scores:?}");
}

#[test]
fn crossover_beats_mutation_alone() {
    let [with, without] = [true, false].map(|crossover| total_score(Method::Genetic { crossover }));
    assert!(with >= without + 8, "{with} against {without}");
}

fn total_score(method: Method) -> usize {
    let score = |seed| checked(&hard_grid(seed), method, seed, &counted(2_000_000)).unwrap();
    (0..4).map(|seed| score(seed).progress.matched).sum()
}
