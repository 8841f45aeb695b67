//! Probe runs as reports, and how far a line of a chapter got on its way to being recalled.
//!
//! The logs hold no expected answers, so nothing here says that a probe passed or failed.

mod export;
mod journey;
mod lines;
mod remembered;
mod report;
mod run;

pub use export::{ProbeTable, ProbeWording};
pub use journey::{Journey, Kept, Passed, ProbePlace, Step, expected_lines, journey};
pub use remembered::{ChapterMemories, LineMemories, chapter_memories};
pub use report::{Asked, Hit, ProbeFilter, ProbeReport, ProbeRequest, ProbeRow, probe_report};
pub use run::Shift;
