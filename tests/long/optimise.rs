//! `optimise` with its files: the best board, the checkpoint, a start, and shards.

use std::cell::RefCell;
use std::fs;

use crate::checkpoint::wait_until;
use crate::{Bench, TempDir, field};

/// Far too many colours for a perfect board to be found.
pub const HARD: &str = "squares --size 10x10 --colours 11 --seed 1";

impl Bench {
    /// The matched edges of a file, which must hold a full and legal board of `p`.
    fn score_of(&self, file: &str) -> usize {
        let run = self.run(&format!("optimise --node-limit 0 --seed 1 --start {file} p"));
        assert_eq!(run.stdout, self.0.read(file), "{}", run.stderr);
        let report = self.run(&format!("validate {file}")).stdout;
        report.split("score ").nth(1).unwrap().split('/').next().unwrap().parse().unwrap()
    }

    fn optimised(&self, file: &str, words: &str) -> usize {
        self.0.write(file, self.answer(&format!("optimise {words} p")));
        self.score_of(file)
    }

    fn text(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap_or_default()
    }

    fn spent_nodes(&self) -> Option<u64> {
        field(&self.text("c"), "spent")?.split(' ').nth(1)?.parse().ok()
    }
}

#[test]
fn a_run_that_is_killed_again_and_again_never_loses_its_best_board() {
    let bench = Bench::generated(HARD);
    // The first board is random, so the killed runs beat it however little work they get done.
    let mut scores = vec![bench.optimised("first", "--node-limit 0 --best b")];
    let line = "optimise --time-limit 600 --best b --checkpoint c --checkpoint-every 0.02 p";
    for round in 0..10_u64 {
        // Each round is killed at another stage of its work.
        let goal = bench.spent_nodes().unwrap_or(0) + round * 79 % 150 * 10_000;
        let mut child = bench.spawn(line);
        wait_until(&mut child, || bench.spent_nodes() > Some(goal));
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        scores.push(bench.score_of("b"));
    }
    scores.push(bench.optimised("last", "--node-limit 0 --best b --checkpoint c"));
    assert!(scores.is_sorted() && scores[0] < scores[11], "{scores:?}");
}

#[test]
fn a_wide_beam_is_saved_while_it_runs() {
    let bench = Bench::generated(HARD);
    // No test lasts as long as this budget, so the run cannot end before it is killed.
    let line = "optimise --node-limit 1e15 --seed 1 --checkpoint c --checkpoint-every 0.01 p";
    let (mut child, saved) = (bench.spawn(line), RefCell::new(String::new()));
    wait_until(&mut child, || {
        saved.replace(bench.text("c"));
        saved.borrow().contains("\npartial ")
    });
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    bench.0.write("c", saved.take());
    bench.run("optimise --node-limit 1e5 --checkpoint c p").says(0, "resuming with a new budget");
    assert_eq!(field(&bench.text("c"), "state"), Some("exhausted"));
}

#[test]
fn files_of_another_job_are_left_alone() {
    let bench = Bench::generated(HARD);
    bench.answer("optimise --node-limit 1e5 --best b --checkpoint c p");
    let kept = [bench.text("b"), bench.text("c")];
    bench.0.write("q", bench.answer("generate squares --size 10x10 --colours 11 --seed 2"));
    for (words, cause) in [
        ("--best b q", "b: --best would replace a board of another problem"),
        ("--best p p", "--best would overwrite the input"),
        ("--best c --checkpoint c p", "name one file"),
        ("--best missing/b p", "missing/b: No such file"),
        ("--checkpoint c q", "is for another problem"),
        ("--checkpoint c --measure pieces p", "is for --measure edges"),
        ("--checkpoint c --shard 1/2 p", "is for shard 1/1"),
        ("--checkpoint b p", "not an optimise-checkpoint file"),
        ("--best b p q", "--best takes one problem"),
        ("--start b q", "is not one of the problem's"),
        ("--start b --region 0,0:10,3 p", "--region is off the board"),
        ("--region 0,0:1,1 p", "--region needs --start"),
    ] {
        bench.run(&format!("optimise {words}")).says(2, cause);
    }
    assert_eq!([bench.text("b"), bench.text("c")], kept);
}

#[test]
fn a_start_is_improved_and_never_made_worse() {
    let bench = Bench::generated(HARD);
    let poor = bench.optimised("poor", "--method anneal --node-limit 1e5 --seed 1");
    let good = bench.optimised("good", "--start poor --node-limit 3e6 --seed 1");
    assert!(good > poor + 5, "{poor} {good}");
    for method in ["beam", "anneal", "genetic"] {
        let words = format!("--start good --method {method} --node-limit 1e5");
        assert!(bench.optimised("again", &words) >= good);
    }
    bench.0.write("link", bench.answer("convert --to bucas good"));
    assert_eq!(bench.optimised("again", "--start link --node-limit 0"), good);
    bench.answer("edit -i good -o holed l 1,1 2,3");
    assert!(bench.optimised("again", "--start holed --node-limit 1e6 --seed 1") >= good);
    bench.run("optimise good").says(0, "every piece is placed, so none may move");
}

