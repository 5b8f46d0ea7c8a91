//! Puts the meter's filters into a template, wherever it can take time or make a value larger.
//!
//! They hand each value on as it is, and a filter binds tighter than any operator, so the template means the same.

use tera::TeraResult;

use super::tags::{Tag, tags};

/// Checks the time.
pub const TIMED: &str = "meter_timed";
/// Charges for a value that the template has made.
pub const MADE: &str = "meter_made";
/// Charges for a value that is written out.
pub const WRITTEN: &str = "meter_written";
/// Charges for a loop: its `body`, in bytes, for each turn.
pub const LOOPED: &str = "meter_looped";
/// Applies the filter that [`FILTER_NAME`] names, and charges for its result.
pub const FILTERED: &str = "meter_filtered";
pub const FILTER_NAME: &str = "meter_filter";

/// `template` must compile as it is.
pub fn metered(template: &str) -> TeraResult<String> {
    let tags = tags(template);
    let mut rewritten = String::new();
    for (tag, loop_body) in tags.iter().zip(loop_bodies(&tags)) {
        check_available(tag)?;
        rewritten += tag.before;
        rewritten += &metered_tag(tag, loop_body);
    }
    let last_text = tags.last().map_or(template.len(), |tag| tag.following);
    Ok(rewritten + &template[template.len() - last_text..])
}

/// For each tag, the bytes of the loop that it starts, or else 0.
fn loop_bodies(tags: &[Tag]) -> Vec<usize> {
    let mut bodies = vec![0; tags.len()];
    let mut open = Vec::new();
    for (index, tag) in tags.iter().enumerate() {
        match keyword(tag) {
            Some("for") => open.push(index),
            Some("endfor") => {
                if let Some(start) = open.pop() {
                    bodies[start] = tags[start].following - tag.following;
                }
            }
            _ => {}
        }
    }
    bodies
}

/// None for a `{{ … }}`.
fn keyword<'a>(tag: &Tag<'a>) -> Option<&'a str> {
    let first = tag.tokens.first().copied();
    first.filter(|_| tag.opener.starts_with("{%"))
}

/// These repeat work at places where no filter can stand.
fn check_available(tag: &Tag) -> TeraResult<()> {
    let missing = match keyword(tag) {
        Some("component") => "`component`",
        Some("include") => "`include`",
        _ if tag.tokens.iter().skip(1).any(|&token| token == "for") => "a list comprehension",
        _ => return Ok(()),
    };
    Err(tera::Error::message(format!("{missing} is not available")))
}

fn metered_tag(tag: &Tag, loop_body: usize) -> String {
    let Tag { opener, closer, .. } = tag;
    let tokens = tag.tokens.as_slice();
    let position = |wanted: &str| tokens.iter().position(|&token| token == wanted);
    let filter_after = |at: usize, filter: &str| {
        let head = tokens[..=at].join(" ");
        let value = expression(&tokens[at + 1..]);
        format!("{opener} {head} ({value}) | {filter} {closer}")
    };
    match (keyword(tag), tokens) {
        (None, _) => metered_output(tag),
        (Some("if" | "elif"), _) => filter_after(0, TIMED),
        (Some("for"), _) => {
            let filter = format!("{LOOPED}(body={loop_body})");
            filter_after(position("in").unwrap_or_default(), &filter)
        }
        (Some("set" | "set_global"), [_, _, "=", ..]) => filter_after(2, MADE),
        (Some("filter"), [_, call @ ..]) => {
            format!("{opener} filter {} {closer}", filter_call(call))
        }
        _ => format!("{opener} {} {closer}", expression(tokens)),
    }
}

/// The value is charged in a tag of its own, so that Tera can still name a variable that is missing.
fn metered_output(tag: &Tag) -> String {
    let value = expression(&tag.tokens);
    let opener = tag.opener.replace("{{", "{%");
    format!(
        "{opener} if ({value}) | {WRITTEN} %}}{{% endif %}}{{{{ {value} {}",
        tag.closer
    )
}

/// `tokens` start with a filter's name.
fn filter_call(tokens: &[&str]) -> String {
    let (start, rest) = call_start(tokens);
    format!("{start} {}", expression(rest))
}

/// The metered form of a filter's name and any `(`, and the tokens after those.
fn call_start<'s, 't>(tokens: &'s [&'t str]) -> (String, &'s [&'t str]) {
    match tokens {
        [name, "(", rest @ ..] => (format!("{FILTERED}({FILTER_NAME}=\"{name}\","), rest),
        [name, rest @ ..] => (format!("{FILTERED}({FILTER_NAME}=\"{name}\")"), rest),
        [] => (String::new(), tokens),
    }
}

/// Meters each filter, each side of a `~`'s chain, and each list or map.
fn expression(mut tokens: &[&str]) -> String {
    let mut parts = Vec::new();
    while let [token, rest @ ..] = tokens {
        tokens = rest;
        let is_indexed = matches!(rest.first(), Some(&("[" | "?[" | "." | "?.")));
        parts.push(match *token {
            "|" => {
                let (start, after) = call_start(rest);
                tokens = after;
                format!("| {start}")
            }
            "~" => format!("| {MADE} ~"),
            "]" | "}" if !is_indexed => format!("{token} | {MADE}"),
            _ => (*token).to_owned(),
        });
    }
    parts.join(" ")
}
