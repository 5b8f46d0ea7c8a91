//! Gain and lift by depth.

mod answers;
mod charts;

pub use answers::possible_gain;
use answers::{depth_answers, depth_table, reach_answers, reach_table};
pub use charts::gain_chart;
use charts::lift_chart;

use crate::report::document::Block;
use crate::report::words::vars;
use crate::report::writer::Writer;
use crate::results::Headline;

pub fn blocks(writer: &Writer) -> Vec<Block> {
    let Some(lift) = lift_chart(writer) else {
        return Vec::new();
    };
    let mut blocks = vec![writer.paragraph("lift.treated_only", vars![])];
    if !writer.page_one_shows(Headline::Ranking) || super::summary::shows_calibration(writer) {
        blocks.extend(Block::figures(gain_chart(writer)));
    }
    blocks.push(Block::Figures(vec![lift]));
    blocks.extend([
        writer.heading("lift.depths_heading", vars![]),
        depth_answers(writer),
        depth_table(writer),
    ]);
    if !writer.lead.reach.is_empty() {
        blocks.extend([
            writer.heading("lift.reach_heading", vars![]),
            reach_answers(writer),
            reach_table(writer),
        ]);
    }
    blocks.push(writer.explanation("lift.explanation", vars![]));
    blocks
}
