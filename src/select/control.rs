//! Sets a random part of the selected rows aside, so that the next report can measure what the campaign caused.

use twox_hash::XxHash3_64;

use super::choice::{Chosen, Fate};

/// The draw depends on the ids and the seed alone.
pub fn set_aside(chosen: &mut Chosen, share: f64, seed: u64) {
    let places = chosen.entries.iter().zip(&chosen.fates).enumerate();
    let mut lots: Vec<(u64, usize)> = places
        .filter(|(_, (_, fate))| **fate == Fate::Selected)
        .map(|(place, (entry, _))| {
            (
                XxHash3_64::oneshot_with_seed(seed, &{ entry.id }.to_le_bytes()),
                place,
            )
        })
        .collect();
    let count = (lots.len() as f64 * share).round() as usize;
    if count < lots.len() {
        lots.select_nth_unstable(count);
    }
    for &(_, place) in &lots[..count] {
        chosen.fates[place] = Fate::Control;
    }
}
