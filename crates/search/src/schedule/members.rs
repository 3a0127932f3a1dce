//! The exact searches for structured pieces. Each *member* is one engine on one form of the puzzle:
//! the puzzle itself, or a coarse form in which some values are merged.
//!
//! A coarse form without a solution refutes the puzzle. A coarse form with solutions may still guide
//! the search: a *refinement* looks for a real solution that lies under a coarse one. If there is none
//! under any coarse solution, that too refutes the puzzle.

use crate::exact::{self, Enumerator, Propagation, Resumable, Sink, SymmetryRule, TableSearch};
use crate::history::{History, MemberState, Recorder};
use crate::presolve::{self, Coarse, Grouping};
use crate::{Budget, Context, End, Limits, Method, Pool, Proof, Query, Stop, Tally};

/// A long turn pauses after this many nodes, so that a checkpoint can be saved.
const NODES_PER_SLICE: u64 = 1 << 22;
/// On a larger board, a member would take too long to fill the cells even once.
const MAX_CELLS: usize = 1 << 12;
/// The members need about this much memory for each cell of the board.
const BYTES_PER_CELL: usize = 1 << 10;
/// A solver may take the memory divided by the first of these, and any other member by the second.
const SOLVER_MEMORY_DIVISOR: usize = 16;
const COARSE_MEMORY_DIVISOR: usize = 64;
/// The ids of the members on the two *one-class forms*, which each merge one class of the best split.
const ONE_CLASS_IDS: [u32; 2] = [8, 9];
/// A one-class form merges a value only if the pieces show it on at least this many faces. Merging a
/// rarer value would save few kinds of piece, and would let many more pieces match that value.
const MIN_MERGED_FACES: u32 = 4;
/// The ids of the splits' members start here. Every id is below 64, since [`History::retired`] has
/// one bit for each.
const FIRST_SPLIT_ID: u32 = 32;
const SPLITS: usize = (u64::BITS - FIRST_SPLIT_ID) as usize;

/// The coarse forms that need no split, each with the id of its first member. Checkpoints store
/// these ids, and the members on the puzzle itself have 0 and 1.
pub const FORMS: [(Grouping, u32); 3] = [
    (Grouping::Lone, 2),
    (Grouping::Families { count: 2 }, 4),
    (Grouping::Families { count: 3 }, 6),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Engine {
    Propagation,
    Table,
}

/// The members that share one row of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    /// The member that settles the query either way. It uses propagation, or else the table if
    /// propagation would take too much memory.
    Solver,
    /// The table, on the most promising splits of the values into two classes.
    Splits,
    /// One member for each other coarse form that may yet prove impossible. It uses the table, which
    /// is the quicker to refute, or else propagation if a state does not fit in a key or the form
    /// merges only one class.
    Refuters,
    /// Propagation on the forms that the table is trying to refute. These members get no nodes,
    /// until their form proves solvable and they become guides.
    Waiting,
    /// Both engines, on the coarse forms that are known to have solutions.
    Guides,
}

pub struct Members<'a, const S: usize> {
    context: Context<'a, S>,
    /// What earlier runs have done, and where this run's progress goes.
    history: Option<&'a History>,
    recorder: Option<Recorder<'a>>,
    /// A member's place is empty once it has retired, and while it runs.
    members: Vec<Option<Member<'a, S>>>,
    has_splits: bool,
    /// The engine for refinements.
    refiner: Option<Propagation<'a, S>>,
    /// The method of the member that ran last.
    pub method: Method,
    /// The most solutions that any one member has counted.
    pub counted: u128,
    /// The same as [`History::retired`].
    retired: u64,
}

struct Member<'a, const S: usize> {
    team: Team,
    engine_kind: Engine,
    /// The grouping is `None` for a member that searches the puzzle itself.
    grouping: Option<Grouping>,
    coarse: Coarse<'a, S>,
    engine: Box<dyn Resumable<S> + 'a>,
    /// Whether a refinement may have been left unfinished since the engine last started.
    has_skipped: bool,
    /// These four are the same as in a [`MemberState`].
    id: u32,
    counted: u128,
    rounds: u32,
    nodes_owed: u64,
}

