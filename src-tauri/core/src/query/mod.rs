mod marked;
mod terms;
pub use marked::Part;
pub use terms::{Mode, Terms};
