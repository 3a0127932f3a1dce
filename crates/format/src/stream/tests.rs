use super::*;
use crate::lines::tests::Trickle;
use crate::squares::{Conventions, write_configuration};
use crate::triominos::{Spacing, write_problem, write_pyramid};
use puzzle::random::Random;
use puzzle::testing::puzzles::{planted, small_grid, small_grid_of_halves, small_pyramid_variant};
use puzzle::{Board, Names, Puzzle, either};

#[derive(Clone, Debug, PartialEq)]
enum Seen {
    Problem(AnyPuzzle),
    Malformed,
    Warning,
}

/// Every event but `Waiting`, with its line.
fn events(bytes: &[u8], step: usize, has_fast_path: bool) -> Vec<(Seen, u64)> {
    events_of(Reader::new(Trickle { bytes, step }, Dialect::default()), has_fast_path)
}

fn events_of(mut reader: Reader<impl Read>, has_fast_path: bool) -> Vec<(Seen, u64)> {
    reader.has_fast_path = has_fast_path;
    let mut events = Vec::new();
    while let Some(event) = reader.next_event().unwrap() {
        events.push(match event {
            Event::Problem(problem, line) => (Seen::Problem(problem.clone()), line),
            Event::Malformed(note) => (Seen::Malformed, note.line),
            Event::Warning(note) => (Seen::Warning, note.line),
            Event::Waiting => continue,
        });
    }
    events
}

fn problems(bytes: &[u8]) -> Vec<Seen> {
    let items = events(bytes, usize::MAX, true).into_iter().map(|(item, _)| item);
    items.filter(|item| *item != Seen::Warning).collect()
}

/// A problem of either kind, and its text. A third of the pyramids are wrapped.
fn draw(random: &mut Random) -> (Seen, Vec<u8>) {
    let mut text = Vec::new();
    if random.below(3) == 0 {
        let board = Board::grid(1 + random.below(3), 1 + random.below(3));
        let mut grid = planted(board, 12, random.word());
        if random.below(2) == 0 {
            grid = small_grid(random.word());
        }
        write_configuration(&mut text, &grid, Conventions::default());
        return (Seen::Problem(AnyPuzzle::Grid(grid)), text);
    }
    let pyramid = planted(
        Board::pyramid([1, 2, 3, 4, 5, 7][random.below(6)]),
        [9, 35][random.below(2)],
        random.word(),
    );
    pyramid
        .pieces
        .chunks([12, 99, 99][random.below(3)])
        .for_each(|group| write_problem(&mut text, group));
    (Seen::Problem(AnyPuzzle::Pyramid(pyramid)), text)
}

fn replace(bytes: &[u8], from: u8, to: &[u8]) -> Vec<u8> {
    bytes.split(|&byte| byte == from).collect::<Vec<_>>().join(to)
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let random = &mut Random::new(1);
    let changes: [(u8, &str); 10] = [
        (b'\n', "\n"),
        (b'\n', "\r"),
        (b'\n', "\r\n"),
        (b'\n', "\r\r\n"),
        (b'\n', "  \n "),
        (b'\n', "\n\n"),
        (b'\n', "\n# 1 2\n"),
        (b' ', "\t"),
        (b' ', "\u{a0}"),
        (b' ', "  "),
    ];
    for _ in 0..200 {
        let (items, texts): (Vec<_>, Vec<_>) = (0..5).map(|_| draw(random)).unzip();
        let clean =
            texts.join([&b""[..], b"\n", b"\n\n\n", b"```\nProbleme 2 :\n"][random.below(4)]);
        for (from, to) in changes {
            let changed = replace(&clean, from, to.as_bytes());
            assert_eq!(problems(&changed), items, "{}", String::from_utf8_lossy(&changed));
            assert_eq!(problems(changed.trim_ascii_end()), items);
        }
    }
}

