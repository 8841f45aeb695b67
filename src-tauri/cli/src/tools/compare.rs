//! `COMPARE`.

use clap::Args;
use labsearch_core::index::Index;
use labsearch_core::memory::{Caveat, Comparison, Difference, Fate};
use labsearch_core::search::{PAGE, on_fresh};
use labsearch_core::{Cancel, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Tool;
use crate::print::{Text, inert};
use crate::wording;

#[derive(Args, Default, Deserialize, JsonSchema)]
pub struct Compare {
    /// The path of the earlier export, in the workspace
    old: String,
    /// The path of the later export
    new: String,
    /// How many of each list to pass over, to reach the next 100
    #[arg(long, value_name = "N")]
    offset: Option<usize>,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Changes {
    added: Vec<String>,
    added_total: usize,
    removed: Vec<String>,
    removed_total: usize,
    /// Memories that kept their id and now say something else
    changed: Vec<Pair>,
    changed_total: usize,
    unchanged: usize,
    /// Pairs of a removed and an added memory that are alike, and so may be one
    guesses: Vec<Pair>,
    guesses_total: usize,
    notes: Vec<Caveat>,
}

#[derive(Serialize, JsonSchema)]
struct Pair {
    old: String,
    new: String,
}

impl Compare {
    /// One page of the wanted differences, and how many there are.
    fn page<T>(
        &self,
        comparison: &Comparison,
        is_wanted: impl Fn(&Difference) -> bool,
        listed: impl Fn(&Difference) -> T,
    ) -> (Vec<T>, usize) {
        let wanted = || comparison.differences.iter().filter(|difference| is_wanted(difference));
        (wanted().skip(self.offset.unwrap_or(0)).take(PAGE).map(listed).collect(), wanted().count())
    }
}

impl Tool for Compare {
    const NAME: &str = "COMPARE";
    const COMMAND: &str = "compare";
    const ABOUT: &str = "List what changed between two memory exports. Memories are matched by id, then by text.";

    type Output = Changes;

    fn run(&self, index: &Index, cancel: &Cancel) -> Result<Changes> {
        let all = on_fresh(index, cancel, |snapshot| Comparison::of(snapshot, &self.old, &self.new, cancel))?;
        let old = |one: &Difference| one.old.map(|at| all.old[at].passage.shown().into_owned()).unwrap_or_default();
        let new = |one: &Difference| one.new.map(|at| all.new[at].passage.shown().into_owned()).unwrap_or_default();
        let pair = |one: &Difference| Pair { old: old(one), new: new(one) };
        let (added, added_total) = self.page(&all, |one| one.fate == Fate::Added || one.guess, new);
        let (removed, removed_total) = self.page(&all, |one| one.fate == Fate::Gone || one.guess, old);
        let (changed, changed_total) = self.page(&all, |one| one.fate == Fate::Reworded && !one.guess, pair);
        let (guesses, guesses_total) = self.page(&all, |one| one.guess, pair);
        Ok(Changes {
            added,
            added_total,
            removed,
            removed_total,
            changed,
            changed_total,
            unchanged: all.differences.iter().filter(|one| one.fate == Fate::Unchanged).count(),
            guesses,
            guesses_total,
            notes: all.caveats.clone(),
        })
    }

    fn has_found(changes: &Changes) -> bool {
        changes.added_total + changes.removed_total + changes.changed_total > 0
    }

    fn text(&self, changes: &Changes, _: bool) -> Text {
        let line = |text: &str| inert(&text.replace('\n', " "));
        let texts = |name: &str, texts: &[String]| -> String {
            texts.iter().map(|text| format!("{name}\t{}\n", line(text))).collect()
        };
        let pairs = |name: &str, pairs: &[Pair]| -> String {
            pairs.iter().map(|Pair { old, new }| format!("{name}\t{}\t{}\n", line(old), line(new))).collect()
        };
        let Changes { added_total, removed_total, changed_total, unchanged, .. } = *changes;
        let more = wording::more(self.offset, added_total.max(removed_total).max(changed_total));
        let rows = [
            pairs("改写", &changes.changed),
            texts("新增", &changes.added),
            texts("消失", &changes.removed),
            pairs("也许是改写", &changes.guesses),
        ];
        Text {
            rows: rows.concat(),
            notes: format!(
                "新增 {added_total} 条，改写 {changed_total} 条，消失 {removed_total} 条，未变 {unchanged} 条{more}\n"
            ),
        }
    }

    fn hint(changes: &Changes) -> Option<String> {
        wording::joined(changes.notes.iter().map(Caveat::to_string))
    }

    fn failed(&self, error: &Error) -> (Changes, String) {
        let why =
            if let Error::NotFound { path } = error { format!("文件不存在：{path}") } else { error.to_string() };
        (Changes::default(), format!("比较失败：{why}"))
    }
}
