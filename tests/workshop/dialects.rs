//! Other people's files. The counts come from a separate backtracker.

use crate::common::{TempDir, sample};
use crate::{COMPLETE, PYRAMID, TRIOMINOS, run};

const READ_DIRECTLY: [(&str, &str); 9] = [
    ("named-columns", "4\n"),
    ("size-alone", "4\n"),
    ("no-header", "4\n"),
    ("zero-header", "4\n"),
    ("four-line-header", "4\n"),
    ("flags-header", "4\n"),
    ("id-column", "4\n"),
    ("csv-blank-frame", "4\n"),
    ("tetravex-digits", "1\n"),
];

fn file(name: &str) -> String {
    std::fs::read_to_string(sample(&format!("dialects/{name}.txt"))).unwrap()
}

fn config(text: impl AsRef<[u8]>) -> String {
    run("convert --to config", text).success()
}

/// The cells of a file, padded to the longest row, with no leading zero left.
pub fn through_spreadsheet(text: &str, separator: &str, quote: &str) -> String {
    let rows: Vec<Vec<&str>> = text.lines().map(|l| l.split([' ', ',', ';']).collect()).collect();
    let width = rows.iter().map(Vec::len).max().unwrap();
    let line = |row: &Vec<&str>| {
        let cell = |column| {
            let cell: &str = row.get(column).copied().unwrap_or("");
            format!("{quote}{}{quote}", cell.parse().map_or(cell.into(), |n: u32| n.to_string()))
        };
        (0..width).map(cell).collect::<Vec<_>>().join(separator) + "\r\n"
    };
    rows.iter().map(line).collect()
}

#[test]
fn each_dialect_is_read_without_an_option() {
    for (name, count) in READ_DIRECTLY {
        let counted = run("--count", file(name));
        assert_eq!((&*counted.stdout, &*counted.stderr), (count, ""), "{name}");
        run("validate", run("", file(name)).success()).success();
        run("show", file(name)).success();
        run("estimate", file(name)).success();
    }
}

