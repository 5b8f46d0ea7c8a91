//! When each sample's rows fall, which tells their order better than their names do.

use std::collections::BTreeMap;

use crate::dataset::{Categories, Table};

/// The first and the last period of a sample, as places on the timeline.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    last: usize,
}

/// By sample, for those whose periods have years.
pub struct Spans(BTreeMap<String, Span>);

impl Spans {
    pub fn of(tables: &[Table], timeline: &[String]) -> Self {
        let mut spans = BTreeMap::new();
        let has_year = |name: &String| name.bytes().take_while(u8::is_ascii_digit).count() == 4;
        if timeline.iter().all(has_year) {
            for table in tables {
                if let Some(span) = table
                    .period
                    .as_ref()
                    .and_then(|column| span(column, timeline))
                {
                    spans.insert(table.sample.clone(), span);
                }
            }
        }
        Self(spans)
    }

    /// Whether `later` starts no sooner than `earlier` ends, and goes on after it.
    pub fn follows(&self, later: &str, earlier: &str) -> bool {
        let both = self.0.get(later).zip(self.0.get(earlier));
        both.is_some_and(|(later, earlier)| {
            later.first >= earlier.last && later.last > earlier.last
        })
    }
}

fn span(periods: &Categories, timeline: &[String]) -> Option<Span> {
    // The blank name comes last.
    let dated = periods.names.iter().filter(|name| !name.is_empty()).count();
    let codes = periods
        .codes
        .iter()
        .map(|&code| usize::from(code))
        .filter(|&code| code < dated);
    let place = |code: usize| {
        timeline
            .iter()
            .position(|name| *name == periods.names[code])
    };
    Some(Span {
        first: place(codes.clone().min()?)?,
        last: place(codes.max()?)?,
    })
}
