//! The engine, through its public interface.

mod cache;
mod download;
mod bars;
mod counts;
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
mod recall;
mod overview;
mod rules;
mod topics;
#[cfg(windows)]
mod windows;
