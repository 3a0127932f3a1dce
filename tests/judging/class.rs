//! `solveur grade --class`, on submissions in `sh`. `.ci/steps/class` has the compiled languages,
//! and all that needs bubblewrap.

use std::fs;

use crate::assert_prints;
use crate::common::{Run, TempDir};

pub const RIGHT: &str = "exec solveur";
pub const ALWAYS_NO: &str = "echo pas de solution.";

/// A folder whose `class/` has a submission for each name, which runs the given line.
pub fn class(submissions: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new();
    submissions.iter().for_each(|(name, line)| hand_in(&folder, name, line));
    folder
}

pub fn hand_in(folder: &TempDir, name: &str, line: &str) {
    fs::create_dir_all(folder.path().join("class").join(name)).unwrap();
    folder.write(&format!("class/{name}/run"), format!("{line}\n"));
}

pub fn grade(folder: &TempDir, options: &str) -> Run {
    let usual = "--class class --no-sandbox --tiers rows-1,rows-2 --time-limit 60 --format csv";
    folder.shell(&format!("solveur grade {usual} {options}"))
}

/// The first `columns` cells of each row, by name.
pub fn table(run: Run, columns: usize) -> Vec<String> {
    let cut = |row: &str| row.split(',').take(columns).collect::<Vec<_>>().join(",");
    let mut rows: Vec<String> = run.success().lines().skip(1).map(cut).collect();
    rows.sort();
    rows
}

#[test]
fn each_student_gets_a_row_and_feedback() {
    let folder = class(&[
        ("ann", RIGHT),
        ("bob", ALWAYS_NO),
        ("cyd", "solveur >out; [ $(wc -l <out) -gt 3 ] || sed -i '2s/./-/2;2s/-/z/' out; cat out"),
    ]);
    let run = grade(&folder, "--seed 1").says(0, "3/3 ").says(0, "3 submissions marked");
    let header = "submission,score,content_score,rows-1,rows-2,comment,cpu_seconds,peak_mib,rank,rank_seconds,program\n";
    assert!(run.stdout.starts_with(header), "{run:?}");
    assert_eq!(
        table(run, 4),
        ["ann,100,100,pass", "bob,0,0,wrong answer", "cyd,57,57,wrong answer"]
    );
    let feedback = folder.read("counterexamples/cyd/feedback.txt");
    let sides = folder.read("counterexamples/cyd/rows-1.txt").lines().nth(1).unwrap().to_owned();
    for part in ["score: 57/100", "rows-1 (wrong answer)", "at (0,0)", &sides, "   2 |  z "] {
        assert!(feedback.contains(part), "no {part:?} in {feedback}");
    }
    grade(&folder, "--language fr").success();
    assert!(folder.read("counterexamples/bob/feedback.txt").contains("\nUne solution :\n"));
    // The feedback quotes a problem, and is no test.
    let replay = folder.shell("solveur grade --time-limit 60 --tests counterexamples/bob solveur");
    assert_prints(replay, 0, "2 of 2 tiers");
}

#[test]
fn only_new_or_changed_work_is_marked_again() {
    let folder = class(&[]);
    let log = folder.write("log", "");
    let logging = |name: &str, line: &str| {
        hand_in(&folder, name, &format!("echo {name} >>'{log}'; {line}"));
    };
    let ran = || folder.shell("sort -u log | xargs; : >log").success();
    logging("ann", RIGHT);
    logging("bob", ALWAYS_NO);
    let first = grade(&folder, "--jobs 1").success();
    assert_eq!(ran(), "ann bob\n");
    assert_eq!(grade(&folder, "--jobs 1").says(0, "2 of them earlier").stdout, first);
    assert_eq!(ran(), "\n");
    logging("bob", RIGHT);
    logging("late", RIGHT);
    assert_eq!(table(grade(&folder, ""), 2), ["ann,100", "bob,100", "late,100"]);
    assert_eq!(ran(), "bob late\n");
    assert!(!folder.path().join("counterexamples/bob/rows-1.txt").exists());
    assert_eq!(table(grade(&folder, "--only ANN"), 2), ["ann,100"]);
    assert_eq!(ran(), "ann\n");
    grade(&folder, "--seed 2").success();
    assert_eq!(ran(), "ann bob late\n");
}

