//! Letting other threads run during a long call, and Ctrl-C end it.

use std::cell::Cell;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Work on fewer bytes is over in a few milliseconds.
const LONG: usize = 4 << 20;
/// Work on fewer is over before another thread would have woken.
const SHORT: usize = 16 << 10;

/// Only a panic ends a thread early.
pub const LOST: &str = "a thread of wireview has stopped";

/// Does `work` on `len` bytes without the interpreter's lock. Nothing can stop that work half way, so a long one
/// gets a thread, which Ctrl-C leaves to finish unheard.
#[inline]
pub fn apart<T: Send + 'static>(
    py: Python<'_>,
    len: usize,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    match len {
        ..SHORT => work(),
        SHORT..LONG => py.detach(work),
        _ => {
            let (done, outcome) = channel();
            spawn(move || drop(done.send(work())))?;
            py.detach(move || wait(&outcome, check_signals))?
                .ok_or_else(|| PyRuntimeError::new_err(LOST))?
        }
    }
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    thread::Builder::new()
        .stack_size(16 << 20)
        .spawn(work)
        .map(drop)
}

/// The next thing that is sent, if any is. It calls `check` now and then.
pub fn wait<T>(receiver: &Receiver<T>, check: impl Fn() -> PyResult<()>) -> PyResult<Option<T>> {
    loop {
        check()?;
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return Ok(received.ok()),
        }
    }
}

/// For a thread that has given up the lock.
pub fn check_signals() -> PyResult<()> {
    Python::attach(|py| py.check_signals())
}

/// For work that needs the lock, and counts its steps.
#[derive(Default)]
pub struct Pace {
    steps: Cell<u16>,
    /// What has ended the work, where only its text can be passed on.
    pub interruption: Cell<Option<PyErr>>,
}

impl Pace {
    /// Pauses after every so many steps.
    #[inline(always)]
    pub fn step(&self, py: Python<'_>) -> PyResult<()> {
        self.steps.set(self.steps.get().wrapping_add(1));
        if self.steps.get() == 0 {
            self.pause(py)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn pause(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(thread::yield_now);
        (py.check_signals()).inspect_err(|error| self.interruption.set(Some(error.clone_ref(py))))
    }
}
