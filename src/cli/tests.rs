use std::ffi::OsString;

use super::*;
use crate::{commands, help, refusal, solve};

const OUT: Flag = Flag::value("--out", "FILE", "").or('o');
const TOOL: Command = Command { flags: &[&[OUT, solve::options::ALL]], ..solve::COMMAND };

fn parse(command: &'static Command, line: &str) -> Result<Arguments, Error> {
    Arguments::parse(command, &line.split(' ').map(OsString::from).collect::<Vec<_>>())
}

#[test]
fn a_value_may_be_attached_or_follow_and_the_last_one_wins() {
    for line in ["--out x", "--out=x", "-o x", "-ox", "-o=x", "--out y a --out x"] {
        assert_eq!(parse(&TOOL, line).unwrap().value(&OUT).unwrap(), "x", "{line}");
    }
}

#[test]
fn each_kind_of_command_finds_its_operands() {
    const LAST: Command = Command { operands: Operands::Last, ..TOOL };
    const RAW: Command = Command { operands: Operands::Raw, ..TOOL };
    let operands = |command, line| parse(command, line).unwrap().operands().join(" ".as_ref());
    assert_eq!(operands(&TOOL, "a --all - -1 -- --all --"), "a - -1 --all --");
    assert_eq!(operands(&LAST, "--all a --all -- b"), "a --all -- b");
    assert_eq!(operands(&RAW, "a -appes --all --x"), "a -appes --x");
}

#[test]
fn numbers_are_whole_and_in_range() {
    let number = |text| parse(&TOOL, &format!("-o {text}"))?.number(&OUT, 1..=u64::MAX);
    for text in ["1000", "1_000", "1e3", "10E2", "0.1e4"] {
        assert_eq!(number(text).unwrap(), Some(1000));
    }
    for text in ["0", "-1", "1.5", "1.25e1", "1e20", "18446744073709551616", "e", ""] {
        assert!(number(text).is_err(), "{text}");
    }
}

#[test]
fn the_table_is_complete_and_its_help_fits_a_terminal() {
    let (short, full) = (help::short_page(), help::program_page(commands()));
    assert!(short.lines().count() < 24 && short.lines().all(|line| line.len() < 80), "{short}");
    for command in commands() {
        assert_eq!(commands().filter(|other| other.name == command.name).count(), 1);
        assert!(!command.usage.is_empty() && !command.examples.is_empty(), "{}", command.name);
        assert_eq!(
            full.matches(&format!("\n  {:20}  ", command.name)).count(),
            1,
            "{}",
            command.name
        );
        assert!(help::short_command_page(command).lines().count() < 24, "{}", command.name);
        let page = help::command_page(command);
        for flag in command.all_flags() {
            let clashes = |other: &&Flag| {
                other.name == flag.name || (flag.short.is_some() && other.short == flag.short)
            };
            assert_eq!(command.all_flags().filter(clashes).count(), 1, "{}", flag.name);
            assert!(page.contains(flag.name));
        }
        let prose = page.split("\nExamples:").next().unwrap();
        assert_eq!(prose.lines().find(|line| line.chars().count() > 79), None);
    }
}

#[test]
#[cfg(unix)]
fn any_command_line_is_parsed_or_refused_in_one_clean_line() {
    use puzzle::random::Random;
    let random = &mut Random::new(1);
    let scraps: [&[u8]; 14] = [
        b"-", b"--", b"=", b"0", b"1", b"e99", b"nan", b"inf", b"-1", b"NSEW", b"\xff", b"\xc3",
        b"\n", b"o",
    ];
    let commands: Vec<_> = commands().collect();
    let mut refused = 0;
    for _ in 0..20_000 {
        let command = commands[random.below(commands.len())];
        let flags: Vec<_> = command.all_flags().map(|flag| flag.name.as_bytes()).collect();
        let word = |random: &mut Random| {
            let mut word = [&[][..], flags[random.below(flags.len())]][random.below(2)].to_vec();
            (0..random.below(3)).for_each(|_| word.extend(scraps[random.below(scraps.len())]));
            <OsString as std::os::unix::ffi::OsStringExt>::from_vec(word)
        };
        let mut words = vec![command.name.into()];
        words.extend((0..random.below(5)).map(|_| word(random)));
        if let Some(message) = refusal(&words) {
            assert!(!message.contains(char::is_control), "{message}");
            refused += 1;
        }
    }
    assert!((2_000..18_000).contains(&refused), "{refused}");
}

#[test]
fn status_two_wins() {
    assert_eq!(Status::UNSETTLED.and(Status::ERROR), Status::ERROR);
    assert_eq!(Status::UNSETTLED.and(Status::SUCCESS), Status::UNSETTLED);
}