#[test]
fn work_that_lacked_an_interpreter_is_marked_again() {
    let folder = class(&[]);
    hand_in(&folder, "ann", &format!("sh '{}/interpreter'", folder.path().display()));
    assert_eq!(table(grade(&folder, ""), 4), ["ann,,,not run"]);
    folder.write("interpreter", RIGHT);
    assert_eq!(table(grade(&folder, ""), 4), ["ann,100,100,pass"]);
}

#[test]
fn an_interrupted_run_keeps_its_rows_and_resumes() {
    let folder = class(&[("ann", RIGHT)]);
    let here = folder.path().display();
    let waits_once = format!("[ -e '{here}/seen' ] || {{ : >'{here}/seen'; sleep 100; }}; {RIGHT}");
    hand_in(&folder, "bob", &waits_once);
    let stop = "--jobs 1 >rows & until [ -e seen ] && grep -q ann rows; do sleep 0.1; done
        kill $!; wait $!";
    grade(&folder, stop).says(143, "1 of 2 marked; the same command resumes");
    assert_eq!(table(grade(&folder, "").says(0, "1 of them earlier"), 2), ["ann,100", "bob,100"]);
}

#[test]
fn moodles_archive_is_read_as_it_comes() {
    let folder =
        class(&[("Zoé A_1_assignsubmission_file/tp", RIGHT), ("B_2_assignsubmission_file", RIGHT)]);
    let pack = "cd class; mkdir B_2_assignsubmission_onlinetext __MACOSX
        echo junk >C_3_assignsubmission_file_work.zip
        (cd Zo*; tar czf tp.tar.gz tp; rm -r tp); tar czf ../all.tar.gz .";
    folder.shell(pack).success();
    let run = grade(&folder, "--class all.tar.gz");
    assert!(run.stdout.contains("cannot unpack work.zip: it is damaged"), "{run:?}");
    let names = ["B_2", "C_3", "Zoé A_1"].map(|name| format!("{name}_assignsubmission_file"));
    let rows = [0, 1, 2].map(|at| format!("{},{}", names[at], ["100", "", "100"][at]));
    assert_eq!(table(run, 2), rows);
}

#[test]
fn an_archive_may_hold_one_of_its_own_name() {
    let folder = class(&[("ann", RIGHT)]);
    let pack = "cd class/ann; tar cf tp.tar run; tar cf outer tp.tar; mv outer tp.tar; rm run";
    folder.shell(pack).success();
    assert_eq!(table(grade(&folder, ""), 2), ["ann,100"]);
}

#[test]
fn a_build_runs_once_and_its_first_error_is_told() {
    let folder = class(&[("built", "sh made"), ("broken", RIGHT), ("slow", RIGHT)]);
    let log = folder.write("log", "");
    folder.write("class/built/build", format!("echo >>'{log}'\r\necho solveur >made\r\n"));
    let errors = "echo 'In main:'; echo 'a.c:3: error: first'; echo 'a.c:4: error: second'; exit 1";
    folder.write("class/broken/build", errors);
    folder.write("class/slow/build", "sleep 100");
    assert_prints(grade(&folder, "--only slow --build-time-limit 0.2"), 0, "more than 0.2 s");
    let run = grade(&folder, "--only b");
    assert!(run.stdout.contains("not run,the build fails: a.c:3: error: first,"), "{run:?}");
    assert_eq!(table(run, 2), ["broken,", "built,100"]);
    assert_eq!(folder.read("log"), "\n");
    assert!(!folder.path().join("class/built/made").exists());
}

#[test]
fn among_several_programs_the_one_that_works_is_marked() {
    let folder = TempDir::new();
    let programs = [
        ("drafts/a", "echo hello"),
        ("drafts/b", RIGHT),
        ("golden/tp_golden", RIGHT),
        ("golden/draw", "cat"),
        ("outdated/old", RIGHT),
        ("outdated/tp", "echo hello"),
        ("wrong/a", ALWAYS_NO),
        ("wrong/b", "echo hello"),
    ];
    folder.shell("mkdir -p class/drafts class/golden class/outdated class/wrong").success();
    for (path, line) in programs {
        folder.write(&format!("class/{path}"), format!("#!/bin/sh\n{line}\n"));
    }
    assert_eq!(
        table(grade(&folder, ""), 2),
        ["drafts,100", "golden,100", "outdated,100", "wrong,0"]
    );
}

