//! The lab's formats: dates, speakers, messages and claims.

pub(crate) mod chapter;
pub(crate) mod csv;
mod dates;
mod json;
mod kind;
mod speaker;
mod turns;

pub use dates::{date_in_name, local_time};
pub use json::ValueKind;
pub(crate) use json::{Json, Value, fault_in, unescaped};
pub use kind::RecordKind;
pub use speaker::Speaker;
pub use turns::{Said, array_items, opens_a_conversation};
pub(crate) use turns::{Shape, Turn, turns};
