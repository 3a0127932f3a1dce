//! The teacher's corrections: a file beside the scheme, with a section for each student concerned.

use crate::grade::ini::{self, Entry};
use format::Note;
use format::text::quote;

pub const FILE_NAME: &str = "corrections.ini";

/// What the teacher has decided for one submission.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Correction {
    pub build: Option<String>,
    pub run: Option<String>,
    /// The mark on the scheme's scale, which replaces the computed one.
    pub mark: Option<f64>,
    /// Text for the student's feedback.
    pub remark: Option<String>,
}

#[derive(Debug)]
struct Section {
    line: u64,
    /// The name of the submission, or some whole words of that name.
    name: String,
    correction: Correction,
}

#[derive(Debug, Default)]
pub struct Corrections {
    sections: Vec<Section>,
}

impl Corrections {
    /// `out_of` is the scheme's highest mark.
    pub fn parse(text: &[u8], out_of: f64) -> Result<Self, Note> {
        let mut sections: Vec<Section> = Vec::new();
        ini::read(text, &["remark"], |line, entry| {
            match (entry, sections.last_mut()) {
                (Entry::Section(name), _) => {
                    let (name, correction) = (name.to_owned(), Correction::default());
                    sections.push(Section { line, name, correction });
                }
                (Entry::Setting { key: "version", value: "1" }, None) => {}
                (Entry::Setting { key: "version", .. }, None) => {
                    return Err("this release reads version 1".into());
                }
                (Entry::Setting { .. }, None) => return Err("expected '[student]' first".into()),
                (Entry::Setting { key, value }, Some(section)) => {
                    section.correction.set(key, value, out_of)?;
                }
            }
            Ok(())
        })?;
        Ok(Self { sections })
    }

    /// The correction for each of the submissions' `names`, and a note on each section that matches
    /// none. Fails if a section matches several names, or if two sections match the same one.
    pub fn assign(&self, names: &[String]) -> Result<(Vec<Correction>, Vec<Note>), Note> {
        let (mut assigned, mut unmatched) = (vec![None::<&Section>; names.len()], Vec::new());
        for section in &self.sections {
            let note = |cause: String| Note::new(section.line, cause);
            let shown = quote(section.name.as_bytes());
            let matching = |is_match: &dyn Fn(&str) -> bool| -> Vec<usize> {
                (0..names.len()).filter(|&at| is_match(&names[at])).collect()
            };
            let mut found = matching(&|name| name == section.name);
            if found.is_empty() {
                found = matching(&|name| spaced_words(name).contains(&spaced_words(&section.name)));
            }
            match found[..] {
                [] => unmatched.push(note(format!("no submission is named {shown}"))),
                [only] => {
                    if let Some(Section { line, .. }) = assigned[only].replace(section) {
                        return Err(note(format!(
                            "this student already has a section, at line {line}"
                        )));
                    }
                }
                [one, other, ..] => {
                    let (one, other) = (&names[one], &names[other]);
                    return Err(note(format!(
                        "{shown} could be {one} or {other}: give more of the name"
                    )));
                }
            }
        }
        let correction = |section: Option<&Section>| section.map(|found| found.correction.clone());
        Ok((
            assigned.into_iter().map(|one| correction(one).unwrap_or_default()).collect(),
            unmatched,
        ))
    }
}

impl Correction {
    fn set(&mut self, key: &str, value: &str, out_of: f64) -> Result<(), String> {
        let text = Some(value.to_owned()).filter(|text| !text.is_empty());
        if value.contains(char::REPLACEMENT_CHARACTER) {
            return Err("this line is not in UTF-8: save the file in that encoding".into());
        }
        match key {
            "build" => self.build = text,
            "run" => self.run = text,
            // Each further `remark` adds a line.
            "remark" => {
                let lines: Vec<String> = self.remark.take().into_iter().chain(text).collect();
                self.remark = Some(lines.join("\n")).filter(|remark| !remark.is_empty());
            }
            "mark" if value.is_empty() => self.mark = None,
            "mark" => {
                let refusal = || {
                    format!(
                        "mark takes a number from 0 to {out_of}, not {}",
                        quote(value.as_bytes())
                    )
                };
                self.mark = Some(parse_mark(value, out_of).ok_or_else(refusal)?);
            }
            _ => {
                let key = quote(key.as_bytes());
                return Err(format!("unknown key {key}: expected build, run, mark or remark"));
            }
        }
        Ok(())
    }
}

/// Reads `14`, `13,5` or `14/20`, and returns the mark on the scale `out_of`.
fn parse_mark(text: &str, out_of: f64) -> Option<f64> {
    let (mark, scale) = match text.split_once('/') {
        Some((mark, scale)) => (ini::number(mark)?, ini::number(scale)?),
        None => (ini::number(text)?, out_of),
    };
    (scale > 0.0 && mark <= scale).then(|| mark * out_of / scale)
}

/// The words of a name in small letters, each between spaces, so that `ann` is not found in `Anne`.
fn spaced_words(name: &str) -> String {
    let words = name.split(|character: char| !character.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" ").to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assign(text: &str) -> Result<(Vec<Correction>, Vec<Note>), Note> {
        let names = ["Ann Lee_7_assignsubmission_file", "Anne Lee_8_assignsubmission_file"];
        Corrections::parse(text.as_bytes(), 20.0)?.assign(&names.map(str::to_owned))
    }

    #[test]
    fn version_1_is_read_and_names_match_by_whole_words() {
        let sample = include_str!("../../../../tests/samples/judging/corrections-v1.ini");
        let (corrections, unmatched) = assign(sample).unwrap();
        assert_eq!(corrections[0].mark, Some(13.5));
        assert_eq!(corrections[0].remark.as_deref(), Some("See exercise #2.\nWell commented."));
        assert_eq!(corrections[1].build.as_deref(), Some("cc -o tp tp.c"));
        assert_eq!((corrections[1].mark, unmatched.len()), (Some(10.0), 1));
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, cause) in [
            ("[ann]\nmark = 21", "from 0 to 20"),
            ("[ann]\nnote = 12", "unknown key 'note'"),
            ("[ann]\n[7]", "already has a section, at line 1"),
            ("\n[lee]", "give more of the name"),
            ("\nmark = 12", "expected '[student]'"),
        ] {
            let note = assign(text).unwrap_err();
            assert!(note.line == 2 && note.text.contains(cause), "{note:?}");
        }
    }
}
