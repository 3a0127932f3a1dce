//! Seeded properties of the checker.

use super::*;
use format::squares::{Conventions, write_configuration};
use format::triominos::{write_problem, write_pyramid};
use puzzle::present::ConfigurationBuilder;
use puzzle::random::Random;
use puzzle::testing::{naive, puzzles};
use puzzle::{Board, Piece, Puzzle, Value, turned};

const NO: &[u8] = b"pas de solution.\n";

fn verdicts(input: &[u8], output: &[u8], strictness: Strictness) -> Vec<Verdict> {
    let sources = Sources::of_bytes(input, output, None);
    let criteria = Criteria { strictness, ..Criteria::default() };
    let mut checker = Checker::new(sources, criteria, Limits::default());
    std::iter::from_fn(|| checker.next_verdict().unwrap()).collect()
}

fn is_accepted(input: &[u8], output: &[u8], strictness: Strictness) -> bool {
    verdicts(input, output, strictness).iter().all(|verdict| verdict.ruling() == Ruling::Accepted)
}

fn text(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut text = Vec::new();
    write(&mut text);
    text
}

fn problem(puzzle: &Puzzle<3>) -> Vec<u8> {
    text(|out| write_problem(out, &puzzle.pieces))
}

fn pyramid(tiling: &[Piece<3>]) -> Vec<u8> {
    text(|out| write_pyramid(out, Board::pyramid_of(tiling.len()), tiling, Spacing::Plain))
}

fn configuration(grid: &Puzzle<4>) -> Vec<u8> {
    text(|out| write_configuration(out, grid, Conventions::default()))
}

/// A problem of 2 to 4 rows with a right answer. Its many values make its pieces its own.
fn solved(random: &mut Random) -> (Puzzle<3>, Vec<Piece<3>>) {
    let board = Board::pyramid(2 + random.below(3));
    let tiling = puzzles::tiling(board, 0..36, random);
    // Pieces in input order would make the answer an echo of the problem as well.
    let pieces = tiling.iter().rev().map(|&piece| turned(piece, random.below(3)));
    (Puzzle::new(board, pieces.collect()), tiling)
}

/// Problems and their answers. Unsolvable ones stand apart, so that each answer has one place.
fn stream(random: &mut Random) -> (Vec<u8>, Vec<Vec<u8>>) {
    let (mut input, mut answers) = (Vec::new(), Vec::new());
    for _ in 0..3 + random.below(50) {
        let (puzzle, tiling) = solved(random);
        if answers.iter().rev().take(2).all(|answer| answer != NO) && random.below(3) == 0 {
            write_problem(&mut input, &[[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12]]);
            answers.push(NO.to_vec());
        }
        input.extend(problem(&puzzle));
        answers.push(pyramid(&tiling));
    }
    (input, answers)
}

fn faults(input: &[u8], answers: &[Vec<u8>]) -> Vec<(usize, Content)> {
    let verdicts = verdicts(input, &answers.join(&b'\n'), Strictness::Lenient).into_iter();
    let faults = verdicts.filter(|verdict| verdict.content != Content::Right);
    faults.map(|verdict| (verdict.problem, verdict.content)).collect()
}

