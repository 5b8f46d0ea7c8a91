//! Bounds the time and memory that a user's template may take.
//!
//! `verify` runs the templates of a report that someone else has made, and Tera has no limit of its own. So `rewrite`
//! puts filters into a template, and here those filters draw on an allowance.

mod rewrite;
mod tags;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

pub use rewrite::metered;

/// Thousands of times what a text takes.
const TIME: Duration = Duration::from_secs(5);
/// Each filling adds these to the allowance, so that a long report is not refused for its length.
const TIME_PER_FILLING: Duration = Duration::from_millis(1);
const BYTES_PER_FILLING: usize = 1024;
/// An expression can hold about a hundred values at once, and they must all fit in memory.
const LARGEST_VALUE: usize = 16 << 20;
/// What a value takes beside its text.
const VALUE_BYTES: usize = 32;
/// Tera walks a value by recursion.
const DEEPEST_VALUE: usize = 32;
/// The most that Tera's `indent` adds to a line.
const WIDEST_INDENT: usize = 1000;

/// One allowance for every template that an engine fills, one at a time.
#[derive(Clone)]
pub struct Meter(Arc<Mutex<Allowance>>);

struct Allowance {
    bytes: usize,
    time: Duration,
    /// When `time` was last drawn on.
    since: Instant,
    is_spent: bool,
}

impl Meter {
    /// Gives `engine` the filters that a [`metered`] template needs. They may make and write `bytes` in all.
    pub fn install(engine: &mut Tera, bytes: usize) -> Self {
        let meter = Self(Arc::new(Mutex::new(Allowance {
            bytes,
            time: TIME,
            since: Instant::now(),
            is_spent: false,
        })));
        meter.register(engine, rewrite::TIMED, |_, _| Ok(0));
        meter.register(engine, rewrite::MADE, |value, _| within_limit(size(value)));
        meter.register(engine, rewrite::WRITTEN, |value, _| Ok(size(value)));
        meter.register(engine, rewrite::LOOPED, |items, arguments| {
            let body: usize = arguments.must_get("body")?;
            Ok(body.saturating_mul(items.len().unwrap_or(0)))
        });
        let own = meter.clone();
        engine.register_filter(
            rewrite::FILTERED,
            move |value: &Value, arguments: Kwargs, state: &State| {
                own.filter(value, arguments, state)
            },
        );
        meter
    }

    /// Runs `render`, which fills a [`metered`] template of `template_bytes`.
    pub fn fill(
        &self,
        template_bytes: usize,
        render: impl FnOnce() -> TeraResult<String>,
    ) -> TeraResult<String> {
        self.allowance().start_filling();
        let filled = render()?;
        self.allowance().draw(template_bytes)?;
        Ok(filled)
    }

    /// True once a template has been stopped.
    pub fn is_spent(&self) -> bool {
        self.allowance().is_spent
    }

    /// A filter that hands its value on, at a `cost` in bytes.
    fn register(
        &self,
        engine: &mut Tera,
        name: &'static str,
        cost: fn(&Value, &Kwargs) -> TeraResult<usize>,
    ) {
        let meter = self.clone();
        let filter = move |value: Value, arguments: Kwargs, _: &State| -> TeraResult<Value> {
            meter.allowance().draw(cost(&value, &arguments)?)?;
            Ok(value)
        };
        engine.register_filter(name, filter);
    }

    fn filter(&self, value: &Value, arguments: Kwargs, state: &State) -> TeraResult<Value> {
        let name: String = arguments.must_get(rewrite::FILTER_NAME)?;
        within_limit(growth(&name, value, &arguments))?;
        let result = state.call_filter(&name, value, arguments)?;
        self.allowance().draw(within_limit(size(&result))?)?;
        Ok(result)
    }

    fn allowance(&self) -> MutexGuard<'_, Allowance> {
        self.0.lock().expect("nothing panics while it is held")
    }
}

impl Allowance {
    fn start_filling(&mut self) {
        self.bytes += BYTES_PER_FILLING;
        self.time += TIME_PER_FILLING;
        self.since = Instant::now();
    }

    /// Takes `bytes`, and the time since the last call.
    fn draw(&mut self, bytes: usize) -> TeraResult<()> {
        let since = std::mem::replace(&mut self.since, Instant::now());
        self.time = self.time.saturating_sub(self.since - since);
        self.is_spent |= bytes > self.bytes || self.time.is_zero();
        if self.is_spent {
            return Err(too_much());
        }
        self.bytes -= bytes;
        Ok(())
    }
}

fn too_much() -> Error {
    Error::message("it loops or grows past the limit on a template's work")
}

fn within_limit(bytes: usize) -> TeraResult<usize> {
    if bytes > LARGEST_VALUE {
        return Err(too_much());
    }
    Ok(bytes)
}

/// The most that a filter may add to `value`, for those that can multiply its size in one step.
fn growth(filter: &str, value: &Value, arguments: &Kwargs) -> usize {
    let argument = |name| arguments.get::<&str>(name).ok().flatten().unwrap_or("");
    let text = value.as_str().unwrap_or("");
    let (times, bytes) = match filter {
        "replace" => (text.matches(argument("from")).count(), argument("to").len()),
        "split" => (text.matches(argument("pat")).count(), VALUE_BYTES),
        "join" => (value.len().unwrap_or(0), argument("sep").len()),
        "indent" => (text.lines().count(), WIDEST_INDENT),
        _ => (0, 0),
    };
    times.saturating_mul(bytes)
}

/// Bytes that a value takes when it is written out, and `usize::MAX` if it is nested too deeply.
fn size(value: &Value) -> usize {
    size_within(value, DEEPEST_VALUE)
}

fn size_within(value: &Value, levels: usize) -> usize {
    let Some(levels_left) = levels.checked_sub(1) else {
        return usize::MAX;
    };
    let mut bytes = VALUE_BYTES + value.as_str().map_or(0, str::len);
    for item in value.as_array().unwrap_or_default() {
        bytes = bytes.saturating_add(size_within(item, levels_left));
    }
    for (key, item) in value.as_map().into_iter().flatten() {
        bytes = bytes.saturating_add(key.as_str().map_or(0, str::len));
        bytes = bytes.saturating_add(size_within(item, levels_left));
    }
    bytes
}
