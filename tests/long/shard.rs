use crate::{Bench, LONG, SMALL, field, sorted};

impl Bench {
    /// Runs every shard, each into the file named after its number.
    fn split(&self, options: &str, count: usize) -> String {
        let names: Vec<_> = (1..=count).rev().map(|number| number.to_string()).collect();
        for name in &names {
            let result = self.answer(&format!("{options} --shard {name}/{count} p"));
            assert!(!result.contains("pas de solution"));
            self.0.write(name, result);
        }
        names.join(" ")
    }

    fn merged(&self, options: &str, count: usize) -> String {
        self.answer(&format!("merge {}", self.split(options, count)))
    }
}

#[test]
fn shards_add_up_to_the_count_and_the_list() {
    for (request, count) in [
        (SMALL, 5),
        ("squares --size 4x5 --colours 2 --placed 2 --seed 1", 3),
        ("squares --size 2x2 --colours 2 --placed 4 --seed 1", 3),
        ("triominos --rows 4 --values 11 --seed 1", 4),
        ("triominos --rows 3 --values 5 --seed 1", 1),
        ("triominos --rows 2 --values 1 --seed 1", 2),
        ("triominos --rows 1 --values 9 --seed 1", 7),
        ("triominos --rows 4 --values 12 --kind unsolvable --seed 1", 3),
    ] {
        let bench = Bench::generated(request);
        for question in ["--count", "--count --limit 2", "--all", "--all --up-to-rotation"] {
            let whole = bench.answer(&format!("{question} p"));
            assert_eq!(sorted(&bench.merged(question, count)), sorted(&whole), "{request}");
        }
    }
}

#[test]
fn a_lone_solution_or_none_is_merged_into_the_ordinary_bytes() {
    for request in [
        "triominos --rows 4 --values 16 --kind unique --seed 1",
        "triominos --rows 4 --values 12 --kind unsolvable --seed 1",
        "squares --size 4x4 --colours 5 --kind unique --seed 1",
    ] {
        let bench = Bench::generated(request);
        assert_eq!(bench.merged("", 6), bench.answer("p"));
    }
}

#[test]
fn the_shards_conventions_hold_unless_merge_is_given_others() {
    let request = "squares --size 3x4 --colours 6 --placed 1 --kind unique --seed 1";
    let (grid, own) = (Bench::generated(request), "--sides WNSE --base 1");
    let plain = grid.answer("p");
    grid.0.write("p", grid.answer(&format!("generate {request} {own}")));
    assert_eq!(grid.merged(own, 2), grid.answer(&format!("{own} p")));
    assert_eq!(grid.answer("merge --sides NESW --base 0 1 2"), plain);

    let pyramid = Bench::generated("triominos --rows 3 --values 12 --kind unique --seed 1");
    assert_eq!(pyramid.merged("--layout course", 2), pyramid.answer("--layout course p"));
    assert_eq!(pyramid.answer("merge --layout plain 1 2"), pyramid.answer("p"));
}

#[test]
fn a_refutation_is_explained_by_merge() {
    let bench = Bench::generated(SMALL);
    bench.0.write("p", "1 2\n0 1 0 0 0 0\n0 0 0 2 0 1\n");
    let run = bench.run(&format!("merge {}", bench.split("", 2))).says(0, "(0,0) and (0,1)");
    assert_eq!(run.stdout, "pas de solution.\n");
    bench.run("merge 1").says(2, "missing: shard 2 of 2");
}

#[test]
fn results_may_come_through_a_pipe_or_in_one_file() {
    let bench = Bench::generated(SMALL);
    let merged = bench.merged("--all", 3);
    for line in ["cat 2 3 1 | solveur merge", "cat 3 1 > both && solveur merge both 2"] {
        assert_eq!(bench.0.shell(line).success(), merged);
    }
    bench.0.shell("{ head -n 8 2; cat 1 3; } | solveur merge").says(2, "missing: shard 2 of");
}

