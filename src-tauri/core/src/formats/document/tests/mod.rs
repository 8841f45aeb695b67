//! Small documents, built here, and the passages that they must give.

mod office;
mod pdf;

use crate::formats::{Stop, read_for_test};
use crate::passage::Passage;
use crate::skip::SkipReason;

fn passages(path: &str, bytes: impl AsRef<[u8]>) -> Vec<Passage<'static>> {
    read_for_test(path, bytes, 64).unwrap()
}

fn texts(passages: &[Passage]) -> Vec<String> {
    passages.iter().map(|passage| passage.shown().into_owned()).collect()
}

fn reason(path: &str, bytes: impl AsRef<[u8]>) -> SkipReason {
    match read_for_test(path, bytes, 64) {
        Err(Stop::Skipped(reason)) => reason,
        other => panic!("{path} was not skipped: {other:?}"),
    }
}
