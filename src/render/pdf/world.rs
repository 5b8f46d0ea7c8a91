//! All that typst can see: the template, the report's content and its fonts. No file of the machine is among it.

use std::collections::HashMap;

use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World, WorldExt};

use super::content::Content;
use super::fonts::Fonts;
use crate::render::theme::{PRINT_TEMPLATE, Theme};

/// The results are attached here, so that no template can leave them out.
const MAIN: &str = r#"#pdf.attach("results.json", relationship: "data", mime-type: "application/json", description: "The figures that this report shows, and its spec")
#include "report.typ"
"#;

pub struct Files {
    library: LazyHash<Library>,
    fonts: Fonts,
    main: Source,
    template: Source,
    data: HashMap<FileId, Bytes>,
}

impl Files {
    pub fn new(content: Content, fonts: Fonts, theme: &Theme, results: &[u8]) -> Self {
        let mut data = HashMap::from([
            (id("report.json"), Bytes::new(content.json.into_bytes())),
            (
                id("fonts.json"),
                Bytes::new(serde_json::json!(fonts.families).to_string().into_bytes()),
            ),
            (id("results.json"), Bytes::new(results.to_vec())),
        ]);
        data.extend(
            content
                .images
                .into_iter()
                .map(|image| (id(&image.path), Bytes::new(image.bytes))),
        );
        Self {
            library: LazyHash::new(Library::default()),
            fonts,
            main: Source::new(id("main.typ"), MAIN.to_owned()),
            template: Source::new(id(PRINT_TEMPLATE), theme.print.clone()),
            data,
        }
    }

    /// Counted from one. None if the fault lies elsewhere.
    pub fn template_line(&self, fault: &SourceDiagnostic) -> Option<u64> {
        if fault.span.id() != Some(self.template.id()) {
            return None;
        }
        let line = self
            .template
            .lines()
            .byte_to_line(self.range(fault.span)?.start)?;
        Some(line as u64 + 1)
    }
}

fn id(path: &str) -> FileId {
    let path = VirtualPath::new(path).expect("the renderer names its own files");
    RootedPath::new(VirtualRoot::Project, path).intern()
}

impl World for Files {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        self.fonts.store.book()
    }

    fn main(&self) -> FileId {
        self.main.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        let source = [&self.main, &self.template]
            .into_iter()
            .find(|source| source.id() == id);
        source.cloned().ok_or(FileError::AccessDenied)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        self.data.get(&id).cloned().ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.store.font(index)
    }

    /// No output holds a clock time.
    fn today(&self, _offset: Option<Duration>) -> Option<Datetime> {
        None
    }
}
