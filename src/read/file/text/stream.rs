//! A text file as UTF-8, in chunks that end at a line end.

use std::io::{self, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::read::file::budget::Budget;
use crate::read::file::digest::Digest;
use crate::read::file::input_file::OpenFile;
use crate::read::limits;

/// How a file's bytes become text.
#[derive(Debug, Clone, Copy)]
pub struct Packing {
    pub gzip: bool,
    pub encoding: Option<&'static Encoding>,
}

pub struct TextStream {
    reader: Box<dyn Read + Send + Sync>,
    pub digest: Digest,
    /// Text that was read and not yet handed out.
    rest: Vec<u8>,
    /// Bytes of text that were read.
    pub unpacked: u64,
    budget: Budget,
    ended: bool,
}

/// A buffer that is filled many times and zeroed once.
#[derive(Default)]
pub struct Chunk {
    buffer: Vec<u8>,
    length: usize,
}

impl Chunk {
    pub fn text(&self) -> &[u8] {
        &self.buffer[..self.length]
    }

    /// Space for so many more bytes behind the text.
    fn spare(&mut self, bytes: usize) -> &mut [u8] {
        let end = self.length + bytes;
        if self.buffer.len() < end {
            self.buffer.resize(end, 0);
        }
        &mut self.buffer[self.length..end]
    }
}

impl TextStream {
    pub fn new(file: OpenFile, packing: Packing, budget: Budget) -> Self {
        let digest = Digest::default();
        let bytes: Box<dyn Read + Send + Sync> = if packing.gzip {
            Box::new(MultiGzDecoder::new(digest.watch(file)))
        } else {
            Box::new(digest.watch(file))
        };
        let reader = DecodeReaderBytesBuilder::new()
            .encoding(packing.encoding)
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(true)
            .build(bytes);
        Self {
            reader: Box::new(reader),
            digest,
            rest: Vec::new(),
            unpacked: 0,
            budget,
            ended: false,
        }
    }

    /// Fills `chunk` with whole lines, reading about `size` more bytes. False at the end of the file.
    pub fn next(&mut self, chunk: &mut Chunk, size: usize) -> io::Result<bool> {
        chunk.length = 0;
        chunk.spare(self.rest.len()).copy_from_slice(&self.rest);
        chunk.length = self.rest.len();
        self.rest.clear();
        while !self.ended {
            // The last byte is looked at again, as it may be a CR that was passed over.
            let searched = chunk.length.saturating_sub(1);
            self.fill(chunk, size)?;
            if self.ended {
                break;
            }
            let fresh = &chunk.text()[searched..];
            if let Some(at) = last_line_end(fresh) {
                self.rest.extend_from_slice(&fresh[at + 1..]);
                chunk.length = searched + at + 1;
                break;
            }
            if chunk.length > limits::LINE_BYTES {
                return Err(io::Error::other(format!(
                    "a line is past the limit of {} bytes",
                    limits::LINE_BYTES
                )));
            }
        }
        Ok(chunk.length > 0)
    }

    /// Up to `size` more bytes than have been put back, which stay to be handed out.
    pub fn peek(&mut self, size: usize) -> io::Result<&[u8]> {
        let mut chunk = Chunk::default();
        self.fill(&mut chunk, size)?;
        self.rest.extend_from_slice(chunk.text());
        Ok(&self.rest)
    }

    /// All the text that is left, however long its lines are.
    pub fn read_to_end(&mut self) -> io::Result<Vec<u8>> {
        while !self.ended {
            self.peek(limits::READ_BYTES)?;
        }
        Ok(std::mem::take(&mut self.rest))
    }

    /// Hands `text` out again, ahead of what follows.
    pub fn put_back(&mut self, text: &[u8]) {
        self.rest.splice(..0, text.iter().copied());
    }

    pub fn ended(&self) -> bool {
        self.ended
    }

    fn fill(&mut self, chunk: &mut Chunk, size: usize) -> io::Result<()> {
        let mut missing = size;
        while missing > 0 && !self.ended {
            let length = match self.reader.read(chunk.spare(missing)) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                length => length?,
            };
            self.ended = length == 0;
            self.unpacked += length as u64;
            chunk.length += length;
            missing -= length;
        }
        Ok(self.budget.unpack_to(self.unpacked)?)
    }
}

/// A CR at the very end does not count, as it may be half of a CRLF.
fn last_line_end(text: &[u8]) -> Option<usize> {
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    memchr::memrchr2(b'\n', b'\r', text)
}
