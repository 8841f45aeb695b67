//! The engine, through its public interface.

mod agreement;
mod bars;
mod cache;
mod counts;
mod diff;
mod download;
mod exports;
mod files;
mod filters;
mod fixture;
mod freshness;
mod fuzz;
mod lab;
mod matching;
mod memory;
mod model;
mod naive;
mod overview;
mod probes;
mod quotes;
mod reader;
mod recall;
mod results;
mod rules;
mod sources;
mod topics;
mod views;
#[cfg(windows)]
mod windows;
