//! `WORDS`.

use clap::Args;
use labsearch_core::index::Index;
use labsearch_core::report::{self, Period, Topic};
use labsearch_core::search::{LeftOut, PAGE, Reach, Search, on_fresh};
use labsearch_core::workspace::Skipped;
use labsearch_core::{Cancel, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tool;
use super::selection::Within;
use crate::print::{Text, inert};
use crate::wording;

#[derive(Args, Default, Deserialize, JsonSchema)]
pub struct Words {
    #[command(flatten)]
    #[serde(flatten)]
    within: Within,
    /// How many words of each list to pass over, to reach the next 100
    #[arg(long, value_name = "N")]
    offset: Option<usize>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Lists {
    frequent: Vec<Word>,
    frequent_total: usize,
    /// Against the stretch of equal length before date_from, the clearest rise first
    rising: Vec<Word>,
    rising_total: usize,
    /// Passages, of any words, that the filters could not judge
    left_out: LeftOut,
    skipped: Vec<Skipped>,
    skipped_total: usize,
    #[serde(skip)]
    before: Option<Period>,
}

#[derive(Serialize, JsonSchema)]
struct Word {
    word: String,
    /// What COUNT gives for the word with skip_copies
    mentions: u64,
}

impl Tool for Words {
    const NAME: &str = "WORDS";
    const COMMAND: &str = "words";
    const ABOUT: &str = "List the frequent words, and those that rose against the stretch before date_from. Function \
        words are left out, and what the lab stores twice counts once.";

    type Output = Lists;

    fn run(&self, index: &Index, cancel: &Cancel) -> Result<Lists> {
        let (request, first) = (self.within.request()?, self.offset.unwrap_or(0));
        let listed = |topics: Vec<Topic>| {
            topics.into_iter().map(|Topic { word, mentions, .. }| Word { word, mentions }).collect()
        };
        on_fresh(index, cancel, |snapshot| {
            let topics = report::topics(snapshot, &request, first..first.saturating_add(PAGE), &|_| (), cancel)?;
            let text = Search::run(snapshot, &request, Reach::Scope, cancel)?;
            Ok(Lists {
                frequent: listed(topics.frequent),
                frequent_total: topics.frequent_total,
                rising: listed(topics.rising),
                rising_total: topics.rising_total,
                left_out: text.left_out(),
                skipped: text.skipped().iter().take(PAGE).cloned().collect(),
                skipped_total: text.skipped().len(),
                before: topics.before,
            })
        })
    }

    fn has_found(lists: &Lists) -> bool {
        lists.frequent_total > 0
    }

    fn text(&self, lists: &Lists, _: bool) -> Text {
        let rows = |list: &str, words: &[Word]| -> String {
            words.iter().map(|Word { word, mentions }| format!("{list}\t{}\t{mentions}\n", inert(word))).collect()
        };
        let rose = lists
            .before
            .map(|Period { from, to }| format!("，其中 {} 个比 {from} 至 {to} 明显变多", lists.rising_total));
        let notes = format!("共 {} 个词{}（各列：列表、词、次数）\n", lists.frequent_total, rose.unwrap_or_default());
        Text {
            rows: rows("变多", &lists.rising) + &rows("常见", &lists.frequent),
            notes: notes + &wording::skipped(&lists.skipped, lists.skipped_total),
        }
    }

    fn hint(lists: &Lists) -> Option<String> {
        let is_uncompared = lists.before.is_none() && lists.frequent_total > 0;
        is_uncompared.then(|| "要知道哪些词变多了，须给出 date_from，而且它之前同样长的时间里要有内容。".into())
    }
}
