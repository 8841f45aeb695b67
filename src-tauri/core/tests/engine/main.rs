//! The engine, through its public interface.

mod files;
mod fixture;
mod freshness;
mod fuzz;
mod matching;
mod naive;
mod rules;
#[cfg(windows)]
mod windows;
