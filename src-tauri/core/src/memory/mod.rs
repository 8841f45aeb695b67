//! Memories, claims, entities and probes, and how they bear on each other.

mod audit;
mod caveat;
mod checks;
mod compare;
mod difference_page;
mod entity;
mod items;
mod likeness;
mod listing;
mod logs;
mod partners;
pub mod probes;
mod records;
mod summary;
mod tables;
mod trail;
mod whose;

pub use audit::{Audit, Audited, Finding, FindingKind};
pub use caveat::Caveat;
pub use compare::{Comparison, Difference, Fate};
pub use difference_page::{DifferencePage, DifferenceQuestion, DifferenceRow};
pub use entity::{EntityPage, Neighbour, entity_page};
pub use listing::{Facet, FacetValue, RecordOrder, RecordPage, RecordQuestion, RecordRow};
pub use logs::{Log, Logs};
pub use records::{Record, Records};
pub use summary::{CardPlace, FindingPage, Flag, MemorySummary, ShownFinding};
pub use tables::{MemoryTable, TableOf};
pub use trail::{Drawn, Origin, Trail, drawn_from, trace};
