//! Gives a new file the readers of the one that it replaces.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// Creates the file `path`, which is to replace `earlier`. It is closed to others before it holds anything.
pub fn create_like(path: &Path, earlier: &Path) -> io::Result<File> {
    match earlier.symlink_metadata() {
        Ok(found) if found.is_file() => create_with(path, &found),
        _ => File::create_new(path),
    }
}

#[cfg(unix)]
fn create_with(path: &Path, earlier: &Metadata) -> io::Result<File> {
    use std::fs::Permissions;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

    const OWNER: u32 = 0o700;
    const GROUP: u32 = 0o070;
    const OTHERS: u32 = 0o007;

    let file = File::options()
        .write(true)
        .create_new(true)
        .mode(earlier.mode() & OWNER)
        .open(path)?;
    // The rights of one group must not pass to another.
    let kept = match fchown(&file, None, Some(earlier.gid())) {
        Ok(()) => OWNER | GROUP | OTHERS,
        Err(_) => OWNER | OTHERS,
    };
    // Where this fails, the file system has no permissions to keep.
    _ = file.set_permissions(Permissions::from_mode(earlier.mode() & kept));
    Ok(file)
}

/// Here a file takes its rights from its folder.
#[cfg(not(unix))]
fn create_with(path: &Path, _: &Metadata) -> io::Result<File> {
    File::create_new(path)
}
