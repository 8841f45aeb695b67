//! Results as text: in full and in colour for a terminal, and in brief for a model.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use labsearch_core::Result;
use labsearch_core::query::Query;
use labsearch_core::report::Counts;
use labsearch_core::search::{PAGE, SearchResults};
use labsearch_core::workspace::Skipped;
use serde::Serialize;
use serde_json::json;

use crate::calls::Exported;

const PATH: Style = AnsiColor::Magenta.on_default().bold();
const NUMBER: Style = AnsiColor::Green.on_default();
const MATCH: Style = AnsiColor::Red.on_default().bold();
/// The bytes of rows in a model's text.
const BRIEF: usize = 8000;
const SKIPPED_NAMED: usize = 5;

/// Rows, which go to standard output, and what is said about them, which goes to standard error.
pub struct Text {
    rows: String,
    notes: String,
}

impl Text {
    /// The notes, then as many rows as are worth a model's reading.
    pub fn brief(&self) -> String {
        let end = match self.rows.len() > BRIEF {
            true => self.rows[..self.rows.floor_char_boundary(BRIEF)].rfind('\n').map_or(0, |at| at + 1),
            false => self.rows.len(),
        };
        let left_out = self.rows[end..].lines().count();
        let rest = if left_out > 0 {
            format!("（文字版省略了 {left_out} 行，完整内容见结构化结果）")
        } else {
            String::new()
        };
        [&self.notes, &self.rows[..end], &rest].concat()
    }
}

/// A file's control characters would be commands to a terminal.
fn inert(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\t', "\u{FFFD}")
}

pub fn failure(message: &str) -> ExitCode {
    anstream::eprintln!("{}", inert(message));
    ExitCode::from(2)
}

/// Prints a result, and gives grep's exit status for it.
pub fn answer(
    result: &impl Serialize,
    error: Option<&str>,
    found: u64,
    json: bool,
    text: impl FnOnce() -> Text,
) -> ExitCode {
    let text = match (json, error) {
        (true, _) => Text { rows: format!("{:#}\n", json!(result)), notes: String::new() },
        (false, Some(error)) => return failure(error),
        (false, None) => text(),
    };
    let written = if json {
        std::io::stdout().write_all(text.rows.as_bytes())
    } else {
        anstream::stdout().write_all(text.rows.as_bytes())
    };
    match written {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => return failure(&error.to_string()),
        _ => anstream::eprint!("{}", text.notes),
    }
    ExitCode::from(if error.is_some() { 2 } else { u8::from(found == 0) })
}

/// Each file's matches with their context, where overlaps are merged.
pub fn search(results: &SearchResults, offset: u64, query: Option<&Query>) -> Text {
    let mut rows = String::new();
    for file in results.results.chunk_by(|a, b| a.file_path == b.file_path) {
        let mut lines = BTreeMap::new();
        for result in file {
            for (line, number) in result.context.as_deref().unwrap_or_default().split('\n').zip(result.context_from..) {
                if number == result.line_number {
                    lines.insert(number, (line, true));
                } else {
                    lines.entry(number).or_insert((line, false));
                }
            }
        }
        let _ = writeln!(rows, "{PATH}{}{PATH:#}", inert(&file[0].file_path));
        let (has_context, mut previous) = (lines.len() > file.len(), None);
        for (number, (line, is_match)) in lines {
            if previous.replace(number).is_some_and(|previous| has_context && previous + 1 < number) {
                rows += "--\n";
            }
            let _ = write!(rows, "{NUMBER}{number}{NUMBER:#}{}", if is_match { ':' } else { '-' });
            let spans = query.filter(|_| is_match).and_then(|query| query.spans(line, &Default::default()).ok()).unwrap_or_default();
            for part in labsearch_core::query::parts(line, &spans) {
                let style = if part.term.is_some() { MATCH } else { Style::new() };
                let _ = write!(rows, "{style}{}{style:#}", inert(&part.text));
            }
            rows.push('\n');
        }
        rows.push('\n');
    }
    Text { rows, notes: search_notes(results, offset) }
}

