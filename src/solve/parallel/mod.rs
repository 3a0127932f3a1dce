//! Answering a long stream on every core. Each thread takes a batch of problems, answers it, and
//! hands the reply to a writer that restores the order of the input.
//!
//! A thread holds a permit only while it answers. One hard search can therefore use the cores of
//! the threads that are waiting.

mod batch;
mod ordered_writer;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use search::lock::lock;
use search::{Cores, Limits, Mode};
use sys::memory;

use super::answer::Answerer;
use super::options::Settings;
use super::problems::Problems;
use super::writer::{Reply, ReplyWriter};
use crate::cli::{Error, Status};
use batch::Batch;
use ordered_writer::OrderedWriter;

const STACK_BYTES: usize = 1 << 20;

/// A thread is started only if the system would still grant this much memory.
const HEADROOM_BYTES: usize = 96 << 20;

/// Lists of solutions are written as they are found, so only one can be under way at a time.
#[inline]
pub fn would_help(settings: &Settings) -> bool {
    settings.query.mode != Mode::All && settings.resources.threads() > 1
}

pub fn answer_rest(
    problems: Problems,
    writer: &mut ReplyWriter,
    settings: &Settings,
) -> Result<Status, Error> {
    let threads = settings.resources.threads();
    let pool = Pool {
        settings,
        // `Cores` assumes that the calling thread needs no permit, but here it takes one too.
        cores: Cores::new(threads + 1),
        input: Mutex::new((problems, 0)),
        output: Mutex::new(OrderedWriter::new(writer)),
        written: Condvar::new(),
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            // The calling thread can do the whole job, so the system may refuse the others.
            if !memory::is_available(HEADROOM_BYTES)
                || builder.spawn_scoped(scope, || pool.work()).is_err()
            {
                break;
            }
        }
        pool.work();
    });
    drop(pool);
    Ok(writer.status())
}

struct Pool<'a, 'p, 'w> {
    settings: &'a Settings,
    cores: Cores,
    /// The problems, and the number of the next batch.
    input: Mutex<(Problems<'p>, u64)>,
    output: Mutex<OrderedWriter<'a, 'w>>,
    /// Signalled whenever a batch is finished.
    written: Condvar,
}

impl Pool<'_, '_, '_> {
    /// Answers batches until the input ends.
    fn work(&self) {
        let limits = Limits { cores: &self.cores, ..self.settings.resources.limits() };
        let current = AtomicU64::new(0);
        let send = |reply: &mut Reply| lock(&self.output).write_early(current.load(Relaxed), reply);
        let fresh = || (Answerer::new(self.settings, limits, &send), Batch::default());
        let (mut answerer, mut batch) = fresh();
        loop {
            let mut input = lock(&self.input);
            self.wait_until(|output| !output.is_full());
            if !batch.fill(&mut input.0, self.settings.query) {
                return;
            }
            let number = input.1;
            input.1 += 1;
            current.store(number, Relaxed);
            if batch.is_huge {
                self.wait_until(|output| output.is_next(number));
            }
            // The permit is taken before the input is unlocked, so no later batch can starve this one.
            let permit = batch.has_problem().then(|| self.wait_for_permit());
            let _locked_while_huge = batch.is_huge.then_some(input);

            batch.answer(&mut answerer);
            drop(permit);
            let mut output = lock(&self.output);
            if let Err(error) = output.finish(number, &mut answerer.printer.reply) {
                // The other threads may be in a long search or a read, so they cannot be awaited.
                std::process::exit(error.report().0.into());
            }
            drop(output);
            self.written.notify_all();
            if batch.is_huge {
                // Otherwise every thread would end up keeping the memory of a huge problem.
                (answerer, batch) = fresh();
            }
        }
    }

    fn wait_until(&self, is_ready: impl Fn(&OrderedWriter) -> bool) {
        drop(self.written.wait_while(lock(&self.output), |output| !is_ready(output)));
    }

    /// Permits run out only while a search has borrowed them. A search gives no signal when it
    /// returns one, so this polls.
    fn wait_for_permit(&self) -> impl Sized {
        loop {
            if let Some(permit) = self.cores.permit() {
                return permit;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}
