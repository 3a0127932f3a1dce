//! The optimiser's checkpoint, and the result of one of its shards. Both hold a best board.

use std::io::Read;
use std::time::Duration;

use super::envelope::{Reader, Writer, numbers};
use super::job::{has_notation, read_puzzle, write_puzzle};
use super::standing::{completion_name, parse_completion};
use super::style::{parse_style, style_name};
use super::{parse_shard, shard_name};
use format::Note;
use format::answer::Style;
use puzzle::verify::Verifier;
use puzzle::{AnyPuzzle, Value, either};
use search::Shard;
use search::optimise::{Measure, Snapshot};
use search::resumable::Completion;

const CHECKPOINT: &str = "optimise-checkpoint";
pub const SHARD: &str = "optimise-shard";
/// Version 2 added the line `notation`. A file that needs none is written as version 1.
const VERSION: u32 = 2;
/// The largest count that a file may hold. No real search reaches it, and adding to it cannot overflow.
const MAX_COUNT: u64 = 1 << 62;
/// A stored lookahead must be smaller than this, so that a sum of scores cannot overflow.
const MAX_LOOKAHEAD: u32 = 1 << 26;

/// The best board of a job.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub puzzle: AnyPuzzle,
    pub measure: Measure,
    pub shard: Shard,
    /// A legal tiling, cell after cell.
    pub faces: Vec<Value>,
    /// `Found` if no board can be better, and `Exhausted` if the budget is spent.
    pub completion: Completion,
    /// The nodes that all runs have spent.
    pub nodes: u64,
}

/// An amount of work. In a budget, `u64::MAX` means no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub milliseconds: u64,
    pub nodes: u64,
}

impl Effort {
    pub fn new(time: Option<Duration>, nodes: u64) -> Self {
        let milliseconds = time.and_then(|time| time.as_millis().try_into().ok());
        Self { milliseconds: milliseconds.unwrap_or(u64::MAX), nodes }
    }

    pub fn time(self) -> Duration {
        Duration::from_millis(self.milliseconds)
    }

    fn parse(text: &str) -> Option<Self> {
        let [milliseconds, nodes] = numbers(text)?[..] else { return None };
        Some(Self { milliseconds, nodes })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptimiserCheckpoint {
    pub record: Record,
    /// The limits that were given, and how much of them is gone.
    pub budget: Effort,
    pub spent: Effort,
    pub beam: Option<Snapshot>,
}

pub fn measure_name(measure: Measure) -> &'static str {
    if measure == Measure::Edges { "edges" } else { "pieces" }
}

impl Record {
    pub fn score(&self) -> usize {
        either!(&self.puzzle, puzzle => self.measure.score(puzzle, self.faces.as_chunks().0))
    }

    pub fn to_shard(&self, style: Style) -> Vec<u8> {
        let mut out = Vec::new();
        let mut writer = self.write(SHARD, &mut out);
        writer.field(&mut out, "style", style_name(style));
        writer.close(&mut out);
        out
    }

    pub(super) fn read_shard(reader: &mut Reader<impl Read>) -> Result<(Self, Style), Note> {
        let result = (Self::read(SHARD, reader)?, reader.field("style", parse_style)?);
        reader.close().map(|_| result)
    }

    fn write(&self, kind: &str, out: &mut Vec<u8>) -> Writer {
        let version = if has_notation(&self.puzzle) { VERSION } else { 1 };
        let mut writer = Writer::open(out, kind, version);
        writer.field(out, "shard", shard_name(self.shard));
        writer.field(out, "question", measure_name(self.measure));
        write_puzzle(&self.puzzle, &mut writer, out);
        writer.list(out, "best", &self.faces);
        writer.field(out, "score", self.score());
        writer.field(out, "state", completion_name(self.completion));
        writer.field(out, "nodes", self.nodes);
        writer
    }

