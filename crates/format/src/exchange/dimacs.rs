//! A puzzle as a formula for SAT solvers.
//!
//! The first variables are choices: "this cell shows these faces". Identical pieces share their
//! choices, so the models, restricted to the choices, are the puzzle's solutions one for one.

use std::collections::BTreeMap;
use std::convert::Infallible;

use crate::write_number;
use puzzle::{Board, Piece, Puzzle, Rules, Value};

/// The formula grows with the square of this.
pub const MAX_CELLS: usize = 1024;

type Literal = i32;

pub(super) struct ChoiceVariable<const S: usize> {
    pub variable: Literal,
    pub faces: Piece<S>,
}

/// Gives `emit` one line at a time. Comments say what each choice means, with cells from `base`.
pub fn write<const S: usize, E>(
    puzzle: &Puzzle<S>,
    base: usize,
    emit: &mut impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let choices = choices(puzzle);
    emit(b"c solveur dimacs 1\nc choice VARIABLE ROW COLUMN FACES...\n")?;
    for (cell, choices) in choices.iter().enumerate() {
        let (row, col) = puzzle.board.position(cell);
        for ChoiceVariable { variable, faces } in choices {
            let (row, col, faces) =
                (row + base, col + base, faces.map(|face| puzzle.label(face)).join(" "));
            emit(format!("c choice {variable} {row} {col} {faces}\n").as_bytes())?;
        }
    }
    // The header comes first, and a second pass is cheaper than holding every clause.
    let mut clauses = 0u64;
    let Ok(variables) = encode::<S, Infallible>(puzzle, &choices, &mut |_| {
        clauses += 1;
        Ok(())
    });
    emit(format!("p cnf {variables} {clauses}\n").as_bytes())?;
    let mut line = Vec::new();
    encode(puzzle, &choices, &mut |clause| {
        line.clear();
        for &literal in clause {
            write_number(&mut line, literal);
            line.push(b' ');
        }
        line.extend_from_slice(b"0\n");
        emit(&line)
    })?;
    Ok(())
}

/// For each cell, the faces that it may show, given the rim and its placed piece.
pub(super) fn choices<const S: usize>(puzzle: &Puzzle<S>) -> Vec<Vec<ChoiceVariable<S>>> {
    let turns = |(_, piece)| puzzle.rules.poses(piece).map(|(_, faces)| faces);
    let mut loose: Vec<Piece<S>> = puzzle.unplaced().flat_map(turns).collect();
    loose.sort_unstable();
    loose.dedup();
    let mut offered = vec![&loose[..]; puzzle.board.cells()];
    for placement in &puzzle.placed {
        offered[placement.cell] = std::slice::from_ref(&puzzle.pieces[placement.piece]);
    }
    let mut variables = 1..;
    let choices_of = |(cell, offered): (usize, &[Piece<S>])| {
        let wanted = puzzle
            .board
            .neighbours(cell)
            .map(|at| puzzle.rules.rim.colour().filter(|_| at.is_none()));
        let fits = |faces: &&Piece<S>| (0..S).all(|s| wanted[s].is_none_or(|rim| rim == faces[s]));
        let fitting = offered.iter().filter(fits).zip(&mut variables);
        fitting.map(|(&faces, variable)| ChoiceVariable { variable, faces }).collect()
    };
    offered.into_iter().enumerate().map(choices_of).collect()
}

/// Gives `add` every clause, and returns the number of variables.
fn encode<const S: usize, E>(
    puzzle: &Puzzle<S>,
    choices: &[Vec<ChoiceVariable<S>>],
    add: &mut dyn FnMut(&[Literal]) -> Result<(), E>,
) -> Result<Literal, E> {
    let mut formula = Formula { variables: choices.iter().flatten().count() as Literal, add };
    let mut kinds: BTreeMap<Piece<S>, (usize, Vec<Literal>)> = BTreeMap::new();
    for &piece in &puzzle.pieces {
        kinds.entry(puzzle.rules.kind(piece)).or_default().0 += 1;
    }
    for (cell, here) in choices.iter().enumerate() {
        formula.one_to(1, &here.iter().map(|choice| choice.variable).collect::<Vec<_>>())?;
        for choice in here {
            kinds.entry(puzzle.rules.kind(choice.faces)).or_default().1.push(choice.variable);
        }
        for (side, neighbour) in puzzle.board.neighbours(cell).into_iter().enumerate() {
            if let Some(other) = neighbour.filter(|&other| other > cell) {
                formula.agree(
                    puzzle.rules,
                    [(here, side), (&choices[other], Board::<S>::facing(side))],
                )?;
            }
        }
    }
    // Every cell is filled, so using no kind too often uses each exactly as often as it is held.
    for (copies, uses) in kinds.values() {
        formula.one_to(*copies, uses)?;
    }
    Ok(formula.variables)
}

