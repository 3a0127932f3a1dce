//! Each kind's promise, checked by the naive solver.

use std::collections::HashSet;

use super::*;
use puzzle::testing::naive;
use puzzle::{Board, Piece, Rules, kind_of};

fn is_solvable<const S: usize>(puzzle: &Puzzle<S>) -> bool {
    !naive::solutions(puzzle).is_empty()
}

fn is_unique<const S: usize>(puzzle: &Puzzle<S>) -> bool {
    let solutions = naive::solutions(puzzle);
    let is_turn_of_first = |tiling: &Vec<Piece<S>>| {
        puzzle.board.turns().filter(|&turn| turn == 0 || puzzle.rules.turns).any(|turn| {
            let mut turned = solutions[0].clone();
            puzzle.board.turn_tiling(&mut turned, turn);
            turned == *tiling
        })
    };
    !solutions.is_empty() && solutions.iter().all(is_turn_of_first)
}

fn one_flip_solves<const S: usize>(puzzle: &Puzzle<S>) -> bool {
    puzzle.unplaced().any(|(piece, _)| {
        let mut mended = puzzle.clone();
        mended.pieces[piece].reverse();
        is_solvable(&mended)
    })
}

fn one_exchange_solves<const S: usize>(puzzle: &Puzzle<S>) -> bool {
    let pieces = puzzle.unplaced().map(|(piece, _)| piece);
    let faces: Vec<_> = pieces.flat_map(|piece| (0..S).map(move |side| S * piece + side)).collect();
    faces.iter().any(|&first| {
        faces.iter().take_while(|&&second| second < first).any(|&second| {
            let mut mended = puzzle.clone();
            mended.pieces.as_flattened_mut().swap(first, second);
            is_solvable(&mended)
        })
    })
}

fn check_promise<const S: usize>(request: Request<S>) {
    let mut generator = Generator::new(Request { time: None, ..request }, 7).unwrap();
    for _ in 0..4 {
        let puzzle = generator.draw().unwrap_or_else(|failure| panic!("{request:?}: {failure:?}"));
        let is_kept = match request.kind {
            Kind::Solvable | Kind::Pattern(_) => is_solvable(puzzle),
            Kind::Random | Kind::Mix(_) => true,
            Kind::Unique => is_unique(puzzle),
            Kind::Unsolvable => !is_solvable(puzzle) && one_exchange_solves(puzzle),
            Kind::Mirror => !is_solvable(puzzle) && one_flip_solves(puzzle),
        };
        assert!(is_kept, "{request:?} gave {puzzle:?}");
        assert_eq!(puzzle.rules, request.rules);
        if request.minimal {
            for clue in 0..puzzle.placed.len() {
                let mut without = puzzle.clone();
                without.placed.remove(clue);
                assert!(!is_unique(&without), "{request:?}: clue {clue} is needless");
            }
        } else {
            assert_eq!(puzzle.placed.len(), request.hints);
        }
        if request.distinct {
            let kinds: HashSet<_> = puzzle.pieces.iter().map(|&it| puzzle.rules.kind(it)).collect();
            assert_eq!(kinds.len(), puzzle.pieces.len(), "{request:?} gave twins");
        }
    }
}

const PROMISING: [Kind; 4] = [Kind::Solvable, Kind::Unique, Kind::Unsolvable, Kind::Mirror];

#[test]
fn pyramids_keep_their_promise() {
    for kind in PROMISING {
        for values in [6, 9, 36] {
            check_promise(Request { values, ..Request::new(Board::pyramid(3), kind) });
        }
    }
    for values in [4, 6, 36] {
        check_promise(Request { values, ..Request::new(Board::pyramid(2), Kind::Unsolvable) });
        check_promise(Request { values, ..Request::new(Board::pyramid(1), Kind::Unique) });
    }
}

#[test]
fn grids_keep_their_promise() {
    for kind in PROMISING {
        check_promise(Request::new(Board::grid(2, 2), kind));
        for (values, rim_colours, hints) in [(3, 0, 0), (50, 0, 0), (2, 3, 0), (4, 0, 5), (3, 3, 1)]
        {
            let request = Request::new(Board::grid(3, 4), kind);
            check_promise(Request { values, rim_colours, hints, ..request });
        }
    }
}