/// One row for each match, without context.
pub fn matches(results: &SearchResults, offset: u64) -> Text {
    let mut rows = String::new();
    for file in results.results.chunk_by(|a, b| a.file_path == b.file_path) {
        let _ = writeln!(rows, "{}", file[0].file_path);
        for result in file {
            let _ = writeln!(rows, "{}: {}", result.line_number, result.line_content);
        }
    }
    Text { rows, notes: search_notes(results, offset) }
}

fn search_notes(results: &SearchResults, offset: u64) -> String {
    let totals = format!(
        "找到 {} 条匹配，搜索了 {} 个文件{}\n",
        results.total_matches,
        results.files_searched,
        page(results, offset)
    );
    totals + &skipped(&results.skipped, results.skipped_total) + &hint(&results.hint)
}

fn hint(hint: &Option<String>) -> String {
    hint.as_ref().map(|hint| format!("提示：{hint}\n")).unwrap_or_default()
}

fn page(results: &SearchResults, offset: u64) -> String {
    let end = offset.saturating_add(results.results.len() as u64);
    match (offset, results.total_matches.saturating_sub(end)) {
        (0, 0) => String::new(),
        _ if end == offset => format!("；offset {offset} 之后没有更多了"),
        (_, 0) => format!("；这是第 {}–{end} 条", offset + 1),
        (_, more) => format!("；这是第 {}–{end} 条，还有 {more} 条（下一页：offset {end}）", offset + 1),
    }
}

fn skipped(skipped: &[Skipped], total: usize) -> String {
    let named = skipped.iter().take(SKIPPED_NAMED).map(|file| format!("{}（{}）", inert(&file.path), file.reason));
    let (named, more) = (named.collect::<Vec<_>>().join("、"), if total > SKIPPED_NAMED { " 等" } else { "" });
    if total == 0 { String::new() } else { format!("{total} 个文件未能完整搜索：{named}{more}\n") }
}

pub fn listing(results: &SearchResults, offset: u64) -> Text {
    let rows = results.results.iter().map(|result| inert(&result.file_path) + "\n").collect();
    let notes = format!("共 {} 个文件/目录{}\n", results.total_matches, page(results, offset));
    Text { rows, notes: notes + &skipped(&results.skipped, results.skipped_total) }
}

pub fn counts(counts: &Counts) -> Text {
    let mut rows = String::new();
    for bucket in &counts.buckets {
        let key = if bucket.key.is_empty() { "（无）".into() } else { inert(&bucket.key) };
        let _ = writeln!(rows, "{key}\t{}\t{}", bucket.lines, bucket.mentions);
    }
    let copies = if counts.copies_skipped > 0 {
        format!("，未计入 {} 行副本", counts.copies_skipped)
    } else {
        String::new()
    };
    let notes = format!("共 {} 行，提到 {} 次{copies}（各列：分组、行数、次数）\n", counts.lines, counts.mentions);
    Text { rows, notes: notes + &skipped(&counts.skipped, counts.skipped_total) + &hint(&counts.hint) }
}

pub fn exported(outcome: Result<Exported>, target: &Path, json: bool) -> ExitCode {
    let error = outcome.as_ref().err().map(|error| error.as_search_failure());
    let Exported { matches, skipped: files, hint: advice } = outcome.unwrap_or_default();
    let named = &files[..files.len().min(PAGE)];
    let result = json!({ "total_matches": matches, "skipped": named, "skipped_total": files.len(), "hint": advice, "error": error });
    answer(&result, error.as_deref(), matches, json, || Text {
        rows: String::new(),
        notes: format!("已导出 {matches} 条匹配到 {}\n", target.display())
            + &skipped(&files, files.len())
            + &hint(&advice),
    })
}
