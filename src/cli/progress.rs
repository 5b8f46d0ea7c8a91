//! The progress bar of a build. indicatif draws nothing unless standard error is a terminal.

use std::sync::Once;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Less data than this is read before a bar could be seen.
const BAR_FROM_BYTES: u64 = 20 << 20;
/// Keeps the elapsed time running while no bytes are read.
const REDRAW_EVERY: Duration = Duration::from_millis(200);

/// Hidden until it learns of enough data, and cleared when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    shown: Once,
    quiet: bool,
}

impl Progress {
    pub fn new(quiet: bool) -> Self {
        Self {
            bar: ProgressBar::hidden(),
            shown: Once::new(),
            quiet,
        }
    }

    /// Counts `bytes` more of `total` as read.
    pub fn advance(&self, bytes: u64, total: u64) {
        if self.quiet || total < BAR_FROM_BYTES {
            return;
        }
        self.shown.call_once(|| self.show(total));
        self.bar.inc(bytes);
        if self.bar.position() >= total {
            self.bar.set_message("Measuring");
        }
    }

    pub fn start_writing(&self) {
        self.bar.set_message("Writing");
    }

    fn show(&self, total: u64) {
        let style =
            ProgressStyle::with_template("{msg:9} [{bar:30}] {bytes} of {total_bytes}, {elapsed}")
                .expect("a valid template")
                .progress_chars("=> ");
        self.bar.set_length(total);
        self.bar.set_style(style);
        self.bar.set_message("Reading");
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(REDRAW_EVERY);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
