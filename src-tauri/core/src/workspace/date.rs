//! The date that a file's name or path gives it.

use jiff::civil::Date;

/// The date in the name, or else in the nearest folder's, or spread over folders as in `2026/03/04.md`.
pub(super) fn date_in_path(path: &str) -> Option<Date> {
    let mut names = path.rsplit('/');
    while let Some(name) = names.next() {
        if let Some(date) = date_in_name(name).or_else(|| date_across(name, names.clone())) {
            return Some(date);
        }
    }
    None
}

/// Reads `2026/03/04`, `2026-03/04`, `2026/03-04` and `2026年/3月/4日`, of which `name` is the last part.
fn date_across<'a>(name: &str, mut folders: impl Iterator<Item = &'a str>) -> Option<Date> {
    let (number, rest) = digits(name);
    if !matches!(number.len(), 1 | 2 | 4) {
        return None;
    }
    let folder = folders.next()?.trim_end_matches(['年', '月']);
    let is_number = |text: &str| digits(text).1.is_empty();
    let written = match folder.len() {
        4 if number.len() == 4 => format!("{folder}{number}"),
        4 => format!("{folder}-{number}-{}", digits(rest.strip_prefix(['-', '_', '.', '月'])?).0),
        1 | 2 if is_number(folder) => format!("{}-{folder}-{number}", folders.next()?.trim_end_matches('年')),
        6 if is_number(folder) => format!("{folder}{number:0>2}"),
        _ => format!("{}-{number}", folder.replace(['_', '.', '年'], "-")),
    };
    date_at(&written)
}

/// The first date in a name, written `2026-03-04`, `20260304`, `2026_03_04`, `2026.3.4` or `2026年3月4日`.
fn date_in_name(name: &str) -> Option<Date> {
    let bytes = name.as_bytes();
    let begins_a_number = |&at: &usize| bytes[at].is_ascii_digit() && (at == 0 || !bytes[at - 1].is_ascii_digit());
    (0..bytes.len()).filter(begins_a_number).find_map(|at| date_at(&name[at..]))
}

fn date_at(text: &str) -> Option<Date> {
    let (year, rest) = digits(text);
    let (year, month, day) = match year.len() {
        // A time of day may follow without a break.
        8 | 12 | 14 => (&year[..4], &year[4..6], &year[6..8]),
        4 => {
            let mark = rest.chars().next().filter(|mark| "-_.年".contains(*mark))?;
            let (month, rest) = digits(&rest[mark.len_utf8()..]);
            let (day, _) = digits(rest.strip_prefix(if mark == '年' { '月' } else { mark })?);
            (month.len() <= 2 && day.len() <= 2).then_some((year, month, day))?
        }
        _ => return None,
    };
    let year = year.parse().ok().filter(|year| (1900..2200).contains(year))?;
    Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
}

fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_from_a_name_or_a_path() {
        let paths = "2026-03-04_02.json saved_20260304_101500.md 2026_03_04 v2+2026.3.4.md 2026年3月4日.md 20260304101500 \
            diary/2026/03/04.md 2026/3/4_morning.md 2026-03/04.md 202603/04.md 2026/03-04.md 2026/0304.md 2026年/3月/4日.md \
            2026年3月/4日.md 2026-03-04/chat/01.json 2026/03/04/chat.json 2025-01-01/2026-03-04.md";
        for path in paths.split(' ') {
            assert_eq!(date_in_path(path), Some(jiff::civil::date(2026, 3, 4)), "{path}");
        }
        let paths = "ch9998.md 2026-02-30.md 120260304.md 2026-03.04 2026-03-041 12340101.md 2026/03.md docs/03/04.md 2026/13/04.md";
        for path in paths.split(' ') {
            assert_eq!(date_in_path(path), None, "{path}");
        }
    }
}
