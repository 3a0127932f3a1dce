//! `manual`: the manual page, made from the table of commands.

use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status};
use crate::{commands, help};

pub const COMMAND: Command = Command {
    name: "manual",
    is_link: false,
    usage: &[""],
    summary: "Write the manual page",
    details: "",
    flags: &[],
    operands: Operands::Anywhere,
    examples: &["solveur manual | man -l -"],
    run,
};

const HEAD: &str = concat!(
    r#".TH SOLVEUR 1 "" "solveur "#,
    env!("CARGO_PKG_VERSION"),
    r#"" "User Commands"
.nh
.ad l
.SH NAME
solveur \- solve edge-matching puzzles: triominos and squares
.SH SYNOPSIS
.B solveur
[\fICOMMAND\fR] [\fIOPTIONS\fR] [\fIFILE\fR...]
.SH DESCRIPTION
Without a command, \fBsolveur\fR solves.
It reads the named files, or standard input when there is none or it is \fB\-\fR.
Answers go to standard output, and messages to standard error.
Every command takes \fB\-\-help\fR and \fB\-\-version\fR.
.SH COMMANDS
"#
);

const TAIL: &str = r".SH EXIT STATUS
.TP
.B 0
Done. A proof that there is no solution is a success too.
.TP
.B 1
Invalid, rejected or refused.
.TP
.B 2
Wrong usage, malformed input, or an I/O error.
.TP
.B 3
A limit ran out, or the jury failed.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If set and not empty, \fBshow\fR does not colour its text.
";

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    if !arguments.operands().is_empty() {
        return Err(arguments.misuse("manual takes no operand"));
    }
    let mut page = String::from(HEAD);
    page.extend(commands().filter(|command| !command.is_link).map(section));
    page += ".SH LINKS\nThese are commands too, and also run through links of their own names.\n";
    page.extend(commands().filter(|command| command.is_link).map(link_entry));
    page += TAIL;
    output.write(page.as_bytes()).map(|()| Status::SUCCESS)
}

fn section(command: &Command) -> String {
    let mut text = format!(".SS {}\n{}.\n.PP\n", command.name, escape(command.summary));
    for usage in command.usage {
        text += format!("\\fBsolveur {}\\fR {}", command.name, escape(usage)).trim_end();
        text += "\n.br\n";
    }
    for paragraph in help::paragraphs(command) {
        text += ".PP\n";
        for run in help::runs(&paragraph) {
            text += &if run[0].starts_with(' ') { verbatim(run) } else { escape_lines(run) };
        }
    }
    text.extend(command.own_flags().map(flag_entry));
    text + ".PP\n" + &verbatim(command.examples)
}

fn flag_entry(flag: &Flag) -> String {
    let short = flag.short.map(|short| format!("-{short}, ")).unwrap_or_default();
    let value = match flag.choices {
        [] => flag.value.unwrap_or_default().into(),
        choices => choices.join("|"),
    };
    let [names, value, help] = [&(short + flag.name), &value, flag.help].map(escape);
    format!(".TP\n\\fB{names}\\fR \\fI{value}\\fR\n{help}\n")
}

fn link_entry(command: &Command) -> String {
    let [usage, summary] = [command.usage[0], command.summary].map(escape);
    format!(".TP\n\\fB{}\\fR {usage}\n{summary}.\n", command.name)
}

fn verbatim(lines: &[&str]) -> String {
    format!(".EX\n{}.EE\n", escape_lines(lines))
}

fn escape_lines(lines: &[&str]) -> String {
    lines.iter().map(|line| escape(line) + "\n").collect()
}

/// Keeps text as typed, so that it can be copied into a shell and is never taken for a request.
fn escape(text: &str) -> String {
    let escapes = [("\\", "\\e"), ("-", "\\-"), ("'", "\\(aq"), ("^", "\\(ha"), ("`", "\\(ga")];
    let text = escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    if text.starts_with('.') { format!("\\&{text}") } else { text }
}
