//! The exact searches that take turns with the cubes, each on the instance or on a coarse form.

use super::Turn;
use super::shares::{self, Role};
use crate::exact::{Engine, Enumerator, FailedStates, Propagation, Resumable};
use crate::exact::{Sink, SymmetryRule};
use crate::presolve::{Coarse, Grouping};
use crate::resumable::{History, MemberState, Recorder};
use crate::{Budget, Context, End, Method, Pool, Proof, Query, Stop, Tally};

const METHODS: [Method; 2] = [Method::Propagation, Method::Table];
/// A long turn pauses after this many nodes, so that a checkpoint can be saved.
const NODES_PER_SLICE: u64 = 1 << 22;

/// They are set up at their first turn, and each goes on from turn to turn.
pub struct Members<'a, const S: usize> {
    context: Context<'a, S>,
    members: &'a mut [Option<Member<'a, S>>],
    /// Turns a coarse solution into a real one.
    refiner: Option<Propagation<'a, S>>,
    /// The one that ran last.
    pub method: Method,
    /// The most solutions that one of them has counted.
    pub counted: u128,
    /// As in a [`History`].
    retired: u64,
}

struct Member<'a, const S: usize> {
    role: Role,
    method: Method,
    /// `None` on the instance itself.
    grouping: Option<Grouping>,
    coarse: Coarse<'a, S>,
    engine: &'a mut dyn Resumable<S>,
    /// These three are as in a [`MemberState`].
    counted: u128,
    rounds: u32,
    nodes_owed: u64,
}

impl<'a, const S: usize> Members<'a, S> {
    /// Leaves out those for which there is no memory.
    pub fn new(context: Context<'a, S>, history: Option<&History>) -> Self {
        let method = Method::Propagation;
        let mut this =
            Self { context, members: &mut [], refiner: None, method, counted: 0, retired: 0 };
        if shares::has_members(&context) {
            let _: Result<(), Stop> = this.enlist_all();
        }
        if let Some(history) = history {
            this.restore(history);
        }
        this
    }

    fn restore(&mut self, history: &History) {
        self.retired = history.retired;
        for place in &mut *self.members {
            place.take_if(|member| history.retired >> member.id() & 1 == 1);
            let Some(member) = place else { continue };
            if let Some(state) = history.members.iter().find(|state| state.id == member.id()) {
                member.restore(state);
                self.counted = self.counted.max(member.counted).min(self.context.query.at_most);
            }
        }
    }

    pub fn record(&self, history: &mut History) {
        history.retired = self.retired;
        history.members.clear();
        history.members.extend(self.members.iter().flatten().map(Member::save));
    }

    fn enlist_all(&mut self) -> Result<(), Stop> {
        let Context { instance, query, tuning, arena, .. } = self.context;
        let identity = Coarse::identity(instance);
        self.members = arena.filled_with(METHODS.len() * (1 + Grouping::ALL.len()), |_| None)?;
        let bytes = shares::bytes_of(Role::Solver, &self.context);
        if query.wants_one() && Propagation::bytes(instance) <= bytes {
            self.refiner = Some(Propagation::new(identity, tuning.cpu, arena)?);
        }
        let merges_lone = self.refiner.is_some() && instance.free_faces > 0;
        if !merges_lone {
            self.enlist(Role::Solver, None, identity)?;
        }
        for grouping in Grouping::ALL {
            let coarse = Coarse::new(instance, grouping, arena)?;
            let is_coarser = coarse.instance.values.len() < instance.values.len();
            if grouping == Grouping::Lone && merges_lone {
                self.enlist(Role::Solver, Some(grouping), coarse)?;
            } else if is_coarser && coarse.tells_values_apart() {
                self.enlist(Role::Refuter, Some(grouping), coarse)?;
            }
        }
        Ok(())
    }

    fn enlist(
        &mut self,
        role: Role,
        grouping: Option<Grouping>,
        coarse: Coarse<'a, S>,
    ) -> Result<(), Stop> {
        if self.members.iter().flatten().any(|other| other.coarse.group_of == coarse.group_of) {
            return Ok(());
        }
        for (place, method) in self.members.iter_mut().filter(|place| place.is_none()).zip(METHODS)
        {
            *place = Member::new(&self.context, role, method, grouping, coarse)?;
        }
        Ok(())
    }

