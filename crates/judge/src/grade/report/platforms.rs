//! Marks as course platforms read them: Moodle VPL, Gradescope and GitHub Classroom.

use super::{feedback, json_object, json_string, obstacle, penalty, text_total};
use crate::grade::{Score, TierMark};
use crate::language::{Language, say};
use format::text::escape;

/// VPL shows no longer counterexample.
const SHOWN_BYTES: usize = 1000;

/// The grade goes from `least` to `most`. Students cannot open saved files, so inputs are shown.
pub fn vpl(marks: &[TierMark], (least, most): (f64, f64), language: Language) -> String {
    let mut comments = Vec::new();
    let shown = if obstacle(marks).is_some() { &marks[..1] } else { marks };
    for mark @ TierMark { tier, passed, tests, .. } in shown {
        // A leading `-` makes a title, which must not end in `(-N)`. A `>` keeps the spacing.
        comments.push(format!("-{tier}: {passed}/{tests} {}", mark.verdict(language)));
        let input = mark
            .failure
            .iter()
            .map(|failure| &failure.input)
            .filter(|input| input.len() <= SHOWN_BYTES);
        let input = input.flat_map(|input| input.split_inclusive(|&byte| byte == b'\n'));
        let lines = mark.detail().map(str::to_owned).into_iter().chain(penalty(mark, language));
        comments.extend(
            lines
                .chain(input.map(|line| escape(line.trim_ascii_end())))
                .map(|line| format!(">{line}")),
        );
    }
    let disarm =
        |text: &str| text.replace("=>>", "=> >").replace("<|--", "<| --").replace("--|>", "--| >");
    let text: String =
        comments.iter().map(|line| format!("Comment :=>>{}\n", disarm(line))).collect();
    format!("{text}Grade :=>>{}\n", hundredths(least + (most - least) * Score::of(marks).share))
}

/// `results.json`, out of 100. Its top score overrides the sum of the tests.
pub fn gradescope(marks: &[TierMark], language: Language) -> String {
    let score = Score::of(marks);
    let points = |weight: f64| hundredths(100.0 * weight / score.weight).to_string();
    let test = |mark: &TierMark| {
        json_object(&[
            ("name", json_string(Some(&mark.tier))),
            ("score", points(mark.earned())),
            ("max_score", points(mark.terms.weight)),
            ("status", json_string(Some(if mark.failure.is_none() { "passed" } else { "failed" }))),
            ("output", json_string(Some(&feedback::of_tier(mark, language)))),
        ])
    };
    let results = json_object(&[
        ("score", score.percent.to_string()),
        ("output", json_string(Some(text_total(marks, language).trim_end()))),
        ("tests", format!("[\n  {}\n]", marks.iter().map(test).collect::<Vec<_>>().join(",\n  "))),
    ]);
    results + "\n"
}

/// The value of `<RUNNER>_RESULTS`: JSON in Base64.
///
/// Classroom adds up the tests, so they get whole points that make the score exactly, and the
/// penalties are a test of their own.
pub fn classroom(marks: &[TierMark], language: Language) -> String {
    let score = Score::of(marks);
    let status = |is_passed| json_string(Some(if is_passed { "pass" } else { "fail" }));
    let test = |name: &str, is_passed, points: i64, message: &str| {
        json_object(&[
            ("name", json_string(Some(name))),
            ("status", status(is_passed)),
            ("score", points.to_string()),
            // The runner obeys `##[command]` anywhere in its log.
            ("message", json_string(Some(&message.replace("##[", "## [")))),
        ])
    };
    let (mut tests, mut earned, mut given) = (Vec::new(), 0.0, 0);
    for mark in marks {
        earned += mark.earned().max(0.0);
        let points = i64::from(Score::round(earned / score.weight)) - given;
        given += points;
        tests.push(test(
            &mark.tier,
            mark.failure.is_none(),
            points,
            &feedback::of_tier(mark, language),
        ));
    }
    if marks.iter().any(TierMark::is_penalised) {
        let name = say!(language, "penalty", "pénalité");
        let message = say!(
            language,
            "a solvable problem was called impossible",
            "un problème soluble a été dit impossible"
        );
        tests.push(test(&name, false, i64::from(score.percent) - given, &message));
    }
    let results = json_object(&[
        ("version", "1".into()),
        ("status", status(score.percent == 100)),
        ("max_score", "100".into()),
        ("tests", format!("[{}]", tests.join(", "))),
    ]);
    base64(results.as_bytes()) + "\n"
}

fn hundredths(number: f64) -> f64 {
    (100.0 * number).round() / 100.0 + 0.0 // Adding zero turns -0 into 0.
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
