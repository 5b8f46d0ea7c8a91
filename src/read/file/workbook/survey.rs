//! Finds the sheet and the row at which a workbook's table starts.

use std::cmp::Reverse;
use std::ops::{ControlFlow, RangeInclusive};

use super::area::Area;
use super::book::Book;
use crate::diagnostic::{Diagnostic, Place, quoted_list, suggestion};
use crate::read::columns::value::trimmed;
use crate::read::file::header::{Header, guess_start};
use crate::read::file::{Options, guarded, unreadable};
use crate::read::{InputFile, limits};

/// Where a table lies on a sheet.
pub struct Site {
    pub sheet: String,
    pub header: Header,
    /// The rows under the header, and the columns from the header's first on.
    pub body: Area,
    /// True if the spec gave the table's bounds, so that nothing in them is taken for something else.
    pub bounded: bool,
    /// How many of the sought names the header holds.
    held: usize,
    /// Cells near the top of the sheet.
    cells: usize,
}

impl Site {
    /// The columns of the table itself: those around `needed` up to a gap in the header. Side tables lie beyond.
    pub fn table_columns(&self, needed: &[usize]) -> RangeInclusive<u32> {
        let names = &self.header.names;
        let (first, last) = (
            *needed.iter().min().unwrap_or(&0),
            *needed.iter().max().unwrap_or(&0),
        );
        let before = names[..first]
            .iter()
            .rev()
            .take_while(|name| !name.is_empty())
            .count();
        let after = names[last + 1..]
            .iter()
            .take_while(|name| !name.is_empty())
            .count();
        self.column(first - before)..=self.column(last + after)
    }

    /// The sheet's column for a position in the header.
    pub fn column(&self, position: usize) -> u32 {
        self.body.columns.start() + position as u32
    }
}

pub fn find(book: &mut Book, input: &InputFile, options: &Options) -> Result<Site, Diagnostic> {
    let fault = |observation: String, remedy: &str| {
        Diagnostic::new(observation)
            .at(Place::file(&input.shown))
            .remedy(remedy)
    };
    let area = options.range.map_or(Ok(Area::WHOLE_SHEET), |range| {
        Area::parse(range).ok_or_else(|| {
            fault(
                format!("\"{range}\" is not a `range` of cells"),
                "write it as in A4:C200, with the header",
            )
        })
    })?;
    let sheets = book.sheets();
    let names = || sheets.iter().map(|(name, _)| name.as_str());
    let visible = |wanted: bool| {
        sheets
            .iter()
            .filter(move |(_, visible)| *visible == wanted)
            .map(|(name, _)| name.as_str())
    };
    let searched: Vec<&str> = match options.sheet {
        None => visible(true).collect(),
        Some(wanted) => {
            let sheet =
                names().find(|name| trimmed(name).to_lowercase() == trimmed(wanted).to_lowercase());
            vec![sheet.ok_or_else(|| {
                fault(
                    format!("there is no sheet \"{wanted}\""),
                    &suggestion(wanted, names()),
                )
            })?]
        }
    };
    let hidden = (options.sheet.is_none() && visible(false).next().is_some()).then(|| {
        format!(
            "hidden sheets ({}) are read only if `sheet` names them",
            quoted_list(visible(false))
        )
    });

    let mut sites = Vec::new();
    for sheet in searched {
        let top = guarded(input, || Top::read(book, sheet, &area))?
            .map_err(|error| unreadable(input, &error))?;
        sites.extend(top.site(input, sheet, &area, options));
    }
    sites.sort_by_key(|site| Reverse((site.held, if site.held == 0 { site.cells } else { 0 })));
    let best = sites.first().map_or(0, |site| site.held);
    let fitting: Vec<&str> = sites
        .iter()
        .filter(|site| site.held == best)
        .map(|site| site.sheet.as_str())
        .collect();
    // One name in common is a hint at a slip elsewhere, which is the better thing to report.
    if fitting.len() > 1 && (best >= options.sought.len().clamp(1, 2) || options.headerless) {
        let remedy = format!(
            "add `sheet: {}` to the source, or list one source for each sheet",
            fitting[0]
        );
        return Err(fault(
            format!("the sheets {} all hold the columns", quoted_list(fitting)),
            &remedy,
        ));
    }
    let Some(mut site) = sites.into_iter().next() else {
        let remedy = hidden
            .as_deref()
            .unwrap_or("check `sheet` and `range`, or export the data again");
        return Err(fault(
            "no table was found in the workbook".to_owned(),
            remedy,
        ));
    };
    site.header.hint = hidden.filter(|_| best == 0);
    Ok(site)
}

/// The first rows that hold anything, each with its number and with its cells' columns and texts.
struct Top(Vec<(u32, Vec<u32>, Vec<String>)>);

impl Top {
    fn read(book: &mut Book, sheet: &str, area: &Area) -> Result<Self, calamine::Error> {
        const MOST_CELLS: usize = 100_000;
        let (mut rows, mut cells) = (Vec::<(u32, Vec<u32>, Vec<String>)>::new(), 0);
        book.visit(sheet, |entry| {
            if area.rows.contains(&entry.row) && area.columns.contains(&entry.column) {
                if rows.last().is_none_or(|(row, ..)| *row != entry.row) {
                    rows.push((entry.row, Vec::new(), Vec::new()));
                }
                let (_, columns, texts) = rows.last_mut().expect("a row was just added");
                columns.push(entry.column);
                texts.push(format!("{:.500}", trimmed(&entry.cell.text())));
                cells += 1;
            }
            let enough = rows.len() > limits::HEADER_SEARCH_ROWS
                || cells > MOST_CELLS
                || entry.row > *area.rows.end();
            if enough {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(Self(rows))
    }

    fn site(&self, input: &InputFile, sheet: &str, area: &Area, options: &Options) -> Option<Site> {
        let texts = || self.0.iter().map(|(.., texts)| texts);
        let (index, held) = match options.sought.best_row(texts()) {
            _ if options.headerless => (0, 0),
            Some(named) => named,
            None => (guess_start(&texts().cloned().collect::<Vec<_>>())?, 0),
        };
        let (row, columns, cells) = self.0.get(index)?;
        // A first row of data may have blanks at either end, which a header does not.
        let spanning = if options.headerless {
            &self.0[..]
        } else {
            &self.0[index..=index]
        };
        let used = || spanning.iter().flat_map(|(_, columns, _)| columns);
        let bounded = options.range.is_some();
        let left = if bounded {
            *area.columns.start()
        } else {
            *used().min()?
        };
        let mut names = vec![String::new(); (used().max()? - left) as usize + 1];
        columns
            .iter()
            .zip(cells)
            .for_each(|(column, name)| names[(column - left) as usize].clone_from(name));
        if options.headerless {
            names = Header::numbered(names.len());
        }
        let place = Place::part(
            &input.shown,
            format!("sheet \"{sheet}\", row {}", u64::from(*row) + 1),
        );
        let rows = row.saturating_add(u32::from(!options.headerless))..=*area.rows.end();
        Some(Site {
            sheet: sheet.to_owned(),
            header: Header {
                names,
                place,
                hint: None,
            },
            body: Area {
                rows,
                columns: left..=*area.columns.end(),
            },
            bounded,
            held,
            cells: texts().map(Vec::len).sum(),
        })
    }
}
