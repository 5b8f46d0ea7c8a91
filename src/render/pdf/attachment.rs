//! Reads the results back from a PDF that is not trusted.

use std::io::Read;

use flate2::read::ZlibDecoder;
use hayro_syntax::Pdf;
use hayro_syntax::object::dict::keys::{FILTER, TYPE};
use hayro_syntax::object::{Name, Object};

use crate::diagnostic::Result;
use crate::results::MOST_EXCERPT_BYTES;

/// The first file that `pdf` has attached. None if it has none, or is no PDF.
pub fn attached_results(pdf: &[u8]) -> Result<Option<Vec<u8>>> {
    let Ok(pdf) = Pdf::new(pdf.to_vec()) else {
        return Ok(None);
    };
    Ok(pdf.objects().into_iter().find_map(attached_file))
}

fn attached_file(object: Object) -> Option<Vec<u8>> {
    let stream = object.into_stream()?;
    if &*stream.dict().get::<Name>(TYPE)? != b"EmbeddedFile" {
        return None;
    }
    let stored = stream.raw_data();
    if !stream.dict().contains_key(FILTER) {
        return Some(stored.into_owned());
    }
    // The library's own decoder has no limit.
    let mut bytes = Vec::new();
    ZlibDecoder::new(&*stored)
        .take(MOST_EXCERPT_BYTES)
        .read_to_end(&mut bytes)
        .ok()?;
    Some(bytes)
}
