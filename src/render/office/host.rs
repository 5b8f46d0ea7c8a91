//! A zip file names the system that wrote it, which would give the same report other bytes on Windows.

use std::io::Cursor;

use zip::ZipArchive;
use zip::result::ZipResult;

/// Where an entry's header in the central directory has the upper byte of "version made by" (APPNOTE 4.3.12).
const HOST_OFFSET: usize = 5;
/// APPNOTE 4.4.2.2.
const UNIX: u8 = 3;

/// The archive as it would be had Unix written it. Anything but a zip file is left as it is.
pub fn with_one_host(mut archive: Vec<u8>) -> Vec<u8> {
    for header in central_headers(&archive).unwrap_or_default() {
        if let Some(host) = archive.get_mut(header + HOST_OFFSET) {
            *host = UNIX;
        }
    }
    archive
}

fn central_headers(archive: &[u8]) -> ZipResult<Vec<usize>> {
    let mut archive = ZipArchive::new(Cursor::new(archive))?;
    (0..archive.len())
        .map(|index| Ok(archive.by_index_raw(index)?.central_header_start() as usize))
        .collect()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::write::SimpleFileOptions;
    use zip::{System, ZipWriter};

    use super::*;

    fn written_on(system: System) -> Vec<u8> {
        // The permissions are those that rust_xlsxwriter gives.
        let options = SimpleFileOptions::default()
            .system(system)
            .unix_permissions(0o600);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for name in ["a.xml", "b.xml"] {
            zip.start_file(name, options).unwrap();
            zip.write_all(b"PK\x01\x02 is no header here").unwrap();
        }
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn windows_and_unix_give_the_same_bytes() {
        let on_unix = written_on(System::Unix);
        let on_windows = written_on(System::Dos);
        assert_ne!(on_windows, on_unix);
        assert_eq!(with_one_host(on_windows), on_unix);
    }
}
