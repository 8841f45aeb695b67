//! Times as programs and people write them, in the user's time zone.

use jiff::civil::{Date, DateTime, date};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const LONGEST: usize = 80;
pub(super) const SECONDS_IN_DAY: f64 = 86_400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    pub date: Date,
    /// Of its day, unless only a date was written.
    pub minute: Option<u16>,
}

impl From<DateTime> for Time {
    fn from(time: DateTime) -> Self {
        Self { date: time.date(), minute: Some(time.hour() as u16 * 60 + time.minute() as u16) }
    }
}

/// Reads ISO 8601, seconds or milliseconds since 1970, and dates in Chinese or English. A time without a zone is
/// already local. `3/4/2026` may be either of two days, and so is none.
pub fn local_time(written: &str, zone: &TimeZone) -> Option<Time> {
    let written = written.trim();
    if let Some(parts) = Parts::iso(written.as_bytes()) {
        return parts.local(zone);
    }
    let is_compact_date =
        matches!(written.len(), 8 | 12 | 14) && (written.starts_with("19") || written.starts_with("20"));
    match written.parse::<f64>() {
        Ok(number) if !is_compact_date => since_1970(number, zone),
        _ if written.len() > LONGEST => None,
        // A Chinese keyboard may type its digits at full width.
        _ if written.contains(|digit| matches!(digit, '０'..='９')) => local_time(&written.nfkc().to_string(), zone),
        _ => Parts::read(written)?.local(zone),
    }
}

/// How one table writes the times that mean nothing by themselves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Calendar {
    /// Its days count from 1904, as in workbooks that began on a Mac, and not from 1900.
    pub is_from_1904: bool,
    has_day_first: bool,
    has_month_first: bool,
}

impl Calendar {
    /// A `15/03/2026` settles what the same table's `04/03/2026` means.
    pub fn notice(&mut self, cell: &str) {
        if let Some(([first, second, _], _)) = year_last(cell) {
            self.has_day_first |= first > 12 && second <= 12;
            self.has_month_first |= second > 12 && first <= 12;
        }
    }

    pub fn read(self, written: &str, zone: &TimeZone) -> Option<Time> {
        local_time(written, zone).or_else(|| self.read_days(written)).or_else(|| self.read_year_last(written, zone))
    }

    /// The time that a spreadsheet keeps as a number of days, to the second.
    pub fn after(self, days: f64) -> Option<DateTime> {
        let start = if self.is_from_1904 { date(1904, 1, 1) } else { date(1899, 12, 30) };
        start.at(0, 0, 0, 0).checked_add(SignedDuration::from_secs((days * SECONDS_IN_DAY).round() as i64)).ok()
    }

    /// Excel saves the bare number when a date has lost its format. Other numbers in a column of times are far smaller
    /// or far larger than those of the years 1982 to 2064.
    fn read_days(self, written: &str) -> Option<Time> {
        let days = written.parse::<f64>().ok().filter(|days| (30_000.0..60_000.0).contains(days))?;
        let time = Time::from(self.after(days)?);
        Some(Time { minute: time.minute.filter(|_| days.fract() > 0.0), ..time })
    }

    fn read_year_last(self, written: &str, zone: &TimeZone) -> Option<Time> {
        let ([first, second, year], clock) =
            year_last(written).filter(|_| self.has_day_first != self.has_month_first)?;
        let (month, day) = if self.has_day_first { (second, first) } else { (first, second) };
        local_time(&format!("{year}/{month}/{day}{clock}"), zone)
    }
}

/// The numbers of a date such as `3/4/2026` that `written` begins with, and what follows it.
fn year_last(written: &str) -> Option<([u16; 3], &str)> {
    let (first, rest) = split_digits(written.trim_start());
    let (second, rest) = split_digits(rest.strip_prefix(['/', '.', '-'])?);
    let (year, rest) = split_digits(rest.strip_prefix(['/', '.', '-'])?);
    (first.len() <= 2 && year.len() == 4)
        .then_some(([first.parse().ok()?, second.parse().ok()?, year.parse().ok()?], rest))
}

fn since_1970(number: f64, zone: &TimeZone) -> Option<Time> {
    let seconds =
        [1.0, 1e3, 1e6, 1e9].into_iter().map(|unit| number / unit).find(|seconds| (1e8..1e10).contains(seconds))?;
    Some(zone.to_datetime(Timestamp::from_second(seconds as i64).ok()?).into())
}

