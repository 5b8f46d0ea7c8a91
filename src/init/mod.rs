//! Drafts a spec from data files. The values decide, names break ties, and what is still open becomes a question.
//!
//! | module | job |
//! |---|---|
//! | `table`, `column` | a file or sheet, with rows from all over it |
//! | `names` | what a name or a label suggests |
//! | `evidence` | what the values show, one kind to a file; it decides nothing |
//! | `choose` | weighs that, to make a plan for one table or else a `question` |
//! | `lookup`, `parts`, `compose` | put several tables together into one spec |
//! | `trial` | reads the data in full as the spec says, so that a spec that is written is one that builds |
//! | `yaml` | writes it with comments |
//!
//! `request` leads the work. After each of the `answers` it chooses anew.

mod answers;
mod choose;
mod column;
mod compose;
mod draft;
mod evidence;
mod lookup;
mod mailing_list;
mod names;
mod parts;
mod question;
mod request;
mod table;
mod trial;
mod yaml;

pub use answers::Role;
pub use draft::{ChosenModel, Draft};
pub use question::{Candidate, Question};
pub use request::{Init, init};
