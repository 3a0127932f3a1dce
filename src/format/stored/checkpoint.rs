//! A search that can be taken up again, or its final result.

use std::io::Read;

use super::envelope::{Reader, Writer, numbers};
use super::{Job, Standing, State};
use crate::format::stream::Note;
use crate::puzzle::{Bookmark, Value};

const KIND: &str = "checkpoint";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub job: Job,
    /// The faces of the solutions, end to end, unless they are only counted. Those past
    /// `standing.solutions` are not stored, since a resumed search meets them again.
    pub tilings: Vec<Value>,
    pub standing: Standing,
    path: Vec<Value>,
    round: u32,
}

impl Checkpoint {
    /// Budgets double with each round, so later ones would all be alike.
    const LAST_ROUND: u32 = 64;

    /// Before any work.
    pub fn new(job: Job) -> Self {
        Self { job, tilings: Vec::new(), standing: Standing::default(), path: Vec::new(), round: 0 }
    }

    /// Where an unfinished search goes on, if it has begun.
    pub fn bookmark(&self) -> Option<Bookmark> {
        self.standing.bookmark(&self.path, self.round)
    }

    pub fn move_to(&mut self, Bookmark { route, path, solutions, nodes, round }: Bookmark) {
        self.standing = Standing { route: Some(route), state: State::Unfinished, solutions, nodes };
        (self.path, self.round) = (path, round.min(Self::LAST_ROUND));
    }

    pub fn solutions(&self) -> impl Iterator<Item = &[Value]> {
        let count = usize::try_from(self.standing.solutions).unwrap_or(usize::MAX);
        self.tilings.chunks_exact(self.job.puzzle.faces()).take(count)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let out = &mut bytes;
        let mut writer = Writer::open(out, KIND);
        self.job.write(&mut writer, out);
        self.solutions().for_each(|faces| writer.list(out, "solution", faces));
        self.standing.write(&mut writer, out);
        if has_place(&self.standing) {
            writer.field(out, "round", self.round);
            writer.list(out, "path", &self.path);
        }
        writer.close(out);
        bytes
    }

    pub fn read(source: impl Read) -> Result<Self, Note> {
        let reader = &mut Reader::new(source);
        reader.open(KIND)?;
        let mut checkpoint = Self::new(Job::read(reader)?);
        let Self { job, tilings, standing, path, round } = &mut checkpoint;
        *standing = Standing::read(reader, job, |faces| tilings.extend_from_slice(faces))?;
        if has_place(standing) {
            *round = reader.number::<u32>("round")?.min(Self::LAST_ROUND);
            let fits = |path: &Vec<Value>| {
                standing.bookmark(path, 0).is_some_and(|place| job.puzzle.admits(&place))
            };
            *path = reader.field("path", |text| numbers(text).filter(fits))?;
        }
        reader.close()?;
        let most_so_far = if has_place(standing) { job.query.at_most.saturating_sub(1) } else { 0 };
        if standing.state == State::Unfinished && standing.solutions > most_so_far {
            return Err(reader.flaw("damaged: it has too many solutions for its state"));
        }
        if !reader.is_spent() {
            return Err(reader.flaw("damaged: text follows the 'end' line"));
        }
        Ok(checkpoint)
    }
}

fn has_place(standing: &Standing) -> bool {
    standing.state == State::Unfinished && standing.route.is_some()
}
