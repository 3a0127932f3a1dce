//! Where a submission's project lies among its files, and what would keep it from building here.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::compilers::local;
use super::source::Toolchain;
use super::tree;

pub const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

/// The shallowest folder with a way to build some code, or else the one that holds all the code.
pub fn folder(files: &[PathBuf]) -> PathBuf {
    let sources: Vec<&PathBuf> = files.iter().filter(|file| is_source(file)).collect();
    // A report has its Makefile too.
    let has_code = |folder: &Path| {
        sources.is_empty() || sources.iter().any(|source| source.starts_with(folder))
    };
    let project = files.iter().find_map(|file| {
        file.parent().filter(|folder| file.ends_with("run") || is_recipe(file) && has_code(folder))
    });
    let all = if sources.is_empty() { files.iter().collect() } else { sources.clone() };
    let holds_all = |folder: &&Path| all.iter().all(|file| file.starts_with(folder));
    let common = || {
        let folder = all.first()?.ancestors().skip(1).find(holds_all)?;
        // A Python package is run from outside.
        let is_package = |folder: &Path| files.contains(&folder.join("__init__.py"));
        let folder = folder.ancestors().find(|folder| !is_package(folder))?;
        // Headers and libraries lie beside `src`.
        folder.ancestors().find(|folder| folder.ends_with("src")).map_or(Some(folder), Path::parent)
    };
    project.or_else(common).unwrap_or("".as_ref()).to_owned()
}

pub fn is_source(file: &Path) -> bool {
    Toolchain::of(file).is_some() || ["h", "hh", "hpp"].contains(&tree::extension(file).as_str())
}

pub fn is_recipe(file: &Path) -> bool {
    MAKEFILES.iter().chain(&["build", "Cargo.toml"]).any(|name| file.ends_with(name))
}

/// An executable of Linux, macOS or Windows.
pub fn is_binary(path: &Path) -> bool {
    let magics: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0"];
    let is_part = ["o", "so", "dll", "dylib", "class"].contains(&tree::extension(path).as_str());
    !is_part && magics.contains(&tree::head(path, 4).as_slice())
}

/// `make` would take them for up to date, though they may come from other code or another system.
pub fn remove_stale_binaries(folder: &Path, files: &[PathBuf]) -> io::Result<()> {
    if !files.iter().any(|file| is_source(file)) {
        return Ok(());
    }
    let is_stale = |path: &PathBuf| {
        ["o", "d", "gch"].contains(&tree::extension(path).as_str()) || is_binary(path)
    };
    files.iter().map(|file| folder.join(file)).filter(is_stale).try_for_each(fs::remove_file)
}

/// A shell and `make` take a CR for part of a word, and a byte order mark too.
pub fn use_unix_line_ends(path: &Path) -> io::Result<()> {
    let text = fs::read(path)?;
    if is_binary(path) {
        return Ok(());
    }
    let lines =
        text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text).split(|&byte| byte == b'\n');
    fs::write(
        path,
        lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect::<Vec<_>>().join(&b'\n'),
    )
}

/// A script without a `#!` line needs a shell.
pub fn script(folder: &Path, name: &str) -> Vec<OsString> {
    let path = folder.join(name);
    let shell = (!is_binary(&path) && tree::head(&path, 2) != b"#!").then(|| "sh".into());
    shell.into_iter().chain([local(name.as_ref())]).collect()
}
