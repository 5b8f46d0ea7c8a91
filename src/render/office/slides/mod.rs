//! report.pptx: a title slide, and one slide for each message.

mod shapes;
mod text;

use super::package::{Package, Relations};
use super::{Frame, logo};
use crate::render::flow::{Passage, Run, passages, runs};
use crate::render::theme::Theme;
use crate::report::document::{Document, Slide};
use shapes::{Placeholder, Shapes};

const MAIN: &str = "ppt/presentation.xml";
const MASTER: &str = "slideMasters/slideMaster1.xml";
const NOTES_MASTER: &str = "notesMasters/notesMaster1.xml";

/// At the foot of the slide, between its footer and its number.
const LOGO_ROOM: Frame = Frame {
    left: 740.0,
    top: 506.0,
    width: 130.0,
    height: 22.0,
};
/// The schema's least id of a slide.
const FIRST_SLIDE_ID: usize = 256;

/// The layouts of parts/slides, in the master's order.
#[derive(Clone, Copy)]
enum Layout {
    Title = 1,
    Message = 2,
}

impl Layout {
    fn path(self) -> String {
        format!("slideLayouts/slideLayout{}.xml", self as u8)
    }
}

/// The bytes of the presentation.
pub fn slides(document: &Document, slides: &[Slide], theme: &Theme) -> Vec<u8> {
    let mut deck = Deck {
        package: Package::new(MAIN, document, theme),
        relations: Relations::default(),
        slide_ids: Vec::new(),
    };
    deck.add_masters(theme);
    deck.add_slide(Layout::Title, title_slide(document), &[]);
    for slide in slides {
        let mut shapes = Shapes::default();
        shapes.message(&slide.message);
        shapes.exhibit(&slide.exhibit, &passages(&slide.support));
        shapes.slide_number();
        deck.add_slide(Layout::Message, shapes, &passages(&slide.notes));
    }
    deck.finish()
}

fn title_slide(document: &Document) -> Shapes {
    let mut lines = vec![Passage::Paragraph {
        runs: runs(&document.subtitle),
    }];
    lines.extend(document.cover.iter().map(|field| Passage::Paragraph {
        runs: vec![
            Run {
                bold: true,
                ..Run::plain(&format!("{}  ", field.label))
            },
            Run::plain(&field.value),
        ],
    }));
    let mut shapes = Shapes::default();
    shapes.fill(
        Placeholder::CoverTitle,
        &[Passage::Paragraph {
            runs: vec![Run::plain(&document.title)],
        }],
    );
    shapes.fill(Placeholder::Subtitle, &lines);
    shapes
}

struct Deck {
    package: Package,
    /// Of the main part. parts/slides/presentation.xml counts on the two masters being first.
    relations: Relations,
    slide_ids: Vec<String>,
}

impl Deck {
    /// Adds a part under `ppt`, with what it refers to.
    fn add(&mut self, path: &str, kind: &str, template: &str, shapes: &str, relations: &Relations) {
        let path = format!("ppt/{path}");
        self.package.add(
            &path,
            &format!("presentationml.{kind}"),
            &format!("slides/{template}"),
            &[("shapes", shapes)],
        );
        self.package.relate(&path, relations);
    }

    /// Each master needs a theme of its own.
    fn add_theme(&mut self, number: u8, relations: &mut Relations) {
        let path = format!("theme/theme{number}.xml");
        self.package
            .add(&format!("ppt/{path}"), "theme", "theme.xml", &[]);
        relations.add("theme", &format!("../{path}"));
    }

    fn add_masters(&mut self, theme: &Theme) {
        let mut to_master = Relations::default();
        to_master.add("slideMaster", &format!("../{MASTER}"));
        let mut of_master = Relations::default();
        for (layout, template) in [
            (Layout::Title, "title_layout.xml"),
            (Layout::Message, "message_layout.xml"),
        ] {
            self.add(&layout.path(), "slideLayout", template, "", &to_master);
            of_master.add("slideLayout", &format!("../{}", layout.path()));
        }
        self.add_theme(1, &mut of_master);
        let picture = theme.logo.as_ref().map(|logo| {
            let picture = logo::embed(logo, &mut self.package, &mut of_master, "ppt", "../");
            shapes::logo(&picture, logo::fitted(logo, LOGO_ROOM))
        });
        self.add(
            MASTER,
            "slideMaster",
            "master.xml",
            &picture.unwrap_or_default(),
            &of_master,
        );

        let mut of_notes = Relations::default();
        self.add_theme(2, &mut of_notes);
        self.add(
            NOTES_MASTER,
            "notesMaster",
            "notes_master.xml",
            "",
            &of_notes,
        );

        self.relations.add("slideMaster", MASTER);
        self.relations.add("notesMaster", NOTES_MASTER);
        self.relations.add("theme", "theme/theme1.xml");
    }

    fn add_slide(&mut self, layout: Layout, shapes: Shapes, notes: &[Passage]) {
        let index = self.slide_ids.len();
        let path = format!("slides/slide{}.xml", index + 1);
        let mut relations = Relations::default();
        relations.add("slideLayout", &format!("../{}", layout.path()));
        if !notes.is_empty() {
            let notes_path = format!("notesSlides/notesSlide{}.xml", index + 1);
            self.add_notes(&notes_path, &path, notes);
            relations.add("notesSlide", &format!("../{notes_path}"));
        }
        self.add(&path, "slide", "slide.xml", &shapes.xml, &relations);
        let relation = self.relations.add("slide", &path);
        self.slide_ids.push(format!(
            r#"<p:sldId id="{}" r:id="{relation}"/>"#,
            FIRST_SLIDE_ID + index
        ));
    }

    fn add_notes(&mut self, path: &str, slide: &str, notes: &[Passage]) {
        let mut relations = Relations::default();
        relations.add("notesMaster", &format!("../{NOTES_MASTER}"));
        relations.add("slide", &format!("../{slide}"));
        self.add(
            path,
            "notesSlide",
            "notes.xml",
            &text::paragraphs(notes, None),
            &relations,
        );
    }

    fn finish(mut self) -> Vec<u8> {
        // They say nothing, but PowerPoint offers to repair a file that lacks them.
        for (name, template) in [
            ("presProps", "properties"),
            ("viewProps", "view"),
            ("tableStyles", "table_styles"),
        ] {
            self.package.add(
                &format!("ppt/{name}.xml"),
                &format!("presentationml.{name}"),
                &format!("slides/{template}.xml"),
                &[],
            );
            self.relations.add(name, &format!("{name}.xml"));
        }
        self.package.add(
            MAIN,
            "presentationml.presentation.main",
            "slides/presentation.xml",
            &[("slides", &self.slide_ids.concat())],
        );
        self.package.relate(MAIN, &self.relations);
        self.package.finish()
    }
}
