//! What is drawn from all of a search's matches: counts, their analysis, and files to take away. Also the overview.

mod amounts;
mod analysis;
mod copies;
mod count;
mod export;
mod group;
mod overview;
mod period;
mod timeline;

pub use analysis::{Analysis, Breakdown, Figures, Measure, Question, Row, TermTotal};
pub use count::{Bucket, By, Counts, count};
pub use export::{Column, Export, Exported, Format, Overwrite, Table, Wording, export, suggested_name, write_file};
pub use group::Group;
pub use overview::{Changed, Gathered, Holding, HoldingKind, Overview, overview};
pub use period::{Period, Unit};
pub use timeline::{Bar, Timeline, timeline};