#[test]
fn only_the_named_region_changes() {
    let bench = Bench::generated(HARD);
    let random = bench.optimised("random", "--node-limit 0 --seed 1");
    let words = "--start random --region 0,0:1,2+9,9 --node-limit 1e6";
    assert!(bench.optimised("mended", words) > random);
    bench.run(&format!("optimise {words} p")).says(0, "no filling of the region has more");
    let [before, after] = ["random", "mended"].map(|file| bench.text(file));
    for (line, _) in before.lines().zip(after.lines()).filter(|(one, other)| one != other) {
        let cells = [" 0 0", " 0 1", " 0 2", " 1 0", " 1 1", " 1 2", " 9 9"];
        assert!(cells.iter().any(|cell| line.ends_with(cell)), "{line}");
    }
}

#[test]
fn the_other_measure_prints_a_board_without_conflict() {
    let bench = Bench::generated(HARD);
    let run = bench.run("optimise --measure pieces --node-limit 1e6 --seed 1 --best b p");
    let placed = run.stdout.lines().skip(1).filter(|line| !line.ends_with("-1 -1")).count();
    assert!(placed > 90, "{placed}");
    assert_eq!(run.says(0, &format!("{placed}/100 pieces placed")).stdout, bench.text("b"));
    bench.answer("validate b");
    let again = bench.run("optimise --measure pieces --node-limit 0 --start b p");
    again.says(0, &format!("{placed}/100 pieces placed"));
}

/// A 2 x 2 puzzle of named halves. Its two tails let only two of the four edges match.
const FOXES: &str = "\
fox/head fox/head fox/head fox/head\nfox/head fox/head fox/head fox/head
fox/head fox/head fox/head owl/head\nfox/head fox/head owl/tail fox/tail\n";

#[test]
fn named_halves_keep_their_names_in_every_file() {
    let bench = Bench(TempDir::new());
    bench.0.write("p", FOXES);
    let run = bench.run("optimise --seed 1 --best b --checkpoint c p");
    let board = run.says(0, "2/4 edges match (no board has more").stdout;
    assert_eq!((board.matches("fox/head").count(), &board), (13, &bench.text("b")));
    bench.run("optimise --best b --checkpoint c p").says(0, "this search is over");
    assert_eq!(bench.answer("optimise --node-limit 0 --start b p"), board);

    bench.0.write("q", FOXES.replace("owl", "yak"));
    bench.run("optimise --start b q").says(2, "is not one of the problem's");
    bench.run("optimise --best b q").says(2, "would replace a board of another problem");
    bench.run("optimise --rim owl/head p").says(1, "with two adjacent 'owl/head' sides");
}

#[test]
fn a_pyramid_keeps_its_frame_and_its_placed_pieces() {
    let bench = Bench::generated("triominos --rows 7 --values 20 --rim 0 --seed 1");
    bench.answer("edit -i p -o p p 1 3,3");
    let is_placed = |line: &&str| line.ends_with(" 3 3");
    let clue = bench.text("p").lines().find(is_placed).unwrap().to_owned();
    for method in ["beam", "anneal", "genetic"] {
        let words = format!("--method {method} --node-limit 2e5 --seed 1");
        assert!(bench.optimised("board", &words) > 45, "{method}");
        assert_eq!(bench.text("board").lines().find(is_placed), Some(&*clue));
    }
}

#[test]
fn a_drawn_pyramid_is_printed_as_a_list_when_it_has_holes() {
    let bench = Bench::generated("triominos --rows 6 --values 30 --kind random --seed 1");
    let run = bench.run("optimise --measure pieces --node-limit 1e5 --seed 1 --checkpoint c p");
    let placed = 36 - run.stdout.lines().filter(|line| line.ends_with("-1 -1")).count();
    assert!((20..36).contains(&placed), "{}", run.stdout);
    bench.0.write("board", run.says(0, &format!("{placed}/36 pieces placed")).stdout);
    bench.answer("validate board");
    bench.run("optimise --measure pieces --node-limit 0 --checkpoint c p").says(0, "resuming");
}

#[test]
fn merge_takes_the_best_shard_and_bears_a_lost_one() {
    let bench = Bench::generated(HARD);
    let shards = [1, 2, 4].map(|number| {
        let shard =
            bench.answer(&format!("optimise --shard {number}/4 --seed 1 --node-limit 1e5 p"));
        bench.0.write(&number.to_string(), &shard);
        shard
    });
    assert_ne!(field(&shards[0], "best"), field(&shards[1], "best"));
    bench.0.write("3", &shards[0][..200]);
    let run = bench.run("merge 1 2 3 4").says(0, "warning: missing: shard 3 of 4");
    bench.0.write("merged", run.stdout);
    let best = shards.iter().map(|shard| field(shard, "score").unwrap().parse().unwrap()).max();
    assert_eq!(Some(bench.score_of("merged")), best);
    bench.0.write("3", bench.answer("optimise --shard 3/4 --measure pieces --node-limit 0 p"));
    bench.run("merge 1 2 3 4").says(2, "3: mismatched: another measure");
    bench.0.write("3", bench.run("--shard 3/4 --node-limit 0 p").stdout);
    bench.run("merge 1 3").says(2, "mismatched");
}

#[test]
fn the_stored_samples_open() {
    let bench = Bench::of_sample("optimise.txt");
    bench.0.write("merged", bench.answer("merge optimise.shard"));
    let score = bench.score_of("merged").to_string();
    assert_eq!(field(&bench.text("optimise.shard"), "score"), Some(&*score));
    let before: usize =
        field(&bench.text("optimise.checkpoint"), "score").unwrap().parse().unwrap();
    assert!(bench.optimised("last", "--checkpoint optimise.checkpoint --node-limit 1e6") >= before);
}
