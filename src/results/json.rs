//! The layout of results.json: a line for each top-level key and for each record of a list.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::Results;

impl Results {
    pub fn to_json(&self) -> Vec<u8> {
        let mut json = Vec::new();
        self.serialize(&mut Serializer::with_formatter(&mut json, Lines::default()))
            .expect("results are plain data");
        json.push(b'\n');
        json
    }
}

#[derive(Default)]
struct Lines {
    depth: usize,
    in_list: bool,
}

impl Formatter for Lines {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.in_list = true;
        out.write_all(if first { b"" } else { b"," })
    }

    fn end_array_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.in_list = false;
        Ok(())
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if std::mem::take(&mut self.in_list) {
            write!(out, "\n{:1$}", "", 2 * self.depth)?;
        }
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth == 0 { b"\n}" } else { b"}" })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        if self.depth == 1 {
            out.write_all(b"\n")?;
        }
        Ok(())
    }
}
