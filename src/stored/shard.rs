//! The result of a shard. It is written and read as a stream, since it may list many solutions.

use std::io::Read;

use super::envelope::{Reader, Writer};
use super::job::{read_job, shard_version, write_job};
use super::optimised::{self, Record};
use super::standing::{read_standing, write_standing};
use super::style::{parse_style, style_name};
use format::Note;
use format::answer::Style;
use puzzle::Value;
use search::resumable::{Job, Standing};

const KIND: &str = "shard";

/// The result of a shard, without its solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardResult {
    pub job: Job,
    pub style: Style,
    pub standing: Standing,
    pub checksum: u64,
}

pub struct ShardWriter(Writer);

impl ShardWriter {
    pub fn open(out: &mut Vec<u8>, job: &Job, style: Style) -> Self {
        let mut writer = Writer::open(out, KIND, shard_version(job));
        write_job(job, &mut writer, out);
        writer.field(out, "style", style_name(style));
        Self(writer)
    }

    pub fn solution(&mut self, out: &mut Vec<u8>, faces: &[Value]) {
        self.0.list(out, "solution", faces);
    }

    pub fn close(mut self, out: &mut Vec<u8>, standing: &Standing) {
        write_standing(standing, &mut self.0, out);
        self.0.close(out);
    }
}

/// Reads results that follow each other. A flaw in one does not hide the next.
pub struct ShardReader<R>(Reader<R>);

impl<R: Read> ShardReader<R> {
    pub fn new(source: R) -> Self {
        Self(Reader::new(source))
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_spent()
    }

    /// The line where the next result starts.
    pub fn line(&self) -> u64 {
        self.0.line_number()
    }

    /// Reads the next result if it is the optimiser's.
    pub fn read_record(&mut self) -> Option<Result<(Record, Style), Note>> {
        let is_next = self.0.is_at_kind(optimised::SHARD);
        is_next.then(|| Record::read_shard(&mut self.0).inspect_err(|_| self.0.recover()))
    }

    /// `visit` sees each solution once it is verified, but before the checksum is.
    pub fn read(&mut self, visit: impl FnMut(&Job, &[Value])) -> Result<ShardResult, Note> {
        read_result(&mut self.0, visit).inspect_err(|_| self.0.recover())
    }
}

fn read_result(
    reader: &mut Reader<impl Read>,
    mut visit: impl FnMut(&Job, &[Value]),
) -> Result<ShardResult, Note> {
    let version = reader.open(KIND)?;
    let job = read_job(reader, Some(version > 1))?;
    let style = reader.field("style", parse_style)?;
    let standing = read_standing(reader, &job, |faces| visit(&job, faces))?;
    Ok(ShardResult { job, style, standing, checksum: reader.close()? })
}
