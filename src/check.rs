//! `solveur check`: judges a program's output, for a person or for a contest judge.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::Path;

use crate::cli::input::{Input, no_problem};
use crate::cli::judging::{self, EXACT, LAYOUT, LENIENT, PROOF_TIME};
use crate::cli::shared::{self, Resources};
use crate::cli::{Arguments, Command, Error, Flag, Operands, Output, Status, files, messages};
use judge::check::{Checker, Demand, Ruling, Sources, Stream, Summary};
use judge::language::{Language, say};
use judge::protocol::{Call, JURY_FAILURE, Judge};
use search::Limits;

pub const COMMAND: Command = Command {
    name: "check",
    is_link: false,
    usage: &["[OPTIONS] INPUT OUTPUT [ANSWER]", "--judge testlib|kattis|cms [OPTIONS] ARGUMENT..."],
    summary: "Judge a program's answers, accepting any valid solution",
    details: "Prints a verdict for each problem of INPUT, with the place and nature of any fault. \
        A 'pas de solution.' is compared with the jury's ANSWER, or else settled by a search. \
        One of the files may be '-', for standard input.\n\n\
        Spacing, blank lines and line ends never matter. Banners, echoed pieces, other wordings \
        and other drawings are faults of format, which --lenient forgives.\n\n\
        Exit status: 0 accepted, 1 rejected, 2 wrong usage or unreadable file, 3 jury failure. \
        With --judge, the arguments, the messages and the status are that judge's.",
    flags: &[
        &[
            LENIENT,
            EXACT,
            ALL,
            COUNT,
            UP_TO_ROTATION,
            TOTAL,
            JUDGE,
            judging::LANGUAGE,
            Flag { help: "Give up a search after this time (default 60)", ..shared::TIME_LIMIT },
            shared::NODE_LIMIT,
            shared::MEMORY,
            shared::THREADS,
            LAYOUT,
            shared::CASE,
            shared::IGNORE_CASE,
        ],
        shared::GRID_FLAGS,
    ],
    operands: Operands::Raw,
    examples: &[
        "./student < problems.txt | solveur check --lenient problems.txt -",
        "solveur check problems.txt output.txt answers.txt",
        "./completePuzzle --all Config | solveur check --all Config -",
        "solveur check --judge kattis 1.in 1.ans feedback/ < output.txt",
    ],
    run,
};

const ALL: Flag = Flag::switch("--all", "Expect every solution once, in any order");
const COUNT: Flag = Flag::switch("--count", "Expect the number of solutions");
const UP_TO_ROTATION: Flag =
    Flag::switch("--up-to-rotation", "With --all or --count, take the turns of a board as one");
const TOTAL: Flag = Flag::switch("--total", "Print only the total, and no verdict");
const JUDGE: Flag = Flag::value("--judge", "NAME", "Be the checker of testlib, kattis or cms")
    .among(&["testlib", "kattis", "cms"]);

fn run(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let judge = match arguments.choice(&JUDGE) {
        None => return list_verdicts(arguments, output),
        Some("testlib") => Judge::Testlib,
        Some("kattis") => Judge::Kattis,
        Some(_) => Judge::Cms,
    };
    // To testlib, our usual status 2 would blame the contestant.
    serve(judge, arguments, output).map_err(|error| error.with_status(Status(JURY_FAILURE)))
}

fn list_verdicts(arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let (words, language) = (arguments.operands(), Language::selected());
    let is_flag = |word: &&_| OsStr::as_encoded_bytes(word).starts_with(b"--");
    if let Some(flag) = words.iter().map(AsRef::as_ref).find(is_flag) {
        let flag = messages::quoted(flag);
        return Err(arguments.misuse(say!(
            language,
            "unknown option {flag}",
            "option inconnue {flag}"
        )));
    }
    let call = Call::plain(words).ok_or_else(|| {
        arguments.misuse(say!(
            language,
            "expected INPUT OUTPUT [ANSWER]",
            "il faut INPUT OUTPUT [ANSWER]"
        ))
    })?;
    let resources = Resources::parse(arguments)?;
    let mut checker = checker(arguments, &call, &resources)?;
    let mut summary = Summary::new(language);
    while let Some(verdict) = checker.next_verdict().map_err(Error::new)? {
        if !arguments.has(&TOTAL) {
            output.write(format!("{verdict}\n").as_bytes())?;
            output.write(verdict.solution())?;
        }
        summary.add(verdict);
    }
    refuse_empty(&summary, &call)?;
    output.write(format!("{summary}\n").as_bytes())?;
    Ok(match summary.ruling() {
        Ruling::Accepted => Status::SUCCESS,
        Ruling::WrongFormat | Ruling::WrongAnswer => Status::NO,
        Ruling::JuryFailure => Status::UNSETTLED,
    })
}

