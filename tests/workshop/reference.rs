//! The manual page and the completions follow the help. CI puts them to the real shells.

use crate::{installed_links, run};

/// The first word of each entry of a section of the help, after any one-letter form.
fn entries(help: &str, title: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| !line.starts_with(title)).skip(1);
    let entries = lines.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let name =
        |line: &str| line.split_whitespace().find(|word| !word.ends_with(',')).map(Into::into);
    entries.filter_map(name).collect()
}

#[test]
fn every_command_and_flag_is_in_the_manual_and_the_completions() {
    let texts = ["manual", "completions bash", "completions zsh", "completions fish"]
        .map(|line| run(line, "").success().replace("\\-", "-").replace(" -l ", " --"));
    let commands = entries(&run("--help", "").success(), "Commands:");
    assert!(commands.len() > 5);
    for command in commands {
        let flags = entries(&run(&format!("{command} --help"), "").success(), "Options:");
        for word in flags.iter().chain([&command]) {
            assert!(texts.iter().all(|text| text.contains(word)), "{command} {word}");
        }
    }
    run("completions csh", "").says(2, "bash, zsh or fish");
}

#[test]
fn the_installer_makes_every_link() {
    let links = entries(&run("--help", "").success(), "Commands that also run through a link");
    assert_eq!(links, installed_links().collect::<Vec<_>>());
}
