//! Decides which method runs when, and for how long. Work is counted in nodes, so a run repeats
//! exactly.
//!
//! A short exact search, the probe, settles most puzzles. After it, the methods of [`SCHEDULE`] take
//! turns in rounds, and the budgets double from round to round. The cubes continue one exhaustive
//! search in every round, so a badly chosen share can delay an answer but never lose it.
//!
//! `shares` works out each budget, and `members` runs the exact searches for structured pieces.

mod members;
mod shares;

#[cfg(test)]
pub use members::FORMS;
use members::{Members, Team};
use shares::Outlook;
pub use shares::{Sampling, counting_bytes};

use crate::exact::{self, Cubes, Levels, PlanCache, TableCounter};
use crate::heuristic::{self, config};
use crate::history::{Attempt, History};
use crate::{Arena, Budget, Context, End, Method, Pool, Scope, Shard, Stop, Tally, presolve};
use puzzle::random::Random;

/// The turns of one round, in order, each with the function that gives its nodes.
const SCHEDULE: [(Task, Share); 7] = [
    (Task::Heuristics, Outlook::heuristic_nodes),
    (Task::Search(Team::Splits), Outlook::split_nodes),
    (Task::Search(Team::Solver), Outlook::solver_nodes),
    (Task::Search(Team::Refuters), Outlook::refuter_nodes),
    (Task::Search(Team::Guides), Outlook::guide_nodes),
    (Task::CountByTable, Outlook::counting_nodes),
    (Task::Cubes, Outlook::cube_nodes),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    /// The greedy search and the beam, which can only find solutions.
    Heuristics,
    /// Exact searches that suit structured pieces, on the puzzle or on coarse forms of it.
    Search(Team),
    /// The table of counts.
    CountByTable,
    /// The exhaustive search of one tree, which threads, shards and checkpoints can share.
    Cubes,
}

type Share = fn(&Outlook) -> f64;

/// The result of a method's turn. The error ends the whole search, so `?` leaves the schedule.
type Turn = Result<(), End>;

/// A probe that a limit cuts short within this many nodes is no progress worth saving.
const MIN_RECORDED_PROBE_NODES: u64 = 1 << 12;

/// What the methods keep from problem to problem, so that a warm stream allocates nothing.
#[derive(Default)]
pub struct Workspace {
    pub scratch: Arena,
    pub levels: Levels,
    plans: PlanCache,
}

/// The search for the answer to one query.
pub struct Schedule<'a, 'w, 'v, const S: usize> {
    context: Context<'a, S>,
    scope: Scope<'a>,
    workspace: &'w mut Workspace,
    pool: Pool<'w, 'v, S>,
    /// These methods are set up at their first turn, and continue in the later ones.
    members: Option<Box<Members<'a, S>>>,
    counter: Option<Box<TableCounter<'a, S>>>,
    /// The most solutions that any one method has counted without showing them to the pool.
    counted: u128,
    /// The same as [`History::attempts`].
    attempts: [u32; 2],
    /// The method that settled the query, or else the last exact one to run.
    pub method: Method,
}

impl<'a, 'w, 'v, const S: usize> Schedule<'a, 'w, 'v, S> {
    #[inline]
    pub fn new(
        context: Context<'a, S>,
        scope: Scope<'a>,
        workspace: &'w mut Workspace,
        pool: Pool<'w, 'v, S>,
    ) -> Self {
        Self {
            context,
            scope,
            workspace,
            pool,
            members: None,
            counter: None,
            counted: scope.resume.map_or(0, |cursor| cursor.solutions),
            attempts: scope.history.map_or([0; 2], |history| history.attempts),
            method: Method::Refutation,
        }
    }

    /// Answers the query. `probed` is the result of a short search, if the caller has made one.
    #[inline]
    pub fn run(&mut self, probed: Option<Tally>, budget: &mut Budget) -> Tally {
        let end = self.search(probed, budget).err().unwrap_or(End::Stopped(Stop::Nodes));
        let counted = if self.context.query.is_listing() { 0 } else { self.counted };
        Tally { solutions: counted.max(self.pool.len.into()), end }
    }