impl<'a, const S: usize> Members<'a, S> {
    /// Sets up as many members as the memory allows. The splits wait for their first turn.
    pub fn new(
        context: Context<'a, S>,
        history: Option<&'a History>,
        recorder: Option<Recorder<'a>>,
    ) -> Self {
        let Context { instance, arena, .. } = context;
        let has_room = instance.empty_cells <= MAX_CELLS
            && instance.board.cells() <= arena.ceiling() / BYTES_PER_CELL;
        let mut this = Self {
            context,
            history,
            recorder,
            members: Vec::new(),
            has_splits: !has_room,
            refiner: None,
            method: Method::Propagation,
            counted: 0,
            retired: history.map_or(0, |history| history.retired),
        };
        if has_room {
            let _: Result<(), Stop> = this.add_solvers_and_refuters();
        }
        // A resumed run must not drop from its own checkpoints the members that `add_splits` makes,
        // which are all those from the one-class forms on.
        if history.is_some_and(|saved| saved.members.iter().any(|it| it.id >= ONE_CLASS_IDS[0])) {
            let _: Result<(), Stop> = this.add_splits();
        }
        this
    }

    fn add_solvers_and_refuters(&mut self) -> Result<(), Stop> {
        let Context { instance, query, tuning, arena, .. } = self.context;
        let identity = Coarse::identity(instance);
        if query.wants_one() && Propagation::bytes(instance) <= self.bytes(SOLVER_MEMORY_DIVISOR) {
            self.refiner = Some(Propagation::new(identity, tuning.cpu, arena)?);
        }
        // Merging the values that nothing can match neither adds a solution nor loses one.
        let solvers_merge_lone = self.refiner.is_some() && instance.free_faces > 0;
        if !solvers_merge_lone {
            self.add_form(0, None, identity, true)?;
        }
        for (grouping, id) in FORMS {
            let coarse = Coarse::new(instance, grouping, arena)?;
            let is_solver = grouping == Grouping::Lone && solvers_merge_lone;
            let is_coarser = coarse.instance.values.len() < instance.values.len();
            if is_solver || is_coarser && coarse.tells_values_apart() && !self.has_form(&coarse) {
                self.add_form(id, Some(grouping), coarse, is_solver)?;
            }
        }
        Ok(())
    }

    fn has_form(&self, coarse: &Coarse<S>) -> bool {
        self.members.iter().flatten().any(|member| member.coarse.group_of == coarse.group_of)
    }

    /// Adds a form's members. Propagation has the id `first_id`, and the table has the next.
    fn add_form(
        &mut self,
        first_id: u32,
        grouping: Option<Grouping>,
        coarse: Coarse<'a, S>,
        is_solver: bool,
    ) -> Result<(), Stop> {
        let (team, engines) = match is_solver {
            true => (Team::Solver, [Engine::Propagation, Engine::Table]),
            false => (Team::Refuters, [Engine::Table, Engine::Propagation]),
        };
        for engine in engines {
            let id = first_id + engine as u32;
            if !self.has_form(&coarse) {
                self.add(id, team, engine, grouping, coarse)?;
            } else if !is_solver {
                self.add(id, Team::Waiting, engine, grouping, coarse)?;
            }
        }
        Ok(())
    }

    fn add_splits(&mut self) -> Result<(), Stop> {
        if std::mem::replace(&mut self.has_splits, true) {
            return Ok(());
        }
        let Context { instance, arena, .. } = self.context;
        let splits = presolve::best_splits(instance, SPLITS, arena)?;
        for (&class, id) in splits.iter().zip(FIRST_SPLIT_ID..) {
            let grouping = Grouping::Split { class };
            let coarse = Coarse::new(instance, grouping, arena)?;
            self.add(id, Team::Splits, Engine::Table, Some(grouping), coarse)?;
        }
        splits.first().map_or(Ok(()), |&class| self.add_one_class_forms(class))
    }