#[derive(Default)]
struct Parts {
    /// The year, the month and the day.
    date: [u32; 3],
    clock: Option<(u32, u32)>,
    /// In minutes.
    offset: Option<i32>,
}

impl Parts {
    /// The form that nearly every record has: `2026-03-04T10:00:00.5+08:00`.
    #[inline]
    fn iso(bytes: &[u8]) -> Option<Self> {
        let (head, rest) = bytes.split_first_chunk::<19>()?;
        let [y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1, b'T' | b' ', h0, h1, b':', n0, n1, b':', _, _] = *head else {
            return None;
        };
        let pair = |tens: u8, ones: u8| {
            (tens.is_ascii_digit() && ones.is_ascii_digit()).then(|| u32::from((tens - b'0') * 10 + (ones - b'0')))
        };
        let fraction = rest.iter().take_while(|&&byte| byte == b'.' || byte.is_ascii_digit()).count();
        let offset = match rest[fraction..] {
            [] => None,
            [b'Z'] => Some(0),
            [sign @ (b'+' | b'-'), h0, h1, b':', m0, m1] => {
                Some((pair(h0, h1)? * 60 + pair(m0, m1)?) as i32 * if sign == b'-' { -1 } else { 1 })
            }
            _ => return None,
        };
        let date = [pair(y0, y1)? * 100 + pair(y2, y3)?, pair(m0, m1)?, pair(d0, d1)?];
        Some(Self { date, clock: Some((pair(h0, h1)?, pair(n0, n1)?)), offset })
    }

    /// Takes the numbers and the words that it knows in any order, and passes over the rest, such as a weekday.
    fn read(written: &str) -> Option<Self> {
        let (mut parts, mut numbers, mut month) = (Self::default(), Vec::new(), None);
        let (lowercase, mut after_noon) = (written.to_ascii_lowercase(), None);
        let mut rest = lowercase.as_str();
        while let Some(first) = rest.chars().next() {
            let (digits, after) = split_digits(rest);
            let word = &rest[..rest.bytes().take_while(u8::is_ascii_alphabetic).count()];
            let has_date = numbers.len() + usize::from(month.is_some()) >= 3;
            let is_hour = has_date || after.starts_with([':', '：', 'h', '时', '時', '点', '點']);
            if digits.len() >= 8 && numbers.is_empty() {
                numbers.extend([&digits[..4], &digits[4..6], &digits[6..8]]);
                rest = &rest[8..];
            } else if !digits.is_empty() && is_hour && parts.clock.is_none() {
                rest = parts.read_clock(digits, after)?;
            } else if !digits.is_empty() {
                numbers.extend((!has_date).then_some(digits));
                rest = after;
            } else if !word.is_empty() {
                match word {
                    "am" | "pm" => after_noon = Some(word == "pm"),
                    "z" | "utc" | "gmt" => parts.offset = parts.offset.or(Some(0)),
                    _ => month = month.or(MONTHS.iter().position(|name| word.len() >= 3 && name.starts_with(word))),
                }
                rest = &rest[word.len()..];
            } else if first == '+' || (first == '-' && parts.clock.is_some() && has_date) {
                rest = parts.read_offset(first, &rest[1..])?;
            } else {
                let is_any = |words: [&str; 3]| words.iter().any(|word| rest.starts_with(word));
                after_noon = after_noon.or(is_any(["下午", "晚上", "傍晚"]).then_some(true));
                after_noon = after_noon.or(is_any(["上午", "凌晨", "早上"]).then_some(false));
                rest = &rest[first.len_utf8()..];
            }
        }
        if let (Some((hour @ ..=12, _)), Some(after_noon)) = (&mut parts.clock, after_noon) {
            *hour = *hour % 12 + if after_noon { 12 } else { 0 };
        }
        parts.date = date_of(&numbers, month.map(|month| month as u32 + 1))?;
        Some(parts)
    }