#[test]
fn grids_keep_their_promise_under_any_rules() {
    for rim in [Rim::Free, Rim::Colour(0), Rim::Colour(2), Rim::Colour(99)] {
        for (kind, turns) in PROMISING.into_iter().flat_map(|kind| [(kind, true), (kind, false)]) {
            let request =
                Request::new(Board::grid(3, 3), kind).under(Rules { rim, turns, halves: false });
            if turns || kind != Kind::Mirror {
                check_promise(request);
                check_promise(Request { hints: 2, ..request });
            }
        }
    }
}

#[test]
fn halves_and_framed_pyramids_keep_their_promise() {
    for kind in PROMISING {
        for (rim, halves) in [(Rim::Free, true), (Rim::Colour(0), true), (Rim::Colour(2), false)] {
            let rules = Rules { rim, turns: true, halves };
            for hints in [0, 2] {
                check_promise(Request {
                    hints,
                    ..Request::new(Board::pyramid(3), kind).under(rules)
                });
                check_promise(Request {
                    hints,
                    ..Request::new(Board::grid(3, 3), kind).under(rules)
                });
            }
        }
    }
}

#[test]
fn distinct_pieces_keep_every_promise() {
    for kind in PROMISING.into_iter().chain([Kind::Random]) {
        check_promise(Request {
            values: 5,
            distinct: true,
            ..Request::new(Board::pyramid(3), kind)
        });
        let request = Request::new(Board::grid(3, 4), kind);
        check_promise(Request { values: 3, hints: 1, distinct: true, ..request });
    }
    // Three values make only eleven triominos, and this takes nine of them.
    let request = Request::new(Board::pyramid(3), Kind::Solvable);
    check_promise(Request { values: 3, distinct: true, ..request });
}

#[test]
fn every_clue_of_a_minimal_puzzle_is_needed() {
    for (values, hints) in [(2, 12), (3, 3), (4, 12)] {
        let request = Request::new(Board::grid(3, 4), Kind::Unique);
        check_promise(Request { values, hints, minimal: true, ..request });
    }
    let request = Request::new(Board::pyramid(3), Kind::Unique);
    check_promise(Request { values: 5, hints: 9, minimal: true, ..request });
}

#[test]
fn a_range_of_steps_filters_the_stream_of_the_same_seed() {
    let request =
        Request { values: 6, time: None, ..Request::new(Board::pyramid(3), Kind::Solvable) };
    for (least, most) in [(300, 400), (1000, u64::MAX), (0, 20)] {
        let mut all = Generator::new(request, 1).unwrap();
        let mut kept =
            Generator::new(Request { steps: Some((least, most)), ..request }, 1).unwrap();
        let is_in_range = |it: &Puzzle<3>| (least..=most).contains(&textbook_steps(it, u64::MAX));
        for puzzle in
            std::iter::repeat_with(|| all.draw().unwrap().clone()).filter(is_in_range).take(3)
        {
            assert_eq!(kept.draw(), Ok(&puzzle));
        }
    }
}

#[test]
fn patterns_are_solvable() {
    let kinds = Kind::NAMES.into_iter().filter_map(Kind::named);
    for kind in kinds.filter(|kind| matches!(kind, Kind::Pattern(_))) {
        for rows in 1..=2 {
            check_promise(Request::new(Board::pyramid(rows), kind));
            check_promise(Request::new(Board::grid(rows, 3), kind).under(Rules::TETRAVEX));
            check_promise(Request { rim_colours: 1, ..Request::new(Board::grid(3, rows), kind) });
        }
    }
}

