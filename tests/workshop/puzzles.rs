//! The puzzles that people own: halves, named colours, listed pyramids, JSON and MiniZinc. The
//! counts come from a separate backtracker.

use crate::common::{TempDir, sample};
use crate::dialects::through_spreadsheet;
use crate::{TRIOMINOS, run};

/// Each file, the options that it needs, and its number of solutions.
const COUNTS: [(&str, &str, u32); 10] = [
    ("puzzles/halves-signed.txt", "", 116),
    ("puzzles/halves-case.txt", "--match halves", 116),
    ("puzzles/halves-named.txt", "", 32),
    ("puzzles/triangles-signed.txt", "", 222),
    ("puzzles/letters.txt", "--rim R", 8),
    ("puzzles/one-line.json", "", 4),
    ("puzzles/matrix.dzn", "", 2),
    ("puzzles/three-number-header.txt", "--rim free --no-turns --sides WNES", 1),
    ("puzzles/digits-in-rows.txt", "", 1),
    ("puzzles/viewer-link.txt", "", 1),
];

/// The files that have halves, names or triangles, and their options.
const NEW_NOTATIONS: [(&str, &str); 8] = [
    ("puzzles/halves-signed.txt", ""),
    ("puzzles/halves-case.txt", "--match halves"),
    ("puzzles/halves-named.txt", ""),
    ("puzzles/triangles-signed.txt", ""),
    ("puzzles/triangles-framed.csv", "--rim 0"),
    ("puzzles/letters.txt", "--rim R"),
    ("dialects/letters-any-rim.txt", "--rim free"),
    ("dialects/head-tail.txt", ""),
];

fn file(name: &str) -> String {
    std::fs::read_to_string(sample(name)).unwrap()
}

fn config(options: &str, text: impl AsRef<[u8]>) -> String {
    run(&format!("convert --to config {options}"), text).success()
}

