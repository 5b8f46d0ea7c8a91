//! Opens a file that someone has named, without waiting on it.

use std::fs::File;
use std::io;
use std::path::Path;

/// Refuses a named pipe, which could wait for ever, and a device, which may never end.
pub fn open(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    File::open(path)
}
