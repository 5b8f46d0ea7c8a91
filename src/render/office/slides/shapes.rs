//! What stands on one slide. A slide is 960 by 540 points.

use plotters_backend::text_anchor::HPos;

use super::text::{self, fitting_size, paragraph};
use crate::render::chart::{Size, lay_out};
use crate::render::escape::markup;
use crate::render::flow::{Grid, GridColumn, Passage, Run, passages, runs};
use crate::render::office::drawing::{Mark, marks};
use crate::render::office::{Frame, emu, hex};
use crate::render::palette::{MUTED_TEXT, OPAQUE_GRID, TEXT};
use crate::report::document::{Block, Figure, KeyFigure, Table, Text};

/// These two are the places of the title and the body in parts/slides/master.xml.
const MESSAGE: Frame = Frame {
    left: 48.0,
    top: 26.0,
    width: 864.0,
    height: 72.0,
};
const BODY: Frame = Frame {
    left: 48.0,
    top: 116.0,
    width: 864.0,
    height: 376.0,
};
const CAPTION: Frame = Frame {
    top: 108.0,
    height: 22.0,
    ..BODY
};
/// Under a caption.
const EXHIBIT: Frame = Frame {
    top: 136.0,
    height: 360.0,
    ..BODY
};

/// Words under key figures or a short table, which then has the rest of the room.
const SUPPORT: Frame = Frame {
    top: 292.0,
    height: 206.0,
    ..BODY
};

const SUPPORT_FONT: u8 = 16;
const MESSAGE_FONT: u8 = 24;
const BODY_FONT: u8 = 20;
const CAPTION_FONT: f64 = 14.0;
const TABLE_FONT: f64 = 18.0;
/// The least and the greatest height of a row of one line, in em.
const ROW_HEIGHT: f64 = 2.0;
const ROOMY_ROW_HEIGHT: f64 = 3.0;
const KEY_FIGURE_GAP: f64 = 28.0;

#[derive(Clone, Copy)]
pub enum Placeholder {
    CoverTitle,
    Subtitle,
    Message,
    Body,
}

#[derive(Default)]
pub struct Shapes {
    pub xml: String,
    count: usize,
}

impl Shapes {
    /// The `cNvPr` element of a new shape. The slide itself has the first id.
    fn identity(&mut self, name: &str, description: &str) -> String {
        self.count += 1;
        format!(
            r#"<p:cNvPr id="{0}" name="{name} {0}" descr="{1}"/>"#,
            self.count + 1,
            markup(description)
        )
    }

