//! The file in which lists go to a colleague.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::Stars;
use super::collection::NamedList;
use crate::{Error, Result};

const FORMAT: &str = "lab-search-quotes";
const VERSION: u64 = 1;
const LARGEST: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Exchange<L> {
    format: String,
    version: u64,
    lists: L,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, rename = "ImportedQuotes")]
pub struct Imported {
    pub added: usize,
    /// Those that were here already.
    pub known: usize,
    pub stars: Stars,
}

pub(super) fn write(lists: &[NamedList], out: &mut dyn Write) -> io::Result<()> {
    Ok(serde_json::to_writer_pretty(out, &Exchange { format: FORMAT.into(), version: VERSION, lists })?)
}

pub(super) fn read(file: &Path) -> Result<Vec<NamedList>> {
    let path = || file.file_name().unwrap_or_default().display().to_string();
    let damaged = |detail: String| Error::QuotesDamaged { path: path(), detail };
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
    let size = read.map_err(|error| damaged(error.to_string()))?;
    // Notepad may add a byte-order mark, or save it as UTF-16.
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if !text[..text.floor_char_boundary(200)].contains(FORMAT) {
        return Err(Error::NotQuotes { path: path() });
    }
    if size as u64 > LARGEST || malformed {
        return Err(damaged(if malformed { "not UTF-8" } else { "> 64 MiB" }.into()));
    }
    let head: Exchange<Value> = serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
    if head.version > VERSION {
        return Err(Error::QuotesNewer { path: path() });
    }
    serde_json::from_value(head.lists).map_err(|error| damaged(error.to_string()))
}
