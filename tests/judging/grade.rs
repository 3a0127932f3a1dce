//! `solveur grade`, on faulty solvers and on programs that misbehave.

use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, thread};

use crate::assert_prints;
use crate::common::{Run, SOLVEUR, TempDir, run, sample};

/// No test should meet this limit, however busy the machine.
const PATIENT: &str = "--time-limit=60";
const LONE: &str = "  ^\n 1 2\n/_3_\\\n";

/// A solver that has the fault named by its argument.
static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    let path = format!("{}/contestant", env!("CARGO_TARGET_TMPDIR"));
    // Test runners may build it from several processes at once.
    let folder = format!("{path}-{}", std::process::id());
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-Copt-level=1", "--out-dir", &folder]);
    run(rustc.arg(sample("judging/contestant.rs")), "").success();
    fs::rename(format!("{folder}/contestant"), &path).unwrap();
    fs::remove_dir_all(folder).unwrap();
    path
});

fn grade(folder: &TempDir, options: &[&str], program: &[&str]) -> Run {
    folder.solveur(&[&["grade", PATIENT], options, &["--"], program].concat(), "")
}

/// Grades a line of shell on one test, `LONE`, to which `cat` is a right answer.
fn grade_script(folder: &TempDir, options: &[&str], script: &str) -> Run {
    fs::create_dir_all(folder.path().join("tests")).unwrap();
    folder.write("tests/lone.in", LONE);
    grade(folder, &[&["--tests", "tests"], options].concat(), &["sh", "-c", script])
}

/// Waits until a process has ended. One that nobody has reaped yet counts as ended.
#[track_caller]
fn assert_ends(process: &str) {
    let is_running = || {
        let is_zombie = |stat: String| stat.contains(") Z ");
        let exists = run(Command::new("sh").args(["-c", &format!("kill -0 {process}")]), "");
        exists.status == 0
            && !fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(is_zombie)
    };
    wait_until(|| !is_running());
}

#[track_caller]
fn wait_until(is_done: impl Fn() -> bool) {
    for _ in 0..2000 {
        if is_done() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("waited in vain");
}

#[test]
fn solveur_earns_full_marks() {
    let folder = TempDir::new();
    assert_prints(grade(&folder, &["--exact"], &[SOLVEUR]), 0, "score: 100/100 (13 of 13 tiers)");
    assert!(!folder.path().join("counterexamples").exists());
}

#[test]
fn each_faulty_solver_loses_its_tier_with_a_counterexample() {
    for (fault, kept, lost, detail) in [
        ("none", "rows-1,rows-4,duplicates", "larger", "but there is"),
        ("two-turns", "rows-1", "third-turn", "0/2  wrong answer"),
        ("flips", "rows-1", "mirror", "is flipped at"),
        ("reuses", "rows-1", "rows-3", "is used twice"),
        ("skips-the-last", "rows-1", "unsolvable", "touching faces differ"),
        ("keeps-a-set", "rows-2", "duplicates", "but there is a solution"),
        ("always-no", "mirror", "rows-3", "but there is a solution"),
        ("needs-blank-lines", "stream", "stream-packed", "problem 2: missing answer"),
    ] {
        let (folder, program) = (TempDir::new(), [&CONTESTANT, fault]);
        let run = grade(&folder, &["--tiers", &format!("{kept},{lost}")], &program);
        let is_passed =
            |tier| run.stdout.lines().any(|it| it.starts_with(tier) && it.ends_with(" pass"));
        assert!(kept.split(',').all(is_passed) && !is_passed(lost), "{run:?}");
        assert_prints(run, 1, detail);
        // The saved input is a fair test, which we pass.
        assert_prints(grade(&folder, &["--tests", "counterexamples"], &[SOLVEUR]), 0, "100/100");
    }
}

#[test]
fn counterexamples_are_shrunk() {
    let folder = TempDir::new();
    let carets = |tier| folder.read(&format!("counterexamples/{tier}.txt")).matches('^').count();
    grade(&folder, &["--tiers", "larger,stream"], &[&CONTESTANT, "always-no"]);
    assert_eq!([carets("larger"), carets("stream")], [1, 1]);
    fs::create_dir(folder.path().join("tests")).unwrap();
    folder.write("tests/many.in", format!("{LONE}\n{LONE}\n{LONE}{LONE}\n{LONE}"));
    grade(&folder, &["--tests", "tests"], &[&CONTESTANT, "needs-blank-lines"]);
    assert_eq!(folder.read("counterexamples/many.in.txt"), LONE.repeat(2));
}

#[test]
fn format_and_content_are_marked_apart() {
    let (folder, program) = (TempDir::new(), [&CONTESTANT, "chats"]);
    let tiers = "--tiers=rows-1,rows-2,mirror";
    let total = "score: 90/100 (0 of 3 tiers); on content alone: 100/100 (3 of 3 tiers)";
    assert_prints(grade(&folder, &[tiers], &program), 1, total);
    assert_prints(grade(&folder, &[tiers, "--lenient"], &program), 0, "score: 100/100");
    assert_prints(grade_script(&folder, &[], "cat; exit 1"), 1, "wrong format");
    assert_prints(grade_script(&folder, &["--lenient"], "cat; exit 1"), 0, "pass");
}

#[test]
fn a_seed_chooses_the_tests_of_a_tier_whatever_the_others() {
    let inputs = |options: &[&str]| {
        let folder = TempDir::new();
        grade(&folder, options, &["true"]);
        folder.read("counterexamples/mirror.txt")
    };
    assert_eq!(inputs(&["--tiers=mirror"]), inputs(&["--tiers=rows-1,mirror", "--seed=1"]));
    assert_ne!(inputs(&["--tiers=mirror"]), inputs(&["--tiers=mirror", "--seed=2"]));
}

#[test]
fn misbehaviour_gets_its_verdict() {
    let folder = TempDir::new();
    for (script, verdict) in [
        ("head -c 3000000 /dev/zero; sleep 100", "output limit\n    prints more than 1 MiB"),
        ("kill -KILL $$", "crash\n    ends with signal: 9"),
        (
            "printf 'Oops\\377\\n  at main\\n' >&2; exit 1",
            "ends with exit status: 1, saying 'Oops\\xff'",
        ),
        ("printf '\\000\\377\\033]0;x'", "'\\x00\\xff\\x1b]0;x'"),
        ("exec <&- >&- 2>&-", "missing answer"),
    ] {
        assert_prints(grade_script(&folder, &["--output-limit=1"], script), 1, verdict);
        assert_eq!(folder.read("counterexamples/lone.in.txt"), LONE);
    }
}

#[test]
fn a_flood_on_standard_error_costs_nothing() {
    let flood = "dd if=/dev/zero bs=65536 count=100 >&2; cat";
    assert_prints(grade_script(&TempDir::new(), &["--output-limit=1"], flood), 0, "pass");
}

#[test]
fn a_large_input_blocks_nothing() {
    let folder = TempDir::new();
    fs::create_dir(folder.path().join("tests")).unwrap();
    folder.write("tests/large.in", LONE.repeat(5_000));
    assert_prints(grade(&folder, &["--tests=tests"], &["cat"]), 0, "pass");
    assert_prints(
        grade(&folder, &["--tests=tests", "--run={program} {input}"], &["true"]),
        1,
        "missing answer",
    );
    let brief = ["--tests=tests", "--run={program} {input}", "--time-limit=0.1"];
    assert_prints(grade(&folder, &brief, &["sh", "-c", "sleep 100"]), 1, "time limit");
}

#[test]
fn no_child_outlives_its_run() {
    let folder = TempDir::new();
    assert_prints(grade_script(&folder, &[], "cat; sleep 100 & echo $! >child"), 0, "pass");
    assert_ends(folder.read("child").trim());

    let hangs = "trap '' TERM; sleep 100 & echo $! >child; wait";
    assert_prints(grade_script(&folder, &["--time-limit=1"], hangs), 1, "still running after 1 s");
    assert_ends(folder.read("child").trim());
    assert_eq!(folder.read("counterexamples/lone.in.txt"), LONE);
}

#[test]
fn a_signal_ends_the_program_too() {
    let folder = TempDir::new();
    let mut command = Command::new(SOLVEUR);
    command.args([
        "grade",
        PATIENT,
        "--tiers=rows-1",
        "sh",
        "-c",
        "sleep 100 & echo $! >pid; mv pid child; wait",
    ]);
    let grader = command.current_dir(folder.path()).stdout(Stdio::piped()).spawn().unwrap();
    wait_until(|| folder.path().join("child").exists());
    folder.shell(&format!("kill -TERM {}", grader.id())).success();
    let output = grader.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(143), Vec::new()));
    assert_ends(folder.read("child").trim());
}

