//! The stages, joined up: spec, read, evaluate, findings, report, render, output.

mod analysis;
mod job;
mod own_lines;
mod periods;
mod previous;
mod report;
mod scale;
mod shared_score;
mod template_folder;
mod theme;
mod theme_files;

pub use analysis::Analysis;
pub use job::Job;
pub use report::Report;
pub use template_folder::write_templates;
pub use theme_files::ThemeFiles;
