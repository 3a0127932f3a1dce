//! Measures and ends every process below this one. Only Linux can list them.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::time::Duration;

/// Above this many resident bytes in two processes, the pages that they share are worth finding.
const LARGE_PROCESS_BYTES: u64 = 4 << 20;

/// What the descendants hold and have spent, at one moment.
#[derive(Default)]
pub struct Snapshot {
    pub processes: usize,
    /// Resident memory in bytes, including the open files that have no name.
    pub resident: u64,
    pub cpu: Duration,
    /// The CPU time of the thread that has had the most.
    pub busiest: Duration,
    /// How long the threads have waited for a core, in all.
    pub waited: Duration,
}

pub struct Descendants {
    /// The processes that existed before the run, which need not be read at each snapshot. Many
    /// kernels lack `/proc/PID/task/TID/children`, so every other process is asked for its parent.
    older: HashSet<u64>,
}

impl Descendants {
    /// Makes orphans our children, so that none escapes. Also limits each file that they write, and
    /// lets their stacks grow to `stack_bytes`.
    pub fn confine(file_bytes: Option<u64>, stack_bytes: Option<u64>) -> Self {
        #[cfg(target_os = "linux")]
        // SAFETY: this option of `prctl` takes no pointer.
        let _ = unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
        #[cfg(unix)]
        for (resource, bytes) in [(libc::RLIMIT_CORE, Some(0)), (libc::RLIMIT_FSIZE, file_bytes)] {
            let Some(bytes) = bytes else { continue };
            let limit = libc::rlimit { rlim_cur: bytes as _, rlim_max: bytes as _ };
            // SAFETY: the pointer is to a live value. It fails only under a lower limit.
            unsafe { libc::setrlimit(resource, &limit) };
        }
        #[cfg(unix)]
        if let Some(bytes) = stack_bytes {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: both pointers are to a live value.
            unsafe {
                if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
                    limit.rlim_cur = limit.rlim_max.min(bytes as _);
                    libc::setrlimit(libc::RLIMIT_STACK, &limit);
                }
            }
        }
        #[cfg(not(unix))]
        let _ = (file_bytes, stack_bytes);
        Self { older: numbered_entries("/proc").collect() }
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let (mut children, mut total) = (self.children(), Snapshot::default());
        let mut pending = children.remove(&std::process::id().into()).unwrap_or_default();
        let (mut unnamed, mut large) = (HashMap::new(), Vec::new());
        while let Some((process, resident)) = pending.pop() {
            pending.extend(children.remove(&process).unwrap_or_default());
            total.processes += 1;
            total.resident += resident;
            large.extend((resident > LARGE_PROCESS_BYTES).then_some((process, resident)));
            unnamed.extend(unnamed_files(process));
            for thread in numbered_entries(&format!("/proc/{process}/task")) {
                let times = read(&format!("/proc/{process}/task/{thread}/schedstat"));
                let mut times = numbers(&times).map(Duration::from_nanos);
                let cpu = times.next().unwrap_or_default();
                total.cpu += cpu;
                total.busiest = total.busiest.max(cpu);
                total.waited += times.next().unwrap_or_default();
            }
        }
        // `VmRSS` counts a shared page in each process, and `Pss` shares it out among them.
        if large.len() > 1 {
            for (process, resident) in large {
                total.resident -= resident.saturating_sub(proportional_bytes(process));
            }
        }
        total.resident += unnamed.values().sum::<u64>();
        total
    }

    /// Kills them all. Returns the CPU time of all that ever ran, and the peak bytes of the largest.
    #[cfg(unix)]
    pub fn end_all(mut self) -> Option<(Duration, u64)> {
        // SAFETY: `waitpid` may be given no place for a status.
        let reap = |options| unsafe { libc::waitpid(-1, std::ptr::null_mut(), options) };
        // SAFETY: `kill` takes no pointer. A child's number is not given out before we reap it.
        let kill = |child: u64| unsafe { libc::kill(child as libc::pid_t, libc::SIGKILL) } == 0;
        // The children of a killed child become ours, for the next round.
        while let reaped @ 0.. = reap(libc::WNOHANG) {
            if reaped == 0 {
                let ours = self.children().remove(&std::process::id().into()).unwrap_or_default();
                if ours.iter().filter(|child| kill(child.0)).count() == 0 {
                    break;
                }
                reap(0);
            }
        }
        // SAFETY: zeros are a valid `rusage`, and the pointer is to a live one.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
            usage
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, 1000 * time.tv_usec as u32);
        let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        Some((time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * unit))
    }

    #[cfg(not(unix))]
    pub fn end_all(self) -> Option<(Duration, u64)> {
        None
    }

    /// For each parent: the number and the resident bytes of its children that are new since the
    /// start.
    fn children(&mut self) -> HashMap<u64, Vec<(u64, u64)>> {
        let present: HashSet<u64> = numbered_entries("/proc").collect();
        // The number of an older process that has ended may be given to a descendant.
        self.older.retain(|process| present.contains(process));
        let mut children: HashMap<u64, Vec<_>> = HashMap::new();
        for &process in present.difference(&self.older) {
            let status = read(&format!("/proc/{process}/status"));
            let [parent, kibibytes] =
                ["\nPPid:", "\nVmRSS:"].map(|name| field(&status, name).unwrap_or(0));
            children.entry(parent).or_default().push((process, kibibytes << 10));
        }
        children
    }
}

/// The device, inode and bytes of each open file that is in no folder, such as a `memfd`. Neither
/// resident memory nor the size of a folder would show them.
#[cfg(unix)]
fn unnamed_files(process: u64) -> impl Iterator<Item = ((u64, u64), u64)> {
    use std::os::unix::fs::MetadataExt;
    let descriptors = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    let files = descriptors.filter_map(|entry| fs::metadata(entry.path()).ok());
    let unnamed = files.filter(|file| file.is_file() && file.nlink() == 0);
    unnamed.map(|file| ((file.dev(), file.ino()), 512 * file.blocks()))
}

#[cfg(not(unix))]
fn unnamed_files(_: u64) -> impl Iterator<Item = ((u64, u64), u64)> {
    std::iter::empty()
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = u64> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// A process's share of the resident pages. A process that hides its pages is charged for them all,
/// and one that has just ended for none.
fn proportional_bytes(process: u64) -> u64 {
    let kibibytes = |file, name| field(&read(&format!("/proc/{process}/{file}")), name);
    kibibytes("smaps_rollup", "\nPss:").or_else(|| kibibytes("status", "\nVmRSS:")).unwrap_or(0)
        << 10
}

/// The number that follows `name` in a file of `/proc`.
fn field(text: &str, name: &str) -> Option<u64> {
    numbers(text.split_once(name)?.1).next()
}

/// Reads a file of `/proc`. The text is empty if the process has ended.
fn read(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

fn numbers(text: &str) -> impl Iterator<Item = u64> {
    text.split_whitespace().map_while(|word| word.parse().ok())
}
