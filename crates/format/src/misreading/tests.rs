use super::*;
use puzzle::random::Random;
use puzzle::testing::naive;
use puzzle::testing::puzzles::{
    scattered_under, small_grid_of_halves, small_variant, tiling_under,
};
use puzzle::{Board, Value};

const LIST: Guess =
    Guess { sides: NESW, is_order_guessed: true, is_rim_guessed: true, is_configuration: false };
const STANDARD: Rules = Rules::standard::<4>();

/// A planted grid whose file has the order `sides`, as the standard reading sees it.
fn misread(rules: Rules, sides: Sides, side: usize, hints: usize, seed: u64) -> Puzzle<4> {
    let (board, random) = (Board::grid(side, side), &mut Random::new(seed));
    let colours = (2 * side + random.below(side)) as Value;
    let tiling = tiling_under(rules, board, 1..1 + colours, random);
    let mut grid = scattered_under(rules, board, &tiling, hints, random);
    let written = Conventions { sides: Some(sides), base: 0 };
    grid.pieces.iter_mut().for_each(|piece| *piece = written.columns(*piece));
    Puzzle { rules: STANDARD, ..grid }
}

#[test]
fn the_trial_agrees_with_the_naive_solver() {
    let mut settled = [0; 2];
    for grid in (0..400).map(small_variant).chain((0..200).map(small_grid_of_halves)) {
        let (is_solvable, fit) = (!naive::solutions(&grid).is_empty(), trial::fit(&grid));
        assert!(evidence::counts_allow(&grid) || !is_solvable, "{grid:?}");
        if fit != Fit::Unknown {
            assert_eq!(fit == Fit::Solved, is_solvable, "{grid:?}");
            settled[usize::from(is_solvable)] += 1;
        }
    }
    assert!(settled.iter().all(|&count| count > 20), "{settled:?}");
}

#[test]
fn every_option_needed_is_named() {
    let framed = Rules { rim: Rim::Colour(99), turns: true, halves: false };
    for (rules, sides, hints, options) in [
        (STANDARD, NWES, 0, "with --sides NWES;"),
        (STANDARD, WNES, 12, "with --sides WNES;"),
        (framed, NESW, 0, "with --rim 99;"),
        (framed, NSWE, 0, "with --rim 99 --sides NSWE (or --sides NSEW"),
        (Rules::TETRAVEX, WNES, 0, "with --rim free --no-turns --sides WNES ("),
        (Rules::TETRAVEX, NSWE, 0, "with --rim free --no-turns --sides NSWE ("),
    ] {
        for seed in 0..20 {
            let guess = Guess { is_configuration: seed % 2 == 0, ..LIST };
            let cause = refusal(&misread(rules, sides, 4, hints, seed), guess)
                .map(String::from)
                .unwrap_or_default();
            assert!(cause.contains(options), "{options}, seed {seed}: {cause}");
        }
    }
}

#[test]
fn halves_are_refused_in_another_order_and_never_given_another_rim() {
    let framed = Rules { halves: true, ..STANDARD };
    for seed in 0..20 {
        let grid = Puzzle { rules: framed, ..misread(framed, NWES, 4, 0, seed) };
        let cause = refusal(&grid, LIST).map(String::from).unwrap_or_default();
        assert!(cause.contains("with --sides NWES;"), "seed {seed}: {cause}");
        for rules in [framed, Rules { rim: Rim::Free, ..framed }] {
            let mut grid = Puzzle { rules, ..misread(rules, NESW, 3, 0, seed) };
            assert_eq!(refusal(&grid, LIST), None);
            let face = grid.pieces.as_flattened_mut().iter_mut().find(|face| **face > 0).unwrap();
            *face = rules.mate(*face);
            assert_eq!(refusal(&grid, LIST), None, "{grid:?}");
        }
    }
}

#[test]
fn a_list_with_one_typing_mistake_stands() {
    for seed in 0..500 {
        let mut grid = misread(STANDARD, NESW, 2 + seed as usize % 6, 0, seed);
        let (faces, random) = (grid.pieces.as_flattened_mut(), &mut Random::new(seed));
        faces[random.below(faces.len())] = random.below(6) as Value;
        assert_eq!(refusal(&grid, LIST), None, "{grid:?}");
    }
}

#[test]
fn a_configuration_of_random_colours_stands() {
    let random = &mut Random::new(1);
    for _ in 0..500 {
        let board = Board::grid(1 + random.below(4), 1 + random.below(4));
        let (least, colours) = (random.below(2), 1 + random.below(6));
        let piece = |_| [(); 4].map(|()| (least + random.below(colours)) as Value);
        let grid = Puzzle::new(board, (0..board.cells()).map(piece).collect());
        assert_eq!(refusal(&grid, Guess { is_configuration: true, ..LIST }), None, "{grid:?}");
    }
}
