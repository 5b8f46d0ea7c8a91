//! A chart as a group of Word's shapes, in the line of text.

use plotters_backend::text_anchor::HPos;

use super::text::{paragraph, run};
use crate::render::chart::Picture;
use crate::render::escape::markup;
use crate::render::office::drawing::{Label, Mark, marks};
use crate::render::office::{Frame, emu};

/// A run that shows `picture` at `width` points. `new_id` gives numbers that no other shape has.
pub fn chart(
    picture: &Picture,
    width: f64,
    description: &str,
    mut new_id: impl FnMut() -> usize,
) -> String {
    let frame = Frame {
        left: 0.0,
        top: 0.0,
        width,
        height: width * picture.height / picture.width,
    };
    let extent = format!(r#"cx="{}" cy="{}""#, emu(frame.width), emu(frame.height));
    // Some programs size a group by what it holds, so an unseen shape fills it.
    let backdrop = Mark::Outline(frame.unseen_shape());
    let all = [backdrop].into_iter().chain(marks(picture, width));
    let shapes: String = all.map(|mark| shape(&mark, new_id())).collect();
    let id = new_id();
    format!(
        r#"<w:r><mc:AlternateContent><mc:Choice Requires="wpg"><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {extent}/><wp:docPr id="{id}" name="Chart {id}" descr="{}"/><a:graphic><a:graphicData uri="http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"><wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr><a:xfrm>{}<a:chOff x="0" y="0"/><a:chExt {extent}/></a:xfrm></wpg:grpSpPr>{shapes}</wpg:wgp></a:graphicData></a:graphic></wp:inline></w:drawing></mc:Choice></mc:AlternateContent></w:r>"#,
        markup(description),
        frame.xml()
    )
}

fn shape(mark: &Mark, id: usize) -> String {
    let content = match mark {
        Mark::Outline(outline) => {
            format!("<wps:cNvSpPr/><wps:spPr>{outline}</wps:spPr><wps:bodyPr/>")
        }
        Mark::Label(label) => text_box(label),
    };
    format!(r#"<wps:wsp><wps:cNvPr id="{id}" name="Shape {id}"/>{content}</wps:wsp>"#)
}

fn text_box(label: &Label) -> String {
    let alignment = match label.anchor {
        HPos::Left => "left",
        HPos::Center => "center",
        HPos::Right => "right",
    };
    let text = paragraph(
        "ChartText",
        &format!(r#"<w:jc w:val="{alignment}"/>"#),
        &run(&label.run, Some(label.font_size)),
    );
    format!(
        r#"<wps:cNvSpPr txBox="1"/><wps:spPr>{}</wps:spPr><wps:txbx><w:txbxContent>{text}</w:txbxContent></wps:txbx><wps:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"><a:noAutofit/></wps:bodyPr>"#,
        label.frame.unseen_shape()
    )
}
