mod speaker;
pub use speaker::Speaker;