    /// Tries the cheap methods, and then starts the rounds.
    #[inline]
    fn search(&mut self, probed: Option<Tally>, budget: &mut Budget) -> Turn {
        self.show_earlier_solutions()?;
        if self.scope.is_fresh() {
            self.probe(probed, budget)?;
        }
        self.context.reset(&mut self.workspace.scratch);
        if let Some(proof) = presolve::slow_proof(self.context.instance, &self.workspace.scratch)? {
            self.method = Method::Refutation;
            return Err(End::Complete(proof));
        }
        if self.scope.shard == Shard::WHOLE {
            return self.run_rounds(budget);
        }
        // A shard is a part of the cubes' tree, so no other method can search it.
        let cubes = self.prepare_cubes(budget)?;
        self.run_cubes(&cubes, u64::MAX, budget)
    }

    fn run_rounds(&mut self, budget: &mut Budget) -> Turn {
        let first_round = self.scope.resume.map_or(0, |cursor| cursor.round);
        let mut outlook = Outlook::new(&self.context, &mut self.workspace.scratch)?;
        let mut cubes: Option<Cubes<S>> = None;
        for round in first_round.. {
            outlook.round = round;
            for (task, share) in SCHEDULE {
                let needs_tree = matches!(task, Task::CountByTable | Task::Cubes);
                // A cursor is saved only once the earlier methods of its round have failed.
                if !needs_tree && round == first_round && self.scope.resume.is_some() {
                    continue;
                }
                if budget.left() == 0 && (task != Task::Cubes || round > first_round) {
                    return Ok(());
                }
                if needs_tree && cubes.is_none() {
                    outlook.tree_nodes = cubes.insert(self.prepare_cubes(budget)?).expected_nodes;
                }
                let nodes = share(&outlook) as u64;
                match (task, &mut cubes) {
                    (Task::Cubes, Some(cubes)) => {
                        cubes.round = round;
                        let goal = if self.pool.is_open() { nodes } else { u64::MAX };
                        self.run_cubes(cubes, goal, budget)?;
                        outlook.note_cube_nodes(cubes.nodes());
                    }
                    (Task::Cubes, None) => unreachable!("the cubes have been prepared"),
                    _ if nodes == 0 => {}
                    (Task::Heuristics, _) => {
                        self.attempt(Attempt::Heuristics, round, budget, |this, budget| {
                            this.run_heuristics(&outlook, budget)
                        })?
                    }
                    (Task::Search(team), _) => self.run_members(team, round, nodes, budget)?,
                    (Task::CountByTable, _) => self.count_by_table(round, nodes, budget)?,
                }
            }
        }
        Ok(())
    }

    /// Runs the turn of a method that checkpoints cannot resume, unless an earlier run has done so.
    /// A turn that is cut short starts again in the next run, and is given up if it is cut short twice.
    fn attempt(
        &mut self,
        attempt: Attempt,
        round: u32,
        budget: &mut Budget,
        run: impl FnOnce(&mut Self, &mut Budget) -> Turn,
    ) -> Turn {
        let (earlier, cut_short, over) =
            (self.attempts[attempt as usize], 2 * round + 1, 2 * round + 2);
        if earlier >= over || budget.left() == 0 {
            return Ok(());
        }
        let turn = run(self, budget);
        let is_over = earlier == cut_short || turn.is_ok() && budget.left() > 0;
        let progress = &mut self.attempts[attempt as usize];
        *progress = (*progress).max(if is_over { over } else { cut_short });
        self.record(&|history| history.attempts = self.attempts);
        turn
    }

    #[inline]
    fn record(&self, update: &dyn Fn(&mut History)) {
        self.scope.recorder.inspect(|record| record(update, true));
    }

