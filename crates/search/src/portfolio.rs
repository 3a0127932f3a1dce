//! Every decision on what runs when. Work is counted in nodes, so a run repeats exactly.
//!
//! This file is the schedule. `shares` says how much each method gets, and `tactics` how the
//! heuristics are set in each round.

mod members;
mod shares;
pub mod tactics;

use members::Members;
pub use shares::of_sampling;

use super::exact::{self, Cubes, Levels, PlanCache};
use super::heuristic::perfect;
use super::resumable::{Heuristic, History};
use super::{Arena, Budget, Context, End, Method, Pool, Proof, Scope, Shard, Stop, Tally};
use super::{heuristic, presolve};
use puzzle::random::Random;

/// A probe that a limit cuts short within this many nodes is no progress worth saving.
const MIN_RECORDED_PROBE_NODES: u64 = 1 << 12;

/// What the methods keep from problem to problem, so that a warm stream allocates nothing.
#[derive(Default)]
pub struct Workspace {
    pub scratch: Arena,
    pub levels: Levels,
    plans: PlanCache,
}

pub struct Portfolio<'a, 'w, 'v, const S: usize> {
    context: Context<'a, S>,
    scope: Scope<'a>,
    workspace: &'w mut Workspace,
    pool: Pool<'w, 'v, S>,
    members: Option<Members<'a, S>>,
    /// The most solutions that one method has counted without the pool.
    counted: u128,
    /// As in a [`History`].
    attempts: [u32; 3],
    /// The one that settled the query, or else the last to run.
    pub method: Method,
}

