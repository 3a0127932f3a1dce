use crate::common::TempDir;
use crate::{COMPLETE, PARTIAL, run};

#[test]
fn edits_apply_in_order_and_comment_on_standard_error() {
    let edited = run("edit p 3 1,0 p 4 (1,1) t 1,1 t 1,1 t 1,1 t 1,1 t 1,1", PARTIAL);
    assert!(edited.stderr.starts_with("solveur: placed piece 3 on (1,0)\n"));
    assert!(!edited.stderr.contains("warning"));
    assert_eq!(edited.success(), COMPLETE);
    let moved = run("edit r 0,1 d 0,0 0,1", PARTIAL).success();
    assert!(moved.starts_with("2 2\n0 1 2 0 0 1\n0 0 3 1 -1 -1\n"));
}

#[test]
fn a_conflict_is_made_with_a_warning() {
    let turned =
        run("edit t 0,0", PARTIAL).says(0, "warning: conflict: (0,0) west is 2 but the rim");
    assert!(turned.stdout.starts_with("2 2\n0 0 1 2 0 0\n"));
    run("edit r 0,1", turned.stdout).says(0, "warning: 1 conflict elsewhere");
}

#[test]
fn an_impossible_edit_names_its_cause_and_changes_nothing() {
    let folder = TempDir::new();
    folder.write("Config", PARTIAL);
    for (operation, cause) in [
        ("t 1,1", "(1,1) is empty"),
        ("r 1,0", "(1,0) is empty"),
        ("d 1,0 1,1", "(1,0) is empty"),
        ("d 0,0 0,1", "(0,1) is occupied by piece 2"),
        ("p 3 0,0", "(0,0) is occupied by piece 1"),
        ("p 2 1,1", "piece 2 is already placed, on (0,1)"),
        ("p 0 1,1", "no piece 0"),
        ("p 5 1,1", "no piece 5"),
        ("p 3 2,0", "(2,0) is off the board"),
        ("d 0,0 -1,0", "(-1,0) is off the board"),
        ("r 0,99999999999999999999", "off the board"),
    ] {
        for files in ["-o Config", "-o New", ""] {
            let line = format!("solveur edit -i Config {files} t 0,0 {operation}");
            let refused = folder.shell(&line).says(1, cause);
            assert_eq!((refused.stdout.as_str(), refused.stderr.lines().count()), ("", 1));
        }
    }
    assert_eq!(folder.shell("ls -A; cat Config").success(), format!("Config\n{PARTIAL}"));
}

#[test]
fn wrong_usage_and_wrong_input_give_status_2() {
    for (line, input, cause) in [
        ("edit", PARTIAL, "no operation"),
        ("edit x 0,0", PARTIAL, "not 'x'"),
        ("edit d 0,0", PARTIAL, "lacks a cell"),
        ("edit t 0", PARTIAL, "a cell is written"),
        ("edit p one 1,1", PARTIAL, "not 'one'"),
        ("modifie Config", PARTIAL, "IN OUT OP"),
        ("tourne", PARTIAL, "tourne [OPTIONS] CELL"),
        ("edit t 0,0", "", "no problem"),
        ("edit t 0,0", "2 2\n0 1 2 0 0 0\n", "<stdin>:"),
        ("edit t 0,0", &PARTIAL.repeat(2), "<stdin>:6: expected one problem"),
    ] {
        assert_eq!(run(line, input).says(2, cause).stdout, "");
    }
}

#[test]
fn other_conventions_hold_for_cells_input_and_output() {
    let grid = "1 2\n0 0 5 0 1 1\n0 0 0 5 -1 -1\n";
    let placed = run("edit --sides NSEW --base 1 p 2 1,2", grid).says(0, "on (1,2)");
    assert_eq!(
        placed.stdout,
        "1 2\n# solveur rules 1: --sides NSEW --base 1\n0 0 5 0 1 1\n0 0 0 5 1 2\n"
    );
    assert!(!placed.stderr.contains("warning"));
    run("edit --sides NSEW --base 1 t 0,0", grid).says(1, "runs from (1,1) to (1,2)");
}

