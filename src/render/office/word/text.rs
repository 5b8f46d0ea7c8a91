//! Runs, paragraphs and fields in WordprocessingML.

use crate::render::escape::markup;
use crate::render::flow::Run;
use crate::render::office::hex;

/// A paragraph in a style of parts/word/styles.xml. `properties` are further ones, in the schema's order.
pub fn paragraph(style: &str, properties: &str, content: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{content}</w:p>"#)
}

pub fn words(words: &str) -> String {
    run(&Run::plain(words), None)
}

pub fn runs(runs: &[Run]) -> String {
    runs.iter().map(|one| run(one, None)).collect()
}

/// In the paragraph's own size, unless a `font_size` in points is given.
pub fn run(run: &Run, font_size: Option<f64>) -> String {
    if run.text == Run::LINE_BREAK {
        return "<w:r><w:br/></w:r>".to_owned();
    }
    let properties = [
        run.link
            .is_some()
            .then(|| r#"<w:rStyle w:val="Hyperlink"/>"#.to_owned()),
        run.code
            .then(|| r#"<w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/>"#.to_owned()),
        run.bold.then(|| "<w:b/>".to_owned()),
        run.italic.then(|| "<w:i/>".to_owned()),
        run.colour
            .map(|colour| format!(r#"<w:color w:val="{}"/>"#, hex(colour))),
        font_size.map(|points| format!(r#"<w:sz w:val="{}"/>"#, (2.0 * points).round())),
    ];
    let properties: String = properties.into_iter().flatten().collect();
    let xml = format!(
        r#"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>"#,
        markup(&run.text)
    );
    match (run.target(), &run.link) {
        (Some(target), _) => format!(
            r#"<w:hyperlink w:anchor="{}">{xml}</w:hyperlink>"#,
            bookmark_name(target)
        ),
        (None, Some(address)) => {
            // Either sign would end the address, and let the rest be read as the field's switches.
            let address = address.replace('\\', "%5C").replace('"', "%22");
            field(&format!("HYPERLINK \"{address}\""), &xml)
        }
        (None, None) => xml,
    }
}

/// What Word works out by `instruction`, and shows as `result` until then.
pub fn field(instruction: &str, result: &str) -> String {
    format!(
        r#"<w:fldSimple w:instr=" {} ">{result}</w:fldSimple>"#,
        markup(instruction)
    )
}

/// Word allows no hyphen in one.
pub fn bookmark_name(id: &str) -> String {
    markup(&id.replace('-', "_"))
}

/// A label such as "Table 3", whose number Word keeps up when the reader adds a table.
pub fn counted_label(label: &str) -> String {
    let Some(start) = label.find(|c: char| c.is_ascii_digit()) else {
        return words(label);
    };
    let (name, rest) = label.split_at(start);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &rest[..rest.len() - after.len()];
    let counter: String = name
        .chars()
        .chain(after.chars())
        .filter(|c| c.is_alphabetic())
        .collect();
    [
        words(name),
        field(&format!("SEQ {counter} \\* ARABIC"), &words(number)),
        words(&format!("{after}  ")),
    ]
    .concat()
}
