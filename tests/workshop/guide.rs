//! Runs each `$` line of the `console` blocks of the guide and of the page on generating, and
//! compares what it prints.

use crate::common::TempDir;

#[test]
fn the_guide_shows_what_its_commands_print() {
    let folder = TempDir::with_links();
    let pages = [include_str!("../../docs/guide.md"), include_str!("../../docs/generating.md")];
    let blocks = pages.into_iter().flat_map(|page| page.split("```console").skip(1));
    let sessions = blocks.map(|block| block.split_once("```").unwrap().0);
    let steps: Vec<&str> = sessions.flat_map(|session| session.split("\n$ ").skip(1)).collect();
    assert!(steps.len() > 20);
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        // A file that the reader types is shown by `cat`.
        if let Some(name) = command.strip_prefix("cat ").filter(|name| !name.contains(' '))
            && !folder.path().join(name).exists()
        {
            folder.write(name, shown);
            continue;
        }
        let printed = folder.script(&format!("exec 2>&1\n{command}")).stdout;
        assert_eq!(printed.trim_end(), shown.trim_end(), "$ {command}");
    }
}
