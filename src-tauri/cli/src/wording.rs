//! What is said about an answer, in Chinese, as the lab's Python tool did.

use labsearch_core::Error;
use labsearch_core::passage::Unit;
use labsearch_core::search::{Advice, Change, LeftOut, PAGE, SearchResults, WayOut};
use labsearch_core::workspace::Skipped;

use crate::print::inert;

const SKIPPED_NAMED: usize = 5;

/// The `error` of a search's or a count's result, which begins with the words of the lab's own tool.
pub fn search_failure(error: &Error) -> String {
    match error {
        Error::UnknownScope { .. } | Error::ScopeMissing { .. } | Error::InvalidRegex { .. } => error.to_string(),
        _ => format!("搜索失败：{error}"),
    }
}

pub fn listing_failure(error: &Error) -> String {
    match error {
        Error::NothingToList | Error::NotFound { .. } => error.to_string(),
        Error::ScopeMissing { folders } => Error::NotFound { path: folders.join("、") }.to_string(),
        _ => format!("列出失败：{error}"),
    }
}

/// A result's one `hint`, if there is any.
pub fn joined(hints: impl IntoIterator<Item = String>) -> Option<String> {
    hints.into_iter().reduce(|all, next| format!("{all}；{next}"))
}

pub fn no_file_fits(pattern: &str) -> String {
    format!("没有文件符合 file_pattern=\"{pattern}\"")
}

/// What a search left out, or why it found nothing.
pub fn hint(advice: &Advice) -> Option<String> {
    let LeftOut { context, no_speaker, no_date } = advice.left_out;
    let left_out = [
        (context, "只在她的回忆、所见等附带内容里，未计入（用 where={\"kind\": \"context\"} 查看）"),
        (no_speaker, "没有说话人，未计入"),
        (no_date, "没有日期，未计入"),
    ];
    let mut hints: Vec<String> = Vec::new();
    hints.extend(advice.first_line_only.then(|| "搜索内容有多行，只搜索了第一行".into()));
    hints.extend(advice.regex_dropped.then(|| "作为正则表达式超过了上限，只按普通文字搜索了".into()));
    hints.extend(
        left_out.iter().filter(|(count, _)| *count > 0).map(|(count, why)| format!("另有 {count} 条匹配{why}")),
    );
    hints.extend(advice.unfitting_pattern.as_deref().map(no_file_fits));
    hints.extend(advice.ways_out.iter().map(way_out));
    hints.extend(advice.untried_unit.map(|unit| format!("还可以试试{}（文件很多，没有先替你试）", in_unit(unit))));
    joined(hints)
}

fn in_unit(unit: Unit) -> &'static str {
    match unit {
        Unit::Line => "用 unit=\"line\" 搜原始文本，包括键名、时间和 id",
        Unit::Passage => "用 unit=\"passage\" 按读到的文字搜",
    }
}

fn way_out(WayOut { change, total, request }: &WayOut) -> String {
    let terms = &request.terms;
    let how = match change {
        Change::OtherScope => format!("用 scope=\"{}\"", request.scope.name()),
        Change::AllFiles => "用 file_pattern=\"*\"".into(),
        Change::WordsApart => format!("把词分开（query={:?}, all_of={:?}）", terms.query, terms.all_of),
        Change::AsRegex => "用 mode=\"regex\"".into(),
        Change::AsText => "用 mode=\"text\"".into(),
        Change::LooserMatching => "不用 case_sensitive、whole_word 和 exact_forms".into(),
        Change::WithoutConditions => "不用 all_of 和 none_of".into(),
        Change::WithoutFilters => "不限日期、说话人和 where".into(),
        Change::OtherUnit => in_unit(request.unit).into(),
        Change::Everywhere => {
            let (unit, terms) = (serde_json::json!(request.unit), serde_json::json!(terms));
            let is_set =
                |(_, value): &(&String, &serde_json::Value)| **value != false && **value != serde_json::json!([]);
            let terms = terms.as_object().into_iter().flatten().filter(is_set);
            let terms: String = terms.map(|(name, value)| format!(", {name}={value}")).collect();
            format!("用 scope=\"workspace\" 和 file_pattern=\"*\"，不加筛选（unit={unit}{terms}）")
        }
    };
    format!("{how}，有 {total} 条匹配")
}

/// Which part of all the results these are, unless they are all.
pub fn page(results: &SearchResults, offset: Option<u64>) -> String {
    let offset = offset.unwrap_or(0);
    let end = offset.saturating_add(results.results.len() as u64);
    match (offset, results.total_matches.saturating_sub(end)) {
        (0, 0) => String::new(),
        _ if end == offset => format!("；offset {offset} 之后没有更多了"),
        (_, 0) => format!("；这是第 {}–{end} 条", offset + 1),
        (_, more) => format!("；这是第 {}–{end} 条，还有 {more} 条（下一页：offset {end}）", offset + 1),
    }
}

/// How to reach the rest of a list of `total`, if a page from `offset` leaves some.
pub fn more(offset: Option<usize>, total: usize) -> String {
    let end = offset.unwrap_or(0).saturating_add(PAGE);
    if end < total { format!("；还有 {} 条（下一页：offset {end}）", total - end) } else { String::new() }
}

pub fn skipped(skipped: &[Skipped], total: usize) -> String {
    let named = skipped.iter().take(SKIPPED_NAMED).map(|file| format!("{}（{}）", inert(&file.path), file.reason));
    let (named, more) = (named.collect::<Vec<_>>().join("、"), if total > SKIPPED_NAMED { " 等" } else { "" });
    if total == 0 { String::new() } else { format!("{total} 个文件未能完整搜索：{named}{more}\n") }
}
