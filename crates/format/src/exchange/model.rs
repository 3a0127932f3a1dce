//! What a SAT solver answers to our formula: `s SATISFIABLE` and lines of `v`, or MiniSat's file.

use std::collections::HashSet;

use super::dimacs;
use crate::Note;
use crate::classify::tokens;
use crate::lines::Line;
use crate::squares::{Conventions, number};
use puzzle::{Piece, Puzzle};

/// The variables that are true.
#[derive(Default)]
pub struct Model {
    chosen: HashSet<i64>,
    has_literal: bool,
    /// The solver says that there is no model.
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
                return Err(Note::new(line.number, "a line of 'v' holds numbers only"));
            }
            None => {}
        }
        Ok(())
    }

    /// The board that the model fills. It has yet to be verified.
    pub fn tiling<const S: usize>(
        &self,
        puzzle: &Puzzle<S>,
        conventions: Conventions,
    ) -> Result<Vec<Piece<S>>, String> {
        if !self.has_literal {
            return Err("it gives no variable a value".into());
        }
        let fill = |(cell, choices): (usize, Vec<dimacs::ChoiceVariable<S>>)| {
            let mut chosen = choices.iter().filter(|c| self.chosen.contains(&c.variable.into()));
            let name = || conventions.cell_name(puzzle.board, cell);
            match (chosen.next(), chosen.next()) {
                (Some(choice), None) => Ok(choice.faces),
                (None, _) => Err(format!("it leaves {} empty", name())),
                _ => Err(format!("it puts several pieces on {}", name())),
            }
        };
        dimacs::choices(puzzle).into_iter().enumerate().map(fill).collect()
    }
}
