//! What is drawn from all of a search's matches: counts, and files to take away.

mod amounts;
mod copies;
mod count;
mod export;
mod period;

pub use count::{Bucket, By, Counts, count};
pub use export::{Export, Exported, Format, Overwrite, Wording, export, write_file};
pub use period::Unit;
