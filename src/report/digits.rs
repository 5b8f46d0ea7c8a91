//! How digits are set, in text and on a chart's axes alike.

/// The typographic minus sign, which is as wide as a digit.
pub const MINUS: &str = "\u{2212}";

/// A decimal number such as "-12345.6", with commas between its thousands and a true minus sign.
pub fn group_thousands(number: &str) -> String {
    let unsigned = number.trim_start_matches('-');
    let point = unsigned.find('.').unwrap_or(unsigned.len());
    let (whole, fraction) = unsigned.split_at(point);

    let mut grouped = String::new();
    if number.starts_with('-') {
        grouped.push_str(MINUS);
    }
    for (index, digit) in whole.chars().enumerate() {
        if index > 0 && (whole.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped + fraction
}
