//! Rows of cells, from CSV or a spreadsheet: messages if a header names a sender and a text, or else values.

use std::ops::Range;

use jiff::tz::TimeZone;

use super::dates::{Calendar, Time};
use super::{Output, Stop, speech};
use crate::passage::{Context, Detail, Draft, Facts, Kind, Location, Message, TableRow};

/// A header may lie under a title and a few notes, but no deeper than this.
const HEADER_ROWS: usize = 12;
const BETWEEN_CELLS: &str = " | ";

// The headings of each column, in lower case and without spaces or underscores. The first that a header has counts.
const SENDER: &str = "发送人 发送者 发言人 发言者 说话人 说话者 发信人 发件人 發送人 發送者 發言人 說話人 傳送者 sender sendername speaker \
    from role roletype 角色 昵称 暱稱 nickname author 作者 talker username 用户名 user 用户 用戶 who";
/// These also head lists of people or things, so they name a sender only beside a time.
const NAME: &str = "rolename name 姓名 名字";
const TEXT: &str = "内容 消息内容 聊天内容 发言内容 对话内容 消息 信息 正文 文本 发言 台词 內容 訊息 訊息內容 content message text msg body \
    utterance strcontent messagetext";
const TIME: &str = "时间 发送时间 消息时间 日期时间 时间戳 時間 發送時間 傳送時間 timestamp datetime time strtime createdat createtime \
    senddate sendtime sentat 创建时间";
const DATE: &str = "日期 发送日期 date day";

/// How the headings end of columns that hold no text, whatever their cells look like.
const BOOKKEEPING: &str = "类型 類型 状态 狀態 头像 頭像 时间 時間 日期 名 称 稱 人 者 号 號 标签 標籤 id type status name time date tags avatar";

#[derive(Clone, Default)]
struct Columns {
    /// For each column that has a heading, whether it may hold text beside a message's own.
    holds_notes: Vec<bool>,
    sender: Option<usize>,
    name: Option<usize>,
    text: Option<usize>,
    time: Option<usize>,
    date: Option<usize>,
}

impl Columns {
    fn of(cells: &[impl AsRef<str>]) -> Self {
        // A unit or a translation may follow in brackets.
        let plain = |cell: &str| {
            let heading = cell.split(['(', '（']).next().unwrap_or_default();
            heading.chars().filter(|character| character.is_alphanumeric()).take(20).collect::<String>().to_lowercase()
        };
        let headings: Vec<String> = cells.iter().map(|cell| plain(cell.as_ref())).collect();
        let find = |names: &str| {
            let is_translated = |heading: &String| {
                let (latin, han): (String, String) = heading.chars().partition(char::is_ascii);
                [latin, han].iter().all(|part| names.split(' ').any(|name| name == part))
            };
            let named = names.split(' ').find_map(|name| headings.iter().position(|heading| heading == name));
            named.or_else(|| headings.iter().position(is_translated))
        };
        let (name, time, date) = (find(NAME), find(TIME), find(DATE));
        let (sender, text) = (find(SENDER).or(name.filter(|_| time.or(date).is_some())), find(TEXT));
        let holds_notes = headings.iter().enumerate().map(|(column, heading)| {
            ![sender, name, text, time, date].contains(&Some(column))
                && !BOOKKEEPING.split(' ').any(|end| heading.ends_with(end))
        });
        Self { holds_notes: holds_notes.collect(), sender, name, text, time, date }
    }

    fn is_chat(&self) -> bool {
        self.sender.is_some() && self.text.is_some()
    }

    fn is_dated(&self) -> bool {
        self.time.is_some() || self.date.is_some()
    }
}

/// Adds a row's cells to `text`, and gives the place of each.
pub(super) fn join_cells(cells: impl Iterator<Item = impl AsRef<str>>, text: &mut String) -> Vec<Range<usize>> {
    let mut add = |cell: &str| {
        text.push_str(if text.is_empty() || cell.is_empty() { "" } else { BETWEEN_CELLS });
        text.push_str(cell);
        text.len() - cell.len()..text.len()
    };
    cells.map(|cell| add(cell.as_ref())).collect()
}

/// One table: a file of CSV, or a sheet.
pub(super) struct Rows {
    of_file: Facts,
    zone: TimeZone,
    calendar: Calendar,
    columns: Columns,
    /// The header's cells, and which row it was.
    head: Option<(Vec<String>, usize)>,
    rows: usize,
    facts: Facts,
    text: String,
}

impl Rows {
    pub fn new(of_file: Facts, zone: &TimeZone, calendar: Calendar) -> Self {
        let (columns, facts, text) = Default::default();
        Self { of_file, zone: zone.clone(), calendar, columns, head: None, rows: 0, facts, text }
    }

    /// Whether this column says who spoke or when, and so holds for every row that a merged cell spans.
    pub fn describes(&self, column: usize) -> bool {
        let Columns { sender, name, time, date, .. } = self.columns;
        [time, date].contains(&Some(column)) || (self.columns.is_chat() && [sender, name].contains(&Some(column)))
    }