#[test]
fn agrees_with_a_naive_judge_on_pyramids_with_one_value_changed() {
    let mut seen = [0; 2];
    for seed in 0..250 {
        let (random, puzzle) = (&mut Random::new(!seed), puzzles::small_pyramid(seed));
        let puzzle = Puzzle::new(puzzle.board, puzzle.pieces);
        let right: Vec<Vec<u8>> =
            naive::solutions(&puzzle).iter().map(|tiling| pyramid(tiling)).collect();
        assert_eq!(is_accepted(&problem(&puzzle), NO, Strictness::Exact), right.is_empty());
        for _ in 0..right.len().min(8) {
            let mut output = right[random.below(right.len())].clone();
            let values: Vec<usize> =
                (0..output.len()).filter(|&at| output[at].is_ascii_alphanumeric()).collect();
            let [from, to] = [(); 2].map(|()| values[random.below(values.len())]);
            output[to] = output[from];
            let is_right = right.contains(&output);
            assert_eq!(
                is_accepted(&problem(&puzzle), &output, Strictness::Exact),
                is_right,
                "{seed}"
            );
            assert_eq!(
                is_accepted(&problem(&puzzle), &output, Strictness::Lenient),
                is_right,
                "{seed}"
            );
            seen[usize::from(is_right)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn agrees_with_a_naive_judge_on_grids_with_one_value_changed() {
    let mut seen = [0; 2];
    for seed in 0..250 {
        let (random, puzzle) = (&mut Random::new(!seed), puzzles::small_grid(seed));
        let input = configuration(&puzzle);
        let right = naive::solutions(&puzzle);
        // Some of these grids are refused, as they look written with other conventions.
        if is_accepted(&input, b"format incorrect.", Strictness::Normal) {
            continue;
        }
        assert_eq!(is_accepted(&input, NO, Strictness::Exact), right.is_empty());
        for _ in 0..right.len().min(8) {
            let mut tiling = right[random.below(right.len())].clone();
            let mut answer = ConfigurationBuilder::default().as_it_lies(&puzzle, &tiling).clone();
            let (piece, side, colour) =
                (random.below(tiling.len()), random.below(4), random.below(3));
            answer.pieces[piece][side] = colour as Value;
            tiling[answer.placed[piece].cell][side] = colour as Value;
            let is_right = right.contains(&tiling);
            assert_eq!(
                is_accepted(&input, &configuration(&answer), Strictness::Exact),
                is_right,
                "{seed}"
            );
            seen[usize::from(is_right)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}

#[test]
fn right_answers_are_accepted_among_problems_that_look_alike() {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let (mut input, mut answers) = (Vec::new(), Vec::new());
        for _ in 0..1 + random.below(70) {
            let board = Board::pyramid(1 + random.below(2));
            let pieces = (0..board.cells()).map(|_| [(); 3].map(|()| random.below(2) as Value));
            let puzzle = Puzzle::new(board, pieces.collect());
            input.extend(problem(&puzzle));
            answers.push(
                naive::solutions(&puzzle).first().map_or(NO.to_vec(), |first| pyramid(first)),
            );
        }
        assert!(is_accepted(&input, &answers.join(&b'\n'), Strictness::Exact), "{seed}");
    }
}

#[test]
fn a_run_of_missing_answers_is_named_and_costs_no_other() {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let (input, mut answers) = stream(random);
        // A lone "no" at the end could answer any problem, so a pyramid stays there.
        let from = random.below(answers.len() - 1);
        let to = (from + 1 + random.below(2)).min(answers.len() - 1);
        answers.drain(from..to);
        let wanted: Vec<_> = (from..to).map(|index| (index + 1, Content::Missing)).collect();
        assert_eq!(faults(&input, &answers), wanted, "{seed}");
    }
}

#[test]
fn an_extra_answer_is_named_and_costs_no_other() {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let (input, mut answers) = stream(random);
        let at = random.below(answers.len());
        answers.insert(at, answers[at].clone());
        assert_eq!(faults(&input, &answers), [(at + 1, Content::Extra { count: 1 })], "{seed}");
    }
}

#[test]
fn thirty_missing_or_extra_answers_are_recovered_from() {
    let random = &mut Random::new(0);
    let (problems, answers): (Vec<_>, Vec<_>) = (0..100)
        .map(|_| solved(random))
        .map(|(puzzle, tiling)| (problem(&puzzle), pyramid(&tiling)))
        .unzip();
    let gapped = |all: &[Vec<u8>]| [&all[..10], &all[40..]].concat();
    let missing: Vec<_> = (11..=40).map(|problem| (problem, Content::Missing)).collect();
    assert_eq!(faults(&problems.concat(), &gapped(&answers)), missing);
    assert_eq!(faults(&gapped(&problems).concat(), &answers), [(10, Content::Extra { count: 30 })]);
}

#[test]
fn a_bad_answer_costs_no_other() {
    for seed in 0..250 {
        let random = &mut Random::new(seed);
        let (input, mut answers) = stream(random);
        let at = random.below(answers.len());
        let mut lines: Vec<&[u8]> = answers[at].split_inclusive(|&byte| byte == b'\n').collect();
        let line = random.below(lines.len());
        answers[at] = match random.below(5) {
            _ if answers[at] == NO => pyramid(&solved(random).1),
            0 => NO.to_vec(),
            1 => pyramid(&solved(random).1),
            2 => lines[..line].concat(),
            3 => [&lines[..line], &lines[line + 1..]].concat().concat(),
            _ => {
                lines[line] = b"\xff garbage \x00\n";
                lines.concat()
            }
        };
        let problems: Vec<usize> = faults(&input, &answers).iter().map(|fault| fault.0).collect();
        assert_eq!(problems, [at + 1], "{seed}");
    }
}

#[test]
fn any_bytes_get_one_verdict_for_each_problem() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let (input, answers) = stream(random);
        let grid = configuration(&puzzles::small_grid(seed));
        let mut output = [grid.clone(), answers.join(&b'\n'), grid].concat();
        for _ in 0..1 + random.below(output.len() / 10) {
            let at = random.below(output.len());
            let marks = b"\n\r\n ^/_\\-0129A\x00\x1b[\xff";
            output[at] = marks[random.below(marks.len())];
        }
        let verdicts = verdicts(&input, &output, Strictness::Exact);
        let judged =
            verdicts.iter().filter(|verdict| !matches!(verdict.content, Content::Extra { .. }));
        assert!(judged.map(|verdict| verdict.problem).eq(1..=answers.len()), "{seed}");
        assert!(verdicts.iter().all(|verdict| !verdict.to_string().contains(char::is_control)));
    }
}
