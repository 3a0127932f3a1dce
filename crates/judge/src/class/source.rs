//! Enough of a source file's text to tell where a program starts.

use std::path::{Path, PathBuf};

use super::tree;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolchain {
    C,
    Cpp,
    Java,
    Rust,
    Python,
}

impl Toolchain {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match tree::extension(path).as_str() {
            "c" if path.extension()? == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "py" => Self::Python,
            _ => return None,
        })
    }
}

pub struct SourceFile {
    /// From the project's folder.
    pub path: PathBuf,
    pub toolchain: Toolchain,
    pub has_main: bool,
    /// The files that it includes, or the modules that it imports, without their folders.
    pub uses: Vec<String>,
    pub java: JavaNames,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct JavaNames {
    pub public_class: Option<String>,
    /// With its package.
    pub main_class: Option<String>,
}

impl SourceFile {
    pub fn read(folder: &Path, path: &Path) -> Option<Self> {
        let toolchain = Toolchain::of(path)?;
        let text = String::from_utf8_lossy(&tree::head(&folder.join(path), MAX_BYTES)).into_owned();
        let tokens = tokens(&text);
        let java =
            if toolchain == Toolchain::Java { java_names(&tokens) } else { JavaNames::default() };
        let has_main = match toolchain {
            Toolchain::Python => !path.ends_with("__init__.py") && !path.ends_with("setup.py"),
            _ => tokens.windows(2).any(|pair| pair == ["main", "("]),
        };
        Some(Self { path: path.to_owned(), toolchain, has_main, uses: uses(&text), java })
    }

    /// Whether another file brings this one in, so that it is neither compiled nor run itself.
    pub fn is_used_by(&self, other: &Self) -> bool {
        let name = if self.toolchain == Toolchain::Python {
            self.path.file_stem()
        } else {
            self.path.file_name()
        };
        other.path != self.path && other.uses.iter().any(|used| Some(used.as_ref()) == name)
    }
}

fn uses(text: &str) -> Vec<String> {
    let lines = text.lines().map(str::trim);
    let lines = lines.filter(|line| {
        ["#include", "import ", "from "].iter().any(|start| line.starts_with(start))
    });
    let words = lines.flat_map(|line| {
        let dot = if line.starts_with('#') { ' ' } else { '.' };
        // What follows `from M import` may be a function, whose name a file shares by chance.
        let line = line.split(" import ").next().unwrap_or_default();
        line.split([' ', ',', '"', '/', ';', dot])
    });
    words.map(str::to_owned).collect()
}

fn is_word(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_' || mark == '$'
}

/// The words and marks of a language like C, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let past = |end: &str| text[2..].find(end).map_or(text.len(), |at| 2 + at + end.len());
        let length = match text.as_bytes() {
            [b'/', b'/', ..] => past("\n"),
            [b'/', b'*', ..] => past("*/"),
            [b'\'', b'\\', _, b'\'', ..] => 4,
            [b'\'', _, b'\'', ..] => 3,
            [b'"', ..] => string_length(text),
            _ if first.is_whitespace() => first.len_utf8(),
            _ => {
                let word = text.find(|mark| !is_word(mark)).unwrap_or(text.len());
                tokens.push(&text[..word.max(first.len_utf8())]);
                word.max(first.len_utf8())
            }
        };
        text = &text[length..];
    }
    tokens
}

fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let mut is_end = |byte| {
        let is_end = byte == b'\n' || byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    text.bytes().skip(1).position(&mut is_end).map_or(text.len(), |at| at + 2)
}

fn java_names(tokens: &[&str]) -> JavaNames {
    let (mut names, mut package, mut class) = (JavaNames::default(), String::new(), "");
    let (mut depth, mut is_public) = (0, false);
    for at in 0..tokens.len() {
        match (&tokens[at..], depth) {
            (["{", ..], _) => depth += 1,
            (["}", ..], _) => depth -= 1,
            (["package", rest @ ..], 0) if package.is_empty() => {
                package =
                    rest.iter().copied().take_while(|&token| token != ";").chain(["."]).collect();
            }
            (["public", ..], 0) => is_public = true,
            (["class" | "interface" | "enum" | "record", name, ..], 0)
                if name.starts_with(is_word) =>
            {
                class = name;
                if std::mem::take(&mut is_public) {
                    names.public_class = Some(class.to_owned());
                }
            }
            (["void", "main", "(", ..], 1) if names.main_class.is_none() => {
                names.main_class = Some(format!("{package}{class}"));
            }
            _ => {}
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_hide_nothing_and_start_nothing() {
        let text =
            "/* int main() { */ char q = '\"', b = '\\\\'; // main(\nputs(\"main(\\\" é\"); é";
        assert_eq!(tokens(text).join(" "), "char q = , b = ; puts ( ) ; é");
    }

    #[test]
    fn a_class_name_cannot_be_a_path() {
        assert_eq!(java_names(&tokens("public class / {}")).public_class, None);
    }

    #[test]
    fn the_main_class_need_not_be_the_public_one() {
        let text = "package a.b; public final class Piece { class Inner {} char c = '{'; }
            class Start { public static void main(String[] words) {} }";
        let (public_class, main_class) = (Some("Piece".into()), Some("a.b.Start".into()));
        assert_eq!(java_names(&tokens(text)), JavaNames { public_class, main_class });
    }
}
