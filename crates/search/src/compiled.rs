//! The searches, compiled once for each shape.
//!
//! Rust compiles a generic function in every crate that calls it. The public entry points therefore
//! only look their work up in these tables, which are compiled here.

use std::any::Any;

use puzzle::{AnyPuzzle, Proof, Puzzle, Value};

use crate::generate::{Failure, Generator};
use crate::optimise::{self, Best, Misfit, NoRim, Request, Start, Watcher};
use crate::{Budget, Estimate, Limits, Query, Scope, Solver, Stop, Tally, Visitor, presolve};

type Culprits = Vec<Vec<Value>>;

#[allow(clippy::type_complexity)]
pub struct Compiled<const S: usize> {
    pub run: fn(&mut Solver, &Puzzle<S>, Query, Scope, &mut Budget, &mut Visitor<S>) -> Tally,
    pub estimate: fn(&mut Solver, &Puzzle<S>, &Limits) -> Result<Estimate, Stop>,
    pub optimise: fn(&Puzzle<S>, &Request<S>, &Limits, Watcher<S>) -> Result<Best<S>, NoRim>,
    pub generate: fn(&mut Generator<S>) -> Result<(), Failure>,
    pub start: fn(&Puzzle<S>, &AnyPuzzle, Option<&[usize]>) -> Result<Start<S>, Misfit>,
    culprits: fn(Proof, &Puzzle<S>) -> Result<Culprits, Stop>,
}

static PYRAMIDS: Compiled<3> = Compiled::NEW;
static GRIDS: Compiled<4> = Compiled::NEW;

impl<const S: usize> Compiled<S> {
    const NEW: Self = Self {
        run: Solver::answer,
        estimate: Solver::sample,
        optimise: optimise::run,
        generate: Generator::draw_in_range,
        start: Start::fit,
        culprits: presolve::culprits,
    };

    #[inline]
    pub fn get() -> &'static Self {
        let table: &dyn Any = if S == 3 { &PYRAMIDS } else { &GRIDS };
        table.downcast_ref().expect("a piece has three sides or four")
    }
}

/// The sets of values on which a proof rests, for its explanation.
pub fn culprits<const S: usize>(proof: Proof, puzzle: &Puzzle<S>) -> Culprits {
    (Compiled::get().culprits)(proof, puzzle).unwrap_or_default()
}
