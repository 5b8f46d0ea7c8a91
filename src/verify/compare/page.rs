//! Reads HTML as its reader meets it: as passages, each in its section, table, row and column.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::verify::spot::{Part, Spot, label};

/// Elements that do not end a passage.
const INLINE: [&str; 7] = ["a", "br", "code", "data", "em", "span", "strong"];
/// How many of a row's first cells name it.
const NAMING_CELLS: usize = 3;
/// The embedded results are compared as figures.
const RESULTS_ADDRESS: &[u8] = b"data:application/json;";

/// A paragraph, heading, cell or chart.
#[derive(Debug, Default)]
pub struct Passage {
    pub spot: Spot,
    pub text: String,
    /// The tags since the passage before, which decide how this one looks.
    pub markup: String,
    pub citations: Vec<Citation>,
}

/// A `<data>` element: a number, and its place in the results.
#[derive(Debug, Default)]
pub struct Citation {
    pub pointer: String,
    pub scale: String,
    pub shown: String,
}

pub fn passages(html: &str) -> Vec<Passage> {
    let mut emitter = DefaultEmitter::default();
    // So that a style sheet is read as text.
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => reader.words(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.finish_passage();
    reader.passages
}

#[derive(Default)]
struct Reader {
    passages: Vec<Passage>,
    current: Passage,
    spot: Spot,
    is_citing: bool,
    headings: Vec<String>,
    /// The cells of this row so far.
    cells: Vec<String>,
}

impl Reader {
    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name);
        if !self.continues_passage(&name) {
            self.finish_words();
        }
        self.add_markup(&name, tag);
        if self.spot.part == Part::Drawing {
            return;
        }
        match &*name {
            "section" => self.spot = Spot::default(),
            "svg" => self.spot.part = Part::Drawing,
            "style" => self.spot.part = Part::Style,
            "pre" => self.spot.part = Part::Code,
            "img" => {
                self.spot.part = Part::Image;
                self.finish_passage();
                self.spot.part = Part::Text;
            }
            "table" => self.headings.clear(),
            "tr" => self.cells.clear(),
            "td" => self.start_cell(),
            "data" => self.start_citation(tag),
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        self.current.markup += &format!("</{name}>");
        if name == "data" {
            self.is_citing = false;
        }
        if self.spot.part == Part::Drawing && name != "svg" {
            // Each label of a chart is a line of its passage.
            self.current.text.push('\n');
            return;
        }
        let words = label(&self.current.text);
        match name {
            "svg" | "style" | "pre" => {
                self.finish_passage();
                self.spot.part = Part::Text;
            }
            "td" => {
                self.finish_passage();
                self.cells.push(words);
            }
            _ if self.continues_passage(name) => {}
            _ => {
                self.finish_words();
                self.update_spot(name, words);
            }
        }
    }

    /// Notes that the element `name`, which held `words`, has ended.
    fn update_spot(&mut self, name: &str, words: String) {
        match name {
            "h2" => self.spot.section = words,
            "figcaption" | "dt" => self.spot.caption = words,
            "th" => self.headings.push(words),
            "figure" | "dl" => self.spot.caption.clear(),
            "table" => {
                self.spot.row = None;
                self.spot.row_name.clear();
                self.spot.column.clear();
            }
            _ => {}
        }
    }

    fn words(&mut self, text: &str) {
        self.current.text += text;
        if self.is_citing
            && let Some(citation) = self.current.citations.last_mut()
        {
            citation.shown += text;
        }
    }

    fn continues_passage(&self, element: &str) -> bool {
        self.spot.part == Part::Drawing || INLINE.contains(&element)
    }

    fn add_markup(&mut self, name: &str, tag: &StartTag<()>) {
        let markup = &mut self.current.markup;
        *markup += &format!("<{name}");
        for (attribute, value) in &tag.attributes {
            if !value.starts_with(RESULTS_ADDRESS) {
                *markup += &format!(
                    " {}={:?}",
                    String::from_utf8_lossy(attribute),
                    String::from_utf8_lossy(value)
                );
            }
        }
    }

    fn start_cell(&mut self) {
        if self.cells.is_empty() {
            self.spot.row = Some(self.spot.row.unwrap_or_default() + 1);
        }
        self.spot.row_name = row_name(&self.cells);
        self.spot.column = self
            .headings
            .get(self.cells.len())
            .cloned()
            .unwrap_or_default();
    }

    fn start_citation(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &str| {
            let value = tag.attributes.get(name.as_bytes());
            value
                .map(|value| String::from_utf8_lossy(value).into_owned())
                .unwrap_or_default()
        };
        self.current.citations.push(Citation {
            pointer: attribute("value"),
            scale: attribute("data-scale"),
            shown: String::new(),
        });
        self.is_citing = true;
    }

    /// Tags without words go with the next passage, which they may hide.
    fn finish_words(&mut self) {
        if self.current.text.trim().is_empty() {
            self.current.text.clear();
        } else {
            self.finish_passage();
        }
    }

    fn finish_passage(&mut self) {
        let mut passage = std::mem::take(&mut self.current);
        passage.spot = self.spot.clone();
        self.passages.push(passage);
    }
}

/// The first of `cells`, and those after it that are words.
pub fn row_name(cells: &[String]) -> String {
    let is_words = |cell: &&String| cell.starts_with(char::is_alphabetic);
    let others = cells.iter().skip(1).take_while(is_words);
    let names = cells.first().into_iter().chain(others).take(NAMING_CELLS);
    names.map(|name| label(name)).collect::<Vec<_>>().join(", ")
}
