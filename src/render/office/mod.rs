//! Word and PowerPoint files, and what they share with the workbook: all three are XML parts in a zip.

mod drawing;
mod host;
mod logo;
mod package;
mod slides;
mod word;

pub use host::with_one_host;
pub use package::{carried_results, with_results};
pub use slides::slides;
pub use word::word;

use super::colour::Colour;

/// Drawings are measured in English Metric Units.
const EMU_PER_POINT: f64 = 12_700.0;

fn emu(points: f64) -> i64 {
    (points * EMU_PER_POINT).round() as i64
}

fn hex(colour: Colour) -> String {
    format!("{:06X}", colour.0)
}

/// A place on a page or slide, in points.
#[derive(Debug, Clone, Copy)]
struct Frame {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

impl Frame {
    /// The content of the `spPr` element of a rectangle with no fill and no outline.
    fn unseen_shape(self) -> String {
        format!(
            r#"<a:xfrm>{}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:noFill/><a:ln><a:noFill/></a:ln>"#,
            self.xml()
        )
    }

    /// The content of an `xfrm` element.
    fn xml(self) -> String {
        format!(
            r#"<a:off x="{}" y="{}"/><a:ext cx="{}" cy="{}"/>"#,
            emu(self.left),
            emu(self.top),
            emu(self.width).max(1),
            emu(self.height).max(1)
        )
    }
}