    fn read(kind: &str, reader: &mut Reader<impl Read>) -> Result<Self, Note> {
        reader.open_up_to(kind, VERSION)?;
        let shard = reader.field("shard", parse_shard)?;
        let named = |text: &str| {
            [Measure::Edges, Measure::Pieces].into_iter().find(|&it| measure_name(it) == text)
        };
        let (measure, puzzle) = (reader.field("question", named)?, read_puzzle(reader, None)?);
        let is_legal = |faces: &Vec<Value>| {
            faces.len() == puzzle.faces()
                && either!(&puzzle, it => Verifier::default().score(it, faces.as_chunks().0).is_ok())
        };
        let faces = reader.field("best", |text| numbers(text).filter(is_legal))?;
        let completion = Completion::Unfinished;
        let mut record = Self { puzzle, measure, shard, faces, completion, nodes: 0 };
        reader.field("score", |text| (text.parse() == Ok(record.score())).then_some(()))?;
        record.completion = reader.field("state", parse_completion)?;
        record.nodes =
            reader.field("nodes", |text| text.parse().ok().filter(|&n| n < MAX_COUNT))?;
        Ok(record)
    }
}

impl OptimiserCheckpoint {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let out = &mut bytes;
        let mut writer = self.record.write(CHECKPOINT, out);
        for (key, effort) in [("budget", self.budget), ("spent", self.spent)] {
            writer.list(out, key, [effort.milliseconds, effort.nodes]);
        }
        self.beam.iter().for_each(|beam| write_beam(beam, &mut writer, out));
        writer.close(out);
        bytes
    }

    pub fn read(source: impl Read) -> Result<Self, Note> {
        let reader = &mut Reader::new(source);
        let record = Record::read(CHECKPOINT, reader)?;
        let budget = reader.field("budget", Effort::parse)?;
        let is_modest = |spent: &Effort| spent.milliseconds.max(spent.nodes) < MAX_COUNT;
        let spent = reader.field("spent", |text| Effort::parse(text).filter(is_modest))?;
        let beam =
            reader.is_at("beam").then(|| read_beam(reader, record.puzzle.cells())).transpose()?;
        reader.close()?;
        if !reader.is_spent() {
            return Err(reader.flaw("damaged: text follows the 'end' line"));
        }
        Ok(Self { record, budget, spent, beam })
    }
}

/// Writes each partial board as its lookahead, the number of poses that it shares with the board
/// before, and its other poses.
fn write_beam(beam: &Snapshot, writer: &mut Writer, out: &mut Vec<u8>) {
    writer.list(out, "beam", [beam.nodes_left, beam.stage_left.into()]);
    writer.list(out, "cells", &beam.cells);
    writer.list(out, "poses", &beam.poses);
    let mut before: &[u16] = &[];
    for (lookahead, poses) in &beam.boards {
        let shared = before.iter().zip(poses).take_while(|(one, other)| one == other).count();
        let rest = poses[shared..].iter().map(|&pose| i32::from(pose));
        writer.list(out, "partial", [*lookahead, shared as i32].into_iter().chain(rest));
        before = poses;
    }
}

/// Reads a snapshot. The search checks its partial boards against the rules when it resumes.
fn read_beam(reader: &mut Reader<impl Read>, board_cells: usize) -> Result<Snapshot, Note> {
    let (nodes_left, stage_left) =
        reader.field("beam", |text| match numbers::<u64>(text)?[..] {
            [nodes, stage @ ..=100] => Some((nodes, stage as u32)),
            _ => None,
        })?;
    let are_cells = |cells: &Vec<usize>| {
        cells.len() <= Snapshot::MAX_CELLS && cells.iter().all(|&cell| cell < board_cells)
    };
    let cells = reader.field("cells", |text| numbers(text).filter(are_cells))?;
    let (poses, mut boards) = (reader.field("poses", numbers)?, Vec::<(i32, Vec<u16>)>::new());
    while reader.is_at("partial") && boards.len() < 2 * Snapshot::MAX_KEPT {
        let before = boards.last().map_or(&[][..], |(_, poses)| poses);
        let board = reader.field("partial", |text| {
            let (lookahead, rest) = text.split_once(' ')?;
            let lookahead =
                lookahead.parse().ok().filter(|it: &i32| it.unsigned_abs() < MAX_LOOKAHEAD)?;
            let rest = numbers::<u16>(rest)?;
            let poses = [before.get(..usize::from(*rest.first()?))?, &rest[1..]].concat();
            (poses.len() <= cells.len()).then_some((lookahead, poses))
        })?;
        boards.push(board);
    }
    Ok(Snapshot { nodes_left, stage_left, cells, poses, boards })
}
