//! The manual page and the completions follow the help. CI puts them to the real shells.

use crate::{installed_links, run};

/// The first word, after any one-letter form, of each entry of the sections whose title starts so.
fn entries(help: &str, title: &str) -> Vec<String> {
    let sections = help
        .split(
            "

",
        )
        .filter(|section| section.starts_with(title));
    let lines = sections.flat_map(|section| section.lines().skip(1));
    let entries = lines.filter(|line| !line.starts_with("   "));
    let name =
        |line: &str| line.split_whitespace().find(|word| !word.ends_with(',')).map(Into::into);
    entries.filter_map(name).collect()
}

#[test]
fn every_command_and_flag_is_in_the_manual_and_the_completions() {
    let texts = ["manual", "completions bash", "completions zsh", "completions fish"]
        .map(|line| run(line, "").success().replace("\\-", "-").replace(" -l ", " --"));
    let commands = entries(&run("--help", "").success(), "Commands");
    assert!(commands.len() > 5);
    let links: Vec<_> = installed_links().collect();
    for command in commands.into_iter().filter(|command| !links.iter().any(|link| link == command))
    {
        let flags = entries(&run(&format!("{command} --help"), "").success(), "Options");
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
