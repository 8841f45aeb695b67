//! What is drawn from all of a search's matches: counts, their analysis, and files to take away.

mod amounts;
mod analysis;
mod copies;
mod count;
mod export;
mod group;
mod period;
mod timeline;

pub use amounts::Amount;
pub use analysis::{Analysis, Breakdown, Figures, Measure, Question, Row, TermTotal};
pub use count::{Bucket, By, Counts, count};
pub use export::{Column, Export, Exported, Format, Overwrite, Table, Wording, export, suggested_name, write_file};
pub use group::Group;
pub use period::{Period, Unit};
pub use timeline::{Bar, Timeline, timeline};