#[test]
fn a_problem_comes_out_before_the_next_read() {
    let random = &mut Random::new(2);
    for _ in 0..200 {
        let text = replace(&draw(random).1, b'\n', [&b"\n"[..], b"\r", b"\r\n"][random.below(3)]);
        let mut reader = Reader::new(&text[..], Dialect::default());
        while matches!(reader.next_event(), Ok(Some(Event::Waiting))) {}
        assert!(reader.has_problem && !reader.lines.source_ended());
    }
}

fn has_extra_piece(bytes: &[u8]) -> bool {
    let mut reader = Reader::new(bytes, Dialect::default());
    while let Some(event) = reader.next_event().unwrap() {
        if let Event::Malformed(note) = event
            && let Some((_, counts)) = note.text.split_once(" grid needs ")
            && let [wanted, _, _, found] = counts.split(' ').collect::<Vec<_>>()[..]
            && found.parse::<usize>().unwrap() > wanted.parse().unwrap()
        {
            return true;
        }
    }
    false
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    const LIKELY: &[u8] = b" \n\r\t^/_\\#-,019Aaz\0\xa0\xff\x1a";
    let byte =
        if random.below(8) == 0 { random.word() as u8 } else { LIKELY[random.below(LIKELY.len())] };
    let at = random.below(bytes.len());
    match random.below(3) {
        0 => bytes[at] = byte,
        1 => bytes.insert(at, byte),
        _ => drop(bytes.remove(at)),
    }
}

#[test]
fn neither_the_fast_path_nor_the_size_of_reads_changes_anything() {
    let random = &mut Random::new(3);
    for _ in 0..3000 {
        let mut bytes = [draw(random).1, draw(random).1].join(&b"\n"[..random.below(2)]);
        bytes = replace(&bytes, b'\n', [&b"\n"[..], b"\r\n", b"  \n "][random.below(3)]);
        (0..[0, 1, 1, 2, 9][random.below(5)]).for_each(|_| mutate(&mut bytes, random));
        let general = events(&bytes, usize::MAX, false);
        assert_eq!(events(&bytes, usize::MAX, true), general, "{}", bytes.escape_ascii());
        // A whole grid is answered before a read, so an extra piece that comes later is refused
        // on its own.
        if !has_extra_piece(&bytes) {
            assert_eq!(events(&bytes, 1 + random.below(200), true), general);
        }
    }
}

/// A list of either shape, with signed halves or with names.
fn draw_list(random: &mut Random) -> (AnyPuzzle, Vec<u8>) {
    let mut any = match random.below(2) {
        0 => AnyPuzzle::Grid(small_grid_of_halves(random.word())),
        _ => AnyPuzzle::Pyramid(Puzzle { was_list: true, ..small_pyramid_variant(random.word()) }),
    };
    let mut text = Vec::new();
    either!(&mut any, puzzle => {
        if random.below(2) == 0 {
            let name = |value: u32| format!("picture{}/{}", value.div_ceil(2), ["tail", "head"][value as usize % 2]);
            puzzle.names = Names::new(["0".into()].into_iter().chain((1..=60).map(name)).collect());
        }
        write_configuration(&mut text, puzzle, Conventions::default());
    });
    (any, text)
}

#[test]
fn lists_with_halves_and_names_read_back_among_other_problems() {
    let random = &mut Random::new(7);
    for _ in 0..500 {
        let [(first, one), (second, other)] = [(); 2].map(|()| draw_list(random));
        let (plain, between) = draw(random);
        let bytes = [&one[..], &other, &between, &one].join(&b"\n"[..random.below(2)]);
        let found = problems(&bytes);
        let shown = String::from_utf8_lossy(&bytes);
        assert!(found.len() == 4 && found[2] == plain && found[0] == found[3], "{shown}");
        for (read, written) in found.iter().zip([first, second]) {
            let Seen::Problem(read) = read else { panic!("{shown}") };
            let [read, written] = [read, &written].map(|any| {
                let mut text = Vec::new();
                either!(any, puzzle => write_configuration(&mut text, puzzle, Conventions::default()));
                text
            });
            assert_eq!(read, written, "{shown}");
        }
        assert_eq!(events(&bytes, 1 + random.below(200), true), events(&bytes, usize::MAX, false));
    }
}

