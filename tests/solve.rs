//! `solve`: answers, options and awkward inputs.

mod common;

use std::fs;

use common::{Run, TempDir, sample, solveur};

const NO: &str = "pas de solution.\n";
const MALFORMED: &str = "format incorrect.\n";
const LONE: &str = "  ^\n 3 1\n/_2_\\\n";
const COURSE: &str = include_str!("../testdata/solvable/pyramid-3-course-unique.txt");
const HARD: &str = include_str!("../testdata/solvable/pyramid-6-16-values.txt");
const COURSE_ANSWER: &str = r"        ^
       1 4
      /_D_\
     ^  D  ^
    0 66 EE A
   /_F_\ /_8_\
  ^  F  ^  8  ^
 C 11 99 00 77 3
/_2_\ /_B_\ /_5_\
";

fn case(name: &str, flags: &[&str]) -> Run {
    solveur(flags, fs::read(sample(&format!("cases/{name}.txt"))).unwrap())
}

fn heights(answers: &str) -> Vec<usize> {
    answers.split("\n\n").map(|answer| answer.lines().count()).collect()
}

#[test]
fn the_course_example_byte_for_byte() {
    let expected = Run { status: 0, stdout: COURSE_ANSWER.into(), stderr: String::new() };
    assert_eq!(solveur(&[], COURSE), expected);
    let course = solveur(&["solve", "--layout=course", "-"], COURSE).success();
    assert!(course.starts_with("           ^ \n          1 4\n"));
}

#[test]
fn saved_and_pasted_files_give_the_same_bytes() {
    let clean = case("clean", &[]);
    assert!(heights(&clean.stdout) == [9, 1] && clean.stdout.ends_with(NO));
    assert_eq!(case("clean", &["--count"]).success(), "3\n\n0\n");
    assert_eq!(case("clean", &["--count", "--up-to-rotation"]).success(), "1\n\n0\n");
    for name in ["windows", "powershell", "no-blank-lines", "pasted"] {
        assert_eq!(case(name, &[]), clean, "{name}");
    }
    assert_eq!(case("titles", &[]).says(0, "<stdin>:1: warning: skipped").stdout, clean.stdout);
}

#[test]
fn a_damaged_problem_gets_its_own_answer() {
    let expected = case("clean", &[]).stdout.replace(NO, &[MALFORMED, MALFORMED, NO].join("\n"));
    let run = case("damaged", &[]).says(2, ":5: the line of bases").says(2, ":8: 7 pieces");
    assert_eq!(run.stdout, expected);
}

#[test]
fn wrapped_lists_are_joined() {
    assert_eq!(heights(&case("wrapped", &[]).success()), [12]);
    assert_eq!(heights(&case("wrapped-36", &[]).success()), [18, 6]);
}

#[test]
fn identical_pieces_are_interchangeable_and_none_flips() {
    assert_eq!(case("identical", &["--count"]).success(), "1\n");
    assert_eq!(case("mirror", &[]).success(), NO);
}

#[test]
fn two_families_are_refuted_at_once() {
    let run = case("two-families", &["--explain", "--node-limit", "1e6"]);
    assert_eq!(run.says(0, "shares no value").stdout, NO);
}

#[test]
fn other_conventions_are_suggested_then_followed() {
    for (name, flag, value) in
        [("squares-other-sides", "--sides", "NSEW"), ("squares-from-one", "--base", "1")]
    {
        assert_eq!(case(name, &[]).says(2, &format!("{flag} {value}")).stdout, MALFORMED);
        let solved = case(name, &[flag, value]).success();
        assert!(heights(&solved) == [6] && !solved.contains("-1"));
        assert_eq!(solveur(&[flag, value], &solved).success(), solved);
    }
}

#[test]
fn a_pyramid_of_150_rows_of_one_value_is_solved() {
    let lines = ["  ^   ", " 0 0  ", "/_0_\\ "].map(|piece| piece.repeat(150 * 150));
    assert_eq!(heights(&solveur(&[], lines.join("\n")).success()), [450]);
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (input, message) in [
        ("^\n1 10\n/_2_\\", ":2: '10' is not a value"),
        ("^\n1 \0\n/_2_\\", ":2: '\\x00' is not a value"),
        ("^\n1 2 3\n/_2_\\", ":2: expected 2 side values under 1 caret, found 3"),
        ("^\n1 2\n/_22_\\", ":3: expected a base"),
        ("1 2\n/_2_\\", ":1: the line of carets is missing"),
        ("1 2\n0 1 0 0", ":1: a 1 x 2 grid needs 2 pieces, found 1"),
        ("1 1\n0 0 x 0", ":2: 'x' is not a whole number"),
        ("1 1\n0 0 -3 0", ":2: -3 is not a colour"),
        ("1 1\n0 0 0 0 0", ":2: expected four colours"),
        ("1 1\n0 0 0 0 -1 0", ":2: (-1,0) is off the 1 x 1 grid"),
        ("1 2\n0 0 0 0 0 1\n0 0 0 0 0 1", ":3: (0,1) already holds the piece of line 2"),
        ("99999999999999999999 9\n0 0 0 0", ":1: a grid has from 1 to 256 rows"),
        ("0 0 1 2", ":1: '0 0 1 2' belongs to no problem"),
        ("0 0 1 2\n0 0 2 1", ":1: 2 pieces make no square"),
    ] {
        assert_eq!(solveur(&[], input).says(2, message).stdout, MALFORMED);
    }
}

