//! Memories, claims, entities and probes, and how they bear on each other.

mod audit;
mod caveat;
mod changes;
mod checks;
mod compare;
mod likeness;
mod logs;
mod records;
mod trail;
mod whose;

pub use audit::{Audit, Audited, Finding, FindingKind};
pub use caveat::Caveat;
pub use changes::{Rewording, changed_spans};
pub use compare::{Comparison, Difference, Fate};
pub use logs::{Log, Logs};
pub use records::{Record, Records};
pub use trail::{Drawn, Origin, Trail, drawn_from, trace};
