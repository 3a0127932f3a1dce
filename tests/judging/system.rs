//! Signals and the system's limits.

use crate::common::TempDir;

#[test]
fn a_write_that_a_signal_ends_leaves_no_draft() {
    let folder = TempDir::new();
    let script = "(ulimit -f 0; exec solveur grade --tiers rows-1 --save . sh -c 'cat; exit 1'); echo $?; ls -A";
    assert!(folder.shell(script).stdout.ends_with("\n153\n"));
}

/// The threads that do not fit leave `errno` at `ENOMEM`.
#[test]
fn an_abort_after_memory_was_refused_is_still_an_abort() {
    let folder = TempDir::new();
    let script = "solveur generate triominos --rows 3 --count 20000 --seed 1 >many; mkfifo in out
        (ulimit -c 0; ulimit -v 40000; exec solveur --threads 200 <in >out) & solver=$!
        exec 3>in 4<out; cat many >&3 & head -n 199000 <&4 >/dev/null
        kill -ABRT $solver; exec 3>&-; cat <&4 >/dev/null; wait $solver; echo $?";
    assert_eq!(folder.shell(script).stdout, "134\n");
}