    /// Gives each its share of a round's `nodes`, less what an earlier run has spent of it.
    pub fn take_turns(
        &mut self,
        (round, nodes): (u32, f64),
        budget: &mut Budget,
        pool: &mut Pool<S>,
        recorder: Option<Recorder>,
    ) -> Turn {
        for index in 0..self.members.len() {
            while self.run_slice(index, (round, nodes), budget, pool)? {
                recorder.inspect(|record| record(&|history| self.record(history), false));
            }
        }
        Ok(())
    }

    /// Runs a slice of one member's turn, and returns whether that turn goes on.
    fn run_slice(
        &mut self,
        index: usize,
        (round, nodes): (u32, f64),
        budget: &mut Budget,
        pool: &mut Pool<S>,
    ) -> Result<bool, End> {
        let Some(mut member) = self.members[index].take() else { return Ok(false) };
        let is_solvable = pool.len > 0 || self.counted > 0;
        if !shares::has_use(member.role, &self.context, is_solvable) {
            self.retired |= 1 << member.id();
            return Ok(false);
        }
        let peers = self.members.iter().flatten().filter(|other| other.role == member.role);
        let kinds = |member: &Member<S>| member.coarse.instance.kinds.len();
        let job = (member.role, member.method);
        let share = shares::of_member(&self.context, job, kinds(&member), peers.map(kinds));
        let turn_nodes = (nodes * share) as u64;
        if member.rounds <= round {
            (member.rounds, member.nodes_owed) = (round + 1, turn_nodes);
        }
        let (slice, before) = (member.nodes_owed.min(NODES_PER_SLICE), budget.spent());
        self.method = if member.role == Role::Solver { member.method } else { Method::Coarsening };
        let end = match member.grouping {
            None => budget.lend(slice, |budget| self.solve(&mut member, budget, pool)),
            Some(grouping) => {
                self.solve_coarse(&mut member, grouping, (slice, turn_nodes), budget, pool)
            }
        };
        let spent = budget.spent() - before;
        member.nodes_owed = member.nodes_owed.saturating_sub(spent);
        let goes_on = member.nodes_owed > 0 && spent >= slice;
        match end {
            End::Stopped(stop) => {
                self.members[index] = Some(member);
                if stop == Stop::Nodes { Ok(goes_on) } else { Err(end) }
            }
            // A guide's solutions may not have been followed to the end, so this proves nothing.
            End::Complete(_) if member.role == Role::Guide => {
                self.retired |= 1 << member.id();
                Ok(false)
            }
            end => Err(end),
        }
    }

    /// Answers the query on the instance itself.
    fn solve(&mut self, member: &mut Member<S>, budget: &mut Budget, pool: &mut Pool<S>) -> End {
        let (context, query) = (&self.context, self.context.query);
        if !query.wants_one() && !query.is_listing() {
            let Tally { solutions, end } = run(member.engine, context, query, budget, pool);
            member.counted = member.counted.saturating_add(solutions).min(query.at_most);
            self.counted = self.counted.max(member.counted);
            return if member.counted == query.at_most { End::Enough } else { end };
        }
        while pool.is_open() {
            match run(member.engine, context, Query::FIRST, budget, pool).end {
                End::Enough if pool.add().is_continue() => {}
                end => return end,
            }
        }
        End::Stopped(Stop::Nodes)
    }

