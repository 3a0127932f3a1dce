//! A student's backtracker for triominos, with the one fault that its argument names.
//!
//! The grading tests build it with `rustc`. It shares no code with solveur.

type Piece = [char; 3];

struct Search<'a> {
    fault: &'a str,
    pieces: Vec<Piece>,
    used: Vec<bool>,
    /// Left, right and flat face of each filled cell.
    board: Vec<Piece>,
}

impl Search<'_> {
    fn fill(&mut self) -> bool {
        let cell = self.board.len();
        if cell == self.pieces.len() {
            return true;
        }
        let row = cell.isqrt();
        let col = cell - row * row;
        let is_unchecked = self.fault == "skips-the-last" && cell + 1 == self.pieces.len();
        for index in 0..self.pieces.len() {
            if self.is_taken(index) {
                continue;
            }
            for [first, second, flat] in self.positions(self.pieces[index]) {
                let faces =
                    if col % 2 == 0 { [first, second, flat] } else { [second, first, flat] };
                let fits_left = col == 0 || faces[0] == self.board[cell - 1][1];
                let fits_above = col % 2 == 0 || flat == self.board[cell - 2 * row][2];
                if fits_left && fits_above || is_unchecked {
                    self.board.push(faces);
                    self.used[index] = true;
                    if self.fill() {
                        return true;
                    }
                    self.used[index] = false;
                    self.board.pop();
                }
            }
        }
        false
    }

    fn is_taken(&self, index: usize) -> bool {
        let is_used_twin = |(piece, &used)| used && piece == &self.pieces[index];
        match self.fault {
            "reuses" => false,
            "keeps-a-set" => self.pieces.iter().zip(&self.used).any(is_used_twin),
            _ => self.used[index],
        }
    }

    fn positions(&self, [a, b, c]: Piece) -> Vec<Piece> {
        let all = [[a, b, c], [b, c, a], [c, a, b], [b, a, c], [a, c, b], [c, b, a]];
        match self.fault {
            "two-turns" => all[..2].to_vec(),
            "flips" => all.to_vec(),
            _ => all[..3].to_vec(),
        }
    }
}

fn draw(board: &[Piece]) {
    for row in 0..board.len().isqrt() {
        let cells = &board[row * row..(row + 1) * (row + 1)];
        let tops = cells.iter().skip(1).step_by(2).map(|cell| format!("  {}  ^", cell[2]));
        let sides = cells.iter().map(|cell| format!("{} {}", cell[0], cell[1]));
        let bases = cells.iter().step_by(2).map(|cell| format!("/_{}_\\ ", cell[2]));
        let [tops, sides, bases]: [String; 3] = [tops.collect(), sides.collect(), bases.collect()];
        println!("  ^{tops}\n {sides}\n{bases}");
    }
}

fn answer(fault: &str, lines: &[&str]) {
    let values = |line: &str| line.chars().filter(char::is_ascii_alphanumeric).collect::<Vec<_>>();
    let (sides, bases) = (values(lines[1]), values(lines[2]));
    let pieces: Vec<Piece> =
        sides.chunks(2).zip(bases).map(|(pair, base)| [pair[0], pair[1], base]).collect();
    let mut search = Search { fault, used: vec![false; pieces.len()], pieces, board: Vec::new() };
    if fault == "chats" {
        println!("Probleme :\n{}\nResultat :", lines.join("\n"));
    }
    // Past four rows this search would only wait for the time limit.
    if fault != "always-no" && search.pieces.len() <= 16 && search.fill() {
        draw(&search.board);
    } else {
        println!("pas de solution.");
    }
}

fn main() {
    let fault = std::env::args().nth(1).expect("a fault, or none");
    let input = std::io::read_to_string(std::io::stdin()).expect("text");
    for paragraph in input.split("\n\n") {
        let lines: Vec<&str> = paragraph.lines().filter(|line| !line.is_empty()).collect();
        let problems = if fault == "needs-blank-lines" { 1 } else { usize::MAX };
        lines.chunks(3).take(problems).for_each(|problem| answer(&fault, problem));
    }
}
