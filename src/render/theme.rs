//! The look of a report.

/// The page, its style sheets, and what a spec can set without them.
#[derive(Debug, Clone)]
pub struct Theme {
    /// The Tera template of report.html.
    pub page: String,
    pub style: String,
    pub chart_style: String,
    /// As `#rrggbb`.
    pub accent: Option<String>,
    pub logo: Option<Logo>,
}

#[derive(Debug, Clone)]
pub struct Logo {
    pub media_type: String,
    pub bytes: Vec<u8>,
}

type Rgb = [u8; 3];

/// The surfaces of templates/style.css on which text has the least contrast.
const LIGHT_SURFACE: Rgb = [0xf1, 0xf4, 0xf7];
const DARK_SURFACE: Rgb = [0x22, 0x29, 0x32];
/// WCAG asks 4.5 of body text.
const LEGIBLE: f64 = 4.6;

impl Theme {
    fn accent_rgb(&self) -> Option<Rgb> {
        let digits = self
            .accent
            .as_ref()?
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6)?;
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some([red, green, blue])
    }

    /// CSS variables for the accent as given, and as text on light and on dark.
    pub(super) fn accent_style(&self) -> String {
        let Some(accent) = self.accent_rgb() else {
            return String::new();
        };
        let [brand, light, dark] = [
            accent,
            legible(accent, LIGHT_SURFACE, 0),
            legible(accent, DARK_SURFACE, 255),
        ]
        .map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
        format!(":root{{--brand:{brand};--accent-on-light:{light};--accent-on-dark:{dark}}}")
    }
}

/// `colour`, moved towards the grey level `towards` just far enough to be read on `surface`.
fn legible(colour: Rgb, surface: Rgb, towards: u8) -> Rgb {
    (0..=50)
        .map(|step| {
            colour.map(|part| {
                ((u32::from(part) * (50 - step) + u32::from(towards) * step) / 50) as u8
            })
        })
        .find(|&mixed| contrast(mixed, surface) >= LEGIBLE)
        .unwrap_or([towards; 3])
}

/// The contrast ratio of WCAG 2.
fn contrast(a: Rgb, b: Rgb) -> f64 {
    let linear = |part: f64| {
        if part <= 0.04045 {
            part / 12.92
        } else {
            libm::pow((part + 0.055) / 1.055, 2.4)
        }
    };
    let [a, b] = [a, b].map(|colour| {
        let [red, green, blue] = colour.map(|part| linear(f64::from(part) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    a.max(b) / a.min(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_is_that_of_wcag() {
        assert!((contrast([0; 3], [255; 3]) - 21.0).abs() < 1e-9);
        assert!((contrast([0x76; 3], [255; 3]) - 4.54).abs() < 0.005);
    }

    #[test]
    fn an_accent_changes_only_where_it_cannot_be_read() {
        let yellow = [0xff, 0xe6, 0x00];
        assert_eq!(legible(yellow, DARK_SURFACE, 255), yellow);
        assert!((4.6..5.0).contains(&contrast(legible(yellow, LIGHT_SURFACE, 0), LIGHT_SURFACE)));
    }
}
