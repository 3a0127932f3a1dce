use crate::{COMPLETE, PARTIAL, PYRAMID, TRIOMINOS, run};

#[test]
fn a_grid_has_coordinates_marked_conflicts_and_numbered_pieces() {
    let expected = "\
2x2 grid, partial: 2 of 4 pieces placed, 2 conflicts

       0         1
  +---------+*********+
  |    0    *   12    |
0 |0  #1   1*5  #2   0|
  |    2    *    3    |
  +---------+---------+
  |         |         |
1 |         |         |
  |         |         |
  +---------+---------+

Unplaced pieces:
+---------+ +---------+
|    2    | |    0    |
|0  #3   4| |3  #4   0|
|    0    | |    4    |
+---------+ +---------+

Conflicts, drawn as stars:
  (0,0) east is 1 but (0,1) west is 5
  (0,1) north is 12 but the rim is 0
";
    assert_eq!(run("show", PARTIAL.replace("0 0 3 1", "12 0 3 5")).success(), expected);
}

#[test]
fn a_pyramid_shows_each_face_in_its_place() {
    let expected = r"pyramid of 2 rows, complete: 4 pieces placed, 1 conflict, score 2/3

            +
           / \
          /0,0\
0        /1   2\
        /   3   \
       +---------+
      / *   3   / \
     /1,0*Z   6/1,2\
1   /4   5*1,1/6   7\
   /   8   * /   9   \
  +---------+---------+

Conflicts, drawn as stars:
  (1,0) right is 5 but (1,1) left is Z
";
    assert_eq!(run("show", PYRAMID.replace("55", "5Z")).success(), expected);
}

#[test]
fn colour_adds_nothing_but_colour() {
    let stream = [TRIOMINOS, PYRAMID, PARTIAL].concat();
    let [plain, coloured] = ["show", "affiche --colour always"].map(|l| run(l, &stream).success());
    assert!(!plain.contains('\x1b') && coloured.contains("\x1b[38;5;16;48;5;"));
    let text = |part: &'_ str| part.split_once('m').unwrap().1.to_owned();
    assert_eq!(format!("m{coloured}").split('\x1b').map(text).collect::<String>(), plain);
}

#[test]
fn answers_pass_through_with_their_status() {
    for (phrase, status) in
        [("pas de solution.", 0), ("format incorrect.", 2), ("limite atteinte.", 3)]
    {
        let shown = run("show", format!("{phrase}\n\n{PYRAMID}")).says(status, "").stdout;
        assert!(shown.starts_with(&format!("{phrase}\n\npyramid of 2 rows")));
    }
    assert_eq!(run("show --svg", "").says(2, "no problem").stdout, "");
}

#[test]
fn a_stream_is_one_svg_document_with_every_face_labelled() {
    let stream = [TRIOMINOS, PYRAMID, PARTIAL, &COMPLETE.replace("3 0 0 4", "77 0 0 4")].concat();
    let svg = run("show --svg", stream).success();
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    let count = |text| svg.matches(text).count();
    assert_eq!([count("<svg"), count(r#"font-size="14""#), count(">77<")], [1, 8 * 3 + 8 * 4, 1]);
    assert_eq!(count("<path"), 2, "a cross for each face in conflict");
    assert_eq!(count("<"), count(">"));
}

#[test]
fn halves_are_drawn_as_two_parts_and_text_can_be_left_out() {
    let halves = "1 2\n# solveur rules 2: --rim 0 --match halves\n0 1 0 0 0 0\n0 0 0 -1 0 1\n";
    let count = |options: &str, text| {
        run(&format!("show --svg {options}"), halves).success().matches(text).count()
    };
    assert_eq!(
        count("", r##"Z" fill="#f8c63d""##),
        2,
        "both halves have the first picture's colour"
    );
    // The caption, 8 faces, 2 pieces, a row and 2 columns.
    assert_eq!(
        ["", "--no-caption", "--no-labels", "--no-caption --no-labels"]
            .map(|options| count(options, "<text")),
        [14, 13, 1, 0]
    );
    run("show --no-labels", halves).says(2, "need --svg");
}

#[test]
fn a_picture_past_the_limit_is_refused() {
    let large = run("generate triominos --rows 257 --seed 1", "").success();
    assert_eq!(run("show --svg", large).says(2, "at most 65536 pieces").stdout, "");
}
