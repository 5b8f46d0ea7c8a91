//! The headings and cells of a mailing list, whatever its format.

use std::ops::Range;

use super::choice::{Chosen, Fate};
use crate::dataset::{LIST_HEADINGS, Verbatim};
use crate::read::own_control;

/// Where the cells of a line go, from left to right.
pub trait Cells {
    /// An id or a name, which stays text even if it looks like a number.
    fn name(&mut self, text: &[u8]);
    fn copied(&mut self, text: &[u8]);
    fn number(&mut self, number: f64);
    fn count(&mut self, count: usize);
    fn blank(&mut self);
    fn end_line(&mut self);
}

pub struct Lines {
    pub chosen: Chosen,
    /// The copied columns under their names, the id first.
    pub columns: Vec<(String, Verbatim)>,
    pub only_selected: bool,
    pub has_control: bool,
    /// What the spec calls the arm that gets no offer.
    pub no_offer: String,
}

impl Lines {
    fn has_offers(&self) -> bool {
        self.chosen.runs.iter().any(|run| run.model.offer.is_some())
    }

    pub fn count(&self, wanted: Fate) -> usize {
        self.chosen
            .fates
            .iter()
            .filter(|&&fate| fate == wanted)
            .count()
    }

    /// The row and the offer of each entry with this fate.
    pub fn rows(&self, wanted: Fate) -> impl Iterator<Item = (usize, Option<&str>)> {
        let chosen = &self.chosen;
        let places = (0..chosen.fates.len()).filter(move |&place| chosen.fates[place] == wanted);
        places.map(|place| {
            let offer = chosen
                .run_at(place)
                .and_then(|run| run.model.offer.as_deref());
            (chosen.entries[place].row as usize, offer)
        })
    }

    /// Without the headings.
    pub fn len(&self) -> usize {
        if self.only_selected {
            self.count(Fate::Selected)
        } else {
            self.chosen.fates.len()
        }
    }

    pub fn headings(&self) -> Vec<&str> {
        let [always @ .., offer, treated] = LIST_HEADINGS;
        let mut copied = self.columns.iter().map(|(name, _)| name.as_str());
        let mut headings = Vec::from_iter(copied.next());
        headings.extend(always);
        headings.extend(self.has_offers().then_some(offer));
        headings.extend(self.has_control.then_some(treated));
        headings.extend(copied);
        headings
    }

    /// The lines of the entries at these `places`.
    pub fn write(&self, places: Range<usize>, out: &mut impl Cells) {
        let chosen = &self.chosen;
        let has_offers = self.has_offers();
        let places: Vec<usize> = places
            .filter(|&place| !self.only_selected || chosen.fates[place] == Fate::Selected)
            .collect();
        let rows: Vec<u32> = places
            .iter()
            .map(|&place| chosen.entries[place].row)
            .collect();
        let texts: Vec<Verbatim> = self
            .columns
            .iter()
            .map(|(_, texts)| texts.gather(&rows))
            .collect();
        for (line, &place) in places.iter().enumerate() {
            let fate = chosen.fates[place];
            let run = chosen.run_at(place);
            out.name(texts[0].get(line));
            match run {
                Some(run) => {
                    out.number({ chosen.entries[place].key }.score(run.model.direction()));
                    out.count(place + 1);
                    out.count(chosen.bin_ends.partition_point(|&end| end <= place) + 1);
                }
                None => (0..3).for_each(|_| out.blank()),
            }
            out.count(usize::from(fate == Fate::Selected));
            if has_offers {
                match (run.and_then(|run| run.model.offer.as_deref()), fate) {
                    (Some(offer), Fate::Selected) => out.name(offer.as_bytes()),
                    (Some(offer), Fate::Control) => {
                        out.name(own_control(&self.no_offer, offer).as_bytes())
                    }
                    _ => out.name(b""),
                }
            }
            match fate {
                _ if !self.has_control => {}
                Fate::Left => out.blank(),
                _ => out.count(usize::from(fate == Fate::Selected)),
            }
            for column in &texts[1..] {
                out.copied(column.get(line));
            }
            out.end_line();
        }
    }
}
