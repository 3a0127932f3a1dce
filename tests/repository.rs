//! What the repository promises about its own files.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::solveur;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn problems(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(root().join("testdata").join(folder)).unwrap();
    let paths = paths.map(|entry| entry.unwrap().path());
    let problems: Vec<_> = paths.filter(|path| path.extension().unwrap() == "txt").collect();
    assert!(problems.len() > 10);
    problems
}

#[test]
fn the_readme_is_short_plain_text() {
    let readme = fs::read_to_string(root().join("README")).unwrap();
    assert!(readme.lines().count() <= 300);
    for line in readme.split('\n') {
        assert!(line.chars().count() < 80, "too long: {line}");
        assert!(!line.contains(char::is_control) && !line.contains("```"), "not plain: {line}");
    }
}

#[test]
fn problems_with_one_right_answer_get_its_bytes() {
    let is_unique = |path: &PathBuf| path.to_str().unwrap().ends_with("-unique.txt");
    let unique = problems("solvable").into_iter().filter(is_unique);
    for (path, count) in unique
        .map(|path| (path, "1"))
        .chain(problems("unsolvable").into_iter().map(|path| (path, "0")))
    {
        let problem = fs::read(&path).unwrap();
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        assert_eq!(solveur(&[], &problem).success(), expected, "{path:?}");
        let counts = solveur(&["--count", "--up-to-rotation"], &problem).success();
        assert!(counts.split_whitespace().all(|found| found == count), "{path:?}: {counts}");
    }
}
