//! A file that grows while a command runs: a header line, then rows of CSV or records of proofs.

use std::fs::{self, File};
use std::io::{self, Write};

use super::files::{self, OutputFile};
use super::{Arguments, Error, Flag};

pub struct GrowingFile {
    output: OutputFile,
    /// Unbuffered, so that a plot can follow the run. The first error ends the writing.
    file: io::Result<File>,
    header: &'static str,
    /// Whether the file still holds an earlier run's rows. They stay until this run has a row of
    /// its own, so that a refused command loses nothing.
    has_old_rows: bool,
}

impl GrowingFile {
    /// Opens the file that a flag names, if it is given. A header is its format's version:
    /// columns may be added at its end, and never change. So every version of the format starts
    /// with `first_columns`.
    pub fn of(
        arguments: &Arguments,
        flag: &Flag,
        header: &'static str,
        first_columns: &str,
    ) -> Result<Option<Self>, Error> {
        let Some(path) = arguments.value(flag) else { return Ok(None) };
        files::spare_the_input(arguments, flag)?;
        let is_ours = |start: &[u8]| {
            let first_line = start.split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
            first_line.starts_with(first_columns.as_bytes())
                && header.as_bytes().starts_with(first_line)
        };
        let output = OutputFile::open(path, &format!("a file of {}", flag.name), is_ours)?;
        let has_old_rows = files::has_contents(output.path());
        let file = File::options().append(true).create(true).open(path);
        let mut opened = Self { output, file, header, has_old_rows };
        if !has_old_rows {
            opened.write(&format!("{header}\n"));
        }
        opened.check().map(|()| Some(opened))
    }

    /// Makes this run's rows follow those of the earlier run, and returns the last of those.
    pub fn keep_old_rows(&mut self) -> Result<Option<String>, Error> {
        if !self.has_old_rows {
            return Ok(None);
        }
        let path = self.output.path();
        let text = fs::read(path).map_err(|error| Error::io(path, &error))?;
        // A killed run may have left half a row.
        let Some(end) = memchr::memrchr(b'\n', &text) else { return Ok(None) };
        self.cut_to(end as u64 + 1);
        let whole_lines = String::from_utf8_lossy(&text[..end]);
        Ok(whole_lines.lines().skip(1).last().map(str::to_owned))
    }

    /// Leaves only the header, if the file still holds an earlier run's rows.
    pub fn drop_old_rows(&mut self) {
        if self.has_old_rows {
            self.cut_to(0);
            self.write(&format!("{}\n", self.header));
        }
    }

    pub fn write(&mut self, rows: &str) {
        if !rows.is_empty() {
            self.drop_old_rows();
        }
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(rows.as_bytes())
        {
            self.file = Err(error);
        }
    }

    fn cut_to(&mut self, length: u64) {
        self.has_old_rows = false;
        // Windows does not shorten a file through a handle that appends.
        let file = File::options().write(true).open(self.output.path());
        if let Err(error) = file.and_then(|file| file.set_len(length)) {
            self.file = Err(error);
        }
    }

    /// Whether the file is whole so far.
    pub fn check(&self) -> Result<(), Error> {
        self.file.as_ref().map(drop).map_err(|error| Error::io(self.output.path(), error))
    }
}