struct Formula<'a, E> {
    variables: Literal,
    add: &'a mut dyn FnMut(&[Literal]) -> Result<(), E>,
}

impl<E> Formula<'_, E> {
    fn fresh(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    /// Makes two touching faces match. The edge gets a variable for each value, which is true exactly
    /// when the first cell shows that value, and exactly when the second cell shows its mate.
    fn agree<const S: usize>(
        &mut self,
        rules: Rules,
        sides: [(&[ChoiceVariable<S>], usize); 2],
    ) -> Result<(), E> {
        let mut showing: BTreeMap<Value, [Vec<Literal>; 2]> = BTreeMap::new();
        for (end, (choices, side)) in sides.into_iter().enumerate() {
            for choice in choices {
                let face = choice.faces[side];
                showing.entry(if end == 0 { face } else { rules.mate(face) }).or_default()[end]
                    .push(choice.variable);
            }
        }
        for ends in showing.into_values() {
            let edge = self.fresh();
            for mut choices in ends {
                choices.iter().try_for_each(|&choice| (self.add)(&[-choice, edge]))?;
                choices.push(-edge);
                (self.add)(&choices)?;
            }
        }
        Ok(())
    }

    /// At least one of the literals is true, and at most `most`: a sequential counter.
    fn one_to(&mut self, most: usize, literals: &[Literal]) -> Result<(), E> {
        (self.add)(literals)?;
        // `reached[n]` is true if more than `n` of the literals so far are.
        let mut reached: Vec<Literal> = Vec::new();
        for &literal in literals {
            let next: Vec<Literal> =
                (0..most.min(reached.len() + 1)).map(|_| self.fresh()).collect();
            (self.add)(&[-literal, next[0]])?;
            for (count, &before) in reached.iter().enumerate() {
                (self.add)(&[-before, next[count]])?;
                match next.get(count + 1) {
                    Some(&more) => (self.add)(&[-literal, -before, more])?,
                    None => (self.add)(&[-literal, -before])?,
                }
            }
            reached = next;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::testing::naive;
    use puzzle::testing::puzzles::{
        small_grid, small_grid_of_halves, small_pyramid, small_pyramid_variant, small_variant,
    };

    /// Sets what the clauses force. Returns false on a contradiction.
    fn propagate(clauses: &[Vec<Literal>], truth: &mut [Option<bool>]) -> bool {
        loop {
            let mut has_changed = false;
            for clause in clauses {
                let index = |literal: Literal| literal.unsigned_abs() as usize;
                let mut open = clause.iter().filter(|&&l| truth[index(l)] != Some(l < 0));
                match (open.next(), open.next()) {
                    (None, _) => return false,
                    (Some(&l), None) => has_changed |= truth[index(l)].replace(l > 0).is_none(),
                    _ => {}
                }
            }
            if !has_changed {
                return true;
            }
        }
    }

    /// Once the choices are set, what propagation leaves open can be false.
    fn models(clauses: &[Vec<Literal>], mut truth: Vec<Option<bool>>, choices: usize) -> usize {
        if !propagate(clauses, &mut truth) {
            return 0;
        }
        let Some(open) = (1..=choices).find(|&variable| truth[variable].is_none()) else {
            return 1;
        };
        let with = |value| {
            truth[open] = Some(value);
            models(clauses, truth.clone(), choices)
        };
        [true, false].map(with).into_iter().sum()
    }

    fn check<const S: usize>(puzzle: &Puzzle<S>) {
        let solutions = naive::solutions(puzzle).len();
        if puzzle.pieces.len() - puzzle.placed.len() > 8 || solutions > 100 {
            return;
        }
        let (choices, mut clauses) = (choices(puzzle), Vec::new());
        let Ok(variables) = encode::<S, Infallible>(puzzle, &choices, &mut |clause| {
            clauses.push(clause.to_vec());
            Ok(())
        });
        let truth = vec![None; variables as usize + 1];
        let found = models(&clauses, truth, choices.iter().flatten().count());
        assert_eq!(found, solutions, "{puzzle:?}");
    }

    #[test]
    fn the_formula_has_one_model_for_each_solution() {
        for seed in 0..80 {
            check(&small_pyramid(seed));
            check(&small_grid(seed));
            check(&small_variant(seed));
            check(&small_grid_of_halves(seed));
            check(&small_pyramid_variant(seed));
        }
    }
}
