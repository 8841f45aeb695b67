//! What is drawn from all of a search's matches: counts, their analysis, topics, and files to take away.

mod analysis;
mod count;
mod coverage;
mod export;
mod group;
mod period;
mod timeline;
mod words;

pub use analysis::{Analysis, AnalysisRow, Figures, Measure, Question, TermTotal};
pub use count::{Bucket, By, Counts, count};
pub use export::{
    Cell, Export, ExportFormat, ExportTarget, ExportWording, Exported, FiguresColumn, FiguresTable, MatchColumn, Note,
    Table, TableColumn, TableWriter, export, suggested_name,
};
pub(crate) use export::{markdown_escaped, office};
pub use group::{Breakdown, Group};
pub use period::{Interval, Period};
pub use timeline::{Bar, Timeline, timeline};
pub use words::{Outline, Topic, Topics, outline, topics};