    /// Gives what follows the time of day, of which `digits` are the first.
    fn read_clock<'a>(&mut self, digits: &str, after: &'a str) -> Option<&'a str> {
        if matches!(digits.len(), 4 | 6) {
            self.clock = Some((digits[..2].parse().ok()?, digits[2..4].parse().ok()?));
            return Some(after);
        }
        let mark = after.chars().next().filter(|mark| ":：h时時点點-.".contains(*mark));
        let (minute, mut rest) = mark.map_or(("", after), |mark| split_digits(after[mark.len_utf8()..].trim_start()));
        self.clock = Some((digits.parse().ok()?, minute.parse().unwrap_or(0)));
        while let Some(next) = rest.strip_prefix(|next| Some(next) == mark || next == '.') {
            rest = split_digits(next).1;
        }
        Some(rest)
    }

    fn read_offset<'a>(&mut self, sign: char, text: &'a str) -> Option<&'a str> {
        let (digits, rest) = split_digits(text);
        let ((minutes, rest), hours) = match digits.len() {
            4 => ((&digits[2..], rest), &digits[..2]),
            _ => (rest.strip_prefix(':').map_or(("0", rest), split_digits), digits),
        };
        let minutes = i32::from(hours.parse::<u8>().ok()?) * 60 + i32::from(minutes.parse::<u8>().ok()?);
        self.offset = Some(if sign == '-' { -minutes } else { minutes });
        Some(rest)
    }

    #[inline]
    fn local(&self, zone: &TimeZone) -> Option<Time> {
        let [year @ 1900..2200, month, day] = self.date else { return None };
        let date = Date::new(year as i16, month.try_into().ok()?, day.try_into().ok()?).ok()?;
        let Some((hour, minute)) = self.clock else { return Some(Time { date, minute: None }) };
        let clock = jiff::civil::Time::new(hour.try_into().ok()?, minute.try_into().ok()?, 0, 0).ok()?;
        let written = date.to_datetime(clock);
        let Some(offset) = self.offset else { return Some(written.into()) };
        Some(zone.to_datetime(Offset::from_seconds(offset * 60).ok()?.to_timestamp(written).ok()?).into())
    }
}

/// The year, the month and the day, from the numbers as they were written and the month that was named.
fn date_of(numbers: &[&str], month: Option<u32>) -> Option<[u32; 3]> {
    let values: Vec<u32> = numbers.iter().map(|digits| digits.parse().ok()).collect::<Option<_>>()?;
    match (month, &values[..]) {
        (Some(month), &[year @ (1000..), day] | &[day, year @ (1000..)]) => Some([year, month, day]),
        (Some(month), &[day, year @ ..100]) => Some([2000 + year, month, day]),
        (None, &[year @ (1000..), month, day] | &[day @ (13..), month, year] | &[month, day @ (13..), year]) => {
            Some([year, month, day])
        }
        (None, &[month, day, year]) if month == day => Some([year, month, day]),
        _ => None,
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(written: &str) -> Option<(String, Option<u16>)> {
        local_time(written, &TimeZone::fixed(jiff::tz::offset(8))).map(|time| (time.date.to_string(), time.minute))
    }

    #[test]
    fn every_spelling_gives_the_same_local_time() {
        let spellings = "2026-03-04T13:05:00|2026-03-04T05:05:09.123456Z|2026-03-03T21:05:00-08:00|2026-03-04 13:05|\
            2026-03-04 10:35:00 +0530|20260304T050500Z|20260304130500|20260304_130500|1772600700|1772600700.5|\
            1772600700000|1.7726007E+12|2026/3/4 13:05|2026.3.4 1:05 PM|2026年3月4日 13:05:00|2026年3月4日 下午1点05分|\
            March 4, 2026 1:05pm|1:05 pm on 4 March, 2026|2026/03/04 (Wed) 13:05|Wed, 04 Mar 2026 05:05:00 GMT|\
            Wed Mar 04 2026 13:05:00 GMT+0800|Wed Mar  4 13:05:00 2026|2026-3-4 @13h 05m 00s 12ms|2026-03-04_13-05-00|\
            ２０２６／３／４　１３：０５|2026-03-04 13:05:00,123|2026-03-03T21:05-08|March 4th, 2026 at 13:05";
        for written in spellings.split('|') {
            assert_eq!(read(written), Some(("2026-03-04".into(), Some(13 * 60 + 5))), "{written}");
        }
        for written in ["2026-03-14", "20260314", "2026年3月14日", "14-Mar-26", "3/14/2026", "14.03.2026"] {
            assert_eq!(read(written), Some(("2026-03-14".into(), None)), "{written}");
        }
        assert_eq!(read("March 4, 2026 12:00am"), Some(("2026-03-04".into(), Some(0))));
    }

    #[test]
    fn what_names_no_one_day_is_no_time() {
        for written in ["", "some day", "12:00", "0", "NaN", "2026-02-30", "3/4/2026", "2026-03", "2026-03-04T25:00:00"]
        {
            assert_eq!(read(written), None, "{written}");
        }
    }
}
