use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::common::{SOLVEUR, sample};
use crate::{Bench, ENDLESS, FLOOD, LONG, SMALL, field, sorted};

impl Bench {
    pub fn spawn(&self, line: &str) -> Child {
        let mut command = Command::new(SOLVEUR);
        command.args(line.split(' ')).current_dir(self.0.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// The nodes in the checkpoint `c`, once it exists.
    fn saved_nodes(&self) -> Option<u64> {
        field(&fs::read_to_string(self.0.path().join("c")).ok()?, "nodes")?.parse().ok()
    }

    /// Repeats a question under the tightest limit that lets it advance. Returns the last output,
    /// and how many runs left something to resume.
    fn persist(&self, question: &str) -> (String, usize) {
        let (mut limit, mut advances) = (1_u64 << 19, 0);
        self.0.write("c", "");
        for _ in 0..100 {
            let run = self.run(&format!("{question} --checkpoint c --node-limit {limit} p"));
            if run.status == 0 {
                return (run.stdout, advances);
            } else if run.stderr.contains("try a larger limit") {
                limit += limit / 2;
            } else {
                run.says(3, "the same command resumes from c");
                advances += 1;
            }
        }
        panic!("{question} makes no headway");
    }
}

/// Waits for an event, or for the child's end. The deadline only keeps a broken test from hanging.
pub fn wait_until(child: &mut Child, is_ready: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(300);
    while !is_ready() && child.try_wait().unwrap().is_none() {
        if Instant::now() > deadline {
            child.kill().unwrap();
            panic!("the awaited event never came");
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// The count never ends, so each run is still searching when the kill comes.
#[test]
fn a_count_that_is_killed_again_and_again_resumes_each_time() {
    let bench = Bench::generated(ENDLESS);
    for threads in [1, 2, 3, 1] {
        let before = bench.saved_nodes().max(Some(0));
        let line = format!("--count --checkpoint c --checkpoint-every 0.002 --threads {threads} p");
        let mut child = bench.spawn(&line);
        wait_until(&mut child, || bench.saved_nodes() > before);
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(field(&bench.0.read("c"), "state"), Some("unfinished"));
    }
}

#[test]
fn a_count_that_resumes_from_a_save_in_mid_search_is_exact() {
    let bench = Bench::generated(LONG);
    let whole = bench.answer("--count p");
    for threads in [1, 2, 3] {
        // The node limit keeps a run from finishing, however late the kill comes.
        let limits = format!("--node-limit 1e5 --threads {threads}");
        let before = bench.saved_nodes().max(Some(0));
        let mut child =
            bench.spawn(&format!("--count --checkpoint c --checkpoint-every 0.002 {limits} p"));
        wait_until(&mut child, || bench.saved_nodes() > before);
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(field(&bench.0.read("c"), "state"), Some("unfinished"));
    }
    assert!(bench.saved_nodes() > Some(0));
    assert_eq!(bench.answer("--count --checkpoint c p"), whole);
}

#[test]
fn a_count_by_table_is_stored_past_64_bits() {
    let bench = Bench::generated("triominos --rows 7 --values 2 --seed 1");
    let count = "30120525561303188578044\n";
    bench.run("--count --checkpoint c --node-limit 1e6 p").says(3, "resumes from c");
    assert_eq!(bench.answer("--count --checkpoint c p").trim_start(), count);
    let again = bench.run("--count --checkpoint c --node-limit 0 p").says(0, "this search is over");
    assert_eq!(again.stdout.trim_start(), count);
}

#[test]
fn sigterm_saves_the_search_and_ends_a_shard_in_good_order() {
    let bench = Bench::generated(ENDLESS);
    let mut child = bench.spawn("--count --shard 2/2 --checkpoint c p");
    wait_until(&mut child, || bench.saved_nodes().is_some());
    bench.0.shell(&format!("kill -TERM {}", child.id())).success();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(143));
    bench.0.write("2", output.stdout);
    bench.0.write("1", bench.run("--count --shard 1/2 --time-limit 0 p").stdout);
    bench.run("merge 1 2").says(3, "unfinished: shards 1-2");
}

#[test]
fn a_signal_saves_the_work_since_the_last_interval() {
    let bench = Bench::generated(FLOOD);
    // The cubes have certainly begun once more is out than a probe lists.
    let mut child = bench.spawn("--all --checkpoint c p");
    child.stdout.as_mut().unwrap().read_exact(&mut vec![0; 16 << 20]).unwrap();
    assert_eq!(field(&bench.0.read("c"), "route"), None);
    bench.0.shell(&format!("kill -TERM {}", child.id())).success();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(143));
    assert!(field(&bench.0.read("c"), "route").is_some());
}

#[test]
fn a_save_that_fails_midway_is_reported_and_the_search_goes_on() {
    let bench = Bench::generated(ENDLESS);
    let [folder, moved] = ["folder", "moved"].map(|name| bench.0.path().join(name));
    fs::create_dir(&folder).unwrap();
    let mut child =
        bench.spawn("--count --checkpoint folder/c --checkpoint-every 0.01 --threads 1 p");
    wait_until(&mut child, || folder.join("c").exists());
    fs::rename(&folder, moved).unwrap();
    let warning = BufReader::new(child.stderr.take().unwrap()).lines().next();
    let is_running = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(is_running && warning.unwrap().unwrap().contains("goes on unsaved: folder/c"));
}

#[test]
fn repeating_a_limited_command_ends_with_the_whole_answer() {
    let bench = Bench::of_sample("grid.txt");
    for question in ["--count --up-to-rotation", "--all", "--count --limit 500"] {
        let (answer, advances) = bench.persist(question);
        assert!(advances > 0, "{question}");
        assert_eq!(sorted(&answer), sorted(&bench.answer(&format!("{question} p"))));
    }
}

#[test]
fn a_proof_is_resumed_too() {
    let bench = Bench::of_sample("unsolvable.txt");
    let (answer, advances) = bench.persist("");
    assert!(answer == "pas de solution.\n" && advances > 0, "{advances}: {answer}");
}

#[test]
fn short_runs_finish_what_propagation_or_the_table_settles() {
    for name in ["tri5-two-families", "sq7-dominant-mirror", "tri6-bands-planted"] {
        let bench = Bench::of_sample(&format!("'{}.txt'", sample(&format!("structured/{name}"))));
        let whole = bench.run("--stats p");
        let stats = whole.stderr.split("nodes ").nth(1).unwrap();
        let nodes: u64 = stats.split(',').next().unwrap().parse().unwrap();
        let line = format!("--checkpoint c --node-limit {} p", nodes / 4);
        let mut runs = std::iter::repeat_with(|| bench.run(&line)).take(24);
        let last = runs.find(|run| run.status != 3).expect(name).success();
        let is_solved = |answer: &str| answer != "pas de solution.\n";
        assert_eq!(is_solved(&last), is_solved(&whole.stdout), "{name}");
    }
}

#[test]
fn a_limit_that_allows_no_progress_says_so() {
    let bench = Bench::generated(LONG);
    let run = bench.run("--count --checkpoint c --node-limit 10 p").says(3, "try a larger limit");
    assert_eq!(run.stdout, "limite atteinte.\n");
}

#[test]
fn solutions_that_outgrow_the_memory_stop_the_list() {
    let bench = Bench::generated(FLOOD);
    let run = bench.run("--all --checkpoint c --memory 16 p").says(3, "need a larger --memory");
    assert!(run.stdout.ends_with("\n\nlimite atteinte.\n"));
    assert_eq!(field(&bench.0.read("c"), "state"), Some("unfinished"));
}

#[test]
fn a_finished_checkpoint_repeats_its_answer_without_searching() {
    let unsolvable = "triominos --rows 3 --values 9 --kind unsolvable --seed 1";
    for bench in [SMALL, unsolvable].map(Bench::generated) {
        for question in ["--explain", "--count", "--all", "--all --limit 3", "--shard 1/2"] {
            let answer = bench.answer(&format!("{question} p"));
            bench.0.write("c", "");
            assert_eq!(bench.answer(&format!("{question} --checkpoint c p")), answer);
            let again = bench.run(&format!("{question} --checkpoint c --node-limit 0 p"));
            assert_eq!(again.says(0, "this search is over").stdout, answer);
        }
    }
}

#[test]
fn the_checkpoints_of_version_1_still_resume() {
    let pyramid = Bench::of_sample("pyramid.txt");
    let run = pyramid.run("--count --checkpoint pyramid.checkpoint p").says(0, "resuming");
    assert_eq!(run.stdout, "228207\n");

    // A shard that is resumed today must still fit the ones that were finished then.
    let grid = Bench::of_sample("grid.txt");
    let run = grid.run("--count --shard 2/2 --checkpoint grid.checkpoint p").says(0, "resuming");
    grid.0.write("resumed", run.stdout);
    assert_eq!(grid.answer("merge grid-1.shard resumed"), "512\n");

    let listing = Bench::of_sample("listing.txt");
    let run = listing.run("--all --checkpoint listing.checkpoint p").says(0, "starts again");
    assert_eq!(sorted(&run.stdout), sorted(&listing.answer("--all p")));
}

#[test]
fn the_checkpoint_of_version_3_goes_on_with_its_propagation() {
    let bench = Bench::of_sample(&format!("'{}'", sample("structured/sq7-dominant-mirror.txt")));
    // Were its propagation to start afresh, the run would need over 400,000 nodes.
    let run = bench.run("--checkpoint structured.checkpoint --node-limit 3.7e5 p");
    assert_eq!(run.says(0, "resuming").stdout, "pas de solution.\n");
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_left_alone() {
    let bench = Bench::of_sample("pyramid.txt");
    let sound = bench.0.read("pyramid.checkpoint");
    for (contents, line, cause) in [
        (&*sound, "--count grid.txt", "c: this checkpoint is for another problem"),
        (&sound, "--all p", "another question: 'count', not 'all'"),
        (&sound, "--count --limit 9 p", "not 'count limit 9'"),
        (&sound, "--count --up-to-rotation p", "not 'count up-to-rotation'"),
        (&sound, "--count --shard 1/2 p", "for shard 1/1, not 1/2"),
        (&sound[..sound.len() / 2], "--count p", "truncated"),
        (&sound.replace("solutions ", "solutions 1"), "--count p", "checksum"),
        (&sound.replace("checkpoint 1", "checkpoint 99"), "--count p", "a newer solveur"),
        (&sound.repeat(2), "--count p", "text follows"),
        (&bench.0.read("p"), "--count p", "c:1: not a checkpoint"),
    ] {
        bench.0.write("c", contents);
        assert_eq!(bench.run(&format!("--checkpoint c {line}")).says(2, cause).stdout, "");
        assert_eq!(bench.0.read("c"), contents);
    }
}

#[test]
fn what_cannot_work_is_refused_before_the_search() {
    let bench = Bench::generated(ENDLESS);
    for (line, cause) in [
        ("--count --checkpoint nowhere/c p", "nowhere/c: No such file"),
        ("--count --checkpoint . p", "an ordinary file"),
        ("--count --checkpoint - p", "the name of a file"),
        ("--count --checkpoint c p p", "takes one problem"),
        ("--count --checkpoint c p absent", "absent: No such file"),
        ("--count --checkpoint c", "no problem found"),
        ("--canonical --checkpoint c p", "cannot be used with"),
        ("--count --checkpoint-every 5 p", "needs --checkpoint"),
    ] {
        assert_eq!(bench.run(line).says(2, cause).stdout, "");
    }
    let malformed = bench.0.solveur(&["--checkpoint", "c"], "2 2\n1 1 0 0\n").says(2, "<stdin>");
    assert_eq!(malformed.stdout, "format incorrect.\n");
    assert_eq!(bench.saved_nodes(), None);
}
