mod request;
mod summary;
mod zero;
pub use request::{SearchRequest, Sort};
pub use summary::{ScopeTotal, Summary};
pub use zero::{Change, CloseLine, Explanation, WayOut};
