//! Every format draws on the one budget.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{InputFile, Location, Locations, with_one_budget};
use crate::read::{limits, previews};

const LINES: usize = 100;

/// Eight parts of [`LINES`] rows of two cells, which are 400 bytes.
fn gzip_parts() -> Location {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    write!(packer, "a,b\n{}", "1,0\n".repeat(LINES)).unwrap();
    let bytes = packer.finish().unwrap();
    let part = |number| InputFile::in_memory(format!("parts/{number}"), bytes.clone().into());
    let parts = Location::Files((0..8).map(part).collect());
    let locations = Locations::from([("parts".to_owned(), parts)]);
    with_one_budget(&locations)["parts"].clone()
}

fn packed_bytes(location: &Location) -> u64 {
    location
        .files()
        .iter()
        .map(|file| file.size().unwrap())
        .sum()
}

fn refusal(location: &Location) -> String {
    previews("parts", location, None).err().unwrap().to_string()
}

#[test]
fn gzip_parts_that_each_fit_are_refused_for_their_bytes_together() {
    let parts = gzip_parts();
    assert!(previews("parts", &parts, None).is_ok());

    let parts = gzip_parts();
    let limit = limits::FREE_BYTES + limits::UNPACKED_PER_BYTE * packed_bytes(&parts);
    let another_file = parts.files()[0].budget.share();
    another_file.unpack_to(limit - 2000).unwrap();
    assert!(refusal(&parts).contains(&format!("limit of {limit} bytes")));
}

#[test]
fn gzip_parts_that_each_fit_are_refused_for_their_cells_together() {
    let parts = gzip_parts();
    let limit = limits::FREE_CELLS + limits::CELLS_PER_BYTE * packed_bytes(&parts);
    let another_file = parts.files()[0].budget.share();
    another_file.keep(limit as usize - 1000, 1).unwrap();
    assert!(refusal(&parts).contains(&format!("limit of {limit} cells")));
}
