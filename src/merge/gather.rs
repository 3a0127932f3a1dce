//! Reading shard results, and sorting them by the search that they belong to.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read};

use crate::cli::input::{self, Input};
use crate::stored::{Record, ShardReader, ShardResult};
use format::Note;
use format::answer::Style;
use puzzle::{AnyPuzzle, Value};
use search::resumable::{Completion, Job};
use search::{Mode, Query, VariableOrder};

#[derive(Default)]
pub struct Gathered {
    pub splits: Vec<Split>,
    /// The results of `optimise`.
    pub attempts: Vec<Attempt>,
    /// One message for each result that could not be read.
    pub flaws: Vec<String>,
}

/// The result of one shard of `optimise`.
pub struct Attempt {
    /// The file and line where the result was read.
    pub name: String,
    pub record: Record,
    pub style: Style,
}

/// Results that cut the same search in the same way.
pub struct Split {
    pub puzzle: AnyPuzzle,
    pub query: Query,
    pub count: u64,
    /// The order is `None` if every result was settled or stopped before its order was chosen.
    pub order: Option<VariableOrder>,
    pub style: Style,
    pub members: Vec<Member>,
}

/// The part of a shard's result that it does not share with the others.
pub struct Member {
    pub file: String,
    pub line: u64,
    pub index: u64,
    pub completion: Completion,
    pub solutions: u128,
    listing: Listing,
}

enum Listing {
    /// The faces of the solutions, end to end, and how many each has.
    Held(Vec<Value>, usize),
    /// The solutions are in the first result of this file, which is read again when their turn
    /// comes.
    Filed(OsString, u64),
}

pub fn read(operands: &[OsString]) -> Gathered {
    let mut gathered = Gathered::default();
    for path in input::paths(operands) {
        if path == "-" && io::stdin().is_terminal() {
            gathered.flaws.push("name the shards' results, or pipe them in".into());
            continue;
        }
        match Input::open(path) {
            Ok(input) => gathered.read_input(path, input),
            Err(error) => gathered.flaws.extend(error.message),
        }
    }
    gathered
}

impl Gathered {
    fn read_input(&mut self, path: &OsStr, Input { name, source }: Input) {
        let mut reader = ShardReader::new(source);
        let mut can_reread = path != "-" && fs::metadata(path).is_ok_and(|data| data.is_file());
        loop {
            let line = reader.line();
            let read = match reader.read_record() {
                Some(read) => read.map(|(record, style)| {
                    self.attempts.push(Attempt { name: place(&name, line), record, style });
                }),
                None => self.read_result(&mut reader, &name, can_reread.then_some(path)),
            };
            self.flaws
                .extend(read.err().map(|Note { line, text }| format!("{name}:{line}: {text}")));
            if reader.is_spent() {
                return;
            }
            can_reread = false;
        }
    }

    /// A list of solutions is left in its file, if `path` can be read again.
    fn read_result(
        &mut self,
        reader: &mut ShardReader<impl Read>,
        name: &str,
        path: Option<&OsStr>,
    ) -> Result<(), Note> {
        let (line, mut held) = (reader.line(), Vec::new());
        let filed = |job: &Job| path.filter(|_| job.query.mode == Mode::All);
        let result = reader.read(|job, faces| held.extend(filed(job).map_or(faces, |_| &[])))?;
        let listing = match filed(&result.job) {
            Some(path) => Listing::Filed(path.to_owned(), result.checksum),
            None => Listing::Held(held, result.job.puzzle.faces()),
        };
        self.add(result, (name.to_owned(), line), listing);
        Ok(())
    }

    fn add(&mut self, result: ShardResult, (file, line): (String, u64), listing: Listing) {
        let ShardResult { job: Job { puzzle, query, shard }, style, standing, .. } = result;
        let (order, completion, solutions) =
            (standing.order, standing.completion, standing.solutions);
        let member = Member { file, line, index: shard.index, completion, solutions, listing };
        let takes = |split: &&mut Split| {
            (split.query, split.count, &split.puzzle) == (query, shard.count, &puzzle)
                && (split.order == order || split.order.is_none() || order.is_none())
        };
        if let Some(split) = self.splits.iter_mut().find(takes) {
            split.order = split.order.take().or(order);
            split.members.push(member);
        } else {
            let (count, members) = (shard.count, vec![member]);
            self.splits.push(Split { puzzle, query, count, order, style, members });
        }
    }
}

impl Member {
    /// Shows the faces of each solution. Returns false if its file has changed since it was read.
    pub fn each_solution(&self, mut visit: impl FnMut(&[Value])) -> bool {
        match &self.listing {
            Listing::Held(faces, each) => {
                faces.chunks_exact(*each).for_each(visit);
                true
            }
            Listing::Filed(path, checksum) => File::open(path).is_ok_and(|file| {
                let result = ShardReader::new(file).read(|_, faces| visit(faces));
                result.is_ok_and(|result| result.checksum == *checksum)
            }),
        }
    }

    pub fn name(&self) -> String {
        place(&self.file, self.line)
    }
}

/// The file, and the line if other results precede it there.
fn place(file: &str, line: u64) -> String {
    if line > 1 { format!("{file}:{line}") } else { file.to_owned() }
}

pub fn total(members: &[Member]) -> u128 {
    members.iter().fold(0, |total, member| total.saturating_add(member.solutions))
}