#[test]
fn comments_stay_beside_their_pieces() {
    let grid = "# Monday\n2 2 # size\n# top\n0 1 2 0 0 0 # sure\n0 0 3 1 0 1\n// bottom\n\
                2 4 0 0 -1 -1 # next\n0 0 4 3 -1 -1\n# end\n";
    let edited = grid.replace("-1 -1 # next", "1 0 # next");
    assert_eq!(run("edit p 3 1,0", grid).success(), edited);
    assert_eq!(run("edit p 3 1,0", grid.replace('\n', "\r\n")).success(), edited);
    assert_eq!(run("edit p 3 1,0", grid.replace("# Monday", "Monday")).success(), edited);
    let list = "# mine\n0 1 2 0 # first\n0 0 3 1\n# half\n2 4 0 0\n0 0 4 3\n";
    assert_eq!(
        run("edit p 1 0,0", list).success(),
        "# mine\n2 2\n0 1 2 0 0 0 # first\n0 0 3 1 -1 -1\n# half\n2 4 0 0 -1 -1\n0 0 4 3 -1 -1\n"
    );
}

#[test]
fn a_header_of_other_columns_does_not_change_how_the_edited_file_is_read() {
    let list = "north,south,west,east\n0,2,0,1\n0,3,1,0\n2,0,0,4\n0,4,3,0\n";
    let edited = run("edit p 1 0,0 p 2 0,1", list).success();
    assert_eq!(run("convert --to config", edited).success(), PARTIAL);
}

#[test]
fn the_links_chain_into_what_modifie_writes() {
    let folder = TempDir::with_links();
    folder.write("Config", PARTIAL);
    let script = "cat Config | tourne '(0,1)' | place 3 '(1,0)' | retire '(0,0)' > piped
        deplace '(0,1)' '(1, 1)' piped piped
        modifie Config Config t '(0,1)' p 3 '(1,0)' r '(0,0)' d 0,1 1,1";
    assert_eq!(folder.script(script).success(), "");
    let expected = "2 2\n0 1 2 0 -1 -1\n1 0 0 3 1 1\n2 4 0 0 1 0\n0 0 4 3 -1 -1\n";
    assert_eq!([folder.read("piped"), folder.read("Config")], [expected; 2]);
}

#[test]
fn a_refusal_travels_down_a_pipe() {
    let folder = TempDir::with_links();
    folder.write("Config", PARTIAL);
    assert_eq!(folder.script("tourne 1,1 Config | retire 0,0").says(2, "is empty").stdout, "");
}

#[test]
fn a_write_ended_by_a_signal_leaves_only_the_old_file() {
    let folder = TempDir::new();
    folder.write("Config", PARTIAL);
    let run = folder.shell("ulimit -f 0; solveur edit -i Config -o Config r 0,0; echo $?; ls -A");
    assert_eq!((&*run.stdout, &*folder.read("Config")), ("153\nConfig\n", PARTIAL));
}

#[test]
fn pieces_are_swapped_and_rectangles_lifted() {
    let swapped = run("edit s 0,0 0,1", PARTIAL).says(0, "swapped piece 1 on (0,0) with piece 2");
    assert!(swapped.stdout.starts_with("2 2\n0 1 2 0 0 1\n0 0 3 1 0 0\n"));
    run("edit s 0,0 1,1", PARTIAL).says(1, "(1,1) is empty");
    let lifted = run("edit l 1,1 0,1", COMPLETE).says(0, "lifted 2 pieces").stdout;
    assert_eq!(lifted, "2 2\n0 1 2 0 0 0\n0 0 3 1 -1 -1\n2 4 0 0 1 0\n3 0 0 4 -1 -1\n");
    run("edit l 0,0 2,2", COMPLETE).says(1, "off the board");
}
