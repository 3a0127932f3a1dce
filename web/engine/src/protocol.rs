//! The JSON that the engine takes and gives. web/src/engine/protocol.ts says what each field means.

use puzzle::Value;
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::position::{Board, Position};

#[derive(Deserialize)]
pub struct Envelope {
    pub language: String,
    pub request: Request,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Inspect { position: Position },
    Fits { position: Position, piece: Option<usize>, cell: Option<usize> },
    Complete { position: Position, solution: Position },
    Hint { position: Position, solution: Position, cell: Option<usize> },
    Colour { board: Board, value: Value },
    Value { board: Board, label: String },
    Write { position: Position, format: Format },
    Read { text: String, options: ReadOptions, skip: usize, take: usize },
    Generate(Recipe),
    Solve { position: Position, seconds: Option<u64> },
    List { position: Position, up_to_rotation: bool, limit: u64 },
    Count { position: Position, up_to_rotation: bool },
    Optimise { position: Position, effort: Effort },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Message<T> {
    Report(T),
    Reply(T),
    Error(Error),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Text,
    Svg { caption: bool, labels: bool },
    Bucas,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    Beam,
    Anneal,
    Genetic,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Effort {
    pub method: Method,
    pub seconds: u64,
    pub seed: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ReadOptions {
    pub sides: String,
    pub rim: String,
    pub size: String,
    pub no_turns: bool,
    pub base: usize,
    pub letter_case: String,
    pub matching: String,
    pub pieces: Option<Position>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Recipe {
    pub board: Board,
    pub kind: Kind,
    pub values: usize,
    pub frame_colours: usize,
    pub clues: usize,
    pub seed: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Solvable,
    Random,
    Unique,
    Unsolvable,
    Mirror,
}

#[derive(Default, Serialize)]
pub struct Listing {
    pub total: usize,
    pub entries: Vec<Entry>,
    pub warnings: Vec<Note>,
}

#[derive(Serialize)]
pub struct Entry {
    pub index: usize,
    pub line: u64,
    #[serde(flatten)]
    pub content: Content,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Content {
    Problem { position: Position },
    TooLarge { cells: usize },
    Malformed { cause: String },
}

#[derive(Serialize)]
pub struct Note {
    pub line: u64,
    pub text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    pub conflicts: Vec<[(usize, usize); 2]>,
    pub matched: usize,
    pub edges: usize,
    pub dead_cells: Vec<usize>,
}

#[derive(Serialize)]
pub struct Move {
    pub piece: usize,
    pub cell: usize,
    pub faces: Vec<Value>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Outcome {
    Solved { solution: Position },
    Impossible { reason: Reason },
    Unknown,
}

#[derive(Serialize)]
pub struct Reason {
    pub en: String,
    pub fr: String,
}

#[derive(Serialize)]
pub struct Colour {
    pub label: String,
    pub fill: String,
    pub ink: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    pub solutions: String,
    pub is_exact: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum NoRim {
    Placed { cell: usize },
    Shortage,
}

#[derive(Serialize)]
pub struct Best {
    pub position: Position,
    pub matched: usize,
    pub seconds: f64,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Report {
    Progress { nodes: u64 },
    Counted { solutions: String },
    Solution { solution: Position },
    Best(Best),
}
