//! Makes a copy of a submission build here as it did on the student's machine.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::naming::folded;
use super::project::{MAKEFILES, is_binary};
use super::source::{SourceFile, is_source};
use super::tree;

/// With these flags, GCC 14 and later accept the C that GCC 12 did. Courses also still teach global
/// variables that are defined in a header, which need `-fcommon`.
pub const LENIENT_C_FLAGS: &str = "-std=gnu17 -fpermissive -fcommon -w";

/// Removes the byte order mark and the CRs from the scripts and the Makefile. A shell and `make`
/// would take them for parts of words.
pub fn use_unix_line_ends(folder: &Path, files: &[PathBuf]) -> io::Result<()> {
    let names = MAKEFILES.into_iter().chain(["build", "run"]).map(PathBuf::from);
    let paths = names.filter(|name| files.contains(name)).map(|name| folder.join(name));
    for path in paths.filter(|path| !is_binary(path)) {
        let text = fs::read(&path)?;
        let lines = tree::without_byte_order_mark(&text).split(|&byte| byte == b'\n');
        let lines: Vec<_> = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
        fs::write(path, lines.join(&b'\n'))?;
    }
    Ok(())
}

/// Removes compiled files. `make` would take them for up to date, though they may come from other
/// code or another system.
pub fn remove_stale_binaries(folder: &Path, files: &[PathBuf]) -> io::Result<()> {
    if !files.iter().any(|file| is_source(file)) {
        return Ok(());
    }
    let is_stale = |path: &PathBuf| {
        ["o", "d", "gch"].contains(&tree::extension(path).as_str()) || is_binary(path)
    };
    files.iter().map(|file| folder.join(file)).filter(is_stale).try_for_each(fs::remove_file)
}

/// Removes the `._NAME` files in which macOS stores attributes. A build that looks for `*.c` with
/// `find` would compile them.
pub fn remove_macos_attributes(folder: &Path) -> io::Result<()> {
    for (path, kind) in tree::walk(folder, |_| false)? {
        if kind.is_file() && tree::file_name(&path).starts_with("._") {
            fs::remove_file(folder.join(path))?;
        }
    }
    Ok(())
}

/// Gives a second name to each header that is included under a name that only Windows or macOS
/// would match, such as `Plateau.h` for `plateau.h`.
pub fn alias_headers(folder: &Path, files: &[PathBuf]) {
    for source in files.iter().filter_map(|path| SourceFile::read(folder, path)) {
        for included in &source.includes {
            let name = included.rsplit(['/', '\\']).next().unwrap_or_default();
            let included = Path::new(included);
            if files.iter().any(|file| file.ends_with(included)) {
                continue;
            }
            let namesakes =
                files.iter().filter(|file| folded(&tree::file_name(file)) == folded(name));
            let Some(header) = namesakes.min_by_key(|file| file.parent() != source.path.parent())
            else {
                continue;
            };
            let stays_inside =
                included.components().all(|part| matches!(part, Component::Normal(_)));
            let alias = folder.join(match stays_inside {
                true => source.path.with_file_name(included),
                false => header.with_file_name(name),
            });
            // If this fails, the compiler names the missing header.
            let _ = fs::create_dir_all(alias.parent().unwrap_or(folder))
                .and_then(|()| fs::hard_link(folder.join(header), alias));
        }
    }
}

/// Wraps a build command so that the `gcc` and `cc` that it calls get [`LENIENT_C_FLAGS`]. Scripts
/// of those names are written in `scripts`, which then comes first in `PATH`.
pub fn with_lenient_compilers(command: &[OsString], scripts: &Path) -> io::Result<Vec<OsString>> {
    for name in ["gcc", "cc"] {
        let script =
            format!("#!/bin/sh\nPATH=${{PATH#*:}}\nexec {name} {LENIENT_C_FLAGS} \"$@\"\n");
        fs::write(scripts.join(name), script)?;
        tree::make_runnable(&scripts.join(name))?;
    }
    let shell = ["sh", "-c", "PATH=$0:$PATH; exec \"$@\""].map(OsString::from);
    Ok(shell.into_iter().chain([scripts.into()]).chain(command.iter().cloned()).collect())
}
