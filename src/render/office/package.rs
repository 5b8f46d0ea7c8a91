//! The zip file of an Office document (ECMA-376, part 2), and the results that it carries.

use std::io::{Cursor, Read, Write};

use include_dir::{Dir, include_dir};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use super::{hex, with_one_host};
use crate::render::escape::markup;
use crate::render::theme::Theme;
use crate::report::document::Document;
use crate::report::templates;
use crate::results::MOST_EXCERPT_BYTES;

/// Tera templates of the parts that differ little from one report to the next.
static PARTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/render/office/parts");

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
const CONTENT_TYPES: &str = "[Content_Types].xml";
const ROOT_RELATIONSHIPS: &str = "_rels/.rels";
const RESULTS: &str = "liftreport/results.json";

const OFFICE_TYPE: &str = "application/vnd.openxmlformats-officedocument";
const OFFICE_RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// What a part refers to. The first has the id `rId1`.
#[derive(Default)]
pub struct Relations(Vec<String>);

impl Relations {
    /// Gives the new one's id. `target` is a path from the part's own folder.
    pub fn add(&mut self, kind: &str, target: &str) -> String {
        self.add_of_type(&format!("{OFFICE_RELATION}/{kind}"), target)
    }

    fn add_of_type(&mut self, kind: &str, target: &str) -> String {
        let id = format!("rId{}", self.0.len() + 1);
        self.0.push(format!(
            r#"<Relationship Id="{id}" Type="{kind}" Target="{target}"/>"#
        ));
        id
    }

    fn xml(&self) -> String {
        let all = self.0.concat();
        format!(
            r#"{DECLARATION}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{all}</Relationships>"#
        )
    }
}

pub struct Package {
    /// What every template may use. Its texts are XML already.
    common: tera::Context,
    content_types: String,
    files: Vec<(String, Vec<u8>)>,
}

impl Package {
    /// `main` is the path of the part that a program opens first.
    pub fn new(main: &str, document: &Document, theme: &Theme) -> Self {
        let mut common = tera::Context::new();
        common.insert("title", &markup(&document.title));
        common.insert(
            "classification",
            &markup(document.classification.as_deref().unwrap_or_default()),
        );
        common.insert("language", &markup(&document.language));
        common.insert("brand", &hex(theme.brand()));
        common.insert("accent", &hex(theme.accent_on_light()));
        let mut package = Self {
            common,
            content_types: String::new(),
            files: Vec::new(),
        };

        let properties = "docProps/core.xml";
        let mut relations = Relations::default();
        relations.add("officeDocument", main);
        relations.add_of_type(
            "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties",
            properties,
        );
        package
            .files
            .push((ROOT_RELATIONSHIPS.to_owned(), relations.xml().into_bytes()));
        let xml = package.filled("core.xml", &[]);
        package.add_file(
            properties,
            "application/vnd.openxmlformats-package.core-properties+xml",
            xml.into_bytes(),
        );
        package
    }

    /// Adds a part of the type `kind`, such as `presentationml.slide`, from a template and the XML that fills it.
    pub fn add(
        &mut self,
        path: &str,
        kind: &str,
        template: &str,
        fillings: &[(&'static str, &str)],
    ) {
        let xml = self.filled(template, fillings);
        self.add_file(path, &format!("{OFFICE_TYPE}.{kind}+xml"), xml.into_bytes());
    }

    pub fn add_file(&mut self, path: &str, media_type: &str, bytes: Vec<u8>) {
        self.content_types += &content_type(path, media_type);
        self.files.push((path.to_owned(), bytes));
    }

    pub fn relate(&mut self, path: &str, relations: &Relations) {
        let (folder, name) = path.rsplit_once('/').expect("every part lies in a folder");
        self.files.push((
            format!("{folder}/_rels/{name}.rels"),
            relations.xml().into_bytes(),
        ));
    }

    pub fn finish(mut self) -> Vec<u8> {
        let types = self.filled("content_types.xml", &[("parts", &self.content_types)]);
        self.files
            .insert(0, (CONTENT_TYPES.to_owned(), types.into_bytes()));
        zipped(self.files).expect("memory can be written")
    }

    fn filled(&self, template: &str, fillings: &[(&'static str, &str)]) -> String {
        let source = PARTS
            .get_file(template)
            .and_then(|file| file.contents_utf8());
        // Line breaks and indents are for the template's reader, and would differ after a checkout on Windows.
        let source: String = source
            .expect("the template is built in")
            .lines()
            .map(str::trim_start)
            .collect();
        let mut variables = self.common.clone();
        for (name, xml) in fillings {
            variables.insert(*name, xml);
        }
        let xml = templates::engine().render_str(&source, &variables, false);
        [DECLARATION, &xml.expect("the built-in templates are sound")].concat()
    }
}

fn content_type(path: &str, media_type: &str) -> String {
    format!(r#"<Override PartName="/{path}" ContentType="{media_type}"/>"#)
}

/// With a fixed date and mode, so that the same parts have the same bytes.
fn file_options() -> SimpleFileOptions {
    SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .unix_permissions(0o644)
}

fn zipped(files: Vec<(String, Vec<u8>)>) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(path, file_options())?;
        archive.write_all(&bytes)?;
    }
    Ok(with_one_host(archive.finish()?.into_inner()))
}

/// A document, workbook or presentation of this program, with `results` as one more part.
pub fn with_results(package: &[u8], results: &[u8]) -> Vec<u8> {
    add_results(package, results).expect("the package was just written")
}

fn add_results(package: &[u8], results: &[u8]) -> ZipResult<Vec<u8>> {
    let relationship =
        format!(r#"<Relationship Id="results" Type="urn:liftreport:results" Target="{RESULTS}"/>"#);
    let mut old = ZipArchive::new(Cursor::new(package))?;
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let path = old.by_index_raw(index)?.name()?.into_owned();
        let entry = match path.as_str() {
            CONTENT_TYPES => content_type(RESULTS, "application/json"),
            ROOT_RELATIONSHIPS => relationship.clone(),
            _ => {
                new.raw_copy_file(old.by_index_raw(index)?)?;
                continue;
            }
        };
        let mut list = std::io::read_to_string(old.by_index(index)?)?;
        list.insert_str(list.rfind("</").unwrap_or_default(), &entry);
        new.start_file(path, file_options())?;
        new.write_all(list.as_bytes())?;
    }
    new.start_file(RESULTS, file_options())?;
    new.write_all(results)?;
    Ok(with_one_host(new.finish()?.into_inner()))
}

/// None if `package`, which is not trusted, carries no results.
pub fn carried_results(package: &[u8]) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(package)).ok()?;
    let mut results = Vec::new();
    archive
        .by_name(RESULTS)
        .ok()?
        .take(MOST_EXCERPT_BYTES)
        .read_to_end(&mut results)
        .ok()?;
    Some(results)
}
