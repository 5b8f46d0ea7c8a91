//! The report as blocks, free of any format. Renderers know this, and no measure.

use super::chart::Chart;

/// A whole report. Every text in it is final, in the report's language, and still to be escaped.
#[derive(Debug, Clone)]
pub struct Document {
    pub language: String,
    pub title: String,
    /// One line under the title that says what was measured on which data.
    pub subtitle: Text,
    /// Shown at the head of the report, and of every printed page.
    pub classification: Option<String>,
    /// Label and value of each cover field.
    pub cover: Vec<(String, String)>,
    /// Who signs, with empty columns to sign in.
    pub sign_off: Option<Table>,
    /// The first is page one. The contents list follows it.
    pub sections: Vec<Section>,
    pub labels: Labels,
}

/// The few words that renderers put around the blocks.
#[derive(Debug, Clone)]
pub struct Labels {
    pub contents: String,
    /// The text of the link that offers results.json.
    pub download: String,
}

#[derive(Debug, Clone)]
pub struct Section {
    /// The link target: lower-case ASCII, unique among sections, tables and figures.
    pub id: String,
    pub number: usize,
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone)]
pub enum Block {
    /// A heading inside a section.
    Heading(String),
    Prose(Prose),
    /// The verdict, set larger than other prose.
    Lead(Prose),
    KeyFigures(Vec<KeyFigure>),
    Callout(Callout),
    Table(Table),
    /// One figure, or several that stand side by side where there is room.
    Figures(Vec<Figure>),
    /// Text to show exactly as it is.
    Code(String),
    /// Where results.json is offered.
    Download,
}

/// Paragraphs and lists, as Markdown events that hold no raw HTML, image or unsafe link.
///
/// Its `Event::Text` may hold tied numbers: `Text::pieces` splits them out.
pub type Prose = Vec<pulldown_cmark::Event<'static>>;

/// A line of plain text, in which numbers are tied to their places in the results.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Text(pub String);

/// Private-use characters that wrap a tied number: open, pointer, divide, shown text, close.
pub const TIE: [char; 3] = ['\u{f8f0}', '\u{f8f1}', '\u{f8f2}'];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    Words(&'a str),
    /// `pointer` is a JSON Pointer into results.json.
    Number {
        pointer: &'a str,
        shown: &'a str,
    },
}

impl Text {
    pub fn pieces(text: &str) -> impl Iterator<Item = Piece<'_>> {
        text.split([TIE[0], TIE[2]])
            .filter(|part| !part.is_empty())
            .map(|part| match part.split_once(TIE[1]) {
                Some((pointer, shown)) => Piece::Number { pointer, shown },
                None => Piece::Words(part),
            })
    }

    /// What a reader sees.
    pub fn plain(&self) -> String {
        Self::pieces(&self.0)
            .map(|(Piece::Words(shown) | Piece::Number { shown, .. })| shown)
            .collect()
    }
}

/// A headline number on page one.
#[derive(Debug, Clone)]
pub struct KeyFigure {
    pub label: String,
    pub value: Text,
    /// A short line under the value that says what it means.
    pub note: Text,
}

#[derive(Debug, Clone)]
pub struct Callout {
    pub tone: Tone,
    pub title: Text,
    pub body: Prose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// A finding that should change what the reader does.
    Warning,
    /// A finding that is good to know.
    Notice,
    /// What a measure is, how to read it and where it misleads. Quiet.
    Explanation,
    /// The author's own notes.
    Author,
}

#[derive(Debug, Clone, Default)]
pub struct Table {
    /// The link target, such as `table-3`.
    pub id: String,
    /// Lower-case ASCII that says what the table is, such as `deciles`; several tables may share it.
    pub kind: &'static str,
    /// Such as "Table 3".
    pub label: String,
    pub caption: Text,
    pub columns: Vec<Column>,
    /// Each as long as `columns`.
    pub rows: Vec<Vec<Cell>>,
    pub total: Option<Vec<Cell>>,
    /// Small print under the table.
    pub note: Option<Text>,
}

#[derive(Debug, Clone)]
pub struct Column {
    pub heading: String,
    /// Set to the right, in tabular figures, on one line.
    pub numeric: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Cell {
    pub text: Text,
    /// What a spreadsheet holds in place of the text.
    pub value: Value,
    /// The length of a bar behind the text, from 0 to 1.
    pub bar: Option<f64>,
    /// A check's colour. The text says it in words too, and the renderer adds a shape.
    pub signal: Option<Signal>,
    pub strong: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Value {
    /// The cell's text.
    #[default]
    Text,
    /// A figure that cannot be computed: an empty cell in a spreadsheet.
    Missing,
    Number(f64, NumberStyle),
    /// A spreadsheet gives a column of these two columns, one for each end.
    Range(f64, f64, NumberStyle),
}

/// How a number is shown, so that a spreadsheet can show it the same way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NumberStyle {
    /// With grouped thousands and this many decimals.
    Decimals(u8),
    /// A fraction, shown as a percentage with this many decimals.
    Percent(u8),
    /// With all the digits that it has.
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    Green,
    Amber,
    Red,
    Grey,
}

#[derive(Debug, Clone)]
pub struct Figure {
    /// The link target, such as `figure-2`.
    pub id: String,
    /// Lower-case ASCII that says what the chart is, such as `gain`; several figures may share it.
    pub kind: &'static str,
    /// Such as "Figure 2".
    pub label: String,
    /// Also the chart's title for screen readers.
    pub caption: Text,
    pub chart: Chart,
    /// What the chart shows of this data, set under it. May be empty.
    pub reading: Prose,
    /// True for the charts that a workbook redraws natively; they hold only `Mark::Line`s and bands.
    pub in_workbook: bool,
}

impl From<&str> for Text {
    /// A user's text, on one line, in which nothing can pass for a tied number.
    fn from(text: &str) -> Self {
        Self(
            text.replace(|c: char| c.is_control() || TIE.contains(&c), " ")
                .trim()
                .to_owned(),
        )
    }
}

impl From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        Text::from(text.as_str()).into()
    }
}

impl Cell {
    pub fn missing() -> Self {
        Self {
            text: Text("–".to_owned()),
            value: Value::Missing,
            ..Self::default()
        }
    }

    /// With a bar of `value` out of `largest`.
    pub fn with_bar(self, value: f64, largest: f64) -> Self {
        Self {
            bar: (largest > 0.0).then(|| (value / largest).clamp(0.0, 1.0)),
            ..self
        }
    }

    pub fn strong_if(self, strong: bool) -> Self {
        Self { strong, ..self }
    }
}
