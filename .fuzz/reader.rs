//! One libFuzzer target for all readers: `SOLVEUR_READER` names the one to drive.

#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<String> =
    LazyLock::new(|| std::env::var("SOLVEUR_READER").expect("SOLVEUR_READER names a reader"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    solveur::exercise(&READER, bytes);
});
