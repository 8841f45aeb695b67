//! The engine, through its public interface.

mod bars;
mod cache;
mod counts;
mod download;
mod exports;
mod files;
mod filters;
mod fixture;
mod freshness;
mod fuzz;
mod lab;
mod matching;
mod model;
mod naive;
mod overview;
mod recall;
mod rules;
mod topics;
#[cfg(windows)]
mod windows;