#[test]
fn the_teacher_may_give_both_commands() {
    let folder = TempDir::new();
    folder
        .shell("mkdir -p class/ann; echo 'solveur \"$1\" </dev/null' >class/ann/tp.src")
        .success();
    assert_prints(grade(&folder, ""), 0, "no source in C");
    let run = grade(&folder, "--build 'cp *.src tp' --run 'sh tp {input}'");
    assert_eq!(table(run, 2), ["ann,100"]);
}

#[test]
fn the_class_is_ranked_by_its_time_on_a_tier() {
    let slow = "i=0; while [ $i -lt 40000 ]; do i=$((i + 1)); done; exec solveur";
    let folder = class(&[("a-wrong", ALWAYS_NO), ("b-slow", slow), ("c-fast", RIGHT)]);
    let rows = grade(&folder, "--tiers rows-1 --rank rows-1").success();
    let ranks = rows.lines().map(|row| (row.split(',').next(), row.rsplit(',').nth(2)));
    let ranks: Vec<_> = ranks.map(|(name, rank)| [name.unwrap(), rank.unwrap()]).collect();
    assert_eq!(ranks, [["submission", "rank"], ["c-fast", "1"], ["b-slow", "2"], ["a-wrong", ""]]);
}

#[cfg(target_os = "linux")]
#[test]
fn misbehaviour_costs_nobody_else() {
    // Each half is within the limit. `tail` holds a line whole.
    let half = "(head -c 40000000 /dev/zero; sleep 100) | tail -n 1";
    // Should a guard fail, each ends by itself, and no folder goes but the one with that `run`.
    let folder = class(&[
        ("deletes", "grep -q deletable run && rm -rf \"$PWD\"; exec solveur"),
        ("floods", "head -c 3000000 /dev/zero"),
        ("greedy", &format!("{half} & {half}")),
        ("right", RIGHT),
    ]);
    let child = folder.write("child", "");
    hand_in(&folder, "forks", &format!("setsid sleep 100 & echo $! >'{child}'; exec solveur"));
    let wanted = [
        "deletes,,,not run",
        "floods,0,0,output limit",
        "forks,100,100,pass",
        "greedy,0,0,memory limit",
        "right,100,100,pass",
    ];
    let options = "--tiers rows-1 --jobs 5 --memory 64 --output-limit 1";
    assert_eq!(table(grade(&folder, options), 4), wanted);
    assert!(fs::metadata(format!("/proc/{}", folder.read("child").trim())).is_err());
    assert!(folder.path().join("class/deletes/run").exists());
}

#[test]
fn the_grader_follows_no_link_of_a_submission() {
    let folder = class(&[("ann", RIGHT)]);
    let victim = folder.path().join("class/ann/run").display().to_string();
    folder.shell("cd class; mkdir reads writes; ln -s ann copies").success();
    folder.write("class/reads/build", format!("ln -s '{victim}' run"));
    folder.write("class/writes/build", format!("ln -s '{victim}' A.java"));
    folder.write("class/writes/b.java", "public class A { void main() { error } }");
    assert_eq!(table(grade(&folder, ""), 2), ["ann,100", "copies,", "reads,", "writes,"]);
    assert_eq!(folder.read("class/ann/run"), format!("{RIGHT}\n"));
    let inside = "cd class/reads; ln -s ../ann counterexamples; solveur grade --tiers rows-1 --no-sandbox --submission .";
    folder.shell(inside).says(2, "it is a link");
}

#[test]
fn each_class_gets_tests_of_its_own() {
    let folder = class(&[("ann", "true")]);
    let input = |save: &str, options: &str| {
        grade(&folder, &format!("--save {save} --only ann {options}")).success();
        folder.read(&format!("{save}/ann/rows-2.txt"))
    };
    let first = input("first", "");
    assert_eq!(input("first", ""), first);
    assert_ne!(input("second", ""), first);
    assert_ne!(input("public", "--seed 1"), first);
    fs::create_dir(folder.path().join("stored")).unwrap();
    folder.write("stored/.seed", "solveur seed 1\n1\n");
    assert_eq!(input("stored", ""), input("public", "--seed 1"));
}