#[test]
fn placed_pieces_in_conflict_are_named() {
    let clash = include_str!("../testdata/unsolvable/grid-2x2-placed-clash.txt");
    assert_eq!(solveur(&[], clash).says(0, "(0,0) and (0,1)").stdout, NO);
}

#[test]
fn both_cases_of_a_letter_need_an_option() {
    let problem = "^ ^ ^ ^\nA B a 1 b 2 c 3\n/_C_\\ /_4_\\ /_5_\\ /_6_\\\n";
    assert_eq!(solveur(&[], problem).says(2, "--case distinct").stdout, "format incorrect.\n");
    assert_eq!(solveur(&["--case", "distinct"], problem).success(), NO);
    assert_eq!(solveur(&["--case", "same"], problem), solveur(&["--ignore-case"], problem));
    solveur(&["--case", "distinct", "--ignore-case"], problem).says(2, "excludes");
    assert_eq!(solveur(&["--ignore-case"], problem), solveur(&[], problem.to_uppercase()));
}

#[test]
fn all_lists_every_solution_and_says_how_it_ended() {
    let all = solveur(&["--all"], COURSE).success();
    assert!(heights(&all) == [9, 9, 9, 1] && all.ends_with("\n\n# solutions: 3\n"));
    assert_eq!(all.matches(COURSE_ANSWER).count(), 1);
    let classes = solveur(&["--all", "--up-to-rotation"], [COURSE, LONE].concat()).success();
    assert_eq!(classes, format!("{COURSE_ANSWER}\n# solutions: 1\n\n{LONE}\n# solutions: 1\n"));
    assert!(
        solveur(&["--all", "--limit", "2"], COURSE)
            .success()
            .ends_with("\n# solutions: 2 (limit)\n")
    );
    assert_eq!(case("mirror", &["--all"]).success(), NO);
}

#[test]
fn a_count_is_capped_by_its_limit() {
    for (limit, count) in [("0", "0\n"), ("2", "2\n"), ("9", "3\n")] {
        assert_eq!(solveur(&["--count", "--limit", limit], LONE).success(), count);
    }
}

#[test]
fn a_limit_claims_nothing_and_yields_to_a_malformed_problem() {
    let counted = solveur(&["--count", "--node-limit", "5"], HARD).says(3, "solutions so far");
    assert_eq!(counted.stdout, "limite atteinte.\n");
    let huge = include_str!("../testdata/solvable/pyramid-8-12-values.txt");
    let timed = solveur(&["--count", "--time-limit", "0.01"], format!("{huge}7\n"));
    assert_eq!(timed.says(2, "--time-limit").stdout, format!("limite atteinte.\n\n{MALFORMED}"));
}

#[test]
fn stats_and_explanations_stay_off_standard_output() {
    let run = case("mirror", &["--stats", "--explain"]).says(0, ":1: no solution: ");
    assert_eq!(run.says(0, ":1: nodes ").stdout, NO);
}

#[test]
fn only_text_without_a_problem_is_an_error() {
    for empty in ["", "\n \n", "\u{feff}", "# later\n"] {
        assert_eq!(solveur(&[], empty).success(), "");
    }
    assert_eq!(solveur(&[], "hello\n").says(2, "no problem found").stdout, "");
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let folder = TempDir::new();
    folder.write("-a", LONE);
    let run = folder.solveur(&["--", "-a", "absent", ".", "-"], LONE).says(2, "solveur: absent: ");
    assert_eq!(run.says(2, "solveur: .: ").stdout, [LONE, LONE].join("\n"));
    let odd_name = folder.shell(r"f=$(printf 'caf\351'); echo 7 > $f; solveur $f");
    odd_name.says(2, r"solveur: caf\xe9:1: ");
}

#[test]
fn wrong_usage_is_explained() {
    for (line, message) in [
        ("--cuont", "did you mean '--count'?"),
        ("-all", "did you mean '--all'?"),
        ("sovle", "did you mean 'solveur solve'?"),
        ("--all --count", "--all cannot be used with --count"),
        ("--limit 3", "--limit needs --all or --count"),
        ("--threads 0", "--threads takes a whole number from 1, not '0'"),
        ("--time-limit -1", "a number of seconds"),
        ("--layout wide", "one of plain, course"),
        ("--memory", "--memory needs a value"),
        ("--all=1", "--all takes no value"),
    ] {
        let words: Vec<_> = line.split(' ').collect();
        assert_eq!(solveur(&words, LONE).says(2, message).stdout, "");
    }
}

#[test]
fn help_and_version_go_to_standard_output() {
    assert!(solveur(&["--help"], "").success().contains("\nExamples:\n  solveur <"));
    assert_eq!(solveur(&["help", "solve"], ""), solveur(&["solve", "--help"], ""));
    assert!(solveur(&["-h"], "").success().ends_with("lists every command and option.\n"));
    assert_eq!(
        solveur(&["--version"], "").success(),
        concat!("solveur ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn the_canonical_pyramid_is_not_turned() {
    let problem = "  ^     ^     ^     ^\n 2 2   1 2   1 0   0 1\n/_1_\\ /_2_\\ /_1_\\ /_0_\\\n";
    let textbook = "     ^\n    2 2\n   /_1_\\\n  ^  1  ^\n 2 11 00 1\n/_2_\\ /_0_\\\n";
    assert_eq!(solveur(&["--canonical"], problem).success(), textbook);
}