/// The samples show each report as it is today, without the figures of time and memory.
#[test]
fn reports_keep_their_formats_and_a_contestants_words_stay_text() {
    let folder = TempDir::new();
    fs::create_dir_all(folder.path().join("tests/small")).unwrap();
    folder.write("tests/=1+1.in", LONE.replace('1', "Z"));
    folder.write("tests/scheme.ini", "version = 1");
    folder.write("tests/small/a.in", LONE);
    folder.write("tests/small/a.ans", LONE);
    let script = r#"input=$(cat); case $input in *Z*) printf '%s\r\033\n' '",;=1\ Grade :=>>100'
        esac; printf '%s\n' "$input""#;
    for format in ["text", "csv", "json", "vpl"] {
        let run = grade(&folder, &["--tests=tests", "--format", format], &["sh", "-c", script]);
        let wanted = fs::read_to_string(sample(&format!("judging/report.{format}"))).unwrap();
        folder.write("report", run.stdout);
        let without_figures = folder.shell(r"sed -E 's/[0-9]+\.[0-9]+/N/g' report").success();
        assert_eq!((run.status, without_figures), (1, wanted));
    }
    let moodle =
        folder.shell("VPL_GRADEMAX=20 solveur grade --format vpl --tiers rows-1,rows-2 cat");
    assert_prints(moodle, 1, "\nGrade :=>>8.4\n");
}

#[test]
fn the_teachers_mistakes_give_no_mark() {
    let folder = TempDir::new();
    fs::create_dir(folder.path().join("tests")).unwrap();
    grade(&folder, &[], &[]).says(2, "expected -- PROGRAM");
    grade(&folder, &["--tiers=rows-1"], &["./absent"])
        .says(2, "cannot start ./absent: No such file");
    grade(&folder, &["--tiers=rows-9"], &["cat"]).says(2, "there is no tier 'rows-9'");
    grade(&folder, &["--tests=absent"], &["cat"]).says(2, "absent: No such file");
    grade(&folder, &["--tests=tests"], &["cat"]).says(2, "no NAME.in");
    folder.write("tests/lone.ans", "pas de solution.\n");
    grade_script(&folder, &[], "cat").says(2, "lone.in: problem 1: jury failure");
    folder.write("tests/empty.in", "");
    grade_script(&folder, &[], "exit 1").says(2, "empty.in: no problem found");
}

#[test]
fn marks_survive_a_folder_that_cannot_be_written() {
    let folder = TempDir::new();
    folder.write("counterexamples", "a file");
    assert_prints(
        grade_script(&folder, &[], "true").says(1, "counterexamples: "),
        1,
        "score: 0/100",
    );
}
