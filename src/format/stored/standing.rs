//! What a search has to show: its solutions, its route and its totals.

use std::io::Read;

use super::envelope::{Reader, Writer, numbers, pairs};
use super::{Job, Mode};
use crate::format::stream::Note;
use crate::puzzle::{Bookmark, Route, Stage, Symmetry, Value};
use crate::verify::Verifier;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// There is none until the long search has begun.
    pub route: Option<Route>,
    pub state: State,
    pub solutions: u64,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// It has as many solutions as the question asks for.
    Found,
    /// It has them all, and they are fewer.
    Exhausted,
    #[default]
    Unfinished,
}

impl State {
    fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Exhausted => "exhausted",
            Self::Unfinished => "unfinished",
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let states = [Self::Found, Self::Exhausted, Self::Unfinished];
        states.into_iter().find(|state| state.name() == text)
    }
}

impl Standing {
    /// The place that `path` names on the route.
    pub(super) fn bookmark(&self, path: &[Value], round: u32) -> Option<Bookmark> {
        let Self { solutions, nodes, .. } = *self;
        let route = self.route.clone()?;
        Some(Bookmark { route, path: path.to_vec(), solutions, nodes, round })
    }

    /// Follows the `solution` lines.
    pub(super) fn write(&self, writer: &mut Writer, out: &mut Vec<u8>) {
        if let Some(Route { stages, symmetry, shard_depth }) = &self.route {
            writer.list(out, "route", stages.iter().map(|at| format!("{}:{}", at.cell, at.lead)));
            writer.field(out, "symmetry", symmetry_name(*symmetry));
            writer.field(out, "depth", shard_depth);
        }
        writer.field(out, "state", self.state.name());
        writer.field(out, "solutions", self.solutions);
        writer.field(out, "nodes", self.nodes);
    }

    /// Reads from the `solution` lines on, and shows each of them to `visit`.
    pub(super) fn read(
        reader: &mut Reader<impl Read>,
        job: &Job,
        visit: impl FnMut(&[Value]),
    ) -> Result<Self, Note> {
        let listed = read_solutions(reader, job, visit)?;
        let route = reader.is_at("route").then(|| read_route(reader)).transpose()?;
        let state = reader.field("state", State::parse)?;
        let agrees = |&solutions: &u64| {
            listed == if job.query.mode == Mode::Count { 0 } else { solutions }
                && solutions <= job.query.at_most
                && (state != State::Found || solutions == job.query.at_most)
        };
        let solutions = reader.field("solutions", |text| text.parse().ok().filter(agrees))?;
        // Far past any real search, and far from overflowing when one goes on.
        let nodes = reader.field("nodes", |text| text.parse().ok().filter(|&n| n < 1 << 62))?;
        let standing = Self { route, state, solutions, nodes };
        if standing.bookmark(&[], 0).is_some_and(|start| !job.puzzle.admits(&start)) {
            return Err(reader.flaw("damaged: the route does not fit the puzzle"));
        }
        Ok(standing)
    }
}

fn read_solutions(
    reader: &mut Reader<impl Read>,
    job: &Job,
    mut visit: impl FnMut(&[Value]),
) -> Result<u64, Note> {
    let (mut verifier, mut listed) = (Verifier::default(), 0);
    while reader.is_at("solution") {
        let solves = |faces: &Vec<Value>| job.puzzle.is_solved_by(faces, &mut verifier);
        visit(&reader.field("solution", |text| numbers(text).filter(solves))?);
        listed += 1;
    }
    Ok(listed)
}

fn read_route(reader: &mut Reader<impl Read>) -> Result<Route, Note> {
    Ok(Route {
        stages: reader.field("route", |text| pairs(text, |cell, lead| Stage { cell, lead }))?,
        symmetry: reader.field("symmetry", parse_symmetry)?,
        shard_depth: reader.number("depth")?,
    })
}

fn symmetry_name(symmetry: Symmetry) -> String {
    match symmetry {
        Symmetry::Kept => "kept".into(),
        Symmetry::Centre => "centre".into(),
        Symmetry::Orbit => "orbit".into(),
        Symmetry::Corner { piece } => format!("corner {piece}"),
    }
}

fn parse_symmetry(text: &str) -> Option<Symmetry> {
    match text {
        "kept" => Some(Symmetry::Kept),
        "centre" => Some(Symmetry::Centre),
        "orbit" => Some(Symmetry::Orbit),
        _ => Some(Symmetry::Corner { piece: text.strip_prefix("corner ")?.parse().ok()? }),
    }
}