#[test]
fn a_pause_after_titles_under_a_header_changes_nothing() {
    let text = b"pyramid 1\nR R G G\nG R R G\nB G R G\n";
    assert_eq!(events(text, 1, true), events(text, usize::MAX, true));
}

#[test]
fn the_fast_path_changes_nothing_among_answers() {
    let random = &mut Random::new(6);
    for _ in 0..3000 {
        let item = |_| {
            let (board, mut text) = (Board::pyramid(1 + random.below(5)), Vec::new());
            let pieces = planted(board, [9, 35, 40][random.below(3)], random.word()).pieces;
            match random.below(4) {
                0 => text = draw(random).1,
                1 => text.extend(b"pas de solution.\n"),
                _ => write_pyramid(&mut text, board, &pieces, Spacing::Plain),
            }
            text
        };
        let mut bytes = [(); 4].map(item).join(&b"\n"[..random.below(2)]);
        (0..[0, 1, 1, 2, 9][random.below(5)]).for_each(|_| mutate(&mut bytes, random));
        let [fast, general] = [true, false].map(|has_fast_path| {
            events_of(Reader::new(&bytes[..], Dialect::default()).and_answers(), has_fast_path)
        });
        assert_eq!(fast, general, "{}", bytes.escape_ascii());
    }
}

#[test]
fn the_fast_path_takes_plain_lines_of_squares() {
    let read = |line: &str| {
        let (piece, bytes) =
            fast_path::square(format!("{line}\n1 ").as_bytes(), line.starts_with('-'))?;
        Some((<[i64; 6]>::try_from([&piece.colours[..], &piece.position].concat()).unwrap(), bytes))
    };
    assert_eq!(read("-1 2 -30 0"), Some(([-1, 2, -30, 0, -1, -1], 11)));
    assert_eq!(read("-0 2 3 4"), None);
    assert_eq!(read("0 12 345 6 -1 -1"), Some(([0, 12, 345, 6, -1, -1], 17)));
    assert_eq!(read("0 1 2 3 10 0\r"), Some(([0, 1, 2, 3, 10, 0], 14)));
    assert_eq!(read("0 1 2 3 "), Some(([0, 1, 2, 3, -1, -1], 9)));
    assert_eq!(["0 1 2 3456", "0 1 2 3 4", "0 1 2 3 -1 -10", "0 1 2"].map(read), [None; 4]);
}

#[test]
fn the_fast_path_takes_our_spacing_and_the_courses() {
    let ours = "\n  ^     ^     ^     ^\n 1 2   3 4   5 6   7 8\n/_A_\\ /_B_\\ /_C_\\ /_D_\\\n";
    let mut puzzle = Puzzle::new(Board::pyramid(1), Vec::new());
    for text in [ours.to_owned(), ours.replace('\n', "  \r\n ").trim_end_matches(' ').to_owned()] {
        let taken = Taken { bytes: text.len(), blank_lines: 1 };
        assert_eq!(fast_path::triominos(text.as_bytes(), &mut puzzle), Some(taken));
        assert_eq!(puzzle.pieces, [[1, 2, 10], [3, 4, 11], [5, 6, 12], [7, 8, 13]]);
    }
}

