//! Memories, claims, entities and probes, and how they bear on each other.

mod trail;

pub use trail::{Drawn, Origin, Trail, drawn_from, trace};
