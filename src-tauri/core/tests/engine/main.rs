//! The engine, through its public interface.

mod download;
mod files;
mod fixture;
mod freshness;
mod fuzz;
mod matching;
mod model;
mod naive;
mod recall;
mod rules;
#[cfg(windows)]
mod windows;
