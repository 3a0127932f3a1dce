use crate::common::{TempDir, sample};
use crate::run;

const KINDS: [&str; 5] = ["solvable", "random", "unsolvable", "unique", "mirror"];

fn generate(request: &str) -> String {
    run(&format!("generate {request}"), "").success()
}

/// Users keep seeds. If this fails, mend the code: the sample must never be written again.
#[test]
fn seeds_never_change_meaning() {
    let pinned = std::fs::read_to_string(sample("seeds.txt")).unwrap();
    let samples: Vec<&str> = pinned.split("# generate ").skip(1).collect();
    assert!(samples.len() > 20);
    for sample in samples {
        let (request, problems) = sample.split_once('\n').unwrap();
        assert_eq!(generate(request), problems, "{request}");
    }
}

#[test]
fn the_solver_agrees_with_every_claim() {
    let sizes = ["triominos", "triominos --rows 4", "squares", "squares --size 3x5 --placed 3"];
    for (size, kind) in sizes.into_iter().flat_map(|size| KINDS.map(|kind| (size, kind))) {
        let problems = generate(&format!("{size} --kind {kind} --count 5 --seed 11"));
        let counts = run("--count --up-to-rotation --limit 2", problems).success();
        let allowed: &[&str] = match kind {
            "solvable" => &["1", "2"],
            "random" => &["0", "1", "2"],
            "unique" => &["1"],
            _ => &["0"],
        };
        let kept = counts.split_whitespace().filter(|count| allowed.contains(count));
        assert_eq!(kept.count(), 5, "{size} {kind}: {counts}");
    }
}

#[test]
fn rules_reach_every_command() {
    for rules in ["--rim free --no-turns", "--rim 3", "--no-turns", "--rim free"] {
        let stated = generate(&format!("squares --size 3x4 --kind unique --seed 2 {rules}"));
        let bare = stated.replace(&format!("# solveur rules 1: {rules}\n"), "");
        assert_ne!(bare, stated);
        for command in ["solve", "hint", "show", "validate", "convert --to dimacs"] {
            let with_options = run(&format!("{command} {rules}"), &bare).success();
            assert_eq!(with_options, run(command, &stated).success(), "{command} {rules}");
        }
        run(&format!("estimate {rules}"), &bare).success();
        let shard = |index| run(&format!("--shard {index}/2 {rules}"), &bare).success();
        assert_eq!(run("merge", shard(1) + &shard(2)).success(), run("", &stated).success());
        run(&format!("merge {rules}"), shard(1) + &shard(2)).success();
        run("merge --rim 8", shard(1) + &shard(2)).says(2, "searched without --rim 8");
    }
}

#[test]
fn a_longer_stream_starts_with_the_shorter() {
    for kind in KINDS {
        let [two, three] = [2, 3]
            .map(|count| generate(&format!("squares --kind {kind} --count {count} --seed 5")));
        assert!(three.strip_prefix(&two).unwrap().starts_with("\n4 4\n"));
    }
    assert_eq!(generate("triominos --count 0 --seed 1"), "");
}

#[test]
fn a_range_of_sizes_joins_the_streams_of_its_sizes() {
    for (flag, range, sizes) in [
        ("triominos --rows", "1-3", &["1", "2", "3"][..]),
        ("squares --size", "2..3x5", &["2x2", "3x3", "3x4", "3x5"]),
    ] {
        let stream = |size: &&str| generate(&format!("{flag} {size} --count 2 --seed 4"));
        assert_eq!(stream(&range), sizes.iter().map(stream).collect::<Vec<_>>().join("\n"));
    }
    let skipping = run("generate triominos --rows 1-3 --kind unsolvable --seed 4", "");
    let problems = skipping.says(0, "size 1 is left out").stdout;
    assert_eq!(problems, generate("triominos --rows 2-3 --kind unsolvable --seed 4"));
}

#[test]
fn a_drawn_seed_is_reported_and_repeats() {
    let first = run("generate triominos", "");
    let seed = first.stderr.split_whitespace().nth(2).unwrap();
    let again = run(&format!("generate triominos --seed {seed}"), "");
    assert_eq!((again.stdout, again.stderr), (first.stdout, String::new()));
}

