//! What a teacher hands back: corrections, the list to look at, the worksheet, and the feedback.

use std::fs;

use crate::class::{ALWAYS_NO, RIGHT, class, grade, hand_in, table};
use crate::common::{TempDir, sample};

fn export(folder: &TempDir) {
    folder.shell("solveur grade --export exam --tiers rows-1,rows-2").success();
}

#[test]
fn corrections_are_obeyed_by_every_later_run() {
    let folder = class(&[("Ann Lee", ALWAYS_NO), ("bob", RIGHT), ("cyd", "exit 1")]);
    export(&folder);
    folder.write("class/cyd/other.sh", "solveur");
    folder.write("exam/scheme.ini", "out-of = 20");
    let run =
        grade(&folder, "--tests exam").says(0, "cyd: no mark: the program crashes on every test");
    assert_eq!(table(run, 2), ["Ann Lee,0", "bob,20", "cyd,"]);

    let corrections =
        "[ann]\nmark = 13,5\n[bob]\nremark = Neat.\n[cyd]\nrun = sh other.sh\n[dan]\n";
    folder.write("exam/corrections.ini", corrections);
    for options in ["--language fr", "", ""] {
        let run = grade(&folder, &format!("--tests exam {options}"));
        assert!(
            run.stderr
                .ends_with("to look at:\n  exam/corrections.ini:7: no submission is named 'dan'\n"),
            "{run:?}"
        );
        assert_eq!(table(run, 2), ["Ann Lee,13.5", "bob,20", "cyd,20"]);
    }
    assert!(folder.read("counterexamples/bob/feedback.txt").contains("remark: Neat."));
    assert!(
        folder
            .read("counterexamples/Ann Lee/feedback.txt")
            .contains("13.5/20, given by the teacher")
    );
    folder.write("exam/corrections.ini", "[ann]\nmark = 21");
    grade(&folder, "--tests exam").says(2, "corrections.ini:2: mark takes a number from 0 to 20");
}

#[test]
fn a_run_ends_with_a_summary_and_the_list_to_look_at() {
    let folder = class(&[("ann", RIGHT), ("bob", RIGHT), ("cyd", ALWAYS_NO)]);
    folder.write("class/ann/tp.c", "int main() { puts(\"a b\"); }");
    folder.write("class/bob/mine.c", "/* Mine. */\nint main()\n{\n\tputs(\"a b\"); // Hello.\n}\n");
    folder.write("class/cyd/tp.c", "int main() { puts(\"ab\"); }");
    folder.write("class/report.pdf", "%PDF");
    folder.write("class/a.out", "\x7fELF");
    // The second run reads the first one's records.
    for _ in 0..2 {
        let run = grade(&folder, "");
        for line in [
            "3 submissions marked",
            "\nmean: 66.7/100\n  from 0       1  #\n",
            "  from 80      2  ##\n",
            "  rows-2   66%\n",
            "  a.out: no mark: no source",
            "  report.pdf: no mark: no source",
            "  cyd: the program runs, and scores 0\n",
            "  ann, bob: the same sources",
        ] {
            assert!(run.stderr.contains(line), "no {line:?} in {run:?}");
        }
    }
}

#[test]
fn a_worksheet_is_filled_in_on_its_own_scale() {
    let folder = class(&[("A_1_assignsubmission_file", "solveur; exit 1")]);
    let blank = fs::read_to_string(sample("judging/worksheet-fr.csv")).unwrap();
    folder.write("notes.csv", &blank);
    grade(&folder, "--worksheet notes.csv").says(0, "wrote 1 mark in notes.csv");
    assert_eq!(folder.read("notes.csv"), blank.replacen(",,\"20", ",\"18,00\",\"20", 1));

    folder.write("notes.csv", blank.replace("Participant1,", "Participant2,"));
    assert_eq!(grade(&folder, "--worksheet notes.csv").says(2, "no row matches").stdout, "");
    folder.write("notes.csv", "my notes");
    grade(&folder, "--worksheet notes.csv").says(2, "notes.csv:1: no column is named");
    assert_eq!(folder.read("notes.csv"), "my notes");
}

#[test]
fn withheld_inputs_reach_the_student_in_no_way() {
    let folder = class(&[("echoes", "tr '\\n' ' '"), ("crashes", "tr '\\n' ' ' >&2; exit 1")]);
    export(&folder);
    let single = "for format in vpl gradescope; do for name in echoes crashes; do solveur grade \
        --no-sandbox --submission class/$name --tests exam --tiers rows-1 --format $format; done; done";
    for (setting, shows_pieces) in [("yes", true), ("no", false)] {
        folder.write("exam/scheme.ini", format!("show-inputs = {setting}"));
        grade(&folder, "--tests exam --tiers rows-1").success();
        let saved = folder.shell("cat counterexamples/*/*.txt").success();
        for text in [saved, folder.shell(single).stdout] {
            assert!(text.contains("wrong answer") && text.contains('^') == shows_pieces, "{text}");
        }
    }
}

#[test]
fn the_squares_project_gets_one_mark_and_one_feedback() {
    let folder = TempDir::new();
    for (student, tools) in [("all", "validePuzzle creepuzzle"), ("some", "validePuzzle")] {
        fs::create_dir_all(folder.path().join("class").join(student)).unwrap();
        for tool in tools.split(' ').chain(["completePuzzle"]) {
            folder.write(
                &format!("class/{student}/{tool}"),
                format!("#!/bin/sh\nexec solveur {tool} \"$@\""),
            );
        }
    }
    hand_in(&folder, "none", "exit 1");
    let tiers = "--tiers small,validePuzzle-cells,creepuzzle-small";
    folder.shell(&format!("solveur grade --export exam --puzzle squares {tiers}")).success();
    let run = grade(&folder, &format!("--tests exam {tiers}")).says(0, "some: no ");
    assert_eq!(table(run, 2), ["all,100", "none,", "some,78"]);
    let feedback = folder.read("counterexamples/all/feedback.txt");
    assert!(feedback.contains("marked: completePuzzle, validePuzzle, creepuzzle"), "{feedback}");
    for (task, tool) in [("", "completePuzzle"), ("--task validePuzzle", "validePuzzle")] {
        let alone = folder.shell(&format!("solveur grade --tests exam {task} -- solveur {tool}"));
        assert!(alone.success().contains("1 of 1 tiers"));
    }
}
