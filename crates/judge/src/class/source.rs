//! Reads enough of a source file to tell where a program starts, and whether two are the same.

use std::path::{Path, PathBuf};

use super::naming::folded;
use super::tree;
use format::checksum::Checksum;

/// Only this many bytes of a source file are read.
const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toolchain {
    C,
    Cpp,
    /// A header of C or C++.
    Header,
    Java,
    Rust,
    Python,
}

impl Toolchain {
    pub fn of(path: &Path) -> Option<Self> {
        Some(match tree::extension(path).as_str() {
            // Compilers take a capital `.C` for C++.
            "c" if path.extension()? == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "h" | "hh" | "hpp" => Self::Header,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "py" => Self::Python,
            _ => return None,
        })
    }
}

pub fn is_source(path: &Path) -> bool {
    Toolchain::of(path).is_some()
}

pub struct SourceFile {
    /// The path from the project's folder.
    pub path: PathBuf,
    pub toolchain: Toolchain,
    pub has_main: bool,
    /// What stands between the quotes of each `#include`.
    pub includes: Vec<String>,
    /// Each part of the names of the modules that the file imports.
    pub imports: Vec<String>,
    pub java: JavaNames,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct JavaNames {
    pub public_class: Option<String>,
    /// The class that has `main`, with its package.
    pub main_class: Option<String>,
}

impl SourceFile {
    /// Reads a file of the project in `folder`, unless it is no source.
    pub fn read(folder: &Path, path: &Path) -> Option<Self> {
        let toolchain = Toolchain::of(path)?;
        let text = read_text(&folder.join(path));
        let tokens = tokens(&text, toolchain);
        let java =
            if toolchain == Toolchain::Java { java_names(&tokens) } else { JavaNames::default() };
        let has_main = match toolchain {
            Toolchain::Python => !path.ends_with("__init__.py") && !path.ends_with("setup.py"),
            _ => tokens.windows(2).any(|pair| pair == ["main", "("]),
        };
        let includes = tokens.windows(3).filter_map(|three| match three {
            ["#", "include", name] => Some(name.strip_prefix('"')?.strip_suffix('"')?.to_owned()),
            _ => None,
        });
        let (includes, imports) = (includes.collect(), imports(&text));
        Some(Self { path: path.to_owned(), toolchain, has_main, includes, imports, java })
    }

    /// Whether another file includes or imports this one.
    pub fn is_used_by(&self, other: &Self) -> bool {
        let name = tree::file_name(&self.path);
        let is_named =
            |path: &String| path.rsplit(['/', '\\']).next().map(folded) == Some(folded(&name));
        let is_used = match name.strip_suffix(".py") {
            Some(module) => other.imports.iter().any(|imported| imported == module),
            None => other.includes.iter().any(is_named),
        };
        is_used && other.path != self.path
    }
}

/// A hash of the sources among `files`, whatever their names, spacing and comments. There is none
/// without a source.
pub fn fingerprint(folder: &Path, files: &[PathBuf]) -> Option<u64> {
    let hash = |path: &PathBuf| {
        let (toolchain, text) = (Toolchain::of(path)?, read_text(&folder.join(path)));
        let add = |hash: Checksum, token: &str| hash.and(token.as_bytes()).and(b"\0");
        Some(tokens(&text, toolchain).into_iter().fold(Checksum::EMPTY, add).0)
    };
    files.iter().filter_map(hash).reduce(u64::wrapping_add)
}

fn read_text(path: &Path) -> String {
    String::from_utf8_lossy(tree::without_byte_order_mark(&tree::head(path, MAX_BYTES))).into()
}

fn imports(text: &str) -> Vec<String> {
    let is_import = |line: &&str| line.starts_with("import ") || line.starts_with("from ");
    // What follows `from M import` may be a function, whose name a file shares by chance.
    let lines = text.lines().map(str::trim).filter(is_import);
    let modules = lines.filter_map(|line| line.split(" import ").next());
    modules.flat_map(|line| line.split([' ', ',', ';', '.'])).map(str::to_owned).collect()
}

fn is_word(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_' || mark == '$'
}

/// The words, marks and literals of a source, without its spacing and comments.
fn tokens(mut text: &str, toolchain: Toolchain) -> Vec<&str> {
    let (mut tokens, is_python) = (Vec::new(), toolchain == Toolchain::Python);
    while let Some(first) = text.chars().next() {
        let past = |start: usize, end: &str| {
            text[start..].find(end).map_or(text.len(), |at| start + at + end.len())
        };
        let (length, is_token) = match (text.as_bytes(), is_python) {
            ([b'#', ..], true) | ([b'/', b'/', ..], false) => (past(1, "\n"), false),
            ([b'/', b'*', ..], false) => (past(2, "*/"), false),
            // Python's long strings are nearly always documentation.
            ([b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..], true) => {
                (past(3, &text[..3]), false)
            }
            ([b'"', ..], _) | ([b'\'', ..], true) => (string_length(text), true),
            ([b'\'', b'\\', _, b'\'', ..], _) => (4, true),
            ([b'\'', _, b'\'', ..], _) => (3, true),
            _ => {
                let word = text.find(|mark| !is_word(mark)).unwrap_or(text.len());
                (word.max(first.len_utf8()), !first.is_whitespace())
            }
        };
        tokens.extend(is_token.then_some(&text[..length]));
        text = &text[length..];
    }
    tokens
}

/// The length of the string literal that starts `text`. An unfinished one ends with its line.
fn string_length(text: &str) -> usize {
    let (quote, mut is_escaped) = (text.as_bytes()[0], false);
    let mut is_end = |byte| {
        let is_end = byte == b'\n' || byte == quote && !is_escaped;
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
    fn comments_are_dropped_and_literals_are_kept_whole() {
        let c = "/* int main() { */ q = '\"'; // main(\nputs(\"main(\\\" é\"); é";
        let wanted = ["q", "=", "'\"'", ";", "puts", "(", "\"main(\\\" é\"", ")", ";", "é"];
        assert_eq!(tokens(c, Toolchain::C), wanted);
        let python = "\"\"\"Doc.\"\"\"\nx = 7 // 2 # half\ny='# b'";
        assert_eq!(tokens(python, Toolchain::Python).join(" "), "x = 7 / / 2 y = '# b'");
    }

    #[test]
    fn a_class_name_cannot_be_a_path() {
        assert_eq!(java_names(&tokens("public class / {}", Toolchain::Java)).public_class, None);
    }

    #[test]
    fn the_main_class_need_not_be_the_public_one() {
        let text = "package a.b; public final class Piece { class Inner {} char c = '{'; }
            class Start { public static void main(String[] words) {} }";
        let (public_class, main_class) = (Some("Piece".into()), Some("a.b.Start".into()));
        assert_eq!(
            java_names(&tokens(text, Toolchain::Java)),
            JavaNames { public_class, main_class }
        );
    }
}
