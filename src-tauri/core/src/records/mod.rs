//! The lab's formats: dates, speakers, messages and claims.

mod dates;
mod speaker;
mod turns;

pub use dates::{date_in_name, local_time};
pub use speaker::Speaker;
pub use turns::{Said, array_items, opens_a_conversation};
pub(crate) use turns::{Shape, Turn, turns};
