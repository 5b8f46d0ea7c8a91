//! A column of texts, each as it was typed.

#[derive(Debug, Clone, Default)]
pub struct Verbatim {
    /// All texts, end to end.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Verbatim {
    #[inline]
    pub fn push(&mut self, text: &[u8]) {
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len());
    }

    /// Empty for a row that is not there.
    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        let Some(&end) = self.ends.get(row) else {
            return b"";
        };
        let start = row.checked_sub(1).map_or(0, |above| self.ends[above]);
        &self.bytes[start..end]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.ends.len()).map(|row| self.get(row))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn append(&mut self, other: &Self) {
        let offset = self.bytes.len();
        self.bytes.extend_from_slice(&other.bytes);
        self.ends.extend(other.ends.iter().map(|end| end + offset));
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }

    pub fn gather(&self, rows: &[u32]) -> Self {
        // Finding all texts first lets the scattered reads overlap.
        let texts: Vec<&[u8]> = rows.iter().map(|&row| self.get(row as usize)).collect();
        // So does touching each before any is copied, since a copy of unknown length waits for the one before.
        let first_bytes = texts.iter().filter_map(|text| text.first());
        std::hint::black_box(first_bytes.fold(0, |all, byte| all | byte));
        texts.into_iter().collect()
    }
}

impl<T: AsRef<[u8]>> FromIterator<T> for Verbatim {
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        let mut column = Self::default();
        for text in texts {
            column.push(text.as_ref());
        }
        column
    }
}