#[test]
fn each_dialect_survives_windows_and_spreadsheets() {
    for (name, _) in READ_DIRECTLY {
        let text = file(name);
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let mut saved = vec![windows.encode_utf16().flat_map(u16::to_le_bytes).collect()];
        saved
            .extend([windows, text.replace('\n', "\n\n"), format!("Set 1\n{text}")].map(Vec::from));
        for (separator, quote) in [(",", ""), (";", ""), ("\t", ""), (",", "\"")] {
            saved.push(through_spreadsheet(&text, separator, quote).into());
        }
        for bytes in saved {
            assert_eq!(config(&bytes), config(&text), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn headers_ids_and_blank_sides_combine() {
    let list = file("no-header");
    let each = |write: &dyn Fn(usize, [&str; 4]) -> String| -> String {
        let sides =
            list.lines().map(|line| line.split(' ').collect::<Vec<_>>().try_into().unwrap());
        sides.enumerate().map(|(index, sides)| write(index, sides) + "\n").collect()
    };
    let ids = each(&|id, sides| format!("{id};{}", sides.join(";")));
    let blanks = each(&|_, sides| sides.join(",").replace('0', ""));
    let shuffled = each(&|id, [n, e, s, w]| format!("{w},P{id},{s},{n},{e}"));
    for text in [
        format!("ntiles: 9\n{ids}"),
        format!("3 3\n{ids}"),
        format!("9\n{list}"),
        format!("c a comment\n3\nc 3 by 3\n{list}"),
        format!(",top,right,bottom,left\n{ids}"),
        format!("3 3\nN E S W\n{list}"),
        format!("WEST,Piece name,south_colour,North,EastEdge\n{shuffled}"),
        format!("3,3\n{blanks}"),
        format!("3,3,,\n{blanks}"),
        format!("top,right,bottom,left\n{blanks}"),
        blanks,
        each(&|id, sides| format!("{{{}}}, // piece {id}", sides.join(", "))),
        each(&|id, sides| format!("p{id}: {}", sides.join(" "))),
    ] {
        assert_eq!(config(&text), config(&list), "{text}");
    }
    let stream = [file("size-alone"), file("id-column"), file("named-columns")];
    assert_eq!(run("--count", stream.join(TRIOMINOS)).success(), "4\n\n3\n\n4\n\n3\n\n4\n");
}

#[test]
fn a_list_without_a_size_takes_the_shape_of_its_frame() {
    let oblong = run("generate squares --size 3x5 --seed 1", "").success();
    let list = run("convert --to pieces", &oblong).success().replacen("3 5\n", "", 1);
    assert_eq!(run("convert --to config", &list).says(0, "frame fits 3 x 5").stdout, oblong);
    assert!(run("convert --size 5x3", &list).success().starts_with("5 3\n"));
    run("--rim free", &list).says(2, "--size ROWSxCOLS");
}

#[test]
fn a_line_may_hold_several_pieces() {
    let by = |list: &str, width| -> String {
        let pieces: Vec<&str> = list.lines().collect();
        pieces.chunks(width).map(|row| row.join("   ") + "\n").collect()
    };
    let list = file("no-header");
    let array = format!("[[{}]]", list.trim().replace(' ', ",").replace('\n', "],["));
    let rows = by(&list, 3);
    let saved = through_spreadsheet(&rows.replace("   ", " "), ";", "");
    for text in
        [format!("3 3\n{rows}"), format!("3\n{rows}"), by(&list, 2), array, saved, by(&list, 3)]
    {
        assert_eq!(config(&text), config(&list), "{text}");
    }
    let tall = run("generate squares --size 5x3 --seed 1", "").success();
    let pieces = run("convert --to pieces", &tall).success().replacen("5 3\n", "", 1);
    assert_eq!(config(by(&pieces, 3)), tall);
    run("", rows.replace("4 4 0 0", "4 x 0 0")).says(2, ":2: 'x' is not a whole number");
    run("", "1 2 3 4 5 6 7 8\n".repeat(3)).says(2, "belongs to no problem");
}

#[test]
fn options_override_a_dialect() {
    assert_eq!(run("--count --sides NESW", file("size-alone")).success(), "0\n");
    assert_eq!(run("--count --rim 0", file("tetravex-digits")).success(), "0\n");
}

#[test]
fn a_damaged_list_gets_its_line_and_cause() {
    for (text, message) in [
        (file("id-column").replace("3 1 0", "2 1 0"), ":3: of five columns the first is an id"),
        (file("no-header").replace("4 4 0 0", "4 4 0 "), ":4: expected four colours, found 3"),
        (file("size-alone").replace("1 0 0 2\n", ""), ":1: a 3 x 3 grid needs 9 pieces, found 8"),
        (file("flags-header").replace("1 2 0 0\n", ""), ":1: a 3 x 3 grid needs 9 pieces, found 8"),
        (
            file("flags-header").replace("1 0 3 3", "1 1 3 3"),
            ":1: the header says that colours are signed",
        ),
        (file("tetravex-digits").replace("2490", "24901"), ":2: expected four digits"),
        (format!("ntiles: 16\n{}", file("id-column")), ":1: the header announces 16 pieces"),
        (file("size-alone").replace("\n1 0 0 2", "\n#REF! 0 0 2"), ":2: '#REF!' is not a colour"),
        (format!("N;E;S;W\n{}", "1;2;3;\n".repeat(4)), ":2: column 4 is blank in every row"),
        (PYRAMID.into(), ":1: this is a drawn pyramid"),
    ] {
        assert_eq!(run("", text).says(2, message).stdout, "format incorrect.\n");
    }
}

#[test]
fn a_misread_list_is_refused_with_the_options_that_mend_it() {
    for (name, options, count) in [
        ("nswe-corners-mixed", "--sides NSWE", "4\n"),
        ("nswe-corners-look-adjacent", "--sides NSWE", "4\n"),
        ("frame-not-zero", "--rim 7", "4\n"),
        ("tetravex", "--rim free --no-turns --sides WNES", "1\n"),
    ] {
        assert_eq!(run("", file(name)).says(2, options).stdout, "format incorrect.\n");
        assert_eq!(run(&format!("--count {options}"), file(name)).success(), count);
    }
    assert_eq!(run("", file("typo-explain")).stderr, "");
    let explained = run("--explain", file("typo-explain")).says(0, "colour 1 is on");
    assert_eq!(explained.says(0, "colour 4 is on").stdout, "pas de solution.\n");
}

#[test]
fn rules_travel_down_a_pipe() {
    let solved = run("--rim free --no-turns --sides WNES", file("tetravex")).success();
    let positions: Vec<&str> = solved.lines().skip(2).map(|line| &line[8..]).collect();
    assert_eq!(positions, ["2 1", "0 1", "1 2", "0 0", "1 1", "1 0", "2 2", "0 2", "2 0"]);
    for text in [solved.clone(), through_spreadsheet(&solved, ";", "\"")] {
        assert!(run("validate", text).success().contains("no conflict, score 12/12\n"));
    }
    let lifted = run("edit l 0,0 2,2", &solved).success();
    assert_eq!(run("--count", &lifted).success(), "1\n");
    run("edit t 0,0", &solved).says(1, "--no-turns");
    run("validate --rim 0", &solved).says(1, "");
}

#[test]
fn version_1_of_the_line_of_rules_stays_as_it_is() {
    let text = "1 1\n# solveur rules 1: --rim 7 --no-turns --sides WNES --base 1\n1 2 3 4 1 1\n";
    let options = "convert --to config --sides WNES --base 1";
    assert_eq!(run(options, text).success(), text);
    assert_eq!(config(text), "1 1\n# solveur rules 1: --rim 7 --no-turns\n2 3 4 1 0 0\n");
    run(options, text.replace("rules 1", "rules 3")).says(2, ":2: rules of version '3'");
    run(options, text.replace("rim 7", "rim ?")).says(2, ":2: the rules go wrong at '--rim'");
}

#[test]
fn every_command_takes_a_link_for_a_file() {
    let link = run("convert --to bucas", COMPLETE).success();
    for command in ["solve", "estimate", "optimise --node-limit 9 --seed 1", "validate", "show"] {
        run(&format!("{command} {link}"), "").success();
        run(&format!("{command} https://e2.bucas.name/#puzzle=Clues"), "")
            .says(2, "holds no piece");
    }
    let (folder, partial) = (TempDir::new(), link.replace("daae", "aaaa"));
    let set = folder.write("set", COMPLETE);
    assert_eq!(run(&format!("--pieces {set} {partial}"), "").success(), COMPLETE);
}
