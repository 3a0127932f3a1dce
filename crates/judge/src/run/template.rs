//! Fills the placeholders of a teacher's command, such as `{program} --all {input}`.

use std::ffi::{OsStr, OsString};

use super::execution::Invocation;

pub const PROGRAM: &str = "{program}";
pub const INPUT: &str = "{input}";
pub const OUTPUT: &str = "{output}";
/// The three numbers of a request to `creepuzzle`.
pub const REQUEST: [&str; 3] = ["{rows}", "{cols}", "{colours}"];

/// Whether `text` holds the placeholder. `${input}` is a variable of the shell.
pub fn mentions(text: impl AsRef<OsStr>, placeholder: &str) -> bool {
    let text = text.as_ref().to_string_lossy();
    replace(&text, placeholder, "") != text
}

/// Fills the placeholders of `line`, and of `program`. Only a line that needs a shell gets one.
pub fn expand<'a>(line: &str, program: &[OsString], values: &[(&str, String)]) -> Invocation<'a> {
    let fill = |text: &str, quote: fn(&str) -> String| {
        values
            .iter()
            .fold(text.to_owned(), |text, (name, value)| replace(&text, name, &quote(value)))
    };
    let program = program.iter().map(|word| match word.to_str() {
        Some(text) => fill(text, str::to_owned).into(),
        None => word.clone(),
    });
    let has_shell = line.contains(|mark| "|&;<>()$`'\"*?~=\n".contains(mark));
    let mut words: Vec<OsString> = Vec::new();
    if has_shell {
        let script = replace(&fill(line, quoted), PROGRAM, "\"$@\"");
        words.extend(["sh", "-c", &script, "sh"].map(OsString::from).into_iter().chain(program));
    } else {
        for word in line.split_whitespace() {
            match word {
                PROGRAM => words.extend(program.clone()),
                _ => words.push(fill(word, str::to_owned).into()),
            }
        }
    }
    Invocation { words, has_shell, ..Invocation::default() }
}

fn replace(text: &str, placeholder: &str, value: &str) -> String {
    let variable = format!("${placeholder}");
    let parts: Vec<String> =
        text.split(&variable).map(|part| part.replace(placeholder, value)).collect();
    parts.join(&variable)
}

/// Quotes a value for the shell. A plain value is left bare, in case the teacher's command already
/// has quotes around it.
fn quoted(value: &str) -> String {
    let is_plain = value.chars().all(|mark| mark.is_alphanumeric() || "/._-".contains(mark));
    if is_plain { value.to_owned() } else { format!("'{}'", value.replace('\'', r"'\''")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_words_with_or_without_a_shell() {
        let (program, values) = (["a b;".into(), "{input}".into()], [(INPUT, "it's".to_owned())]);
        let words = |line| expand(line, &program, &values).words;
        assert_eq!(words("{program} -f {input}"), ["a b;", "it's", "-f", "it's"]);
        let script = r#""$@" < 'it'\''s' ${input}"#;
        assert_eq!(
            words("{program} < {input} ${input}"),
            ["sh", "-c", script, "sh", "a b;", "it's"]
        );
    }
}
