//! Writes marks as course platforms read them: Moodle VPL, Gradescope and GitHub's grading reporter.

use super::cells::{json_object, json_string, points};
use super::feedback;
use super::text::{notes, penalty, text_ending, total};
use crate::grade::mark::{Marks, Score, TierMark};
use crate::language::{Language, say};
use format::text::escape;

/// A longer input is left out of VPL's comments.
const SHOWN_BYTES: usize = 1000;

/// The grade goes from `least` to `most`. Without a mark, VPL gets no grade, and proposes none.
pub fn vpl(marks: &Marks, (least, most): (f64, f64), language: Language) -> String {
    // A leading `-` makes a title, which must not end in `(-N)`. A `>` keeps the spacing.
    let quoted = |line: String| format!(">{line}");
    let mut comments: Vec<String> = notes(marks, language).into_iter().map(quoted).collect();
    comments.extend(marks.obstacle.as_ref().map(|_| quoted(total(marks, language))));
    for mark @ TierMark { tier, passed, tests, .. } in
        marks.tiers.iter().filter(|_| marks.obstacle.is_none())
    {
        comments.push(format!("-{tier}: {passed}/{tests} {}", mark.verdict(language)));
        comments.extend(mark.public_detail(language).map(|detail| quoted(detail.into())));
        comments.extend(penalty(mark, language).map(quoted));
        // Students cannot open saved files, so the input is shown.
        let input = mark
            .public_failure()
            .map(|failure| failure.rewritten_input.as_ref().unwrap_or(&failure.input));
        let input = input.filter(|input| input.len() <= SHOWN_BYTES).into_iter();
        let lines = input.flat_map(|input| input.split_inclusive(|&byte| byte == b'\n'));
        comments.extend(lines.map(|line| quoted(escape(line.trim_ascii_end()))));
    }
    let disarm =
        |text: &str| text.replace("=>>", "=> >").replace("<|--", "<| --").replace("--|>", "--| >");
    let comments = comments.iter().map(|line| format!("Comment :=>>{}\n", disarm(line)));
    let grade = marks
        .percent()
        .map(|percent| format!("Grade :=>>{}\n", least + points(percent, most - least)));
    comments.chain(grade).collect()
}

/// Gradescope's `results.json`. Its top score overrides the sum of the tests, and cannot be absent.
pub fn gradescope(marks: &Marks, language: Language) -> String {
    let (out_of, total_weight) = (marks.policy.out_of, marks.score().weight);
    let score = |weight: f64| points(100.0 * weight / total_weight, out_of).to_string();
    let test = |mark: &TierMark| {
        json_object(&[
            ("name", json_string(Some(&mark.tier))),
            ("score", score(mark.earned())),
            ("max_score", score(mark.terms.weight)),
            ("status", json_string(Some(if mark.failure.is_none() { "passed" } else { "failed" }))),
            ("output", json_string(Some(&feedback::of_tier(mark, language)))),
        ])
    };
    let tests: Vec<String> = marks.tiers.iter().map(test).collect();
    let results = json_object(&[
        ("score", points(marks.percent().unwrap_or(0.0), out_of).to_string()),
        ("output", json_string(Some(text_ending(marks, language).trim_end()))),
        ("tests", format!("[\n  {}\n]", tests.join(",\n  "))),
    ]);
    results + "\n"
}

/// The value of `<RUNNER>_RESULTS` for GitHub's grading reporter: JSON in Base64.
///
/// The reporter adds up the tests, so they get whole points that make the score exactly, and what
/// is taken from the whole mark is a test of its own.
pub fn classroom(marks: &Marks, language: Language) -> String {
    let (percent, total_weight) = (marks.percent().unwrap_or(0.0) as i64, marks.score().weight);
    let status = |is_passed| json_string(Some(if is_passed { "pass" } else { "fail" }));
    let test = |name: &str, is_passed, points: i64, feedback: &str| {
        json_object(&[
            ("name", json_string(Some(name))),
            ("status", status(is_passed)),
            ("score", points.to_string()),
            // This is the only text that the reporter shows for a failed test. The runner obeys
            // `##[command]` anywhere in its log.
            ("test_code", json_string(Some(&feedback.replace("##[", "## [")))),
            ("line_no", "0".into()),
        ])
    };
    let (mut tests, mut earned, mut given) = (Vec::new(), 0.0, 0);
    for mark in &marks.tiers {
        earned += mark.earned().max(0.0);
        let points = i64::from(Score::round(earned / total_weight)) - given;
        given += points;
        tests.push(test(
            &mark.tier,
            mark.failure.is_none(),
            points,
            &feedback::of_tier(mark, language),
        ));
    }
    if percent != given {
        let name = say!(language, "penalty", "pénalité");
        tests.push(test(&name, false, percent - given, &text_ending(marks, language)));
    }
    let results = json_object(&[
        ("version", "1".into()),
        ("status", status(marks.is_full())),
        ("max_score", "100".into()),
        ("tests", format!("[{}]", tests.join(", "))),
    ]);
    base64(results.as_bytes()) + "\n"
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let group = |chunk: &[u8]| {
        let bits = (0..3).fold(0, |bits, at| bits << 8 | usize::from(*chunk.get(at).unwrap_or(&0)));
        [0, 1, 2, 3]
            .map(|at| if at <= chunk.len() { DIGITS[bits >> (18 - 6 * at) & 63] } else { b'=' })
    };
    bytes.chunks(3).flat_map(group).map(char::from).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn base64_is_padded() {
        let encoded = ["f", "fo", "foo", "foobé"].map(|text| super::base64(text.as_bytes()));
        assert_eq!(encoded, ["Zg==", "Zm8=", "Zm9v", "Zm9vYsOp"]);
    }
}
