//! Writes bubblewrap's command line. A program sees the system's folders, its own, and nothing else.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, io};

use super::execution::{Invocation, LOCALE};

const SYSTEM: [&str; 8] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/opt"];
const ISOLATION: &str =
    "--unshare-all --die-with-parent --new-session --cap-drop ALL --proc /proc --dev /dev";
/// The most that each of `/tmp` and `/dev/shm` may hold, in bytes. Both are memory.
const MAX_TEMPORARY_BYTES: u64 = 256 << 20;
/// The size of the empty folder that covers a secret, in bytes.
const COVER_BYTES: u64 = 4096;
const INHERITED: [&str; 3] = ["PATH", "JAVA_HOME", "RUSTUP_TOOLCHAIN"];

/// The options that not every bubblewrap, or not every machine, supports.
#[derive(Clone, Copy)]
pub struct Features {
    /// `--size`, from version 0.7. Without it, temporary folders are on disk, under the disk quota.
    sized_tmpfs: bool,
    /// `--disable-userns`, from version 0.8, which keeps a program from mounting its own `tmpfs`.
    disable_userns: bool,
}

impl Features {
    pub const STRICTEST_FIRST: [Self; 3] = [
        Self { sized_tmpfs: true, disable_userns: true },
        Self { sized_tmpfs: true, disable_userns: false },
        Self { sized_tmpfs: false, disable_userns: false },
    ];
}

pub struct Sandbox {
    bwrap: PathBuf,
    features: Features,
    /// The folders that a program may read.
    pub visible: Vec<PathBuf>,
    /// The paths that are hidden even if they lie in a visible folder.
    secrets: Vec<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
}

impl Sandbox {
    /// Besides `secrets`, the sandbox hides the other runs' folders, and each installed `solveur`,
    /// which would pass any test.
    pub fn new(
        bwrap: PathBuf,
        features: Features,
        exposed: Vec<PathBuf>,
        mut secrets: Vec<PathBuf>,
    ) -> Self {
        secrets.extend(env::current_exe().into_iter().chain(installed_copies("solveur")));
        secrets.push(env::temp_dir());
        let mut visible: Vec<PathBuf> = SYSTEM.iter().map(PathBuf::from).chain(exposed).collect();
        let mut variables: Vec<_> =
            INHERITED.iter().filter_map(|&name| Some((name, env::var_os(name)?))).collect();
        variables.extend([("HOME", "/tmp".into()), (LOCALE.0, LOCALE.1.into())]);
        // Rust is nearly always installed in a home folder.
        let home = |name, usual| {
            env::var_os(name).map(PathBuf::from).or(env::home_dir().map(|home| home.join(usual)))
        };
        if let (Some(rustup), Some(cargo)) =
            (home("RUSTUP_HOME", ".rustup"), home("CARGO_HOME", ".cargo"))
        {
            variables.push(("RUSTUP_HOME", rustup.clone().into()));
            secrets.push(cargo.join("bin/solveur"));
            visible.extend([rustup, cargo.join("bin")]);
        }
        Self { bwrap, features, visible, secrets, variables }
    }

    /// The words that run `invocation` inside. A later mount covers an earlier one.
    ///
    /// `memory` is the run's limit in bytes. `spare` is an empty folder that outlives the run.
    pub fn wrap(
        &self,
        invocation: &Invocation,
        memory: Option<u64>,
        spare: &Path,
    ) -> io::Result<Vec<OsString>> {
        let mut line = self.command();
        let mut add = |flag: &str, paths: &[&Path]| {
            line.push(flag.into());
            line.extend(paths.iter().map(OsString::from));
        };
        let add_empty_folder = |add: &mut dyn FnMut(&str, &[&Path]), path: &Path, bytes: u64| {
            if self.features.sized_tmpfs {
                add("--size", &[bytes.to_string().as_ref()]);
                add("--tmpfs", &[path]);
            } else {
                add("--bind", &[spare, path]);
            }
        };
        let temporary_bytes = MAX_TEMPORARY_BYTES.min(memory.unwrap_or(u64::MAX) / 2);
        for path in ["/tmp", "/dev/shm"] {
            add_empty_folder(&mut add, path.as_ref(), temporary_bytes);
        }
        let current = invocation.folder.is_none().then(env::current_dir).transpose()?;
        for folder in self.visible.iter().chain(&current) {
            add("--ro-bind-try", &[folder, folder]);
            for secret in self.secrets.iter().filter_map(|secret| seen_through(folder, secret)) {
                match secret.is_dir() {
                    true => add_empty_folder(&mut add, &secret, COVER_BYTES),
                    false => add("--ro-bind", &["/dev/null".as_ref(), &secret]),
                }
            }
        }
        if current.is_some() {
            // The user named these files, and they may lie anywhere.
            let named =
                invocation.words.iter().filter_map(|word| Path::new(word).canonicalize().ok());
            named.filter(|path| path.is_file()).for_each(|path| add("--ro-bind", &[&path, &path]));
        }
        for folder in invocation.folder.iter().chain(&invocation.files) {
            add("--bind", &[folder, folder]);
        }
        // If they were writable, `/dev` and `/` would be memory of unlimited size.
        add("--remount-ro", &["/dev".as_ref()]);
        add("--remount-ro", &["/".as_ref()]);
        add("--chdir", Vec::from_iter(invocation.folder.or(current.as_deref())).as_slice());
        add("--", &[]);
        line.extend(invocation.words.iter().cloned());
        Ok(line)
    }

    /// The start of the command line, before any folder is mounted.
    ///
    /// Bubblewrap's own `--clearenv` would leave the user's variables in `/proc/1/environ`.
    fn command(&self) -> Vec<OsString> {
        let mut line: Vec<OsString> = vec!["/usr/bin/env".into(), "-i".into()];
        let assignments = self.variables.iter();
        line.extend(assignments.map(|(name, value)| [name.as_ref(), &**value].join("=".as_ref())));
        line.push(self.bwrap.clone().into());
        line.extend(ISOLATION.split_whitespace().map(OsString::from));
        if self.features.disable_userns {
            line.extend(["--unshare-user".into(), "--disable-userns".into()]);
        }
        line
    }
}

/// The files of this name in the absolute folders of `PATH`.
pub fn installed_copies(name: &str) -> impl Iterator<Item = PathBuf> {
    let folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let paths = folders.into_iter().map(move |folder| folder.join(name));
    paths.filter(|path| path.is_absolute() && path.is_file())
}

/// The path by which `secret` shows in `folder`, if it does.
fn seen_through(folder: &Path, secret: &Path) -> Option<PathBuf> {
    let (real_folder, secret) = (folder.canonicalize().ok()?, secret.canonicalize().ok()?);
    Some(folder.join(secret.strip_prefix(real_folder).ok()?))
}
