//! `RECALL`.

use std::time::Duration;

use clap::Args;
use labsearch_core::index::Index;
use labsearch_core::recall::{self, Recalled};
use labsearch_core::{Cancel, Error, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Tool;
use super::selection::Within;
use crate::print::{self, Text};
use crate::wording;

const ASK_EVERY: Duration = Duration::from_secs(1);

#[derive(Args, Default, Deserialize, JsonSchema)]
pub struct Recall {
    /// What was said or written, as well as you remember it
    #[arg(allow_hyphen_values = true)]
    query: String,
    #[command(flatten)]
    #[serde(flatten)]
    within: Within,
    /// How many results, 1 to 100. Default: 20
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Neighbouring passages on each side, 0 to 50. Default: 2
    #[arg(long, alias = "context_lines", value_name = "N")]
    context_lines: Option<usize>,
    /// Answer only once the model has read everything, which it then need not read again
    #[arg(long)]
    #[serde(skip)]
    wait: bool,
}

impl Tool for Recall {
    const NAME: &str = "RECALL";
    const COMMAND: &str = "recall";
    const ABOUT: &str = "Find what comes closest to a description or a misremembered line, best first. It ranks by \
        shared words, and by meaning too if a model is set. The results are approximate: use SEARCH to quote, and \
        COUNT to count. While pending is not 0, the model has yet to read some passages, which only words can find.";
    const USES_MODEL: bool = true;

    type Output = Recalled;

    fn run(&self, index: &Index, cancel: &Cancel) -> Result<Recalled> {
        let mut request = self.within.request()?;
        request.terms.query.clone_from(&self.query);
        loop {
            let found =
                recall::recalled(index, &request, self.limit.unwrap_or(20), self.context_lines.unwrap_or(2), cancel)?;
            if !self.wait || found.pending == 0 {
                return Ok(found);
            }
            std::thread::sleep(ASK_EVERY);
        }
    }

    fn has_found(found: &Recalled) -> bool {
        !found.results.is_empty()
    }

    fn text(&self, found: &Recalled, in_colour: bool) -> Text {
        let by =
            found.model.as_ref().map_or("按字词".into(), |model| format!("按字词和模型 {}", print::inert(model)));
        let totals = format!("最接近的 {} 条，{by}，是近似结果\n", found.results.len());
        Text {
            // One at a time, since a file's results would be put in the file's order.
            rows: found.results.chunks(1).map(|one| print::matches(one, None, in_colour)).collect(),
            notes: totals + &wording::skipped(&found.skipped, found.skipped_total),
        }
    }

    fn hint(found: &Recalled) -> Option<String> {
        let hints = [
            found.weak.then(|| "最接近的一条也不太像".into()),
            (found.pending > 0).then(|| format!("模型还有 {} 条没读，它们只能按字词找到", found.pending)),
            found.unfitting_pattern.as_deref().map(wording::no_file_fits),
        ];
        wording::joined(hints.into_iter().flatten())
    }

    fn failed(&self, error: &Error) -> (Recalled, String) {
        let (query, scope) = (self.query.clone(), self.within.scope_name().into());
        (Recalled { query, scope, ..Recalled::default() }, wording::search_failure(error))
    }
}
