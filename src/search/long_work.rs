//! What a caller needs to split, follow, resume or foresee a long search.

use super::End;
use crate::puzzle::{Bookmark, Shard};

#[derive(Clone, Copy)]
pub struct LongWork<'a> {
    /// A shard of several is searched exactly, never by the finders. `Complete` then speaks of
    /// that shard alone, unless its proof is a refutation.
    pub shard: Shard,
    /// It must [fit](Bookmark::fits), and come from the same question and shard.
    pub resume: Option<&'a Bookmark>,
    pub watch: Option<&'a dyn Watch>,
}

impl LongWork<'_> {
    pub const NONE: Self = Self { shard: Shard::WHOLE, resume: None, watch: None };
}

pub trait Watch: Sync {
    /// Called thousands of times a second, from any thread but one at a time. A problem that is
    /// settled at a glance, by a refutation or by the first finder is never reported.
    fn observe(&self, progress: &Progress);
}

pub struct Progress<'a> {
    /// Of the exact search, resumed work included.
    pub nodes: u64,
    pub expected_nodes: Option<f64>,
    pub solutions: u64,
    /// Set when the exact search comes to rest: for good, or with `Stop::Nodes` to give the
    /// finders a turn. After `Complete` or `Enough`, only the bookmark's route has a meaning.
    pub end: Option<End>,
    /// Describes where to resume. A visitor may have been shown more solutions than it counts.
    pub bookmark: &'a dyn Fn() -> Bookmark,
}

/// A forecast of counting every solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// At most [`Estimate::COUNTLESS`], like the other figures.
    pub nodes: f64,
    pub solutions: f64,
    /// On one thread.
    pub seconds: f64,
    pub basis: Basis,
}

impl Estimate {
    pub const COUNTLESS: f64 = super::exact::COUNTLESS;
}

/// Where an estimate's number of solutions comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The search was short enough to be done.
    Counted,
    /// Random dives met solutions.
    Sampled,
    /// No dive met one. This is the average for random pieces; a planted solution comes on top.
    Modelled,
}
