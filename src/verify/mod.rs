//! Recomputes a stored report from its data, and says what differs and what could not be compared.
//!
//! | module | job |
//! |---|---|
//! | `stored` | opens the report, and takes its spec and list of inputs |
//! | `inputs` | chooses a file of the `data_folder` for each; `listed_inputs` compares their hashes |
//! | `attachments` | takes the templates and the logo, and tells how they differ from the built-in ones |
//! | `this_release` | makes each file again, and has `compare` say where it differs |
//! | `other_release` | compares figures alone, and knows the `corrections` made since, each for some `case` |
//! | `other_files` | lists what lies with the report, but was not compared |
//! | `record` | writes all this down, in a `voice` |

mod attachments;
mod case;
mod compare;
mod corrections;
mod data_folder;
mod inputs;
mod listed_inputs;
mod other_files;
mod other_release;
mod outcome;
mod record;
mod spot;
mod stored;
mod this_release;
mod verifier;
mod visible;
mod voice;

pub use outcome::{
    CorrectedFigure, Difference, Gap, Remark, Status, TemplateChange, UsedInput, Verification,
};
pub use spot::{FigureName, Spot};
pub use verifier::{Verifier, verify};
