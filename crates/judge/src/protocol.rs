//! Reads the arguments that contest judges give a checker, and words the verdict as they expect.

use std::ffi::OsString;
use std::path::PathBuf;

use super::check::{Ruling, Strictness};

/// The status that every judge takes for a fault of its own side.
pub const JURY_FAILURE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    /// Polygon uses this protocol too.
    Testlib,
    /// DOMjudge uses this protocol too.
    Kattis,
    Cms,
}

/// A checker's arguments, sorted out.
#[derive(Debug, Default)]
pub struct Call {
    pub input: OsString,
    pub output: OsString,
    pub answer: Option<OsString>,
    /// Testlib's report file, or Kattis's feedback folder.
    report: Option<PathBuf>,
    is_xml: bool,
    /// What the package's `validator_flags` ask for.
    pub strictness: Option<Strictness>,
}

/// What to tell the judge.
pub struct Response {
    pub status: u8,
    pub stdout: &'static str,
    pub stderr: String,
    pub files: Vec<(PathBuf, Vec<u8>)>,
}

impl Call {
    /// Reads the arguments `INPUT OUTPUT [ANSWER]`.
    pub fn plain(words: &[OsString]) -> Option<Self> {
        let ([input, output], answer @ ([] | [_])) = words.split_first_chunk()? else {
            return None;
        };
        let (input, output, answer) = (input.clone(), output.clone(), answer.first().cloned());
        Some(Self { input, output, answer, ..Self::default() })
    }
}

impl Judge {
    pub fn usage(self) -> &'static str {
        match self {
            Self::Testlib => "[--testset T] [--group G] INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
            Self::Kattis => "INPUT ANSWER FEEDBACK_DIR [lenient|exact] < OUTPUT",
            Self::Cms => "INPUT ANSWER OUTPUT [NAME]",
        }
    }

    /// Reads the arguments, unless they do not follow [`usage`](Self::usage).
    pub fn call(self, words: &[OsString]) -> Option<Call> {
        let in_our_order = |input: &OsString, output: &OsString, answer: &OsString| {
            Call::plain(&[input, output, answer].map(OsString::clone))
        };
        match (self, words) {
            (Self::Testlib, _) => testlib_call(&without_test_names(words)),
            (Self::Kattis, [input, answer, folder, flags @ ..]) => {
                let named = [("lenient", Strictness::Lenient), ("exact", Strictness::Exact)];
                let flag = named.into_iter().find(|(name, _)| flags.contains(&name.into()));
                let (report, strictness) = (Some(folder.into()), flag.map(|(_, flag)| flag));
                Some(Call { report, strictness, ..in_our_order(input, &"-".into(), answer)? })
            }
            // Some task types add the name of the output file.
            (Self::Cms, [input, answer, output] | [input, answer, output, _]) => {
                in_our_order(input, output, answer)
            }
            _ => None,
        }
    }

    /// `line` is the verdict in words, and `evidence` what only the judges may see.
    pub fn reply(self, call: &Call, ruling: Ruling, line: &str, evidence: &[u8]) -> Response {
        let (status, stdout, stderr) = match (self, ruling) {
            (Self::Testlib, _) => {
                let (status, word, _) = testlib_names(ruling);
                (status, "", format!("{word} {line}\n"))
            }
            (_, Ruling::JuryFailure) => (JURY_FAILURE, "", format!("{line}\n")),
            (Self::Kattis, Ruling::Accepted) => (42, "", String::new()),
            (Self::Kattis, _) => (43, "", String::new()),
            (Self::Cms, Ruling::Accepted) => (0, "1.0\n", "translate:success\n".into()),
            (Self::Cms, _) => (0, "0.0\n", "translate:wrong\n".into()),
        };
        let (text, mut files) = (format!("{line}\n").into_bytes(), Vec::new());
        match (self, &call.report) {
            (Self::Kattis, Some(folder)) => {
                files.push((folder.join("judgemessage.txt"), [&text, evidence].concat()));
                files.extend((status == 43).then(|| (folder.join("teammessage.txt"), text)));
            }
            (_, Some(path)) if call.is_xml => files.push((path.clone(), xml_report(ruling, line))),
            (_, Some(path)) => files.push((path.clone(), text)),
            (_, None) => {}
        }
        Response { status, stdout, stderr, files }
    }
}

/// Drops the options with which Polygon names the test before the files.
fn without_test_names(words: &[OsString]) -> Vec<OsString> {
    let (mut kept, mut words) = (Vec::new(), words.iter());
    while let Some(word) = words.next() {
        if word == "--testset" || word == "--group" {
            words.next();
        } else {
            kept.push(word.clone());
        }
    }
    kept
}

fn testlib_call(words: &[OsString]) -> Option<Call> {
    let (files, rest) = words.split_at(words.len().min(3));
    let is_xml = match rest {
        [] | [_] => false,
        [_, mode] if mode.eq_ignore_ascii_case("-appes") => true,
        _ => return None,
    };
    Some(Call { report: rest.first().map(PathBuf::from), is_xml, ..Call::plain(files)? })
}

/// The status, the word on standard error, and the outcome in XML.
fn testlib_names(ruling: Ruling) -> (u8, &'static str, &'static str) {
    match ruling {
        Ruling::Accepted => (0, "ok", "accepted"),
        Ruling::WrongAnswer => (1, "wrong answer", "wrong-answer"),
        Ruling::WrongFormat => (2, "wrong output format", "presentation-error"),
        Ruling::JuryFailure => (JURY_FAILURE, "FAIL", "fail"),
    }
}

/// Testlib's XML report. It is written in ASCII, which is right in any encoding.
fn xml_report(ruling: Ruling, line: &str) -> Vec<u8> {
    let escaped = line.chars().map(|character| match character {
        '\u{fffe}' | '\u{ffff}' => "?".to_owned(),
        '<' | '>' | '&' | '\u{7f}'.. => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    });
    let (text, outcome) = (escaped.collect::<String>(), testlib_names(ruling).2);
    let declaration = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    format!("{declaration}<result outcome = \"{outcome}\">{text}</result>\n").into()
}
