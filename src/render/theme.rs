//! The look of a report.

use super::colour::Colour;

/// The page, its style sheets, and what a spec can set without them.
#[derive(Debug, Clone)]
pub struct Theme {
    /// The Tera template of report.html.
    pub page: String,
    pub style: String,
    pub chart_style: String,
    /// The typst template of report.pdf.
    #[cfg_attr(not(feature = "pdf"), allow(dead_code))]
    pub print: String,
    /// As `#rrggbb`.
    pub accent: Option<String>,
    pub logo: Option<Logo>,
}

#[derive(Debug, Clone)]
pub struct Logo {
    pub media_type: String,
    pub bytes: Vec<u8>,
}

/// The surfaces of templates/style.css on which text has the least contrast.
const LIGHT_SURFACE: Colour = Colour(0xf1f4f7);
const DARK_SURFACE: Colour = Colour(0x222932);

/// Where the spec names none, as in templates/style.css.
const USUAL_ACCENT: Colour = Colour(0x12497a);

/// The typst template of report.pdf.
pub const PRINT_TEMPLATE: &str = "report.typ";

impl Logo {
    /// The ending of such a file's name.
    pub(super) fn ending(&self) -> &'static str {
        match self.media_type.as_str() {
            "image/png" => "png",
            "image/jpeg" => "jpeg",
            _ => "svg",
        }
    }
}

impl Theme {
    /// The accent as it was given, for rules and fills.
    pub(super) fn brand(&self) -> Colour {
        self.accent
            .as_deref()
            .and_then(Colour::parse)
            .unwrap_or(USUAL_ACCENT)
    }

    /// The accent as text on paper.
    pub(super) fn accent_on_light(&self) -> Colour {
        self.brand().legible_on(LIGHT_SURFACE, Colour::BLACK)
    }

    /// CSS variables for the accent as given, and as text on light and on dark.
    pub(super) fn accent_style(&self) -> String {
        let Some(accent) = self.accent.as_deref().and_then(Colour::parse) else {
            return String::new();
        };
        let on_light = self.accent_on_light();
        let on_dark = accent.legible_on(DARK_SURFACE, Colour::WHITE);
        format!(":root{{--brand:{accent};--accent-on-light:{on_light};--accent-on-dark:{on_dark}}}")
    }
}
