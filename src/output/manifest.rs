//! The list, kept in the output folder, of what the last build wrote there.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use flate2::Crc;

pub const NAME: &str = ".liftreport-files";
const HEADER: &str =
    "# Files that liftreport wrote here, and that its next build may replace: CRC-32, bytes, path.";
/// Files are read in pieces this large, since a full cut-off table can run to gigabytes.
const READ_BYTES: usize = 1 << 16;
/// A longer line is taken in pieces, so that a file without line ends is not held in memory.
const LONGEST_LINE: u64 = 1 << 26;

/// Enough to notice that someone has changed a file. It is no defence against forgery.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint {
    crc: u32,
    bytes: u64,
}

/// Takes the fingerprint of what passes through it.
struct Tap<W> {
    out: W,
    crc: Crc,
    bytes: u64,
}

impl<W: Write> Write for Tap<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.out.write(bytes)?;
        self.crc.update(&bytes[..count]);
        self.bytes += count as u64;
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Fingerprint {
    /// Of all that `write` sends to `out`.
    pub fn of(
        out: impl Write + Send,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut tap = Tap {
            out,
            crc: Crc::new(),
            bytes: 0,
        };
        write(&mut tap)?;
        tap.flush()?;
        Ok(Self {
            crc: tap.crc.sum(),
            bytes: tap.bytes,
        })
    }

    /// True if `path` is a plain file with this content, or with the other line ends that a checkout may give it.
    pub fn matches(self, path: &Path) -> bool {
        let size = match path.symlink_metadata() {
            Ok(found) if found.is_file() => found.len(),
            _ => return false,
        };
        let found = match size.cmp(&self.bytes) {
            Ordering::Equal => Self::of_file(path),
            Ordering::Greater => Self::with_line_ends(path, b"\n"),
            Ordering::Less => Self::with_line_ends(path, b"\r\n"),
        };
        found.is_ok_and(|found| found == self)
    }

    fn of_file(path: &Path) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(READ_BYTES, File::open(path)?);
        Self::of(io::sink(), |out| io::copy(&mut file, out).map(drop))
    }

    /// Of the file as it would be if each line ended in `line_end`.
    fn with_line_ends(path: &Path, line_end: &[u8]) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(READ_BYTES, File::open(path)?);
        let mut line = Vec::new();
        Self::of(io::sink(), |out| {
            while (&mut file)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)?
                > 0
            {
                match line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")) {
                    Some(text) => {
                        out.write_all(text)?;
                        out.write_all(line_end)?;
                    }
                    None => out.write_all(&line)?,
                }
                line.clear();
            }
            Ok(())
        })
    }
}

#[derive(Debug, Default)]
pub struct Manifest {
    /// By their paths in the output folder.
    pub files: BTreeMap<String, Fingerprint>,
}

impl Manifest {
    /// An empty list if there is no file, and none if the file is something else.
    pub fn read(path: &Path) -> Option<Self> {
        match path.symlink_metadata() {
            Ok(found) if found.is_file() => Self::parse(&fs::read_to_string(path).ok()?),
            Ok(_) => None,
            Err(_) => Some(Self::default()),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        if lines.next() != Some(HEADER) {
            return None;
        }
        let files = lines
            .filter_map(parse_line)
            .filter(|(path, _)| is_plain(path))
            .collect();
        Some(Self { files })
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.keys()
    }

    pub fn text(&self) -> String {
        let mut text = format!("{HEADER}\n");
        for (path, Fingerprint { crc, bytes }) in &self.files {
            text += &format!("{crc:08x} {bytes} {path}\n");
        }
        text
    }
}

fn parse_line(line: &str) -> Option<(String, Fingerprint)> {
    let (crc, rest) = line.split_once(' ')?;
    let (bytes, path) = rest.split_once(' ')?;
    let fingerprint = Fingerprint {
        crc: u32::from_str_radix(crc, 16).ok()?,
        bytes: bytes.parse().ok()?,
    };
    Some((path.to_owned(), fingerprint))
}

/// The folder may come from someone else, so its list can name nothing hidden and nothing outside.
fn is_plain(path: &str) -> bool {
    let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
    path.split('/')
        .all(|part| !part.is_empty() && !part.starts_with('.') && part.chars().all(allowed))
}