fn serve(judge: Judge, arguments: &Arguments, output: &mut Output) -> Result<Status, Error> {
    let (language, usage) = (Language::selected(), judge.usage());
    let misuse =
        || arguments.misuse(say!(language, "this judge passes {usage}", "ce juge passe {usage}"));
    let call = judge.call(arguments.operands()).ok_or_else(misuse)?;
    let summary = Resources::parse(arguments).and_then(|resources| {
        let summary = checker(arguments, &call, &resources)?.summary().map_err(Error::new)?;
        refuse_empty(&summary, &call).map(|()| summary)
    });
    // Under testlib, the contestant creates the file, so its absence is a fault of format.
    let is_absent = |path: &OsStr| path != "-" && !Path::new(path).exists();
    let reply = match summary {
        Ok(ref summary @ Summary { worst: Some(ref worst), .. }) => {
            let evidence = [worst.solution(), format!("{summary}\n").as_bytes()].concat();
            judge.reply(&call, worst.ruling(), &worst.to_string(), &evidence)
        }
        Ok(summary) => judge.reply(&call, Ruling::Accepted, &summary.to_string(), &[]),
        Err(_) if judge == Judge::Testlib && is_absent(&call.output) => {
            let name = messages::escaped(&call.output);
            let cause = say!(
                Language::selected(),
                "{name}: no such output",
                "{name} : cette sortie n'existe pas"
            );
            judge.reply(&call, Ruling::WrongFormat, &cause, &[])
        }
        Err(error) => {
            judge.reply(&call, Ruling::JuryFailure, &error.message.unwrap_or_default(), &[])
        }
    };
    messages::write(reply.stderr.as_bytes());
    for (path, bytes) in &reply.files {
        // Testlib names its report by position, so one operand too many would name another file.
        if judge == Judge::Testlib {
            let is_report = |text: &[u8]| {
                !text.trim_ascii_end().contains(&b'\n')
                    && !text.starts_with(format::NO_SOLUTION.as_bytes())
            };
            files::check_kind(path, "a checker's report", is_report)
                .map_err(|error| error.with_status(Status::UNSETTLED))?;
        }
        files::replace(path, bytes)?;
    }
    output.send(reply.stdout.as_bytes())?;
    Ok(Status(reply.status))
}

fn checker<'a>(
    arguments: &Arguments,
    call: &Call,
    resources: &'a Resources,
) -> Result<Checker<'a>, Error> {
    let paths = [&call.input, &call.output].into_iter().chain(&call.answer);
    if paths.filter(|&path| path == "-").count() > 1 {
        return Err(arguments.misuse(say!(
            Language::selected(),
            "only one file can be standard input",
            "un seul fichier peut être l'entrée standard"
        )));
    }
    let mut criteria = judging::criteria(arguments)?;
    arguments.exclude(&ALL, &COUNT)?;
    criteria.up_to_rotation = arguments.has(&UP_TO_ROTATION);
    criteria.demand = match (arguments.has(&ALL), arguments.has(&COUNT)) {
        (true, _) => Demand::All,
        (_, true) => Demand::Count,
        _ if criteria.up_to_rotation => {
            return Err(arguments.misuse(say!(
                criteria.language,
                "--up-to-rotation needs --all or --count",
                "--up-to-rotation demande --all ou --count"
            )));
        }
        _ => Demand::One,
    };
    criteria.strictness = call.strictness.unwrap_or(criteria.strictness);
    let open = |path: &OsStr| Input::open(path).map(|input| Box::new(Named(input)) as Stream);
    let (input, output) = (open(&call.input)?, open(&call.output)?);
    let answer = call.answer.as_deref().map(open).transpose()?;
    let limits = Limits { time: resources.time.or(Some(PROOF_TIME)), ..resources.limits() };
    Ok(Checker::new(Sources { input, output, answer }, criteria, limits))
}

fn refuse_empty(summary: &Summary, call: &Call) -> Result<(), Error> {
    if summary.is_empty() {
        return Err(no_problem(&messages::escaped(&call.input)));
    }
    Ok(())
}

/// An input whose errors carry its name, since three files are read in turns.
struct Named(Input);

impl Read for Named {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Input { name, source } = &mut self.0;
        source.read(buffer).map_err(|error| {
            io::Error::new(error.kind(), Error::io(&name, &error).message.unwrap_or_default())
        })
    }
}
