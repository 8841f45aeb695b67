//! Small documents and the passages that they must give. Their text is invented. Most are built here, and those in
//! `tests/documents` were saved by LibreOffice and ReportLab.

mod office;
mod pdf;

use crate::formats::{Stop, read_for_test};
use crate::passage::Passage;
use crate::skip::SkipReason;

fn passages(path: &str, bytes: impl AsRef<[u8]>) -> Vec<Passage<'static>> {
    read_for_test(path, bytes, 64).unwrap()
}

fn saved(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/documents/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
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
