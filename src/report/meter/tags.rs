//! Splits a Tera template into text, tags and their tokens, where Tera's own lexer does.

/// A `{{ … }}` or `{% … %}`, and what stands before it.
pub struct Tag<'a> {
    /// Text, comments and raw blocks since the last tag.
    pub before: &'a str,
    /// With any `-` that trims the space outside.
    pub opener: &'a str,
    pub tokens: Vec<&'a str>,
    pub closer: &'a str,
    /// How many bytes of the template follow the tag.
    pub following: usize,
}

/// Longer ones first. Any other mark is a token of one character.
const LONG_OPERATORS: [&str; 10] = ["...", "//", "**", "==", "!=", ">=", "<=", "</", "?.", "?["];

/// The tags of a template that compiles.
pub fn tags(template: &str) -> Vec<Tag<'_>> {
    let mut tags = Vec::new();
    let mut rest = template;
    while let Some(start) = next_tag(rest) {
        let (before, from_tag) = rest.split_at(start);
        let tag = read_tag(before, from_tag);
        rest = &template[template.len() - tag.following..];
        tags.push(tag);
    }
    tags
}

fn next_tag(text: &str) -> Option<usize> {
    let mut rest = text;
    loop {
        rest = &rest[rest.find('{')?..];
        if let Some(comment) = rest.strip_prefix("{#") {
            rest = comment.split_once("#}")?.1;
        } else if let Some(raw) = after_keyword_tag(rest, "raw") {
            rest = raw
                .match_indices("{%")
                .find_map(|(at, _)| after_keyword_tag(&raw[at..], "endraw"))?;
        } else if rest.starts_with("{{") || rest.starts_with("{%") {
            return Some(text.len() - rest.len());
        } else {
            rest = &rest[1..];
        }
    }
}

/// What follows `{% keyword %}`, if `text` starts with that.
fn after_keyword_tag<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let without_dash = |text: &'a str| text.strip_prefix('-').unwrap_or(text);
    let mut inside = without_dash(text.strip_prefix("{%")?);
    // Tera passes over a second dash here.
    if keyword == "raw" {
        inside = without_dash(inside);
    }
    let end = inside.trim_ascii_start().strip_prefix(keyword)?;
    without_dash(end.trim_ascii_start()).strip_prefix("%}")
}

fn read_tag<'a>(before: &'a str, text: &'a str) -> Tag<'a> {
    let closers = if text.starts_with("{{") {
        ["-}}", "}}"]
    } else {
        ["-%}", "%}"]
    };
    let trims = text[2..].starts_with('-');
    let (opener, mut rest) = text.split_at(2 + usize::from(trims));
    let mut tokens = Vec::new();
    let closer = loop {
        rest = rest.trim_ascii_start();
        if let Some(closer) = closers.into_iter().find(|closer| rest.starts_with(closer)) {
            break closer;
        }
        if rest.is_empty() {
            break "";
        }
        let (token, after) = rest.split_at(rest.ceil_char_boundary(token_length(rest)));
        tokens.push(token);
        rest = after;
    };
    Tag {
        before,
        opener,
        tokens,
        closer,
        following: rest.len() - closer.len(),
    }
}

fn token_length(text: &str) -> usize {
    let run = |belongs: fn(&u8) -> bool| text.bytes().take_while(belongs).count();
    match text.as_bytes()[0] {
        b'"' | b'\'' | b'`' => string_length(text.as_bytes()),
        b'0'..=b'9' => run(|&byte| byte.is_ascii_digit() || byte == b'.'),
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
            run(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        }
        _ => LONG_OPERATORS
            .into_iter()
            .find(|operator| text.starts_with(operator))
            .map_or(1, str::len),
    }
}

/// With both quotes.
fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}
