//! The few messages of a report that a presentation has room for, each with what shows it.

use super::chart::Plot;
use super::document::{
    Block, Callout, Figure, Inline, List, Prose, ProseBlock, Section, Slide, Table, TableKind,
    Text, Tone,
};
use super::sections::{self, Exhibit, Message};
use super::sentence;
use super::words::{name_of, vars};
use super::writer::Writer;
use crate::results::{Advice, Aspect, Headline, Rating};
use crate::spec::SectionId;

/// After the title slide.
const MOST_SLIDES: usize = 7;
/// A longer table cannot be read from the back of a room.
const MOST_ROWS: usize = 8;
const MOST_ROWS_ABOVE_TEXT: usize = 4;
/// The appendix fills a presentation up to this many, as after the one section of a campaign.
const FEWEST_SLIDES: usize = 5;
const WARNINGS_IN_A_TITLE: usize = 3;

pub fn of(writer: &Writer, sections: &[Section]) -> Vec<Slide> {
    let mut slides = Vec::from_iter(sections.first().and_then(|first| verdict(writer, first)));
    slides.extend(checks(writer, sections));
    slides.extend(warnings(writer, sections));
    slides.extend(of_sections(writer, sections, slides.len()));
    slides
}

/// One for each section that there is room for, in the report's order. Those with a fault to show come in first.
fn of_sections(writer: &Writer, sections: &[Section], so_far: usize) -> Vec<Slide> {
    let order = sections::order(writer);
    let candidate = |(place, section): (usize, &Section)| {
        let id = *order.iter().find(|id| name_of(**id) == section.id)?;
        let slide = is_wanted(writer, id, section).then(|| of_section(writer, id, section))??;
        Some((place, shows_a_fault(writer, id), slide))
    };
    let mut candidates: Vec<(usize, bool, Slide)> =
        sections.iter().enumerate().filter_map(candidate).collect();
    let of_main_part = candidates
        .iter()
        .filter(|(place, ..)| !sections[*place].in_appendix)
        .count();
    let room = (so_far + of_main_part).clamp(FEWEST_SLIDES, MOST_SLIDES) - so_far;
    candidates.sort_by_key(|&(place, shows_a_fault, _)| (!shows_a_fault, place));
    candidates.truncate(room);
    candidates.sort_by_key(|&(place, ..)| place);
    candidates.into_iter().map(|(.., slide)| slide).collect()
}

/// False for what would present another plan than the verdict's, or praise a model that does not pay.
fn is_wanted(writer: &Writer, id: SectionId, section: &Section) -> bool {
    let is_priced = writer.results.headline == Headline::Profit;
    let advice = writer.lead.profit.as_ref().and_then(|profit| profit.advice);
    let surely_pays = advice.is_some_and(|advice| advice.low.is_some_and(|low| low > 0.0));
    match id {
        SectionId::Evidence => false,
        // The chart of several classes has no one message.
        SectionId::Summary => writer.spec.classes().is_none(),
        SectionId::Decision => !is_priced,
        SectionId::Uplift => writer.results.offers.is_none(),
        // With a control group, the appendix speaks of responses that the campaign did not cause.
        _ => {
            !section.in_appendix || (writer.spec.treatment.is_none() && (surely_pays || !is_priced))
        }
    }
}

fn shows_a_fault(writer: &Writer, id: SectionId) -> bool {
    let aspect = match id {
        SectionId::Discrimination | SectionId::Periods | SectionId::Segments => Aspect::Ranking,
        SectionId::Calibration => Aspect::Calibration,
        SectionId::Stability | SectionId::Features => Aspect::Stability,
        SectionId::Decision => Aspect::Decision,
        SectionId::Fairness => Aspect::Fairness,
        _ => return false,
    };
    writer.results.assessments.iter().any(|one| {
        one.model == writer.in_use().model && one.aspect == aspect && one.result != Rating::Passes
    })
}

/// The whole verdict stands on it, since its first sentence alone may leave out a doubt or an assumption.
fn verdict(writer: &Writer, section: &Section) -> Option<Slide> {
    let Some(Block::Lead(verdict)) = section.blocks.first() else {
        return None;
    };
    let (message, rest) = sentence::split_first(verdict)?;
    // Where no plan is advised, the key figures are of ranking or uplift, and would read as good news.
    let has_no_plan = matches!(writer.lead.verdicts.advice, Some(advice) if !matches!(advice, Advice::Everybody | Advice::Selection));
    let figures_fit =
        (!has_no_plan || writer.spec.decision.is_some()) && !opens_with_a_rival(writer);
    let (exhibit, support) = match section.blocks.get(1) {
        Some(Block::Table(table)) => (
            Block::Table(shortened_to(table, MOST_ROWS_ABOVE_TEXT)),
            rest,
        ),
        Some(figures @ Block::KeyFigures(_)) if figures_fit => (figures.clone(), rest),
        _ => (Block::Prose(rest), Vec::new()),
    };
    let remarks = callouts(&section.blocks, &[Tone::Author, Tone::Notice]);
    Some(Slide {
        message,
        exhibit,
        support,
        notes: [verdict.clone(), remarks].concat(),
    })
}

/// The key figures are the leading model's, and would be taken for those of a model that the title names.
fn opens_with_a_rival(writer: &Writer) -> bool {
    let results = &writer.results;
    let first = results.alerts.first().filter(|_| !writer.is_validation());
    first.is_some_and(|alert| results.model_of(*alert) != writer.lead.model)
}