    pub fn fill(&mut self, placeholder: Placeholder, passages: &[Passage]) {
        let (attributes, font_size) = match placeholder {
            Placeholder::CoverTitle => (r#"type="ctrTitle""#, None),
            Placeholder::Subtitle => (r#"type="subTitle" idx="1""#, None),
            Placeholder::Message => (
                r#"type="title""#,
                Some(fitting_size(passages, MESSAGE, MESSAGE_FONT)),
            ),
            Placeholder::Body => (
                r#"type="body" idx="1""#,
                Some(fitting_size(passages, BODY, BODY_FONT)),
            ),
        };
        self.placeholder(attributes, &text::paragraphs(passages, font_size));
    }

    fn placeholder(&mut self, attributes: &str, paragraphs: &str) {
        let identity = self.identity("Text", "");
        self.xml += &format!(
            r#"<p:sp><p:nvSpPr>{identity}<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {attributes}/></p:nvPr></p:nvSpPr><p:spPr/><p:txBody><a:bodyPr/>{paragraphs}</p:txBody></p:sp>"#
        );
    }

    pub fn message(&mut self, message: &Text) {
        self.fill(
            Placeholder::Message,
            &[Passage::Paragraph {
                runs: runs(message),
            }],
        );
    }

    pub fn slide_number(&mut self) {
        let field = r#"<a:p><a:fld id="{5A1F7C20-3B64-4D0E-9A57-1C2E8F6B4D39}" type="slidenum"><a:t>‹#›</a:t></a:fld></a:p>"#;
        self.placeholder(r#"type="sldNum" idx="2""#, field);
    }

    pub fn exhibit(&mut self, exhibit: &Block, support: &[Passage]) {
        let mut room = EXHIBIT;
        if !support.is_empty() {
            room.height = SUPPORT.top - EXHIBIT.top;
        }
        match exhibit {
            Block::Figures(figures) => figures.iter().for_each(|figure| self.figure(figure)),
            Block::Table(table) => self.table(table, room),
            Block::KeyFigures(figures) => self.key_figures(figures),
            Block::Prose(prose) | Block::Lead(prose) => {
                self.fill(Placeholder::Body, &passages(prose))
            }
            Block::Heading(_)
            | Block::Callout(_)
            | Block::Code(_)
            | Block::AttachedResults { .. } => {}
        }
        if !support.is_empty() {
            let font_size = fitting_size(support, SUPPORT, SUPPORT_FONT);
            self.text_box(SUPPORT, "t", &text::paragraphs(support, Some(font_size)));
        }
    }

    /// `anchor` is `t` for the top, or `ctr` for the middle.
    fn text_box(&mut self, frame: Frame, anchor: &str, paragraphs: &str) {
        let identity = self.identity("Text", "");
        self.xml += &format!(
            r#"<p:sp><p:nvSpPr>{identity}<p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr><p:spPr>{}</p:spPr><p:txBody><a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="{anchor}"/>{paragraphs}</p:txBody></p:sp>"#,
            frame.unseen_shape()
        );
    }

    fn outline(&mut self, shape: &str) {
        let identity = self.identity("Shape", "");
        self.xml += &format!(
            "<p:sp><p:nvSpPr>{identity}<p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:spPr>{shape}</p:spPr></p:sp>"
        );
    }

    fn caption(&mut self, caption: &Text) {
        self.text_box(
            CAPTION,
            "t",
            &paragraph("", &muted(runs(caption)), Some(CAPTION_FONT)),
        );
    }

    /// A chart that takes several pictures is too tall for a slide, and is not chosen for one.
    fn figure(&mut self, figure: &Figure) {
        self.caption(&figure.caption);
        let Some(picture) = lay_out(&figure.chart.plot, Size::Full).into_iter().next() else {
            return;
        };
        let scale = (EXHIBIT.width / picture.width).min(EXHIBIT.height / picture.height);
        let width = scale * picture.width;
        let frame = Frame {
            left: EXHIBIT.left + (EXHIBIT.width - width) / 2.0,
            top: EXHIBIT.top,
            width,
            height: scale * picture.height,
        };

        let identity = self.identity("Chart", &figure.chart.description);
        self.xml += &format!(
            r#"<p:grpSp><p:nvGrpSpPr>{identity}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr><a:xfrm>{}<a:chOff x="0" y="0"/><a:chExt cx="{}" cy="{}"/></a:xfrm></p:grpSpPr>"#,
            frame.xml(),
            emu(frame.width),
            emu(frame.height)
        );
        for mark in marks(&picture.without_tips(), width) {
            match mark {
                Mark::Outline(shape) => self.outline(&shape),
                Mark::Label(label) => {
                    let words =
                        paragraph(aligned(label.anchor), &[label.run], Some(label.font_size));
                    self.text_box(label.frame, "ctr", &words);
                }
            }
        }
        self.xml += "</p:grpSp>";
    }

    fn table(&mut self, table: &Table, room: Frame) {
        self.caption(&table.caption);
        let grid = Grid::of(table);
        // The heading may take two lines.
        let lines = grid.rows.len() as f64 + 2.0;
        let fit = grid.fit(
            EXHIBIT.width,
            TABLE_FONT.min(room.height / lines / ROW_HEIGHT),
        );
        let row_height = (room.height / lines).min(ROOMY_ROW_HEIGHT * fit.font_size);
        let row = |cells: &[Vec<Run>], is_heading: bool| {
            let cells = cells.iter().zip(&grid.columns);
            let cells: String = cells
                .map(|(runs, column)| cell(runs, column, is_heading, fit.font_size))
                .collect();
            format!(r#"<a:tr h="{}">{cells}</a:tr>"#, emu(row_height))
        };
        let headings: Vec<Vec<Run>> = grid
            .columns
            .iter()
            .map(|column| muted(column.heading.clone()))
            .collect();
        let head = row(&headings, true);
        let body: String = grid.rows.iter().map(|cells| row(cells, false)).collect();
        let columns: String = fit
            .widths
            .iter()
            .map(|&width| format!(r#"<a:gridCol w="{}"/>"#, emu(width)))
            .collect();
        let frame = Frame {
            height: row_height * (grid.rows.len() + 1) as f64,
            ..EXHIBIT
        };
        let identity = self.identity("Table", &table.caption.plain());
        self.xml += &format!(
            r#"<p:graphicFrame><p:nvGraphicFramePr>{identity}<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>{}</p:xfrm><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl><a:tblPr firstRow="1"/><a:tblGrid>{columns}</a:tblGrid>{head}{body}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>"#,
            frame.xml()
        );
    }

    fn key_figures(&mut self, figures: &[KeyFigure]) {
        let pitch = (BODY.width + KEY_FIGURE_GAP) / figures.len() as f64;
        for (figure, index) in figures.iter().zip(0..) {
            let at = |top: f64, height: f64| Frame {
                left: BODY.left + pitch * f64::from(index),
                top,
                width: pitch - KEY_FIGURE_GAP,
                height,
            };
            self.outline(&format!(
                r#"<a:xfrm>{}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom><a:solidFill><a:schemeClr val="accent1"/></a:solidFill>"#,
                at(122.0, 3.0).xml()
            ));
            self.fitted_text(at(132.0, 42.0), bold(vec![Run::plain(&figure.label)]), 16);
            self.fitted_text(at(174.0, 48.0), bold(runs(&figure.value.text)), 36);
            self.fitted_text(at(224.0, 58.0), muted(runs(&figure.note)), 14);
        }
    }

    fn fitted_text(&mut self, frame: Frame, runs: Vec<Run>, usual_size: u8) {
        let passages = [Passage::Paragraph { runs }];
        let font_size = fitting_size(&passages, frame, usual_size);
        self.text_box(frame, "t", &text::paragraphs(&passages, Some(font_size)));
    }
}

/// A picture for the master, whose other shapes have lower ids.
pub fn logo(picture: &str, frame: Frame) -> String {
    format!(
        r#"<p:pic><p:nvPicPr><p:cNvPr id="20" name="Logo"/><p:cNvPicPr/><p:nvPr userDrawn="1"/></p:nvPicPr><p:blipFill>{picture}</p:blipFill><p:spPr>{}</p:spPr></p:pic>"#,
        frame.unseen_shape()
    )
}

fn cell(runs: &[Run], column: &GridColumn, is_heading: bool, font_size: f64) -> String {
    let words = paragraph(
        aligned(if column.numeric {
            HPos::Right
        } else {
            HPos::Left
        }),
        runs,
        Some(font_size),
    );
    let (anchor, rule) = if is_heading {
        ("b", TEXT.on_light)
    } else {
        ("ctr", OPAQUE_GRID)
    };
    let margin = emu(0.4 * font_size);
    let left = margin + emu(column.indent * font_size);
    let unseen = r#"<a:lnL w="0"><a:noFill/></a:lnL><a:lnR w="0"><a:noFill/></a:lnR>"#;
    format!(
        r#"<a:tc><a:txBody><a:bodyPr/>{words}</a:txBody><a:tcPr marL="{left}" marR="{margin}" anchor="{anchor}">{unseen}<a:lnB w="9525"><a:solidFill><a:srgbClr val="{}"/></a:solidFill></a:lnB><a:noFill/></a:tcPr></a:tc>"#,
        hex(rule)
    )
}

fn aligned(anchor: HPos) -> &'static str {
    match anchor {
        HPos::Left => r#"<a:pPr algn="l"/>"#,
        HPos::Center => r#"<a:pPr algn="ctr"/>"#,
        HPos::Right => r#"<a:pPr algn="r"/>"#,
    }
}

fn muted(runs: Vec<Run>) -> Vec<Run> {
    runs.into_iter()
        .map(|run| Run {
            colour: Some(MUTED_TEXT.on_light),
            ..run
        })
        .collect()
}

fn bold(runs: Vec<Run>) -> Vec<Run> {
    runs.into_iter()
        .map(|run| Run { bold: true, ..run })
        .collect()
}
