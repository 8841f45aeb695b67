//! The engine, through its public interface.

mod agreement;
mod counts;
mod exports;
mod files;
mod fixture;
mod freshness;
mod fuzz;
mod lab;
mod matching;
mod naive;
mod overview;
mod reader;
mod results;
mod rules;
mod sources;
mod views;
#[cfg(windows)]
mod windows;
