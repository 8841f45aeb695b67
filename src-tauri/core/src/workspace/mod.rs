mod scope;
mod skip;
pub use scope::{Scope, Scopes};
pub use skip::{SkipReason, Skipped};
