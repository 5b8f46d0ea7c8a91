//! A file to write.

use std::io;

pub struct Entry<'a> {
    /// Relative to the output folder, with forward slashes.
    pub path: String,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Bytes(Vec<u8>),
    Stream(Stream<'a>),
}

/// Writes a file that is too large to hold in memory.
pub type Stream<'a> = Box<dyn FnOnce(&mut (dyn io::Write + Send)) -> io::Result<()> + 'a>;