#[test]
fn hints_agree_with_each_other_in_every_kind() {
    for kind in KINDS {
        let grid = generate(&format!("squares --placed 9 --kind {kind} --seed 3"));
        assert!(run("validate", grid).success().ends_with("9 of 16 pieces placed, no conflict\n"));
    }
}

#[test]
fn the_largest_grid_can_be_read_back() {
    let grid = generate("squares --size 256 --rim-colours 5 --placed 65536 --seed 1");
    assert!(run("validate", grid).success().contains("256x256 grid, complete"));
}

#[test]
fn an_endless_stream_ends_quietly_with_its_reader() {
    let run = TempDir::new().shell("solveur generate triominos --count 1e18 --seed 1 | head -n 3");
    assert_eq!((run.stdout.lines().count(), run.stderr.as_str()), (3, ""));
}

#[test]
fn what_cannot_be_met_or_proved_ends_with_a_message() {
    for (request, status, message) in [
        ("triominos --values 1 --kind unsolvable", 2, "with a single value"),
        ("triominos --rows 2 --kind mirror", 2, "no such problem exists"),
        ("squares --placed 16 --kind mirror", 2, "at least one unplaced piece"),
        ("squares --colours 999 --rim-colours 2", 2, "from 1 to 1000"),
        ("triominos --rows 30 --kind unique", 3, "cannot be proved past 10 rows"),
        ("squares --size 6x6 --kind mirror --node-limit 10", 3, "could not prove"),
        ("squares --size 30 --colours 9 --kind unique --time-limit 0.01", 3, "more colours"),
        ("triominos --values 37", 2, "from 1 to 36"),
        ("triominos --rows 2001", 2, "from 1 to 2000"),
        ("triominos --colours 3", 2, "not --colours"),
        ("squares --size 4x257", 2, "from 1 to 256"),
        ("squares --placed 17", 2, "from 0 to 16"),
        ("triominos --no-turns", 2, "not --no-turns"),
        ("squares --kind doubles", 2, "for triominos only"),
        ("squares --rim free --rim-colours 2", 2, "no frame"),
        ("triominos --rows 4-2", 2, "such as 4 or 1-4"),
        ("squares --size 2x5-4x4", 2, "such as 4x6 or 2x2-5x5"),
        ("triominos --rows 1-2 --kind mirror", 2, "no such problem exists"),
        ("triominos --steps 500", 2, "a range such as"),
        ("triominos --rows 2 --steps 1e6- --node-limit 1e5", 3, "the hardest below it takes"),
        ("triominos --steps -3 --node-limit 1e5", 3, "no problem in this range"),
        ("triominos --rows 4 --values 3 --distinct", 2, "fewer different pieces"),
        ("squares --colours 2 --size 4x5 --distinct --node-limit 1e4", 3, "more colours"),
        ("squares --kind bands --distinct", 2, "repeats pieces"),
        ("squares --minimal", 2, "only the kind unique"),
        ("squares --match halves --rim 2", 2, "free or 0"),
        ("squares --rim red", 2, "not 'red'"),
        ("triominos --rim 0 --values 36", 2, "from 1 to 35"),
        ("triominos --values 1 --kind mirror --language fr", 2, "avec une seule valeur"),
        ("hexagons", 2, "'hexagons'"),
        ("", 2, "triominos or squares"),
    ] {
        let run = run(&format!("generate {request}"), "").says(status, message);
        assert_eq!(run.stdout, "", "{request}");
    }
}

#[test]
fn creepuzzle_writes_what_generate_does() {
    let (folder, expected) = (TempDir::new(), generate("squares --size 3x5 --colours 4 --seed 9"));
    assert_eq!(run("creepuzzle 3 5 4 --seed 9", "").success(), expected);
    assert_eq!(folder.shell("solveur creepuzzle 3 5 4 Config --seed 9").success(), "");
    assert_eq!(folder.read("Config"), expected);
    run("creepuzzle 3 0 4", "").says(2, "COLS is from 1 to 256");
    run("creepuzzle 3", "").says(2, "ROWS COLS COLOURS");
}
