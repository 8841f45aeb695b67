//! The engine, through its public interface.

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
#[cfg(windows)]
mod windows;
