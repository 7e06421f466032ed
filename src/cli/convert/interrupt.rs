//! Lets Ctrl-C and SIGTERM remove the temporary files before they end the process.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[derive(Default)]
pub struct Interrupt {
    /// For the jobs, which end when it is set.
    pub cancel: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl Interrupt {
    /// From now on a first signal only cancels the jobs. Until there is something to remove, and
    /// so while a pipe is waited for, signals act at once.
    pub fn defer(&self) {
        static DEFERRED: Once = Once::new();
        DEFERRED.call_once(|| {
            for signal in [SIGINT, SIGTERM] {
                flag::register_conditional_default(signal, self.cancel.clone())
                    .and_then(|_| flag::register_usize(signal, self.signal.clone(), signal as _))
                    .and_then(|_| flag::register(signal, self.cancel.clone()))
                    .expect("these signals can be caught");
            }
        });
    }

    /// An error once a signal has come.
    pub fn check(&self) -> io::Result<()> {
        match self.signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            _ => Err(io::ErrorKind::Interrupted.into()),
        }
    }

    /// Ends the process by the signal that came, if any, so that a shell's loop stops too.
    pub fn resume(&self) -> io::Result<()> {
        match self.signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => low_level::emulate_default_handler(signal as _),
        }
    }
}
