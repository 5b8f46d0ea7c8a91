//! Frames as `Columns`, which ask Python for their values when they are read.

use std::collections::BTreeMap;

use pyo3::prelude::*;

use super::values::Values;
use crate::Columns;

/// By the path that each frame stands in for.
pub type Frames = BTreeMap<String, Vec<FrameColumn>>;

#[derive(FromPyObject)]
pub struct FrameColumn {
    name: String,
    rows: usize,
    /// Takes no arguments, and gives `Values`.
    fetch: Py<PyAny>,
}

pub fn columns(frames: Frames) -> impl Iterator<Item = (String, Columns)> {
    let frames = frames.into_iter();
    frames.map(|(path, frame)| (path, frame.into_iter().fold(Columns::new(), add)))
}

fn add(columns: Columns, column: FrameColumn) -> Columns {
    let FrameColumn { name, rows, fetch } = column;
    columns.deferred(&name, rows, move || {
        Python::attach(|py| {
            let values = fetch
                .call0(py)
                .and_then(|values| Ok(values.extract::<Py<Values>>(py)?));
            values.map_err(|error| error.to_string())?.get().take()
        })
    })
}