#[test]
fn structured_pieces_show_their_structure() {
    let pieces = |name| {
        let request = Request::new(Board::pyramid(10), Kind::named(name).unwrap());
        Generator::new(request, 1).unwrap().draw().unwrap().pieces.clone()
    };
    let count =
        |name, is: fn(Piece<3>) -> bool| pieces(name).into_iter().filter(|&p| is(p)).count();
    let kinds = |name| pieces(name).into_iter().map(kind_of).collect::<HashSet<_>>().len();
    let is_mixed = |piece: Piece<3>| piece.iter().any(|&v| v < 3) && piece.iter().any(|&v| v >= 3);
    for name in ["dominant", "random-dominant"] {
        let zeros = pieces(name).as_flattened().iter().filter(|&&value| value == 0).count();
        assert!((150..210).contains(&zeros), "{name}: {zeros} of 300");
    }
    assert_eq!(count("bands", |[a, b, c]| a.max(b).max(c) - a.min(b).min(c) <= 3), 100);
    assert_eq!(count("stripes", |[a, b, c]| a == b && b == c), 55);
    assert_eq!(
        count("doubles", |[a, b, c]| (a == b) ^ (b == c) ^ (a == c) && [a, b] != [b, c]),
        100
    );
    assert_eq!([count("halves", is_mixed), count("two-families", is_mixed)], [7, 7]);
    assert!(kinds("few-kinds") <= 4 && kinds("periodic") <= 8);
}

#[test]
fn rim_colours_lie_along_the_frame_and_nowhere_else() {
    for kind in PROMISING.into_iter().chain([Kind::Random]) {
        let request =
            Request { values: 4, rim_colours: 3, ..Request::new(Board::grid(4, 4), kind) };
        for piece in &Generator::new(request, 1).unwrap().draw().unwrap().pieces {
            for side in (0..4).filter(|&side| piece[side] != 0) {
                let is_on_frame = piece[(side + 1) % 4] == 0 || piece[(side + 3) % 4] == 0;
                assert!(if is_on_frame { 1..4 } else { 4..8 }.contains(&piece[side]), "{piece:?}");
            }
        }
    }
}

#[test]
fn the_work_allowed_never_changes_what_is_drawn() {
    let request = Request { values: 6, ..Request::new(Board::pyramid(3), Kind::Unique) };
    let first = |nodes| {
        Generator::new(Request { nodes, time: None, ..request }, 3).unwrap().draw().cloned()
    };
    let expected = first(u64::MAX).unwrap();
    assert_eq!(first(1), Err(Failure::Unproved));
    for nodes in (2..12).map(|power| 4u64.pow(power)) {
        assert!([Err(Failure::Unproved), Ok(expected.clone())].contains(&first(nodes)));
    }
}

#[test]
fn impossible_requests_are_refused_at_once() {
    let pyramids = [(3, 1, Kind::Unsolvable), (1, 9, Kind::Unsolvable), (2, 9, Kind::Mirror)];
    for (rows, values, kind) in pyramids.into_iter().chain([(5, 2, Kind::Mirror)]) {
        let request = Request { values, ..Request::new(Board::pyramid(rows), kind) };
        assert!(matches!(request.check(), Err(Failure::Impossible(_))), "{request:?}");
    }
    for (rows, hints, kind) in
        [(1, 0, Kind::Unsolvable), (2, 7, Kind::Random), (2, 6, Kind::Mirror)]
    {
        let request = Request { hints, ..Request::new(Board::grid(rows, 3), kind) };
        assert!(matches!(request.check(), Err(Failure::Impossible(_))), "{request:?}");
    }
}

/// The expected counts come from `scripts/yardsticks/algorithm1.c`, with a counter added.
#[test]
fn textbook_steps_are_those_of_the_yardstick() {
    for (kind, expected) in
        [(Kind::Solvable, [37, 205, 108]), (Kind::Unsolvable, [16333, 10730, 8913])]
    {
        let request = Request { values: 6, time: None, ..Request::new(Board::pyramid(3), kind) };
        let mut generator = Generator::new(request, 1).unwrap();
        for steps in expected {
            let puzzle = generator.draw().unwrap();
            assert_eq!(textbook_steps(puzzle, u64::MAX), steps);
            assert_eq!(textbook_steps(puzzle, 30), 30);
        }
    }
}
