//! The fonts of a PDF: its own, and for any character that they lack, one that is installed.

use std::collections::BTreeSet;
use std::hash::Hasher;

use memchr::memmem;
use twox_hash::XxHash3_64;
use typst::foundations::Bytes;
use typst::text::{Font, FontInfo};
use typst_kit::fonts::{self, FontPath, FontSource, FontStore};
use unicode_width::UnicodeWidthChar;

use crate::diagnostic::{Diagnostic, Result};

/// As wide as Arial, which the charts are laid out for. fonts/OFL.txt is their licence.
const OWN: [&[u8]; 4] = [
    include_bytes!("fonts/LiberationSans-Regular.ttf"),
    include_bytes!("fonts/LiberationSans-Bold.ttf"),
    include_bytes!("fonts/LiberationSans-Italic.ttf"),
    include_bytes!("fonts/LiberationMono-Regular.ttf"),
];

/// Tried first, since a Chinese font has most Japanese characters too, but in other shapes.
const JAPANESE: [&str; 7] = [
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Yu Gothic",
    "Hiragino Sans",
    "Meiryo",
    "IPAexGothic",
    "MS Gothic",
];

/// Regular and bold.
const WEIGHTS: [u16; 2] = [400, 700];

/// In the name of the PDF's creator, the fingerprint of the installed fonts follows this.
const MARK: &str = " with fonts ";
const FINGERPRINT_DIGITS: usize = 16;

pub struct Fonts {
    pub store: FontStore,
    /// In the order in which a character is looked for.
    pub families: Vec<String>,
    /// Of the installed fonts that are used, if any are.
    fingerprint: Option<u64>,
}

impl Fonts {
    pub fn covering<'a>(texts: impl Iterator<Item = &'a str>) -> Result<Self> {
        let own: Vec<Font> = OWN
            .iter()
            .filter_map(|bytes| Font::new(Bytes::new(*bytes), 0))
            .collect();
        let is_lacking =
            |c: &char| !c.is_ascii() && c.width() != Some(0) && !has(own[0].info(), *c);
        let lacking: BTreeSet<char> = texts.flat_map(str::chars).filter(is_lacking).collect();
        let borrowed = borrow(lacking)?;

        let mut families: Vec<String> = own[..1]
            .iter()
            .chain(&borrowed)
            .map(|font| font.info().family.clone())
            .collect();
        families.dedup();
        let fingerprint = (!borrowed.is_empty()).then(|| fingerprint(&borrowed));
        let mut store = FontStore::new();
        for font in own.into_iter().chain(borrowed) {
            let info = font.info().clone();
            store.push((font, info));
        }
        Ok(Self {
            store,
            families,
            fingerprint,
        })
    }

    /// What tells `verify` that a PDF depends on the machine that made it.
    pub fn mark(&self) -> String {
        match self.fingerprint {
            Some(fingerprint) => format!("{MARK}{fingerprint:0FINGERPRINT_DIGITS$x}"),
            None => String::new(),
        }
    }
}

/// The fingerprint of the installed fonts that `pdf` says it was set in.
pub fn borrowed_fonts(pdf: &[u8]) -> Option<&[u8]> {
    let before = format!("liftreport {}{MARK}", env!("CARGO_PKG_VERSION"));
    let start = memmem::find(pdf, before.as_bytes())? + before.len();
    pdf.get(start..start + FINGERPRINT_DIGITS)
}

fn has(font: &FontInfo, c: char) -> bool {
    font.coverage.contains(c.into())
}

/// Installed fonts that have all of `lacking` between them. The system is only searched if there is a need.
fn borrow(mut lacking: BTreeSet<char>) -> Result<Vec<Font>> {
    if lacking.is_empty() {
        return Ok(Vec::new());
    }
    let mut installed: Vec<(FontPath, FontInfo)> = fonts::system()
        .filter(|(_, info)| !info.is_last_resort())
        .collect();
    installed.sort_by_cached_key(|(file, info)| {
        let preference = JAPANESE.iter().position(|family| *family == info.family);
        (
            preference.unwrap_or(JAPANESE.len()),
            !info.family.contains("Sans"),
            info.family.clone(),
            info.variant,
            file.path.clone(),
        )
    });

    let mut borrowed = Vec::new();
    for family in installed.chunk_by(|a, b| a.1.family == b.1.family) {
        let faces = WEIGHTS.map(|weight| nearest(family, weight));
        let before = lacking.len();
        lacking.retain(|&c| !has(&faces[0].1, c));
        if lacking.len() < before {
            borrowed.extend(faces.iter().filter_map(|(file, _)| file.load()));
        }
    }
    match lacking.first() {
        Some(&c) => Err(no_font_for(c).into()),
        None => Ok(borrowed),
    }
}

/// The upright face whose weight is nearest. `family` is sorted, with such faces first.
fn nearest(family: &[(FontPath, FontInfo)], weight: u16) -> &(FontPath, FontInfo) {
    let distance = |(_, info): &&(FontPath, FontInfo)| {
        (
            info.variant.style,
            info.variant.weight.to_number().abs_diff(weight),
        )
    };
    family
        .iter()
        .min_by_key(distance)
        .expect("a family has a face")
}

fn fingerprint(fonts: &[Font]) -> u64 {
    let mut hasher = XxHash3_64::new();
    for font in fonts {
        hasher.write(font.data());
    }
    hasher.finish()
}

fn no_font_for(c: char) -> Diagnostic {
    Diagnostic::new(format!("the PDF needs the character \"{c}\" (U+{:04X}), which no installed font has", u32::from(c))).remedy(
        "install a font that has it: for Japanese, Noto Sans CJK JP (the package fonts-noto-cjk on Debian and Ubuntu); \
         for other scripts, the Noto font of that script",
    )
}
