//! The engine, through its public interface.

mod download;
mod bars;
mod counts;
mod exports;
mod files;
mod fixture;
mod freshness;
mod fuzz;
mod matching;
mod model;
mod naive;
mod recall;
mod overview;
mod rules;
mod topics;
#[cfg(windows)]
mod windows;
