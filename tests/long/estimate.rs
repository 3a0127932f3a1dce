use crate::{Bench, ENDLESS, SMALL, field};

fn figure(estimate: &str, key: &str) -> f64 {
    field(estimate, key).unwrap().split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_sampled_estimate_is_within_a_factor_of_two() {
    let bench = Bench::of_sample("grid.txt");
    let (estimate, result) = (bench.answer("estimate p"), bench.answer("--count --shard 1/1 p"));
    assert!(estimate.contains("(sampled)") && figure(&estimate, "seconds") > 0.0);
    for key in ["nodes", "solutions"] {
        let ratio = figure(&estimate, key) / figure(&result, key);
        assert!((0.5..2.0).contains(&ratio), "{key}: {ratio}");
    }
}

#[test]
fn each_problem_of_a_stream_gets_its_answer() {
    let bench = Bench::generated(SMALL);
    bench.0.write("bad", "2 2\n1 1 0 0\n");
    let run = bench.run("estimate p bad p").says(2, "bad:");
    let answers: Vec<_> = run.stdout.split("\n\n").collect();
    assert!(answers.len() == 3 && answers[1] == "format incorrect.");
    assert_eq!(field(answers[2], "solutions"), Some("384 (counted)"));
    bench.run("estimate").says(2, "no problem");
    let stopped = Bench::generated(ENDLESS).run("estimate --time-limit 0 p");
    assert_eq!(stopped.says(3, "--time-limit").stdout, "limite atteinte.\n");
}
