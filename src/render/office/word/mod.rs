//! report.docx: the report in Word's own styles, captions and tables, for its reader to write on in.

mod body;
mod chart;
mod table;
mod text;

use super::package::{Package, Relations};
use super::{Frame, emu, logo};
use crate::render::theme::Theme;
use crate::report::document::Document;
use body::Body;

const MAIN: &str = "word/document.xml";
const HEADER: &str = "word/header.xml";

/// An A4 page less its margins, as in parts/word/document.xml, in points.
const TEXT_WIDTH: f64 = 493.0;
const LOGO_ROOM: Frame = Frame {
    left: 0.0,
    top: 0.0,
    width: 110.0,
    height: 20.0,
};

/// Word measures a page in twentieths of a point.
fn twips(points: f64) -> i64 {
    (points * 20.0).round() as i64
}

/// The bytes of the document.
pub fn word(document: &Document, theme: &Theme) -> Vec<u8> {
    let body = Body::of(document);
    let mut package = Package::new(MAIN, document, theme);
    let logo = header_logo(theme, &mut package);

    let mut relations = Relations::default();
    let mut add_part = |name: &str, fillings: &[(&'static str, &str)]| {
        let path = format!("word/{name}.xml");
        package.add(&path, &format!("wordprocessingml.{name}"), &path, fillings);
        relations.add(name, &format!("{name}.xml"))
    };
    add_part("styles", &[]);
    add_part("settings", &[]);
    add_part("fontTable", &[]);
    add_part("numbering", &[("numbered_lists", &body.numbered_lists())]);
    let header = add_part("header", &[("logo", &logo)]);
    let footer = add_part("footer", &[]);
    package.add("word/theme/theme1.xml", "theme", "theme.xml", &[]);
    relations.add("theme", "theme/theme1.xml");

    let fillings = [
        ("body", body.xml.as_str()),
        ("header", &header),
        ("footer", &footer),
    ];
    package.add(MAIN, "wordprocessingml.document.main", MAIN, &fillings);
    package.relate(MAIN, &relations);
    package.finish()
}

/// A run with the logo, or nothing.
fn header_logo(theme: &Theme, package: &mut Package) -> String {
    let Some(logo) = &theme.logo else {
        return String::new();
    };
    let mut relations = Relations::default();
    let picture = logo::embed(logo, package, &mut relations, "word", "");
    package.relate(HEADER, &relations);
    let frame = Frame {
        left: 0.0,
        ..logo::fitted(logo, LOGO_ROOM)
    };
    format!(
        r#"<w:r><w:drawing><wp:inline><wp:extent cx="{}" cy="{}"/><wp:docPr id="1" name="Logo"/><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="1" name="Logo"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill>{picture}</pic:blipFill><pic:spPr><a:xfrm>{}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"#,
        emu(frame.width),
        emu(frame.height),
        frame.xml()
    )
}
