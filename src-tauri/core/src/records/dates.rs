//! Dates in file names, and timestamps in the user's time zone.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;

/// The first date in a name, written `2026-03-04`, `20260304`, `2026_03_04`, `2026.3.4` or `2026年3月4日`.
pub fn date_in_name(name: &str) -> Option<Date> {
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

/// Reads an ISO 8601 timestamp, or seconds or milliseconds since 1970. One without a zone is already local.
pub fn local_time(timestamp: &str, zone: &TimeZone) -> Option<DateTime> {
    let instant = match Pieces::parse(timestamp.trim()) {
        Ok(pieces) => {
            let written = pieces.date().to_datetime(pieces.time().unwrap_or_default());
            let Some(offset) = pieces.to_numeric_offset() else { return Some(written) };
            offset.to_timestamp(written).ok()?
        }
        Err(_) => {
            let number = timestamp.parse::<f64>().ok().filter(|number| *number >= 1e8)?;
            Timestamp::from_millisecond((if number < 1e11 { number * 1e3 } else { number }) as i64).ok()?
        }
    };
    Some(zone.to_datetime(instant))
}