#[test]
fn each_faulty_shard_is_named() {
    let bench = Bench::generated(SMALL);
    bench.split("--count", 4);
    let second = bench.0.read("2");
    bench.0.write("cut", &second[..second.len() - 30]);
    bench.0.write("edited", second.replace("solutions ", "solutions 1"));
    bench.0.write("newer", second.replace("solveur shard 1", "solveur shard 99"));
    bench.0.write("empty", "");
    bench.0.write("copy", &second);
    bench.0.write("thirds", bench.answer("--count --shard 2/3 p"));
    bench.0.write("list", bench.answer("--all --shard 2/4 p"));
    bench.0.write("other", Bench::of_sample("grid.txt").0.read("grid-1.shard"));
    for (files, fault) in [
        ("1", "missing: shards 2-4 of 4"),
        ("2", "missing: shards 1, 3-4 of 4"),
        ("1 2 3 4 copy", "copy: repeated: shard 2 is also in 2"),
        ("1 cut 3 4", ": truncated"),
        ("1 empty 3 4", "empty:1: truncated"),
        ("1 edited 3 4", "edited:14: damaged"),
        ("1 newer 3 4", "newer:1: version 99"),
        ("1 2 3 4 p", "p:1: not a shard"),
        ("1 2 3 4 .", ".:1: cannot be read"),
        ("1 2 3 4 absent", "absent: No such file"),
        ("thirds 1 3 4", "thirds: mismatched: another number of shards (3, not 4)"),
        ("list 1 3 4", "list: mismatched: another question ('all', not 'count')"),
        ("other 1 2 3 4", "other: mismatched: another problem"),
        ("", "<stdin>:1: truncated"),
    ] {
        assert_eq!(bench.run(&format!("merge {files}")).says(2, fault).stdout, "", "{files}");
    }
}

#[test]
fn shards_of_different_routes_are_refused() {
    let run = Bench::of_sample("grid.txt").run("merge grid-1.shard grid-2-other-route.shard");
    run.says(2, "grid-2-other-route.shard: mismatched: another route");
}

#[test]
fn a_flood_of_faults_makes_a_short_message() {
    let bench = Bench::generated(SMALL);
    bench.0.write("one", bench.answer("--count --shard 5000/1000000 p"));
    let run = bench.run(&format!("merge {}", "one p ".repeat(300)));
    assert!(run.says(2, "shards 1-4999, 5001-1000000").stderr.lines().count() < 30);
}

#[test]
fn enough_solutions_settle_the_question_whatever_became_of_the_other_shards() {
    let bench = Bench::generated(SMALL);
    bench.split("", 3);
    assert_eq!(field(&bench.0.read("2"), "state"), Some("found"));
    bench.0.write("cut", &bench.0.read("1")[..50]);
    bench.0.write("answer", bench.run("merge cut 2 2").says(0, "warning: cut").stdout);
    bench.run("check p answer").success();

    bench.0.write("count", bench.answer("--count --shard 1/3 p"));
    bench.run("merge 2 count").says(2, "another question");

    bench.split("--all --limit 200", 3);
    bench.run("merge 1").says(2, "missing");
    let listing = bench.answer("merge 1 2 3");
    let mut answers = sorted(&listing);
    answers.dedup();
    assert!(listing.ends_with("# solutions: 200 (limit)\n") && answers.len() == 201);
}

#[test]
fn an_unfinished_shard_settles_nothing() {
    let bench = Bench::generated(LONG);
    for number in ["1", "2"] {
        let run = bench.run(&format!("--count --node-limit 2e6 --shard {number}/2 p"));
        assert_eq!(field(&run.stdout, "state"), Some("unfinished"));
        bench.0.write(number, run.says(3, "is unfinished: --node-limit").stdout);
    }
    let run = bench.run("merge 1 2").says(3, "unfinished: shards 1-2; solutions so far: ");
    assert_eq!(run.stdout, "limite atteinte.\n");
}

#[test]
fn the_results_of_version_1_still_merge() {
    let bench = Bench::of_sample("listing.txt");
    assert_eq!(bench.answer("merge grid-1.shard grid-2.shard"), "512\n");
    assert_eq!(sorted(&bench.answer("merge listing.shard")), sorted(&bench.answer("--all p")));
}

#[test]
fn a_shard_is_one_of_its_number_and_of_one_problem() {
    let bench = Bench::generated(SMALL);
    for shard in ["0/4", "5/4", "1/0", "3", "1/2/3", "-1/4", "1/1000001"] {
        bench.run(&format!("--shard={shard} p")).says(2, "--shard takes I/N");
    }
    bench.run("--shard 1/2 p p").says(2, "--shard takes one problem");
    bench.run("--shard 1/2 --canonical p").says(2, "cannot be used with");
    bench.run("--shard 1/2 --explain p").says(2, "'merge'");
}