    /// A split may be solvable although the pieces of one class cannot fill their region. Merging only
    /// the other class can show that, without trying each arrangement of that other class.
    fn add_one_class_forms(&mut self, class: u64) -> Result<(), Stop> {
        let Context { instance, arena, .. } = self.context;
        let is_common = instance.held.iter().map(|&faces| faces >= MIN_MERGED_FACES);
        let common = is_common.rfold(0, |ranks, is_common| ranks << 1 | u64::from(is_common));
        let classes = [class & common, !class & common].into_iter().zip(ONE_CLASS_IDS);
        for (class, id) in classes.filter(|(class, _)| class.count_ones() > 1) {
            let grouping = Grouping::OneClass { class };
            let coarse = Coarse::new(instance, grouping, arena)?;
            if !self.has_form(&coarse) {
                self.add(id, Team::Refuters, Engine::Propagation, Some(grouping), coarse)?;
            }
        }
        Ok(())
    }

    /// Adds a member, unless it has retired in an earlier run or its engine cannot hold its form.
    fn add(
        &mut self,
        id: u32,
        team: Team,
        engine_kind: Engine,
        grouping: Option<Grouping>,
        coarse: Coarse<'a, S>,
    ) -> Result<(), Stop> {
        let Context { tuning, arena, query, .. } = self.context;
        let divisor =
            if team == Team::Solver { SOLVER_MEMORY_DIVISOR } else { COARSE_MEMORY_DIVISOR };
        let engine: Box<dyn Resumable<S>> = match engine_kind {
            _ if self.retired >> id & 1 == 1 => return Ok(()),
            Engine::Table => match TableSearch::new(coarse, self.bytes(divisor), arena)? {
                Some(engine) => Box::new(engine),
                None => return Ok(()),
            },
            _ if Propagation::bytes(coarse.instance) > self.bytes(divisor) => return Ok(()),
            Engine::Propagation => Box::new(Propagation::new(coarse, tuning.cpu, arena)?),
        };
        let mut member = Member {
            team,
            engine_kind,
            grouping,
            coarse,
            engine,
            has_skipped: false,
            id,
            counted: 0,
            rounds: 0,
            nodes_owed: 0,
        };
        let mut saved = self.history.iter().flat_map(|history| &history.members);
        if let Some(state) = saved.find(|state| state.id == id) {
            member.restore(state);
            self.counted = self.counted.max(member.counted).min(query.at_most);
        }
        self.members.push(Some(member));
        Ok(())
    }

    /// More memory than the default would only slow a member down.
    fn bytes(&self, divisor: usize) -> usize {
        self.context.arena.ceiling().min(Limits::DEFAULT_MEMORY) / divisor
    }

    /// Shares `nodes` among a team's members by their weights. What one leaves goes to the next.
    pub fn take_turn(
        &mut self,
        team: Team,
        round: u32,
        nodes: u64,
        budget: &mut Budget,
        pool: &mut Pool<S>,
    ) -> Result<(), End> {
        // Once a solution is known, no coarse form can be impossible.
        if matches!(team, Team::Splits | Team::Refuters) && (pool.len > 0 || self.counted > 0) {
            return Ok(());
        }
        if team == Team::Splits {
            let _: Result<(), Stop> = self.add_splits();
        }
        let goal = budget.spent().saturating_add(nodes);
        let turn = (0..self.members.len()).try_for_each(|index| {
            let Some(mut member) = self.members[index].take_if(|it| it.team == team) else {
                return Ok(());
            };
            let later = self.members[index..].iter().flatten().filter(|it| it.team == team);
            let share =
                member.weight() / (member.weight() + later.map(Member::weight).sum::<f64>());
            let nodes = (share * goal.saturating_sub(budget.spent()) as f64) as u64;
            // An earlier run may have given the member this round's nodes already.
            if member.rounds <= round {
                (member.rounds, member.nodes_owed) = (round + 1, nodes);
            }
            self.members[index] = Some(member);
            while self.run_slice(index, nodes, budget, pool)? {
                self.record(false);
            }
            Ok(())
        });
        self.record(true);
        turn
    }