/// A method's turn fails with the [`End`] of the whole search, so that `?` ends the schedule.
type Turn = Result<(), End>;

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl<'a, 'w, 'v, const S: usize> Portfolio<'a, 'w, 'v, S> {
    #[inline]
    pub fn new(
        context: Context<'a, S>,
        scope: Scope<'a>,
        workspace: &'w mut Workspace,
        pool: Pool<'w, 'v, S>,
    ) -> Self {
        let counted = scope.resume.map_or(0, |cursor| cursor.solutions);
        let attempts = scope.history.map_or([0; 3], |history| history.attempts);
        let method = Method::Refutation;
        Self { context, scope, workspace, pool, members: None, counted, attempts, method }
    }

    /// Answers the query. `probed` is the result of a short search, if the caller has made one.
    #[inline]
    pub fn run(&mut self, probed: Option<Tally>, budget: &mut Budget) -> Tally {
        let end = self.schedule(probed, budget).err().unwrap_or(End::Stopped(Stop::Nodes));
        let counted = if self.context.query.is_listing() { 0 } else { self.counted };
        Tally { solutions: counted.max(self.pool.len.into()), end }
    }

    /// Cheap methods first. Nearly every problem of a stream ends in the probe.
    #[inline]
    fn schedule(&mut self, probed: Option<Tally>, budget: &mut Budget) -> Turn {
        self.relist()?;
        if self.scope.is_fresh() {
            let turn = match probed {
                Some(tally) => self.settle(Method::Exact, tally),
                None => self.probe(budget),
            };
            // A probe that was cut short is not repeated either: the cubes cover its tree.
            if budget.spent() >= MIN_RECORDED_PROBE_NODES {
                self.record(&|history| history.has_probed = true);
            }
            turn?;
        }
        self.context.reset(&mut self.workspace.scratch);
        self.refute(presolve::slow_proof(self.context.instance, &self.workspace.scratch)?)?;
        if self.scope.shard == Shard::WHOLE {
            return self.take_turns(budget);
        }
        let mut cubes = self.prepare_cubes(budget)?;
        self.conquer(&mut cubes, u64::MAX, budget)
    }

    /// The methods alternate on doubling budgets. The cubes resume in every round, so no other
    /// method can hide a solution or a proof.
    fn take_turns(&mut self, budget: &mut Budget) -> Turn {
        let context = self.context;
        let first_round = self.scope.resume.map_or(0, |cursor| cursor.round);
        let has_heuristics = shares::has_heuristics(&context)?;
        let mut is_structured = shares::is_structured(&context)?;
        // A cursor is made after its round's other methods have failed.
        if self.scope.resume.is_none() {
            if has_heuristics {
                self.guess(0, is_structured, budget)?;
            }
            if is_structured {
                self.vary(shares::of_structured(&context, 0), 0, budget)?;
            }
        }
        if budget.left() == 0 {
            return Ok(());
        }
        let mut cubes = self.prepare_cubes(budget)?;
        for round in first_round.. {
            cubes.round = round;
            let share = shares::of_cubes(&context, round, cubes.expected_nodes, is_structured)?;
            let nodes = (shares::round_nodes(&context, round) as f64 * share) as u64;
            let goal = if self.pool.is_open() { nodes } else { u64::MAX };
            self.conquer(&mut cubes, goal, budget)?;
            if budget.left() == 0 {
                break;
            }
            let tree = (cubes.expected_nodes, cubes.nodes());
            is_structured = is_structured || shares::is_overdue(&context, tree)?;
            let nodes = shares::of_others(&context, round + 1, is_structured, share, tree);
            self.vary(nodes, round + 1, budget)?;
            if has_heuristics {
                self.guess(round + 1, is_structured, budget)?;
            }
            if budget.left() == 0 {
                break;
            }
        }
        Ok(())
    }

    /// One round of the methods that do not expect uniform pieces. `nodes` is what they all get.
    fn vary(&mut self, nodes: f64, round: u32, budget: &mut Budget) -> Turn {
        let context = &{ self.context };
        if budget.left() == 0 || !shares::is_worth_a_turn(context, nodes) {
            return Ok(());
        }
        self.pool.set_room(shares::pool_room(context, self.pool.remembered()));
        let Scope { history, recorder, .. } = self.scope;
        let members = self.members.get_or_insert_with(|| Members::new(*context, history));
        let turn = members.take_turns((round, nodes), budget, &mut self.pool, recorder);
        recorder.inspect(|record| record(&|history| members.record(history), true));
        self.counted = self.counted.max(members.counted);
        turn.inspect_err(|_| self.method = members.method)?;
        if !context.query.wants_one() {
            return Ok(());
        }
        let random = &mut Random::new(round.into());
        for (method, share) in shares::of_optimisers(context) {
            let heuristic =
                if method == Method::Annealing { Heuristic::Annealing } else { Heuristic::Beam };
            self.attempt(heuristic, round, budget, |this, budget| {
                this.optimise(method, (nodes * share) as u64, random, budget)
            })?;
        }
        Ok(())
    }

    /// Has an optimiser look for a perfect board.
    fn optimise(
        &mut self,
        method: Method,
        nodes: u64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Turn {
        let (context, scratch) = (&self.context, &mut self.workspace.scratch);
        context.reset(scratch);
        let tiling = &mut *self.pool.tiling;
        let found = budget.lend(nodes, |budget| match method {
            Method::Annealing => perfect::by_annealing(context, random, budget, tiling),
            _ => perfect::by_beam(context, random, scratch, budget, tiling),
        });
        scratch.reset(0);
        match found {
            Ok(true) if self.pool.add().is_break() => {
                self.method = method;
                Err(End::Enough)
            }
            Ok(_) | Err(Stop::Memory) => Ok(()),
            Err(stop) => Err(stop.into()),
        }
    }

    /// Runs a heuristic's attempt of one round, unless an earlier run has. An attempt that is cut
    /// short gets the start of the next run, and is given up if it outlasts that run too.
    fn attempt(
        &mut self,
        heuristic: Heuristic,
        round: u32,
        budget: &mut Budget,
        run: impl FnOnce(&mut Self, &mut Budget) -> Turn,
    ) -> Turn {
        let (earlier, cut_short, over) =
            (self.attempts[heuristic as usize], 2 * round + 1, 2 * round + 2);
        if earlier >= over || budget.left() == 0 {
            return Ok(());
        }
        let turn = run(self, budget);
        let is_over = earlier == cut_short || turn.is_ok() && budget.left() > 0;
        self.attempts[heuristic as usize] = if is_over { over } else { cut_short };
        self.record(&|history| history.attempts = self.attempts);
        turn
    }

    #[inline]
    fn record(&self, update: &dyn Fn(&mut History)) {
        self.scope.recorder.inspect(|record| record(update, true));
    }

    #[inline]
    fn refute(&mut self, proof: Option<Proof>) -> Turn {
        let Some(proof) = proof else { return Ok(()) };
        self.method = Method::Refutation;
        Err(End::Complete(proof))
    }

    #[inline]
    fn relist(&mut self) -> Turn {
        if self.scope.listed.is_empty() {
            return Ok(());
        }
        for tiling in self.scope.listed.as_chunks().0.chunks_exact(self.pool.tiling.len()) {
            self.pool.tiling.copy_from_slice(tiling);
            if self.pool.add().is_break() {
                return Err(End::Enough);
            }
        }
        Ok(())
    }

    #[inline]
    fn probe(&mut self, budget: &mut Budget) -> Turn {
        if !shares::has_probe(&self.context) {
            return Ok(());
        }
        let Workspace { levels, plans, .. } = self.workspace;
        let memory = (plans, levels);
        let tally = exact::probe(&self.context, shares::of_probe, memory, budget, &mut self.pool)?;
        self.settle(Method::Exact, tally)
    }

    fn guess(&mut self, round: u32, is_structured: bool, budget: &mut Budget) -> Turn {
        self.attempt(Heuristic::Constructive, round, budget, |this, budget| {
            this.run_heuristics(round, is_structured, budget)
        })
    }

    /// One round of the heuristics. While they find new solutions, they go on without the others.
    fn run_heuristics(&mut self, round: u32, is_structured: bool, budget: &mut Budget) -> Turn {
        let (context, scratch) = (&self.context, &mut self.workspace.scratch);
        self.pool.set_room(shares::pool_room(context, self.pool.remembered()));
        let mut round = round;
        while self.pool.is_open() && budget.left() > 0 {
            let known = self.pool.len;
            let choose = if is_structured { tactics::for_round } else { tactics::for_uniform };
            let tactics = choose(context.instance, round, known);
            let random = &mut Random::new(known << 32 | u64::from(round));
            context.reset(scratch);
            let flow = budget.lend(shares::round_nodes(context, round), |budget| {
                heuristic::run(context, &tactics, random, scratch, budget, &mut self.pool)
            });
            scratch.reset(0);
            if self.pool.len > known {
                self.method = tactics.method(context.instance);
            }
            match flow {
                Ok(flow) if flow.is_break() => return Err(End::Enough),
                // Running out of memory only loses the round.
                Ok(_) | Err(Stop::Memory) if self.pool.len == known => break,
                Ok(_) | Err(Stop::Memory) => round = round.saturating_sub(1),
                Err(stop) => return Err(stop.into()),
            }
        }
        Ok(())
    }

    /// Chooses the tree of a long search, measures it, and cuts it into blocks.
    fn prepare_cubes(&mut self, budget: &mut Budget) -> Result<Cubes<'a, S>, Stop> {
        let (context, Workspace { scratch, levels, .. }) = (&self.context, &mut *self.workspace);
        let sampling = shares::of_sampling(context, self.scope.shard, budget.limits.nodes);
        let mut tree = match self.scope.resume {
            Some(cursor) => exact::Tree::along(&cursor.order, context)?,
            None => exact::choose_tree(
                context,
                |nodes| sampling.to_choose(nodes),
                (levels, scratch),
                budget,
            )?,
        };
        let profile = shares::has_profile(context, self.scope.shard, tree.has_blocks())
            .then(|| tree.tune(|nodes| sampling.to_measure(nodes), levels, context.arena, budget))
            .transpose()?;
        Cubes::new(context, context.arena.keep(tree)?, profile.as_ref(), self.scope, budget)
    }

    /// Takes the cubes up to `goal` nodes since their start, or as far as the budget allows.
    fn conquer(&mut self, cubes: &mut Cubes<S>, goal: u64, budget: &mut Budget) -> Turn {
        let Workspace { scratch, levels, .. } = self.workspace;
        self.context.reset(scratch);
        self.pool.set_room(shares::LISTED_BEFORE_CUBES_GO_ALONE);
        let tally = budget.lend(goal.saturating_sub(cubes.nodes()), |budget| {
            cubes.run((levels, scratch), budget, &mut self.pool)
        })?;
        self.settle(Method::Exact, tally)
    }

    /// Notes an exact method's result. Running out of its own nodes only ends its turn.
    #[inline]
    fn settle(&mut self, method: Method, Tally { solutions, end }: Tally) -> Turn {
        (self.method, self.counted) = (method, self.counted.max(solutions));
        if end == End::Stopped(Stop::Nodes) { Ok(()) } else { Err(end) }
    }
}
