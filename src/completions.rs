//! `completions`: scripts for bash, zsh and fish, made from the table of commands.

use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status};
use crate::commands;

pub const COMMAND: Command = Command {
    name: "completions",
    is_link: false,
    usage: &["bash", "zsh", "fish"],
    summary: "Write a shell's completion script",
    details: "",
    flags: &[],
    operands: Operands::Anywhere,
    examples: &["source <(solveur completions bash)"],
    run,
};

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let script = match arguments.operands() {
        [shell] if shell == "bash" => bash(),
        [shell] if shell == "zsh" => zsh(),
        [shell] if shell == "fish" => fish(),
        _ => return Err(arguments.misuse("name one shell: bash, zsh or fish")),
    };
    output.write(script.as_bytes()).map(|()| Status::SUCCESS)
}

fn bash() -> String {
    let (mut words, mut values) = (String::new(), String::new());
    for command in commands() {
        let (name, keywords) = (command.name, spaced(keywords(command)));
        let flags = spaced(command.all_flags().map(|flag| flag.name));
        words += &format!("        {name}) flags='{flags}' keywords='{keywords}' ;;\n");
        for flag in command.own_flags().filter(|flag| flag.value.is_some()) {
            let cases = spellings(flag).map(|spelling| format!("{name}:{spelling}"));
            let (cases, choices) = (cases.collect::<Vec<_>>().join("|"), flag.choices.join(" "));
            values += &format!("        {cases}) words='{choices}' ;;\n");
        }
    }
    let (names, programs) = (spaced(commands().map(|command| command.name)), spaced(programs()));
    format!(
        r#"_solveur() {{
    local word=$2 command=${{1##*/}} names='{names}' flags keywords words reply
    if [[ $command == solveur ]]; then
        command=solve
        [[ $COMP_CWORD -gt 1 && " $names " == *" ${{COMP_WORDS[1]}} "* ]] && command=${{COMP_WORDS[1]}}
    fi
    case $command in
{words}    esac
    [[ ${{1##*/}} == solveur && $COMP_CWORD -eq 1 ]] && keywords=$names
    case $command:$3 in
{values}        *) if [[ $word == -* ]]; then words=$flags; else words=$keywords; fi ;;
    esac
    COMPREPLY=()
    while IFS= read -r reply; do COMPREPLY+=("$reply"); done < <(compgen -W "$words" -- "$word")
    if [[ $keywords == "$names" && $word != -* ]]; then
        compopt -o filenames 2>/dev/null
        while IFS= read -r reply; do COMPREPLY+=("$reply"); done < <(compgen -f -- "$word")
    fi
}}
complete -o default -F _solveur {programs}
"#
    )
}

fn zsh() -> String {
    let (mut names, mut cases) = (String::new(), String::new());
    for command in commands() {
        names += &format!("    {}\n", quote(&format!("{}:{}", command.name, command.summary)));
        cases += &format!("    {}) _arguments -S", command.name);
        for flag in command.all_flags() {
            let help = flag.help.replace('\\', "\\\\").replace(']', "\\]");
            let value = match (flag.value, flag.choices) {
                (None, _) => String::new(),
                (Some(name), []) => {
                    format!(":{name}:{}", if takes_path(flag) { "_files" } else { " " })
                }
                (Some(name), choices) => format!(":{name}:({})", choices.join(" ")),
            };
            for spelling in spellings(flag) {
                cases += &format!(" \\\n        {}", quote(&format!("{spelling}[{help}]{value}")));
            }
        }
        cases += &match spaced(keywords(command)).as_str() {
            "" => " \\\n        '*:file:_files' ;;\n".into(),
            keywords => format!(" \\\n        '1:keyword:({keywords})' ;;\n"),
        };
    }
    let programs = spaced(programs());
    format!(
        r#"#compdef {programs}
local command=$service
local -a commands=(
{names})
if [[ $command == solveur ]]; then
    command=solve
    if (( CURRENT == 2 )); then
        _describe command commands
    elif (( ${{commands[(I)${{(b)words[2]}}:*]}} )); then
        command=$words[2]
        shift words
        (( CURRENT-- ))
    fi
fi
case $command in
{cases}esac
"#
    )
}

fn fish() -> String {
    let others = spaced(commands().skip(1).map(|command| command.name));
    let mut script = String::new();
    for (index, command) in commands().enumerate() {
        let (name, summary) = (command.name, quote(command.summary));
        script += &format!("complete -c solveur -n __fish_use_subcommand -a {name} -d {summary}\n");
        let start = match index {
            // The first command needs no name.
            0 => format!("complete -c solveur -n 'not __fish_seen_subcommand_from {others}'"),
            _ => format!("complete -c solveur -n '__fish_seen_subcommand_from {name}'"),
        };
        if command.is_link {
            script += &format!("complete -c {name} -w 'solveur {name}'\n");
        }
        script.extend(keywords(command).map(|keyword| format!("{start} -f -a {keyword}\n")));
        for flag in command.all_flags() {
            let short = flag.short.map(|short| format!(" -s {short}")).unwrap_or_default();
            let value = match (flag.value, flag.choices) {
                (None, _) => String::new(),
                (Some(_), []) => if takes_path(flag) { " -r" } else { " -x" }.into(),
                (Some(_), choices) => format!(" -x -a '{}'", choices.join(" ")),
            };
            let (long, help) = (flag.name.trim_start_matches('-'), quote(flag.help));
            script += &format!("{start} -l {long}{short}{value} -d {help}\n");
        }
    }
    script
}

/// The names under which the binary runs.
fn programs() -> impl Iterator<Item = &'static str> {
    let links = commands().filter(|command| command.is_link);
    ["solveur"].into_iter().chain(links.map(|command| command.name))
}

/// The words that a usage spells out, such as `squares` after `generate`.
fn keywords(command: &Command) -> impl Iterator<Item = &'static str> {
    let first_words = command.usage.iter().filter_map(|usage| usage.split_whitespace().next());
    first_words.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
}

fn spellings(flag: &Flag) -> impl Iterator<Item = String> {
    [flag.name.into()].into_iter().chain(flag.short.map(|short| format!("-{short}")))
}

fn takes_path(flag: &Flag) -> bool {
    matches!(flag.value, Some("FILE" | "DIR" | "IN" | "OUT"))
}

fn spaced(words: impl Iterator<Item = &'static str>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

/// Quotes any text as one word for zsh and fish.
fn quote(text: &str) -> String {
    let escape = |letter| match letter {
        '\'' | '\\' => format!("'\\{letter}'"),
        _ => letter.into(),
    };
    format!("'{}'", text.chars().map(escape).collect::<String>())
}