    fn record(&self, is_end_of_turn: bool) {
        let update = |history: &mut History| {
            history.retired = self.retired;
            history.members.clear();
            history.members.extend(self.members.iter().flatten().map(Member::save));
        };
        self.recorder.inspect(|record| record(&update, is_end_of_turn));
    }

    /// Runs a slice of one member's turn of `turn_nodes`, and returns whether that turn goes on.
    fn run_slice(
        &mut self,
        index: usize,
        turn_nodes: u64,
        budget: &mut Budget,
        pool: &mut Pool<S>,
    ) -> Result<bool, End> {
        let Some(mut member) = self.members[index].take() else { return Ok(false) };
        let (slice, before) = (member.nodes_owed.min(NODES_PER_SLICE), budget.spent());
        self.method = match (member.team, member.engine_kind) {
            (Team::Solver, Engine::Propagation) => Method::Propagation,
            (Team::Solver, Engine::Table) => Method::Table,
            _ => Method::Coarsening,
        };
        let end = match member.grouping {
            None => Some(budget.lend(slice, |budget| self.solve(&mut member, budget, pool))),
            Some(_) => self.solve_coarse(&mut member, slice, turn_nodes, budget, pool),
        };
        let spent = budget.spent() - before;
        member.nodes_owed = member.nodes_owed.saturating_sub(spent);
        let goes_on = member.nodes_owed > 0 && spent >= slice;
        match end {
            None => {
                self.retired |= 1 << member.id;
                Ok(false)
            }
            Some(end @ End::Stopped(stop)) => {
                self.members[index] = Some(member);
                if stop == Stop::Nodes { Ok(goes_on) } else { Err(end) }
            }
            Some(end) => Err(end),
        }
    }

    /// Answers the query on the puzzle itself.
    fn solve(&mut self, member: &mut Member<S>, budget: &mut Budget, pool: &mut Pool<S>) -> End {
        let (context, query) = (&self.context, self.context.query);
        if !query.wants_one() && !query.is_listing() {
            let Tally { solutions, end } = run(&mut *member.engine, context, query, budget, pool);
            member.counted = member.counted.saturating_add(solutions).min(query.at_most);
            self.counted = self.counted.max(member.counted);
            return if member.counted == query.at_most { End::Enough } else { end };
        }
        while pool.is_open() {
            match run(&mut *member.engine, context, Query::FIRST, budget, pool).end {
                End::Enough if pool.add().is_continue() => {}
                end => return end,
            }
        }
        End::Stopped(Stop::Nodes)
    }