    /// Shows again what earlier runs have listed, so that the pool knows those solutions.
    #[inline]
    fn show_earlier_solutions(&mut self) -> Turn {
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

    /// Makes the short search, unless the caller has. A count of very many solutions tries the
    /// table first.
    #[inline]
    fn probe(&mut self, probed: Option<Tally>, budget: &mut Budget) -> Turn {
        let context = self.context;
        if let Some(tally) = probed {
            self.settle(Method::Exact, tally)?;
        }
        let nodes = shares::opening_count_nodes(&context, &mut self.workspace.scratch, budget)?;
        if nodes > 0 {
            self.count_by_table(0, nodes, budget)?;
        }
        let mut turn = Ok(());
        if probed.is_none() && shares::has_probe(&context) {
            let memory = (&mut self.workspace.plans, &mut self.workspace.levels);
            turn = exact::probe(&context, shares::probe_nodes, memory, budget, &mut self.pool)
                .map_err(End::from)
                .and_then(|tally| self.settle(Method::Exact, tally));
        }
        // A probe that was cut short is not repeated either, since the cubes cover its tree.
        if budget.spent() >= MIN_RECORDED_PROBE_NODES {
            self.record(&|history| history.has_probed = true);
        }
        turn
    }

    /// Runs the heuristics for one round. While they find new solutions, they go on.
    fn run_heuristics(&mut self, outlook: &Outlook, budget: &mut Budget) -> Turn {
        let (context, scratch) = (&self.context, &mut self.workspace.scratch);
        self.pool.set_room(shares::pool_room(context, self.pool.remembered()));
        let mut round = outlook.round;
        while self.pool.is_open() && budget.left() > 0 {
            let known = self.pool.len;
            let choose =
                if outlook.is_structured { config::for_round } else { config::for_uniform };
            let config = choose(context.instance, round, known);
            let random = &mut Random::new(known << 32 | u64::from(round));
            context.reset(scratch);
            let flow = budget.lend(outlook.nodes_in_round(round) as u64, |budget| {
                heuristic::run(context, &config, random, scratch, budget, &mut self.pool)
            });
            scratch.reset(0);
            if self.pool.len > known {
                self.method = config.method(context.instance);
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

    fn run_members(&mut self, team: Team, round: u32, nodes: u64, budget: &mut Budget) -> Turn {
        let (context, Scope { history, recorder, .. }) = (self.context, self.scope);
        self.pool.set_room(shares::pool_room(&context, self.pool.remembered()));
        let members =
            self.members.get_or_insert_with(|| Box::new(Members::new(context, history, recorder)));
        let turn = members.take_turn(team, round, nodes, budget, &mut self.pool);
        self.counted = self.counted.max(members.counted);
        turn.inspect_err(|_| self.method = members.method)
    }

    fn count_by_table(&mut self, round: u32, nodes: u64, budget: &mut Budget) -> Turn {
        self.attempt(Attempt::CountByTable, round, budget, |this, budget| {
            this.run_counter(nodes, budget)
        })
    }

    fn run_counter(&mut self, nodes: u64, budget: &mut Budget) -> Turn {
        let context = self.context;
        let start = || Box::new(TableCounter::new(context, counting_bytes(&context)));
        let counter = self.counter.get_or_insert_with(start);
        match budget.lend(nodes, |budget| counter.run(budget)) {
            Ok(tally) => self.settle(Method::Table, tally),
            Err(Stop::Nodes) => Ok(()),
            // The table has grown too wide. It frees its memory, and gets no further turn.
            Err(Stop::Memory) => {
                (self.counter, self.attempts[Attempt::CountByTable as usize]) = (None, u32::MAX);
                Ok(())
            }
            Err(stop) => Err(stop.into()),
        }
    }

    /// Chooses the tree of a long search, measures it, and cuts it into blocks.
    fn prepare_cubes(&mut self, budget: &mut Budget) -> Result<Cubes<'a, S>, Stop> {
        let (context, Workspace { scratch, levels, .. }) = (&self.context, &mut *self.workspace);
        let sampling = Sampling::new(context, self.scope.shard, budget.limits.nodes);
        let mut tree = match self.scope.resume {
            Some(cursor) => exact::Tree::along(&cursor.order, context)?,
            None => exact::choose_tree(
                context,
                |nodes| sampling.to_choose(nodes),
                (levels, scratch),
                budget,
            )?,
        };
        let profile = shares::is_worth_measuring(context, self.scope.shard, tree.has_blocks())
            .then(|| tree.tune(|nodes| sampling.to_measure(nodes), levels, context.arena, budget))
            .transpose()?;
        Cubes::new(context, context.arena.keep(tree)?, profile.as_ref(), self.scope, budget)
    }

    /// Takes the cubes up to `goal` nodes since their start, or as far as the budget allows.
    fn run_cubes(&mut self, cubes: &Cubes<S>, goal: u64, budget: &mut Budget) -> Turn {
        let Workspace { scratch, levels, .. } = self.workspace;
        self.context.reset(scratch);
        self.pool.set_room(shares::MAX_LISTED_IN_ONE_TURN);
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