fn checks(writer: &Writer, sections: &[Section]) -> Option<Slide> {
    let table = sections
        .iter()
        .flat_map(Section::tables)
        .find(|table| table.kind == TableKind::Checks)?;
    let mut by_urgency = table.clone();
    by_urgency
        .rows
        .sort_by_key(|row| row.iter().find_map(|cell| cell.signal));
    Some(Slide {
        message: sections::tally_of_checks(writer),
        exhibit: Block::Table(shortened(&by_urgency)),
        support: Vec::new(),
        notes: table.note.iter().cloned().map(paragraph).collect(),
    })
}

fn warnings(writer: &Writer, sections: &[Section]) -> Option<Slide> {
    let blocks = || sections.iter().flat_map(|section| &section.blocks);
    let warnings: Vec<&Callout> = of_tones(blocks(), &[Tone::Warning]).collect();
    let point = |warning: &&Callout| {
        let seen = Inline::Text(sentence::first(&warning.body).unwrap_or_default());
        vec![ProseBlock::ItemText(vec![
            in_bold(&warning.title),
            Inline::LineBreak,
            seen,
        ])]
    };
    let titles: Vec<Text> = warnings
        .iter()
        .take(WARNINGS_IN_A_TITLE)
        .map(|warning| warning.title.clone())
        .collect();
    (!warnings.is_empty()).then(|| Slide {
        message: writer.text("slides.warnings", vars![titles = titles]),
        exhibit: Block::Prose(vec![ProseBlock::List(List {
            first_number: None,
            items: warnings.iter().map(point).collect(),
        })]),
        support: Vec::new(),
        notes: callouts(blocks(), &[Tone::Warning]),
    })
}

/// The section's first chart, or else its first short table. Without a `message`, the words that go with it give one.
fn of_section(writer: &Writer, id: SectionId, section: &Section) -> Option<Slide> {
    let prose = section.blocks.iter().filter_map(|block| match block {
        Block::Prose(prose) => Some(prose.clone()),
        _ => None,
    });
    let words: Prose = prose.flatten().collect();
    let (message, exhibit) = match sections::message(writer, id) {
        Some(Message { text, shown_by }) => (text, find(section, &shown_by)?),
        // Its first words are the assumptions.
        None if id == SectionId::Campaign => return None,
        None => first_exhibit(section, &words)?,
    };
    let reading = match &exhibit {
        Block::Figures(figures) => figures[0].reading.clone(),
        _ => Vec::new(),
    };
    let remarks = callouts(&section.blocks, &[Tone::Author, Tone::Explanation]);
    Some(Slide {
        message,
        exhibit,
        support: Vec::new(),
        notes: [reading, words, remarks].concat(),
    })
}

fn find(section: &Section, exhibit: &Exhibit) -> Option<Block> {
    match *exhibit {
        Exhibit::Chart(kind, before) => Block::figures(
            section
                .figures()
                .filter(|figure| figure.kind == kind)
                .nth(before)
                .cloned(),
        ),
        Exhibit::Table(kind) => section
            .tables()
            .find(|table| table.kind == kind)
            .map(shortened)
            .map(Block::Table),
    }
}

/// The first chart under its reading, or else the first short table under the section's opening `words`.
fn first_exhibit(section: &Section, words: &Prose) -> Option<(Text, Block)> {
    if let Some(figure) = section.figures().find(|figure| fits_a_slide(figure)) {
        return Some((
            sentence::first(&figure.reading)?,
            Block::Figures(vec![figure.clone()]),
        ));
    }
    let table = section
        .tables()
        .find(|table| table.rows.len() <= MOST_ROWS)?;
    Some((sentence::first(words)?, Block::Table(table.clone())))
}

fn fits_a_slide(figure: &Figure) -> bool {
    let is_short = match &figure.chart.plot {
        Plot::Forest { rows, .. } => rows.len() <= MOST_ROWS,
        _ => true,
    };
    is_short && !figure.reading.is_empty()
}

/// Its first rows, with a last one that shows that it goes on.
fn shortened(table: &Table) -> Table {
    shortened_to(table, MOST_ROWS)
}

fn shortened_to(table: &Table, most: usize) -> Table {
    let mut short = table.clone();
    if short.rows.len() > most {
        short.rows.truncate(most - 1);
        short
            .rows
            .push(vec![Text::words("…").into(); short.columns.len()]);
    }
    short
}

/// Those of these tones, as prose.
fn callouts<'a>(blocks: impl IntoIterator<Item = &'a Block>, tones: &'a [Tone]) -> Prose {
    let prose = |callout: &Callout| {
        [
            vec![ProseBlock::Paragraph(vec![in_bold(&callout.title)])],
            callout.body.clone(),
        ]
        .concat()
    };
    of_tones(blocks, tones).flat_map(prose).collect()
}

fn of_tones<'a>(
    blocks: impl IntoIterator<Item = &'a Block>,
    tones: &'a [Tone],
) -> impl Iterator<Item = &'a Callout> {
    blocks.into_iter().filter_map(|block| match block {
        Block::Callout(callout) if tones.contains(&callout.tone) => Some(callout),
        _ => None,
    })
}

fn in_bold(text: &Text) -> Inline {
    Inline::Strong(vec![Inline::Text(text.clone())])
}

fn paragraph(text: Text) -> ProseBlock {
    ProseBlock::Paragraph(vec![Inline::Text(text)])
}