#[test]
fn each_file_has_its_number_of_solutions() {
    for (name, options, count) in COUNTS {
        let counted = run(&format!("--count {options}"), file(name));
        assert_eq!(
            (counted.stdout, counted.stderr),
            (format!("{count}\n"), String::new()),
            "{name}"
        );
    }
    assert!(run("validate", file("puzzles/viewer-link.txt")).success().contains("score 12/12"));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs an optimised build: run it with --release")]
fn macmahons_squares_have_eight_times_the_published_count() {
    assert_eq!(run("--count", file("puzzles/macmahon-4x6.txt")).success(), "106624\n");
}

#[test]
fn each_file_survives_windows_and_spreadsheets() {
    for (name, options) in
        COUNTS.map(|(name, options, _)| (name, options)).into_iter().chain(NEW_NOTATIONS)
    {
        let text = file(name);
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let mut saved = vec![windows.encode_utf16().flat_map(u16::to_le_bytes).collect()];
        let titled =
            ["My own picture puzzle\n", "Puzzle 1 of 3\n"].map(|title| format!("{title}{text}"));
        saved
            .extend([windows, text.replace('\n', "\n\n")].into_iter().chain(titled).map(Vec::from));
        if !name.ends_with("json") && !name.ends_with("dzn") {
            let separators = [(",", ""), (";", ""), ("\t", ""), (",", "\"")];
            saved.extend(
                separators.map(|(mark, quote)| through_spreadsheet(&text, mark, quote).into()),
            );
        }
        let clean = config(options, &text);
        for bytes in saved {
            assert_eq!(config(options, &bytes), clean, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn a_doubtful_spelling_is_refused_with_the_option_that_settles_it() {
    let look_alike = file("puzzles/halves-named.txt").replace("/head", "H").replace("/tail", "T");
    let framed_by_minus_one = "2 2\n-1 1 2 -1\n-1 -1 3 1\n2 4 -1 -1\n3 -1 -1 4\n";
    for (text, option, count) in [
        (file("puzzles/halves-case.txt"), "--match halves", "116\n"),
        (look_alike, "--match halves", "32\n"),
        (file("puzzles/letters.txt"), "--rim R", "8\n"),
        (framed_by_minus_one.into(), "--rim -1", "4\n"),
    ] {
        assert_eq!(run("", &text).says(2, option).stdout, "format incorrect.\n");
        assert_eq!(run(&format!("--count {option}"), &text).success(), count);
    }
    run("", file("dialects/letters-any-rim.txt")).says(2, "--rim free");
    let header = "ID,Top,Right,Bottom,Left\n";
    run("", format!("{header}0,1,2,3,\n1,1,2,3,\n2,1,2,3,\n3,1,2,3,\n"))
        .says(2, "column 5 is blank");
    run("--rim Q", file("puzzles/letters.txt")).says(2, "no piece has that colour");
}

#[test]
fn letters_that_could_name_sides_are_still_colours() {
    let pieces = "B R G W\nW R G R\nG B B W\nG W R B\n";
    for text in [pieces.to_owned(), format!("2 2\n{pieces}"), format!("T R B L\n{pieces}")] {
        assert!(config("--rim free", &text).ends_with(&pieces.replace('\n', " -1 -1\n")), "{text}");
    }
}

#[test]
fn answers_keep_the_names_and_need_no_option_down_a_pipe() {
    let folder = TempDir::new();
    for (name, options) in NEW_NOTATIONS {
        let solved = run(options, file(name)).success();
        assert!(run("validate", &solved).success().contains("complete"), "{solved}");
        assert_eq!(run("", &solved).success(), solved);
        let first_colour = solved.lines().nth(2).unwrap().split(' ').next().unwrap();
        assert!(file(name).contains(first_colour));
        assert!(run("show", &solved).success().contains(first_colour));
        assert!(run("show --svg", &solved).success().contains(&format!(">{first_colour}<")));

        let lifted = run("edit r 1,1", &solved).success();
        assert!(run("validate", &lifted).success().contains("partial"));
        assert!(run("show --fits 1,1", &lifted).success().contains("to fill (1,1)\n  piece"));
        assert!(run("validate", run("hint", &lifted).success()).success().contains("complete"));

        let problem = folder.write("problem", config(options, file(name)));
        let check = |answer: &str| {
            run(&format!("check --exact {problem} {}", folder.write("answer", answer)), "")
        };
        check(&solved).success();
        let swapped = run("edit s 0,0 1,1", &solved).success();
        assert_eq!(check(&swapped).status, 1, "{swapped}");
        assert_eq!(check(&solved.replacen(&format!("\n{first_colour} "), "\nodd ", 1)).status, 1);
    }
}

#[test]
fn a_listed_pyramid_takes_a_rim() {
    let text = file("puzzles/triangles-framed.csv");
    let count = |options| run(options, &text).success().trim().parse::<u32>().unwrap();
    assert!((3..count("--count")).contains(&count("--count --rim 0")));
    run("", &text).says(0, "unless you give --rim 0");
    let solved = run("--rim 0", &text).success();
    assert!(solved.starts_with("pyramid 3\n# solveur rules 2: --rim 0 --match equal\n"));
    run("validate --rim 5", &solved).says(1, "");
    run("", text.replacen("2,6,5\n", "", 1)).says(2, "8 pieces make no pyramid");
    for slip in ["NaN", "N/A"] {
        run("", text.replacen('2', slip, 1))
            .says(2, &format!(":1: '{slip}' is not a whole number"));
    }
    assert_eq!(run("--count", "A B C\n".repeat(4)).success(), "3\n");
    run("", "pyramid 1\n1 2 3 0 1\n").says(2, ":2: (0,1) is off the pyramid of 1 row");
}

#[test]
fn three_lines_become_a_list_when_a_piece_is_placed() {
    let placed = run("edit p 3 1,1 t 1,1", TRIOMINOS).success();
    let header = "pyramid 2\n# solveur rules 2: --rim free --match equal\n";
    assert_eq!(placed, format!("{header}1 2 3 -1 -1\n4 5 8 -1 -1\n3 6 5 1 1\n6 7 9 -1 -1\n"));
    // The other formats of the stream are not disturbed.
    assert_eq!(run("--count", [&placed, TRIOMINOS, &placed].concat()).success(), "1\n\n3\n\n1\n");
    assert_eq!(run("", format!("{placed}{TRIOMINOS}")).success().matches('^').count(), 3);
}

#[test]
fn a_document_is_read_only_if_it_has_one_reading() {
    let json = file("puzzles/one-line.json");
    let pretty = json.replace('[', "[\n").replace(", ", ",\n  ");
    let array = &json[json.find("[[").unwrap()..json.find("]]").unwrap() + 2];
    let objects = array
        .replace("[[", "[{\"id\": 7, \"edges\": [")
        .replace("], [", "]}, {\"edges\": [")
        .replace("]]", "]}]");
    for text in [pretty, array.into(), objects, format!("pieces = {array}")] {
        assert_eq!(config("", &text), config("", &json), "{text}");
    }
    run("", json.replace("\"hints\": []", "\"hints\": [[0, 0, 1, 0]]"))
        .says(2, "'hints' may place");
    let placed = "{\"edges\": [0, 0, 5, 3], \"row\": 0}";
    run("", json.replace("[0, 0, 5, 3]", placed)).says(2, "'row' may place");
    run("", json.replace("[0, 0, 5, 3]", "[0, 0]")).says(2, "item 2 of the array");
    run("", format!("{{\"a\": {array}, \"b\": {array}}}")).says(2, "a second array");
    run("", &json[..json.len() / 2 + 20]).says(2, "do not close");
}

#[test]
fn any_other_file_gets_one_refusal_that_shows_what_to_write() {
    let noise: Vec<u8> =
        (0..20_000u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for (bytes, kind) in [
        (file("puzzles/sections.txt").into(), "[SECTIONS]"),
        ([b"\x89PNG\r\n\x1a\n", &noise[..]].concat(), "a picture"),
        ([b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01", &noise[..]].concat(), "a picture"),
        ([b"PK\x03\x04", &noise[..]].concat(), "a spreadsheet"),
        (noise, "a binary file"),
        (b"<?xml version=\"1.0\"?>\n<puzzle n=\"3\"/>\n".into(), "XML"),
        (b"{\n\"name\": \"x\",\n\"edges\": [1,\n2]\n}\n".into(), "JSON without"),
    ] {
        let refused = run("", bytes).says(2, kind).says(2, "write a line such as '3 3'");
        assert_eq!((&*refused.stdout, refused.stderr.lines().count()), ("format incorrect.\n", 1));
    }
    assert_eq!(run("--count", format!("[Problem1]\n{TRIOMINOS}")).says(0, "skipped").stdout, "3\n");
}

#[test]
fn shards_and_checkpoints_keep_halves_and_names() {
    let folder = TempDir::new();
    for (name, options) in NEW_NOTATIONS {
        let (text, all) = (file(name), format!("--all {options}"));
        let sorted = |list: String| {
            list.split("\n\n").map(String::from).collect::<std::collections::BTreeSet<_>>()
        };
        let shards =
            ["1/2", "2/2"].map(|shard| run(&format!("{all} --shard {shard}"), &text).success());
        assert!(shards[0].starts_with("solveur shard 3\n"));
        assert_eq!(
            sorted(run("merge", shards.concat()).success()),
            sorted(run(&all, &text).success())
        );
        let resume = format!(
            "--count {options} --checkpoint {}/{}",
            folder.path().display(),
            name.replace('/', "-")
        );
        run(&format!("{resume} --node-limit 1"), &text);
        assert_eq!(
            run(&resume, &text).success(),
            run(&format!("--count {options}"), &text).success()
        );
    }
    assert_eq!(run("merge", file("stored/named.shard")).success(), "32\n");
}

#[test]
fn messages_follow_the_language_and_answers_do_not() {
    let unsolvable = "2 2\n1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 -1 -1\n";
    for (options, text, french) in [
        ("", file("puzzles/halves-case.txt"), "les deux moitiés d'une image"),
        ("", file("puzzles/sections.txt"), "ceci semble être le format propre"),
        ("", file("misread/nswe-list.txt"), "les pièces ne s'assemblent pas"),
        ("", format!("Titre\n{TRIOMINOS}"), "avertissement : texte ignoré"),
        ("--explain --match halves", unsolvable.into(), "pas de solution : il resterait"),
        ("validate", "2 2\n0 0 0\n".into(), "il faut quatre couleurs"),
    ] {
        let [english, other] =
            ["en", "fr"].map(|code| run(&format!("{options} --language {code}"), &text));
        assert_eq!((&english.stdout, english.status), (&other.stdout, other.status));
        assert!(other.stderr.contains(french) && !english.stderr.contains(french), "{other:?}");
    }
}
