//! `COUNT`.

use clap::Args;
use labsearch_core::index::Index;
use labsearch_core::passage::Unit;
use labsearch_core::report::{self, Bucket};
use labsearch_core::search::{Advice, LeftOut, PAGE, Reach, Search, SearchRequest, on_fresh};
use labsearch_core::workspace::Skipped;
use labsearch_core::{Cancel, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tool;
use super::selection::Matching;
use crate::print::{Text, inert};
use crate::wording;

#[derive(Args, Default, Deserialize, JsonSchema)]
pub struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    matching: Matching,
    /// day (default), week, month, file, speaker, or a field of "where"
    #[arg(long)]
    by: Option<String>,
    /// Count only once what the lab stores twice: raw and norm chapters, compiled records, memory exports
    #[arg(long, alias = "skip_copies")]
    #[serde(default)]
    skip_copies: bool,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Counts {
    /// Matching passages, or raw lines
    lines: u64,
    mentions: u64,
    /// In order, and none is empty
    buckets: Vec<Bucket>,
    copies_skipped: u64,
    left_out: LeftOut,
    skipped: Vec<Skipped>,
    skipped_total: usize,
    #[serde(skip)]
    advice: Advice,
}

impl Tool for Count {
    const NAME: &str = "COUNT";
    const COMMAND: &str = "count";
    const ABOUT: &str = "Count matches and mentions by day, week, month, file, speaker or field. It selects as SEARCH \
        does, but counts passages unless unit is \"line\". In the workspace and memory_bench scopes only *.py is \
        searched unless file_pattern is given.";

    type Output = Counts;

    fn run(&self, index: &Index, cancel: &Cancel) -> Result<Counts> {
        let request = SearchRequest { skip_copies: self.skip_copies, ..self.matching.request(Unit::Passage)? };
        let by = self.by.as_deref().unwrap_or("day").parse()?;
        on_fresh(index, cancel, |snapshot| {
            let search = Search::run(snapshot, &request, Reach::Scope, cancel)?;
            let counted = report::count(&search, by, cancel)?;
            Ok(Counts {
                lines: counted.lines,
                mentions: counted.mentions,
                buckets: counted.buckets,
                copies_skipped: search.copies_skipped(),
                left_out: search.left_out(),
                skipped: search.skipped().iter().take(PAGE).cloned().collect(),
                skipped_total: search.skipped().len(),
                advice: search.advice(cancel),
            })
        })
    }

    fn has_found(counts: &Counts) -> bool {
        counts.lines > 0
    }

    fn text(&self, counts: &Counts, _: bool) -> Text {
        let row = |Bucket { key, lines, mentions }: &Bucket| {
            format!("{}\t{lines}\t{mentions}\n", if key.is_empty() { "（无）".into() } else { inert(key) })
        };
        let Counts { lines, mentions, copies_skipped, .. } = counts;
        let copies =
            if *copies_skipped > 0 { format!("，未计入 {copies_skipped} 条副本") } else { String::new() };
        let notes = format!("共 {lines} 条，提到 {mentions} 次{copies}（各列：分组、条数、次数）\n");
        let rows = counts.buckets.iter().map(row).collect();
        Text { rows, notes: notes + &wording::skipped(&counts.skipped, counts.skipped_total) }
    }

    fn hint(counts: &Counts) -> Option<String> {
        wording::hint(&counts.advice)
    }
}
