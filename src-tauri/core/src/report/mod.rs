//! What is drawn from all of a search's matches: counts, their analysis, topics, and files to take away. Also the
//! overview.

mod analysis;
mod count;
mod coverage;
mod export;
mod group;
mod overview;
mod period;
mod timeline;
mod words;

pub use analysis::{Analysis, AnalysisRow, Figures, Measure, Question, TermTotal};
pub use count::{Bucket, By, Counts, count};
pub(crate) use export::markdown_escaped;
pub use export::{
    Cell, Column, Export, ExportFormat, Exported, FiguresColumn, FiguresTable, MatchColumn, Note, Table, TableWriter,
    Target, Wording, export, suggested_name,
};
pub use group::{Breakdown, Group};
pub use overview::{Changed, Entrance, Gathered, Holding, HoldingKind, Overview, overview};
pub use period::{Interval, Period};
pub use timeline::{Bar, Timeline, timeline};
pub use words::{Outline, Topic, Topics, outline, topics};
