//! Finds a submission's project among its files, and the project's own way to build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::source::is_source;
use super::tree;

pub const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

/// The shallowest folder with a way to build some code, or else the one that holds all the code.
pub fn folder(files: &[PathBuf]) -> PathBuf {
    let sources: Vec<&PathBuf> = files.iter().filter(|file| is_source(file)).collect();
    // A report may have a Makefile too.
    let has_code = |folder: &Path| {
        sources.is_empty() || sources.iter().any(|source| source.starts_with(folder))
    };
    let with_recipe = files.iter().find_map(|file| {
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
    with_recipe.or_else(common).unwrap_or("".as_ref()).to_owned()
}

/// Whether the file says how to build a project.
fn is_recipe(file: &Path) -> bool {
    MAKEFILES.iter().chain(&["build", "Cargo.toml"]).any(|name| file.ends_with(name))
}

/// The command that builds the project in `folder`, if the project has a recipe.
pub fn build_command(folder: &Path, files: &[PathBuf]) -> Option<Vec<OsString>> {
    let has = |name: &str| files.iter().any(|file| file == Path::new(name));
    if has("build") {
        Some(script(folder, "build"))
    } else if MAKEFILES.into_iter().any(has) {
        Some(command("make", []))
    } else {
        has("Cargo.toml")
            .then(|| command("cargo build --release --offline --target-dir target", []))
    }
}

/// Whether the file is an executable of Linux, macOS or Windows.
pub fn is_binary(path: &Path) -> bool {
    let magics: [&[u8]; 4] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0"];
    let is_library = ["o", "so", "dll", "dylib", "class"].contains(&tree::extension(path).as_str());
    !is_library && magics.contains(&tree::head(path, 4).as_slice())
}

pub fn has_shebang(path: &Path) -> bool {
    tree::head(path, 2) == b"#!"
}

/// The command that runs a script. A script without a `#!` line needs a shell.
pub fn script(folder: &Path, name: &str) -> Vec<OsString> {
    let path = folder.join(name);
    let shell = (!is_binary(&path) && !has_shebang(&path)).then(|| "sh".into());
    shell.into_iter().chain([local(name.as_ref())]).collect()
}

/// A path as a word of a command. The `./` keeps it from looking like an option.
pub fn local(path: &Path) -> OsString {
    Path::new(".").join(path).into()
}

/// The words of `start`, which are parted by spaces, followed by `rest`.
pub fn command(start: &str, rest: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    start.split(' ').map(OsString::from).chain(rest).collect()
}