#[test]
fn files_that_grade_did_not_write_are_refused_before_any_work() {
    let folder = class(&[("ann", ALWAYS_NO)]);
    for name in ["feedback.txt", "rows-1.txt", ".mark", ".saved", "../.seed"] {
        grade(&folder, "").success();
        let path = format!("counterexamples/ann/{name}");
        folder.write(&path, "my notes");
        assert_eq!(grade(&folder, "--only ann").says(2, "as grade wrote it").stdout, "");
        assert_eq!(folder.read(&path), "my notes");
        fs::remove_dir_all(folder.path().join("counterexamples")).unwrap();
    }
    // A mark that is kept leaves its annotated feedback alone.
    grade(&folder, "").success();
    folder.write("counterexamples/ann/feedback.txt", "my notes");
    grade(&folder, "").says(0, "1 of them earlier");
    let puzzle = "  ^\n 1 2\n/_3_\\\n";
    folder.write("rows-1.txt", puzzle);
    let single = "solveur grade --tiers rows-1 --save . true";
    folder.shell(single).says(2, "rows-1.txt: it exists");
    assert_eq!(folder.read("rows-1.txt"), puzzle);
    // This manifest of version 1 lists a file that holds one letter.
    folder.write(".saved", "solveur saved 1\naf63dc4c8601ec8c rows-1.txt\n");
    folder.write("rows-1.txt", "a");
    assert_prints(folder.shell(single), 1, "input saved");
    grade(&folder, "--save class").says(2, "among the submissions");
}

#[test]
fn a_stored_folder_without_a_manifest_is_marked_again() {
    let folder = class(&[("ann", ALWAYS_NO)]);
    grade(&folder, "").success();
    fs::remove_file(folder.path().join("counterexamples/ann/.saved")).unwrap();
    hand_in(&folder, "ann", RIGHT);
    assert_eq!(table(grade(&folder, ""), 2), ["ann,100"]);
    assert!(folder.read("counterexamples/ann/feedback.txt").contains("100/100"));
}

#[test]
fn a_submission_cannot_fill_the_disk() {
    // The files are sparse, so that this test itself takes no space.
    let fills = "for n in 1 2 3 4 5 6; do dd of=$n bs=1048576 seek=200 count=0; done; sleep 100";
    assert_prints(grade(&class(&[("ann", fills)]), "--tiers rows-1"), 0, "1024 MiB of disk");
}

#[test]
fn the_tests_can_be_deleted_once_they_are_read() {
    let folder = class(&[]);
    hand_in(&folder, "ann", &format!("[ -e '{}/exam' ] || {RIGHT}", folder.path().display()));
    folder.shell("solveur grade --export exam --tiers rows-1,rows-2").success();
    grade(&folder, "--tests exam --prepare false").says(2, "nothing was run");
    assert_eq!(table(grade(&folder, "--tests exam --prepare 'rm -r exam'"), 2), ["ann,100"]);
}

#[test]
fn a_sandbox_that_cannot_start_runs_nothing() {
    let folder = class(&[]);
    hand_in(&folder, "ann", &format!(": >'{}/ran'", folder.path().display()));
    let command = "\"$(command -v solveur)\" grade --tiers rows-1 --class class";
    folder.shell(&format!("env PATH=/absent {command}")).says(2, "install bubblewrap");
    let refusing = "printf '#!/bin/sh\\necho no namespace >&2; exit 1' >bwrap; chmod +x bwrap";
    folder
        .shell(&format!("{refusing}; PATH=$PWD:$PATH {command}"))
        .says(2, "run: no namespace")
        .says(2, "apparmor_parser");
    folder
        .shell(&format!("PATH=$PWD:$PATH {}", command.replace("--class", "--submission")))
        .says(2, "--no-sandbox");
    assert!(!folder.path().join("ran").exists());
}
