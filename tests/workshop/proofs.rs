//! The file that `--proof` writes. `tests/check_proof.py` tests that its proofs hold.

use crate::common::{TempDir, sample};

fn claims(proofs: &str) -> Vec<&str> {
    proofs.lines().filter_map(|line| line.strip_prefix("problem ")).collect()
}

/// The steps may change between releases, so only the rest of the sample is compared.
#[test]
fn the_sample_shows_the_format_that_is_written() {
    let folder = TempDir::new();
    let problems = std::fs::read(sample("proofs/problems.txt")).unwrap();
    folder.write("problems.txt", problems);
    folder.shell("solveur --proof p problems.txt").success();
    let (ours, theirs) =
        (folder.read("p"), std::fs::read_to_string(sample("proofs/version-1.proof")).unwrap());
    assert_eq!(ours.lines().next(), theirs.lines().next());
    assert_eq!(claims(&ours), claims(&theirs));
    assert_eq!(ours.lines().filter(|&line| line == "end").count(), claims(&ours).len());
}

#[test]
fn threads_change_neither_the_answers_nor_the_proofs() {
    let folder = TempDir::new();
    folder
        .shell("solveur generate triominos --kind random --values 10 --count 3000 --seed 1 >in")
        .success();
    let answers = folder.shell("solveur in").success();
    for threads in [1, 3] {
        assert_eq!(
            folder.shell(&format!("solveur --threads {threads} --proof p{threads} in")).success(),
            answers
        );
    }
    assert_eq!(folder.read("p1"), folder.read("p3"));
    assert_eq!(claims(&folder.read("p1")).len(), answers.matches("pas de solution.").count());
}

#[test]
fn the_verdict_stands_when_the_limit_allows_no_proof() {
    let folder = TempDir::new();
    folder
        .shell("solveur generate triominos --rows 5 --values 15 --kind mirror --seed 1 >in")
        .success();
    let run = folder.shell("solveur --node-limit 100000 --proof p in").says(0, "has no proof");
    assert_eq!(run.stdout, "pas de solution.\n");
    assert_eq!(folder.read("p"), "solveur proofs 1\nproblem 1 in\nunproved\nend\n");
}

#[test]
fn a_new_run_replaces_the_old_proofs_but_never_its_input() {
    let folder = TempDir::new();
    folder
        .shell("solveur generate triominos --kind mirror --seed 1 | solveur --count --proof p")
        .success();
    let proofs = folder.read("p");
    assert_eq!(claims(&proofs), ["1 <stdin>"]);
    folder.shell("solveur --proof p missing").says(2, "missing");
    folder.shell("solveur --proof p p").says(2, "would overwrite the input");
    assert_eq!(folder.read("p"), proofs);
    folder.shell("solveur generate triominos --seed 1 | solveur --proof p").success();
    assert_eq!(folder.read("p"), "solveur proofs 1\n");
}
