//! The functions that the page calls, and those that it provides in web/src/engine/instance.ts.

use std::cell::RefCell;
use std::time::Duration;

use serde::Serialize;

use crate::error::Error;
use crate::protocol::Message;

// SAFETY: instance.ts gives both functions these signatures. `send` only reads, within bounds that
// the browser checks.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn send(json: *const u8, length: usize);
    /// The time since the page or worker started, in milliseconds.
    safe fn now() -> f64;
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of `length` bytes, and returns its address.
// SAFETY: no other symbol of the module has this name.
#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(Vec::as_mut_ptr)
}

/// Answers the request that the page has written at that address.
// SAFETY: no other symbol of the module has this name.
#[unsafe(no_mangle)]
extern "C" fn run() {
    std::panic::set_hook(Box::new(|panic| fail(Error::Internal { text: panic.to_string() })));
    if let Err(error) = crate::answer(&REQUEST.take()) {
        fail(error);
    }
}

pub fn tell(message: &Message<impl Serialize>) {
    let json = serde_json::to_vec(message).expect("every message has a JSON form");
    send(json.as_ptr(), json.len());
}

pub fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

fn fail(error: Error) {
    tell(&Message::<()>::Error(error));
}
