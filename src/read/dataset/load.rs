//! Opens a source's file and those that are joined to it, and loads the columns that it needs.

use super::faults::Faults;
use super::needs::Purpose;
use super::supply::{self, FileSupply};
use super::traced::{SourceColumns, TracedColumn};
use super::{marks, needs};
use crate::diagnostic::{Diagnostic, Result};
use crate::read::columns::ColumnKind;
use crate::read::file::{FileOptions, InputTable, LoadRequest, Loaded, Locations, WantedNames};
use crate::spec::{Decimal, Source, SpecFile};

/// Each list has the source's own file first, and then one entry for each join.
pub struct SourceFiles<'a> {
    tables: Vec<InputTable<'a>>,
    decimals: Vec<Option<Decimal>>,
    pub supplies: Vec<FileSupply>,
}

/// What the spec says about one file.
struct DeclaredFile<'a> {
    path: &'a str,
    options: FileOptions<'a>,
    decimal: Option<Decimal>,
}

impl<'a> SourceFiles<'a> {
    /// Finds the headers of the source at `index`, and its columns in them.
    pub fn open(file: &'a SpecFile, index: usize, locations: &'a Locations) -> Result<Self> {
        let source = &file.spec.sources[index];
        let needs = needs::of_source(&file.spec, index);
        let wanted = WantedNames::new(needs.iter().map(|need| need.name));
        let declared = declared_files(source, &wanted);
        let decimals = declared.iter().map(|declared| declared.decimal).collect();
        let tables = Faults::collect(declared.into_iter().map(|declared| {
            let Some(location) = locations.get(declared.path) else {
                return Err(no_data(file, index, declared.path).into());
            };
            InputTable::open(declared.path, location, declared.options)
        }))?;
        let headers: Vec<_> = tables.iter().map(|table| &table.header).collect();
        let mut supplies = supply::assign(file, &source.join, &needs, &headers)?;
        for (supply, table) in supplies.iter_mut().zip(&tables) {
            request_text_inputs_as_labels(supply, table);
        }
        Ok(Self {
            tables,
            decimals,
            supplies,
        })
    }

    /// The source's own file.
    pub fn own(&self) -> &InputTable<'a> {
        &self.tables[0]
    }

    /// The files that are joined to it.
    pub fn joined(&self) -> &[InputTable<'a>] {
        &self.tables[1..]
    }

    /// The supplied columns of each file.
    pub fn load(&mut self, progress: &(dyn Fn(u64) + Sync)) -> Result<Vec<Loaded>> {
        Faults::collect(self.tables.iter_mut().enumerate().map(|(index, table)| {
            let columns: Vec<_> = self.supplies[index]
                .columns
                .iter()
                .map(|column| column.request)
                .collect();
            let mut loaded = table.load(&LoadRequest {
                columns: &columns,
                decimal: self.decimals[index],
                enough_rows: usize::MAX,
                threads: rayon::current_num_threads(),
                progress,
            })?;
            marks::share_decimal_comma(&mut loaded.columns);
            Ok(loaded)
        }))
    }

    /// The columns that `load` gave, by their purposes. One with a fault is left out, and the fault is kept.
    pub fn trace(&self, loads: Vec<Loaded>, faults: &mut Faults) -> SourceColumns<'_> {
        let mut columns = SourceColumns::new();
        for (index, loaded) in loads.into_iter().enumerate() {
            for (column, supplied) in loaded
                .columns
                .into_iter()
                .zip(&self.supplies[index].columns)
            {
                let table = &self.tables[index];
                let position = supplied.request.position;
                let traced = match supplied.purpose {
                    Purpose::Feature(_) => {
                        TracedColumn::of_numbers_or_labels(column, table, position)
                    }
                    _ => TracedColumn::new(column, table, position),
                };
                if let Some(traced) = faults.keep(traced) {
                    columns.insert(supplied.purpose, traced);
                }
            }
        }
        columns
    }
}

/// An input is tried as numbers, and read again if it holds text. A look at the top saves that where it is plain.
fn request_text_inputs_as_labels(supply: &mut FileSupply, table: &InputTable) {
    let columns = supply.columns.iter_mut();
    let inputs = columns.filter(|column| matches!(column.purpose, Purpose::Feature(_)));
    let requests: Vec<_> = inputs.map(|column| &mut column.request).collect();
    if requests.is_empty() {
        return;
    }
    let positions: Vec<usize> = requests.iter().map(|request| request.position).collect();
    let of_text = table.columns_of_text(&positions);
    for request in requests {
        if of_text.contains(&request.position) {
            request.kind = ColumnKind::Labels;
        }
    }
}

fn declared_files<'a>(source: &'a Source, wanted: &WantedNames) -> Vec<DeclaredFile<'a>> {
    let mut files = vec![DeclaredFile {
        path: &source.path,
        options: FileOptions {
            sheet: source.sheet.as_deref(),
            range: source.range.as_deref(),
            encoding: source.encoding.as_deref(),
            headerless: source.header == Some(false),
            wanted: wanted.clone(),
        },
        decimal: source.decimal,
    }];
    for join in &source.join {
        files.push(DeclaredFile {
            path: &join.path,
            options: FileOptions {
                sheet: join.sheet.as_deref(),
                range: join.range.as_deref(),
                encoding: join.encoding.as_deref(),
                headerless: false,
                wanted: wanted.clone(),
            },
            decimal: join.decimal,
        });
    }
    files
}

fn no_data(file: &SpecFile, index: usize, path: &str) -> Diagnostic {
    Diagnostic::new(format!("no data was given for \"{path}\""))
        .at(file.place(&format!("sources.{index}")))
        .remedy("give data for each path in the spec")
}
