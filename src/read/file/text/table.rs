//! What is known of a text file once its header is found.

use std::io;

use super::layout::TextLayout;
use super::stream::{Packing, TextStream};
use crate::read::file::input_file::InputFile;

pub struct TextTable {
    pub input: InputFile,
    /// Bytes in the file, as it is packed.
    pub size: u64,
    pub packing: Packing,
    pub layout: TextLayout,
    pub chunk_bytes: usize,
}

impl TextTable {
    /// The field that holds a column of the header.
    pub fn field_of(&self, column: usize) -> usize {
        column + usize::from(self.layout.row_names)
    }

    /// The text from its first byte, for another pass.
    pub fn reopen(&self) -> io::Result<TextStream> {
        Ok(TextStream::new(
            self.input.open()?,
            self.packing,
            self.input.budget.clone(),
        ))
    }
}