#[test]
fn a_problem_that_lost_a_line_or_a_word_gets_exactly_one_answer() {
    let random = &mut Random::new(4);
    for _ in 0..5000 {
        let [before, (item, text), after] = [(); 3].map(|()| draw(random));
        let mut lines: Vec<Vec<u8>> =
            text.split_inclusive(|&byte| byte == b'\n').map(Vec::from).collect();
        let line = random.below(lines.len());
        let is_grid = matches!(item, Seen::Problem(AnyPuzzle::Grid(_)));
        match random.below(3) {
            0 => lines[line].clear(),
            1 => lines[line].insert(2, b'?'),
            // With one piece after it, `1 1` would be a sound grid.
            _ if is_grid && line > 0 && line + 2 != lines.len() => {
                lines[line] =
                    [&b"1 1\n"[..], b"0 1\n", b"5 7\n", b"1 2 3\n"][random.below(4)].to_vec()
            }
            _ => lines[line].clear(),
        }
        // With no header and no blank line, the pieces would be extra ones of the grid before.
        let blank_lines = random.below(2).max(usize::from(is_grid && lines[0].is_empty()));
        let bytes = [before.1, lines.concat(), after.1].join(&b"\n"[..blank_lines]);
        assert_eq!(
            problems(&bytes),
            [before.0, Seen::Malformed, after.0],
            "\n{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn any_bytes_leave_the_neighbours_unharmed() {
    let random = &mut Random::new(5);
    for _ in 0..5000 {
        let [before, (_, mut text), after] = [(); 3].map(|()| draw(random));
        (0..1 + random.below(12)).for_each(|_| mutate(&mut text, random));
        if random.below(10) == 0 {
            text.fill_with(|| random.word() as u8);
        }
        let bytes = [before.1, text, b"1 1\n0 0 0 0".to_vec(), after.1].join(&b"\n\n"[..]);
        let found = problems(&bytes);
        let lone = Puzzle::new(Board::grid(1, 1), vec![[0; 4]]);
        let guard = Seen::Problem(AnyPuzzle::Grid(lone));
        assert!(
            found[0] == before.0 && found.ends_with(&[guard, after.0]),
            "{}",
            bytes.escape_ascii()
        );
    }
}

/// Groups of these widths, where 0 is a blank line. Gives the sizes read, `!` and `w`.
fn joined(widths: &[usize], line_end: &str) -> String {
    let mut text = Vec::new();
    for &width in widths {
        write_problem(&mut text, &vec![[1, 2, 3]; width]);
        text.extend((width == 0).then_some(b'\n'));
    }
    let name = |(item, _)| match item {
        Seen::Problem(AnyPuzzle::Pyramid(puzzle)) => puzzle.pieces.len().to_string(),
        Seen::Warning => "w".into(),
        _ => "!".into(),
    };
    let events = events(&replace(&text, b'\n', line_end.as_bytes()), usize::MAX, true);
    events.into_iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn groups_of_twelve_are_joined() {
    for (widths, expected) in [
        (&[12, 4, 4][..], "16 4"),
        (&[12], "!"),
        (&[12, 12, 12], "36"),
        (&[12, 12, 12, 0, 4], "36 4"),
        (&[12, 12, 12, 12, 1], "49"),
        (&[12, 9, 0, 4], "! 4"),
        (&[12, 16], "! 16"),
        (&[12, 0, 4], "! 4"),
        (&[12, 0, 9], "! 9"),
        (&[12, 0, 12, 4], "! 16"),
        (&[12, 0, 12, 0, 12, 0, 1], "! ! ! 1"),
    ] {
        assert_eq!([joined(widths, "\n"), joined(widths, "\n\n")], [expected; 2], "{widths:?}");
    }
    assert_eq!(joined(&[12, 12, 12, 4], "\n"), "!");
}

#[test]
fn limits_are_met_exactly() {
    let is_read = |text: &[u8]| problems(text) != [Seen::Malformed];
    let grid = |rows: usize, cols: usize, colours: usize| {
        let piece = |index| format!("0 0 0 {} -1 -1\n", 1 + index % colours);
        format!("{rows} {cols}\n{}", (0..rows * cols).map(piece).collect::<String>()).into_bytes()
    };
    assert!(is_read(&grid(256, 256, 1000)));
    assert!(
        !is_read(&grid(257, 1, 1)) && !is_read(&grid(1, 257, 1)) && !is_read(&grid(40, 40, 1001))
    );
    for rows in [2000, 2001] {
        let lines = ["^ ", "1 2 ", "/_3_\\"].map(|piece| piece.repeat(rows * rows));
        assert_eq!(is_read(lines.join("\n").as_bytes()), rows == 2000);
    }
}
