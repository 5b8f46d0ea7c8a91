//! The logo as a picture in a document or on a slide.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Frame;
use super::package::{Package, Relations};
use crate::render::theme::Logo;

/// Office 2016 and later look for an SVG under this extension.
const SVG_EXTENSION: &str = "{96DAC541-7B7A-43D3-8B79-37D633B846F1}";

/// Stores the logo under `folder`, and gives the `a:blip` that shows it. `way_up` leads from the part to `folder`.
pub fn embed(
    logo: &Logo,
    package: &mut Package,
    relations: &mut Relations,
    folder: &str,
    way_up: &str,
) -> String {
    let name = format!("media/logo.{}", logo.ending());
    package.add_file(
        &format!("{folder}/{name}"),
        &logo.media_type,
        logo.bytes.clone(),
    );
    let id = relations.add("image", &format!("{way_up}{name}"));
    let as_svg = match logo.ending() {
        "svg" => format!(
            r#"<a:extLst><a:ext uri="{SVG_EXTENSION}"><asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" r:embed="{id}"/></a:ext></a:extLst>"#
        ),
        _ => String::new(),
    };
    format!(r#"<a:blip r:embed="{id}">{as_svg}</a:blip><a:stretch><a:fillRect/></a:stretch>"#)
}

/// The largest frame of the logo's proportions at the top right of `room`.
pub fn fitted(logo: &Logo, room: Frame) -> Frame {
    let proportion = proportion(logo)
        .filter(|ratio| ratio.is_normal() && *ratio > 0.0)
        .unwrap_or(1.0);
    let width = room.width.min(room.height * proportion);
    Frame {
        left: room.left + room.width - width,
        top: room.top,
        width,
        height: width / proportion,
    }
}

/// Width over height.
fn proportion(logo: &Logo) -> Option<f64> {
    if logo.ending() != "svg" {
        let size = imagesize::blob_size(&logo.bytes).ok()?;
        return Some(size.width as f64 / size.height as f64);
    }
    let mut reader = Reader::from_reader(logo.bytes.as_slice());
    loop {
        match reader.read_event().ok()? {
            Event::Start(root) | Event::Empty(root) => return svg_proportion(&root),
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn svg_proportion(root: &BytesStart) -> Option<f64> {
    let numbers = |name: &str| -> Vec<f64> {
        let Ok(Some(attribute)) = root.try_get_attribute(name) else {
            return Vec::new();
        };
        let parts = attribute.value.split([' ', ',']);
        parts
            .filter_map(|part| part.trim_end_matches(char::is_alphabetic).parse().ok())
            .collect()
    };
    match numbers("viewBox")[..] {
        [_, _, width, height] => Some(width / height),
        _ => Some(numbers("width").first()? / numbers("height").first()?),
    }
}