    /// Takes the next row. A time in a cell is text, such as `2026-03-04 12:00`.
    pub fn add(
        &mut self,
        cells: &[impl AsRef<str>],
        line: usize,
        location: Option<Location>,
        output: &mut Output,
    ) -> Result<(), Stop> {
        let filled = cells.iter().filter(|cell| !cell.as_ref().trim().is_empty()).count();
        if filled == 0 {
            return Ok(());
        }
        self.rows += 1;
        self.facts.clone_from(&self.of_file);
        if filled > 1 && (self.repeats_head(cells) || self.takes_as_head(cells)) {
            return self.add_cells(cells, line, None, TableRow { is_head: true, location, cells: Vec::new() }, output);
        }
        let cell =
            |column: Option<usize>| column.and_then(|column| cells.get(column)).map_or("", |cell| cell.as_ref().trim());
        let mut minute = None;
        [self.columns.date, self.columns.time].into_iter().for_each(|column| self.calendar.notice(cell(column)));
        if let Some(time) = self.time(cell(self.columns.date), cell(self.columns.time)) {
            (self.facts.date, minute) = (time.map(|time| time.date), time.and_then(|time| time.minute));
        }
        let (sender, said) = (cell(self.columns.sender), cell(self.columns.text));
        if !self.columns.is_chat() || said.is_empty() {
            return self.add_cells(cells, line, minute, TableRow { location, ..TableRow::default() }, output);
        }
        (self.facts.kind, self.facts.speaker) = (Kind::Message, speech::speaker_of(sender));
        let is_role = self.facts.speaker.is_some();
        let name = self.columns.name.filter(|&name| Some(name) != self.columns.sender);
        self.facts.set_name(if is_role { cell(name) } else { sender });
        let (text, styles) = speech::words(said, &mut self.facts, &mut self.text);
        let detail = Message { styles, location, ..Message::default() }.into_detail();
        output.add(Draft { minute, detail: &detail, ..Draft::new(text, line, &self.facts) })?;
        self.add_notes(cells, line, minute, output)
    }

    /// As it does where several exports were pasted under each other.
    fn repeats_head(&self, cells: &[impl AsRef<str>]) -> bool {
        let head = self.head.as_ref().filter(|_| self.columns.is_chat() || self.columns.is_dated());
        head.is_some_and(|(head, _)| head.iter().eq(cells.iter().map(|cell| cell.as_ref().trim())))
    }

    fn takes_as_head(&mut self, cells: &[impl AsRef<str>]) -> bool {
        if self.rows > HEADER_ROWS || self.columns.is_chat() {
            return false;
        }
        let mut headings: Vec<String> = cells.iter().map(|cell| cell.as_ref().trim().into()).collect();
        let columns = Columns::of(&headings);
        if !(self.head.is_none() || columns.is_chat() || (columns.is_dated() && !self.columns.is_dated())) {
            return false;
        }
        // In a header of two rows, a heading that spans both is in the upper one.
        if let Some((upper, _)) = self.head.take().filter(|&(_, row)| row + 1 == self.rows) {
            headings.resize(headings.len().max(upper.len()), String::new());
            headings.iter_mut().zip(upper).filter(|(own, _)| own.is_empty()).for_each(|(own, upper)| *own = upper);
        }
        (self.columns, self.head) = (Columns::of(&headings), Some((headings, self.rows)));
        true
    }

    /// A message's other cells are its context.
    fn add_notes(
        &self,
        cells: &[impl AsRef<str>],
        line: usize,
        minute: Option<u16>,
        output: &mut Output,
    ) -> Result<(), Stop> {
        for (column, cell) in cells.iter().map(|cell| cell.as_ref().trim()).enumerate() {
            if self.columns.holds_notes.get(column) != Some(&false) && !speech::is_one_ascii_word(cell) {
                let mut facts = self.of_file.clone();
                (facts.kind, facts.date) = (Kind::Context, self.facts.date);
                output.add(Draft {
                    minute,
                    detail: &Detail::Context(Context::default()),
                    ..Draft::new(cell, line, &facts)
                })?;
            }
        }
        Ok(())
    }

    /// The row's own time, if it has one, which may be unreadable. A time of day alone is on the day of its file.
    fn time(&self, date: &str, time: &str) -> Option<Option<Time>> {
        let read = |written: &str| self.calendar.read(written, &self.zone);
        let is_clock = time.len() <= "12:00:00 pm".len() && time.contains(':');
        match (date, time) {
            ("", "") => None,
            ("", _) if is_clock => Some(self.of_file.date.and_then(|date| read(&format!("{date} {time}")))),
            _ => Some(read(time).or_else(|| read(&format!("{date} {time}"))).or_else(|| read(date))),
        }
    }

    fn add_cells(
        &mut self,
        cells: &[impl AsRef<str>],
        line: usize,
        minute: Option<u16>,
        mut row: TableRow,
        output: &mut Output,
    ) -> Result<(), Stop> {
        self.text.clear();
        row.cells = join_cells(cells.iter().map(|cell| cell.as_ref().trim()), &mut self.text);
        self.facts.kind = Kind::Value;
        output.add(Draft { minute, detail: &Detail::Row(row), ..Draft::new(&self.text, line, &self.facts) })
    }
}