    /// Refutes the coarse form, or else looks for a real solution under each of its own.
    /// The search stops after `slice` nodes, and each refinement may take `nodes`.
    fn solve_coarse(
        &mut self,
        member: &mut Member<'a, S>,
        grouping: Grouping,
        (slice, nodes): (u64, u64),
        budget: &mut Budget,
        pool: &mut Pool<S>,
    ) -> End {
        let (context, goal) = (&{ self.context }, budget.spent().saturating_add(slice));
        loop {
            let find =
                |budget: &mut Budget| run(member.engine, context, Query::FIRST, budget, pool);
            match budget.lend(goal.saturating_sub(budget.spent()), find).end {
                End::Enough => {}
                End::Complete(_) if grouping != Grouping::Lone => {
                    return End::Complete(Proof::Coarse(grouping));
                }
                end => return end,
            }
            // Where only lone values are merged, a real solution is sure, and worth any wait.
            let nodes = if member.role == Role::Solver { u64::MAX } else { nodes };
            if member.role == Role::Refuter {
                let others = self.members.iter_mut().flatten();
                let twins = others.filter(|other| other.grouping == Some(grouping));
                twins.chain([&mut *member]).for_each(|twin| twin.role = Role::Guide);
            }
            let Some(refiner) = self.refiner.as_mut().filter(|_| context.query.wants_one()) else {
                return End::Complete(Proof::Exhausted);
            };
            let group = |rank| u32::from(member.coarse.group_of[usize::from(rank)]);
            refiner.confine(|cell, side, rank| group(rank) == pool.tiling[cell][side]);
            match budget.lend(nodes, |budget| run(refiner, context, Query::FIRST, budget, pool)).end
            {
                End::Enough if pool.add().is_break() => return End::Enough,
                // A solver must meet this coarse solution again in the next run: were it to pass
                // on, it could exhaust its tree and claim that there is no solution.
                end @ End::Stopped(_) if member.role == Role::Solver => {
                    member.engine.restart();
                    return end;
                }
                // Solutions in a row are much alike, and this search draws another at random.
                End::Enough | End::Complete(_) | End::Stopped(Stop::Nodes) => {
                    if member.method == Method::Propagation {
                        member.engine.restart();
                    }
                }
                end => return end,
            }
        }
    }
}

impl<'a, const S: usize> Member<'a, S> {
    /// `None` if the engine cannot hold the instance.
    fn new(
        context: &Context<'a, S>,
        role: Role,
        method: Method,
        grouping: Option<Grouping>,
        coarse: Coarse<'a, S>,
    ) -> Result<Option<Self>, Stop> {
        let (Context { tuning, arena, .. }, bytes) = (*context, shares::bytes_of(role, context));
        let engine: &mut dyn Resumable<S> = match method {
            Method::Table => match FailedStates::new(coarse, bytes, arena)? {
                Some(engine) => arena.keep(engine)?,
                None => return Ok(None),
            },
            _ if Propagation::bytes(coarse.instance) > bytes => return Ok(None),
            _ => arena.keep(Propagation::new(coarse, tuning.cpu, arena)?)?,
        };
        Ok(Some(Self {
            role,
            method,
            grouping,
            coarse,
            engine,
            counted: 0,
            rounds: 0,
            nodes_owed: 0,
        }))
    }

    fn id(&self) -> u32 {
        let form = Grouping::ALL.iter().position(|&grouping| Some(grouping) == self.grouping);
        2 * form.map_or(0, |index| index as u32 + 1) + u32::from(self.method == Method::Table)
    }

    fn save(&self) -> MemberState {
        let Self { rounds, nodes_owed, counted, .. } = *self;
        let (id, is_guide) = (self.id(), self.role == Role::Guide);
        MemberState { id, is_guide, rounds, nodes_owed, counted, engine: self.engine.save() }
    }

    /// A member whose engine does not accept the state starts afresh.
    fn restore(&mut self, state: &MemberState) {
        let may_guide = self.role == Role::Refuter;
        if (may_guide || !state.is_guide) && self.engine.restore(&state.engine).is_some() {
            self.role = if state.is_guide { Role::Guide } else { self.role };
            (self.rounds, self.nodes_owed) = (state.rounds, state.nodes_owed);
            self.counted = state.counted;
        }
    }
}

/// If one solution is wanted, it is left in the pool's tiling.
fn run<const S: usize>(
    engine: &mut dyn Engine<S>,
    context: &Context<S>,
    query: Query,
    budget: &mut Budget,
    pool: &mut Pool<S>,
) -> Tally {
    let enumerator = Enumerator { puzzle: context.puzzle, query, rule: SymmetryRule::Kept };
    enumerator.run(engine, Sink::Tiling(pool.tiling), budget)
}