    /// Refutes the coarse form within `slice` nodes, or else refines each of its solutions within
    /// `refining_nodes`. Returns `None` if the member is of no further use.
    fn solve_coarse(
        &mut self,
        member: &mut Member<'a, S>,
        slice: u64,
        refining_nodes: u64,
        budget: &mut Budget,
        pool: &mut Pool<S>,
    ) -> Option<End> {
        let (context, goal) = (&{ self.context }, budget.spent().saturating_add(slice));
        let is_solver = member.team == Team::Solver;
        // Where only lone values are merged, a real solution is certain, and worth any wait.
        let refining_nodes = if is_solver { u64::MAX } else { refining_nodes };
        loop {
            let find =
                |budget: &mut Budget| run(&mut *member.engine, context, Query::FIRST, budget, pool);
            match budget.lend(goal.saturating_sub(budget.spent()), find).end {
                End::Enough => {}
                // The unfinished refinements get another chance, on a later round's larger budget.
                End::Complete(_) if member.has_skipped => {
                    member.engine.restart();
                    (member.has_skipped, member.nodes_owed) = (false, 0);
                    return Some(End::Stopped(Stop::Nodes));
                }
                End::Complete(_)
                    if member.team != Team::Guides && member.grouping != Some(Grouping::Lone) =>
                {
                    return Some(End::Complete(Proof::Coarse(member.grouping?)));
                }
                end => return Some(end),
            }
            // One-class forms never guide. Of the splits, only the best one does, and only if no other
            // member has its form.
            let is_redundant = member.id > FIRST_SPLIT_ID || self.has_form(&member.coarse);
            if member.team == Team::Splits && is_redundant || ONE_CLASS_IDS.contains(&member.id) {
                return None;
            }
            if !is_solver {
                member.team = Team::Guides;
                let others = self.members.iter_mut().flatten();
                let twins = others.filter(|other| other.grouping == member.grouping);
                twins.for_each(|twin| twin.team = Team::Guides);
            }
            let refiner = self.refiner.as_mut()?;
            let group = |rank| u32::from(member.coarse.group_of[usize::from(rank)]);
            refiner.confine(|cell, side, rank| group(rank) == pool.tiling[cell][side]);
            let refine = |budget: &mut Budget| run(refiner, context, Query::FIRST, budget, pool);
            match budget.lend(refining_nodes, refine).end {
                End::Enough if pool.add().is_break() => return Some(End::Enough),
                // A solver must meet this coarse solution again in the next run. If it moved on, it
                // could exhaust its tree and claim that there is no solution.
                end @ End::Stopped(_) if is_solver => {
                    member.engine.restart();
                    return Some(end);
                }
                // Successive solutions are much alike, and propagation can draw another at random.
                End::Complete(_) | End::Stopped(Stop::Nodes)
                    if member.engine_kind == Engine::Propagation =>
                {
                    member.engine.restart()
                }
                End::Complete(_) => {}
                End::Enough | End::Stopped(Stop::Nodes) => member.has_skipped = true,
                end => return Some(end),
            }
        }
    }
}

impl<const S: usize> Member<'_, S> {
    /// The member's claim on its team's nodes.
    fn weight(&self) -> f64 {
        let kinds = self.coarse.instance.kinds.len() as f64;
        match self.team {
            Team::Solver | Team::Waiting | Team::Guides => 1.0,
            // Each split gets half as much as the one that is ranked before it.
            Team::Splits => 1.0 / (1u64 << (self.id - FIRST_SPLIT_ID)) as f64,
            // The fewer kinds a form has, the shorter its proof is likely to be.
            Team::Refuters => 1.0 / (kinds * kinds * kinds),
        }
    }

    fn save(&self) -> MemberState {
        let Self { id, rounds, nodes_owed, counted, .. } = *self;
        let is_guide = self.team == Team::Guides;
        MemberState { id, is_guide, rounds, nodes_owed, counted, engine: self.engine.save() }
    }

    /// A member whose engine does not accept the state starts afresh.
    fn restore(&mut self, state: &MemberState) {
        let may_guide = self.team != Team::Solver;
        if (may_guide || !state.is_guide) && self.engine.restore(&state.engine).is_some() {
            self.team = if state.is_guide { Team::Guides } else { self.team };
            (self.rounds, self.nodes_owed) = (state.rounds, state.nodes_owed);
            // A checkpoint does not say whether a guide has finished all its refinements.
            (self.counted, self.has_skipped) = (state.counted, state.is_guide);
        }
    }
}

/// Runs an engine. If one solution is wanted, it is left in the pool's tiling.
fn run<const S: usize>(
    engine: &mut dyn exact::Engine<S>,
    context: &Context<S>,
    query: Query,
    budget: &mut Budget,
    pool: &mut Pool<S>,
) -> Tally {
    let enumerator = Enumerator { puzzle: context.puzzle, query, rule: SymmetryRule::Kept };
    enumerator.run(engine, Sink::Tiling(pool.tiling), budget)
}
