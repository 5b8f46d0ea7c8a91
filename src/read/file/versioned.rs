//! Table formats whose folders also hold old versions of their rows.

use std::path::Path;

/// The kind of table that `folder` is the root of, with its article.
pub fn table_at(folder: &Path) -> Option<&'static str> {
    if folder.join("_delta_log").is_dir() {
        Some("a Delta table")
    } else if folder.join(".hoodie").is_dir() || folder.join(".hoodie_partition_metadata").is_file()
    {
        Some("a Hudi table")
    } else if has_iceberg_metadata(folder) {
        Some("an Iceberg table")
    } else {
        None
    }
}

/// The kind of table that `folder` is, or is a partition of.
pub fn table_around(folder: &Path) -> Option<&'static str> {
    folder.canonicalize().ok()?.ancestors().find_map(table_at)
}

fn has_iceberg_metadata(folder: &Path) -> bool {
    let Ok(entries) = folder.join("metadata").read_dir() else {
        return false;
    };
    let mut names = entries.flatten().map(|entry| entry.file_name());
    folder.join("data").is_dir()
        && names.any(|name| name.to_string_lossy().ends_with(".metadata.json"))
}
