//! What a SAT solver answers to our formula: `s SATISFIABLE` and lines of `v`, or MiniSat's file.

use std::collections::HashSet;

use super::dimacs;
use crate::Note;
use crate::classify::tokens;
use crate::conventions::Conventions;
use crate::lines::Line;
use crate::messages::{Message, exchange};
use crate::words::number;
use puzzle::{Piece, Puzzle};

/// The variables that are true.
#[derive(Default)]
pub struct Model {
    chosen: HashSet<i64>,
    has_literal: bool,
    /// Whether the solver says that there is no model.
    pub is_refuted: bool,
}

impl Model {
    /// Solvers print statistics too, so any line that is no answer is passed over.
    pub fn add(&mut self, line: Line) -> Result<(), Note> {
        let mut words = tokens(line.text).peekable();
        let is_values = words.next_if(|&word| word == b"v").is_some();
        words.next_if(|&word| matches!(word, b"s" | b"SAT"));
        self.is_refuted |= matches!(words.peek(), Some(&(b"UNSAT" | b"UNSATISFIABLE")));
        match words.map(number).collect::<Option<Vec<i64>>>() {
            Some(literals) => {
                self.has_literal |= !literals.is_empty();
                self.chosen.extend(literals.into_iter().filter(|&literal| literal > 0));
            }
            None if is_values => {
                return Err(exchange::model_line().at(line.number));
            }
            None => {}
        }
        Ok(())
    }

    /// The board that the model fills. The board has yet to be verified.
    pub fn tiling<const S: usize>(
        &self,
        puzzle: &Puzzle<S>,
        conventions: Conventions,
    ) -> Result<Vec<Piece<S>>, Message> {
        if !self.has_literal {
            return Err(exchange::model_is_empty());
        }
        let fill = |(cell, choices): (usize, Vec<dimacs::ChoiceVariable<S>>)| {
            let mut chosen = choices.iter().filter(|c| self.chosen.contains(&c.variable.into()));
            let name = || conventions.cell_name(puzzle.board, cell);
            match (chosen.next(), chosen.next()) {
                (Some(choice), None) => Ok(choice.faces),
                (None, _) => Err(exchange::model_leaves_cell(&name())),
                _ => Err(exchange::model_stacks(&name())),
            }
        };
        dimacs::choices(puzzle).into_iter().enumerate().map(fill).collect()
    }
}
