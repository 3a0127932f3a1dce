//! The commands that judge other programs.

mod check;
mod class;
#[path = "../common/mod.rs"]
mod common;
mod counting;
mod grade;
mod grids;
mod habits;
mod handing_back;
mod protocols;
mod schemes;
#[cfg(target_os = "linux")]
mod system;

#[track_caller]
fn assert_prints(run: common::Run, status: i32, text: &str) {
    assert!(run.status == status && run.stdout.contains(text), "wanted {text:?}: {run:?}");
}
