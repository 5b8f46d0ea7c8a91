//! Limits on data files. Each is far above real use, and keeps time and memory bounded.

/// Bytes in one line of text, with any quoted line breaks.
pub const LINE_BYTES: usize = 16 << 20;
/// Bytes that are read at a time: few enough to stay in a core's cache from reading through hashing to parsing.
pub const READ_BYTES: usize = 256 << 10;
/// Lines or sheet rows that are searched for the header.
pub const HEADER_SEARCH_ROWS: usize = 1000;
/// Bytes in a workbook, once it is unpacked.
pub const WORKBOOK_BYTES: u64 = 2 << 30;
/// Cells in an xls workbook, which is held whole.
pub const XLS_CELLS: usize = 30_000_000;
/// Bytes that the files of any report may unpack to, together.
pub const FREE_BYTES: u64 = 1 << 30;
/// Further unpacked bytes for each byte of those files. Real data packs 3 to 30 times.
pub const UNPACKED_PER_BYTE: u64 = 200;
/// Cells that may be kept from the files of any report, together. They take about a gigabyte.
pub const FREE_CELLS: u64 = 100_000_000;
/// Further cells for each byte of those files. Even grades and outcomes alone take a bit or two each.
pub const CELLS_PER_BYTE: u64 = 20;
/// Rows in one source.
pub const ROWS: usize = u32::MAX as usize - 1;
/// Rows that the lines of a `counts` source may add up to. Beyond it, sums in floating point are not exact.
pub const COUNTED_ROWS: u64 = 1 << 53;
/// Different keys in a JSON file that become columns. With more, the keys are data, such as row numbers.
pub const JSON_KEYS: usize = 20_000;
/// Files in a folder of parts.
pub const PARTS: usize = 100_000;
/// Different values in an outcome or date column.
pub const LABELS: usize = u16::MAX as usize - 1;
/// Places that are shown for one kind of fault.
pub const FAULTS_SHOWN: usize = 3;

/// Faults that one run reports. More would only scroll the first ones away.
pub const FAULTS_PER_RUN: usize = 30;
