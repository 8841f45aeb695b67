//! JSON, JSON lines and logs. A file is taken one value at a time, whatever its layout. A value that is too large to
//! hold, or that is broken, is opened and its children are taken in the same way, so memory does not grow with the
//! file and a fault costs only the record that it is in.

mod context;
mod escapes;
mod key;
mod message;
mod record;
mod shape;
mod tape;
mod walk;

use memchr::{memchr, memchr2_iter};

pub(super) use self::escapes::code_point;
use self::shape::Shape;
use self::tape::{Form, Halt, Tape, TapeScanner, Value};
use self::walk::Walk;
use super::{Input, Output, Stop, facts_of_file};
use crate::passage::{Detail, Draft, Facts};

/// Brackets within more than this many others are only counted.
const MOST_OPENED: usize = 200;
const LONGEST_SIEVED_LINE: usize = 16 << 10;

pub(super) fn read(input: &mut Input, output: &mut Output) -> Result<(), Stop> {
    read_all(input, output, false)
}

/// Lines of text, among which are objects of JSON.
pub(super) fn read_log(input: &mut Input, output: &mut Output) -> Result<(), Stop> {
    read_all(input, output, true)
}

fn read_all(input: &mut Input, output: &mut Output, is_log: bool) -> Result<(), Stop> {
    let facts = facts_of_file(input.file);
    let walk = Walk::new(facts.clone(), input.zone, !input.file.has_ending(".json"));
    let (tape, opened, uncounted, broken) = Default::default();
    let mut reader =
        Reader { walk, facts, is_log, tape, opened, uncounted, broken, line: 1, indent: 0, is_line_start: true };
    loop {
        while let Some(length) = reader.step(input.text(), input.is_at_end(), output)? {
            input.consume(length);
        }
        if !input.read_more()? {
            return Ok(());
        }
    }
}

/// An object or a list whose children are being taken one by one.
struct OpenedValue {
    closing: u8,
    indent: usize,
    /// There is a fault in it, so it may never be closed.
    is_broken: bool,
}

struct Reader<'a> {
    walk: Walk<'a>,
    facts: Facts,
    is_log: bool,
    tape: Tape,
    opened: Vec<OpenedValue>,
    uncounted: usize,
    /// The indent of the broken record whose lines are being taken as text.
    broken: Option<usize>,
    line: u32,
    indent: usize,
    is_line_start: bool,
}

impl Reader<'_> {
    /// Takes what `text` begins with, and gives its length. It changes nothing unless enough has been read to decide,
    /// so where a read ends makes no difference.
    #[inline]
    fn step(&mut self, text: &str, is_whole: bool, output: &mut Output) -> Result<Option<usize>, Stop> {
        let bytes = text.as_bytes();
        let is_prose = self.is_log && self.opened.is_empty();
        let is_gap = |byte: u8| byte <= b' ' || (byte == b',' && !(is_prose && self.is_line_start));
        let Some(start) = bytes.iter().position(|&byte| !is_gap(byte)) else { return Ok(None) };
        let (mut line, mut indent, mut is_line_start, mut line_start) = (self.line, self.indent, self.is_line_start, 0);
        for (at, &byte) in bytes[..start].iter().enumerate() {
            if byte == b'\n' {
                (line, is_line_start, line_start) = (line + 1, true, at + 1);
            }
        }
        if is_line_start {
            indent = start - line_start;
        }
        let before = (self.line, self.indent, self.is_line_start);
        (self.line, self.indent, self.is_line_start) = (line, indent, is_line_start);
        let from = if is_prose && is_line_start { line_start } else { start };
        let end = self.take(Rest { text, is_whole, start, from }, output)?;
        match end {
            Some(_) => self.is_line_start = false,
            None => (self.line, self.indent, self.is_line_start) = before,
        }
        Ok(end)
    }

    fn take(&mut self, rest: Rest, output: &mut Output) -> Result<Option<usize>, Stop> {
        let (first, is_prose) = (rest.text.as_bytes()[rest.start], self.is_log && self.opened.is_empty());
        if let Some(indent) = self.broken {
            let is_outside = self.is_line_start && self.indent <= indent;
            if !(is_outside && b"{[]\"".contains(&first)) {
                let end = self.take_text(rest, output)?;
                self.broken = self.broken.filter(|_| end.is_none() || !(is_outside && first == b'}'));
                return Ok(end);
            }
            self.broken = None;
        }
        match first {
            b']' | b'}' if !is_prose => {
                self.close(first);
                return Ok(Some(rest.start + 1));
            }
            // Files that were joined keep their byte-order marks.
            0xEF if rest.text[rest.start..].starts_with('\u{FEFF}') => return Ok(Some(rest.start + 3)),
            b'{' if self.is_line_start => self.close_broken(),
            b'{' | b'[' => {}
            _ if is_prose => return self.take_text(rest, output),
            _ => {}
        }
        let sieve = output.sieve.filter(|_| first == b'{');
        let line = sieve.filter(|_| self.is_line_start && self.opened.is_empty()).and_then(|_| rest.line_of_its_own());
        if let Some(line) = line.filter(|line| sieve.is_some_and(|may_match| !may_match(line))) {
            return Ok(Some(rest.start + line.len()));
        }
        let mut scanner = TapeScanner { opens_lists: !is_prose, ..rest.scanner(rest.start, self.line) };
        let scanned = self.tape.scan(&mut scanner);
        match (scanned, self.tape.root(rest.text)) {
            (Err(Halt::Cut), _) => Ok(None),
            (Ok(()), Some(value)) if !is_prose || value.holds(has_members) => {
                // An empty object's passage has the name of what it is in.
                let is_empty = value.children().next().is_none();
                if line.is_some()
                    || is_empty
                    || sieve.is_none_or(|may_match| may_match(&rest.text[rest.start..scanner.at]))
                {
                    self.walk.value(value, output)?;
                }
                self.line = scanner.line;
                Ok(Some(scanner.at))
            }
            (Err(halt), Some(value)) if halt == Halt::Large || (!is_prose && is_worth_opening(value)) => {
                let opened = OpenedValue {
                    closing: if value.form() == Form::List { b']' } else { b'}' },
                    indent: self.indent,
                    is_broken: halt == Halt::Fault,
                };
                if self.opened.len() < MOST_OPENED {
                    self.opened.push(opened);
                    self.walk.open(value, false, output)?;
                } else {
                    self.uncounted += 1;
                    self.walk.heading(value, output)?;
                }
                self.line = value.line() as u32;
                Ok(Some(value.end()))
            }
            (_, value) => {
                let is_record =
                    !is_prose && self.is_line_start && value.is_some_and(|value| value.form() == Form::Object);
                let end = self.take_text(rest, output)?;
                let ends_its_line = end.is_some_and(|end| rest.text[end..].starts_with('\n'));
                self.broken = (is_record && ends_its_line).then_some(self.indent);
                Ok(end)
            }
        }
    }

    fn close(&mut self, bracket: u8) {
        if self.uncounted > 0 {
            self.uncounted -= 1;
        } else if self.opened.pop_if(|opened| opened.closing == bracket).is_some() {
            self.walk.close();
        }
    }

    /// An object that begins a line is not within a broken one that is indented as far, and takes no date from it.
    fn close_broken(&mut self) {
        let is_over = |opened: &OpenedValue| opened.is_broken && opened.closing == b'}' && opened.indent >= self.indent;
        if let Some(first) = self.opened.iter().position(is_over) {
            self.opened.drain(first..).for_each(|_| self.walk.close());
            self.uncounted = 0;
        }
    }

    /// Takes the rest of the line as text, or as much of it as comes before a record.
    fn take_text(&mut self, rest: Rest, output: &mut Output) -> Result<Option<usize>, Stop> {
        let Some(end) = self.end_of_text(rest) else { return Ok(None) };
        let is_prose = self.is_log && self.opened.is_empty();
        let mut written = &rest.text[rest.from..end];
        if !rest.text[end..].starts_with('\n') {
            self.broken = None;
            // Brackets after the broken record's own close what it is in.
            let closings = written.trim_end_matches([']', '}', ',', ' ']).len().max(rest.start + 1 - rest.from);
            let own = written.get(closings..).and_then(|closings| closings.find('}')).filter(|_| !is_prose);
            written = own.map_or(written, |own| &written[..=closings + own]);
        }
        self.opened.iter_mut().for_each(|opened| opened.is_broken = true);
        let detail = if is_prose && !written.starts_with("{\"") { Detail::None } else { Detail::Broken };
        let has_words = |text: &&str| is_prose || text.contains(|character| !"{}[], \t".contains(character));
        for text in written.split('\r').filter(has_words) {
            let text = escapes::with_words_unescaped(text);
            output.add(Draft { detail: &detail, ..Draft::new(&text, self.line as usize, &self.facts) })?;
        }
        Ok(Some(rest.from + written.len()))
    }

    fn end_of_text(&mut self, rest: Rest) -> Option<usize> {
        let (bytes, from) = (rest.text.as_bytes(), rest.start + 1);
        let is_in_list = self.opened.last().is_some_and(|opened| opened.closing == b']');
        for at in memchr2_iter(b'\n', b'{', &bytes[from..]).map(|at| from + at) {
            if bytes[at] == b'\n' || (is_in_list && (bytes[..at].ends_with(b"},") || bytes[..at].ends_with(b"}, "))) {
                return Some(at);
            }
            match self.tape.scan(&mut rest.scanner(at, 0)) {
                Err(Halt::Cut) => return None,
                Err(Halt::Large) => return Some(at),
                Ok(()) if self.tape.root(rest.text)?.holds(Shape::is_known) => return Some(at),
                _ => {}
            }
        }
        rest.is_whole.then_some(bytes.len())
    }
}

/// What has been read and not yet taken.
#[derive(Clone, Copy)]
struct Rest<'a> {
    text: &'a str,
    is_whole: bool,
    /// Its first character that is neither white space nor a comma.
    start: usize,
    /// Where it begins if it is text. A line of a log keeps its indent.
    from: usize,
}

impl<'a> Rest<'a> {
    /// The line, if it ends with a brace and the next begins with one. Whole or broken, nothing in it goes on.
    fn line_of_its_own(self) -> Option<&'a str> {
        let rest = &self.text[self.start..];
        let end = memchr(b'\n', &rest.as_bytes()[..rest.len().min(LONGEST_SIEVED_LINE)])?;
        rest.as_bytes()[end - 1..].starts_with(b"}\n{").then(|| &rest[..end])
    }

    fn scanner(self, at: usize, line: u32) -> TapeScanner<'a> {
        TapeScanner { bytes: self.text.as_bytes(), is_whole: self.is_whole, opens_lists: false, at, line }
    }
}

fn has_members(value: Value) -> bool {
    value.form() == Form::Object && value.children().next().is_some()
}

/// Whether a broken value may have whole children. A record is read whole or not at all, and `[12:00] words` is no list.
fn is_worth_opening(value: Value) -> bool {
    match value.form() {
        Form::List => value.children().next().is_some_and(|first| first.form() != Form::Literal),
        _ => !Shape::is_begun(value) && value.children().any(|child| child.holds(|inner| inner.form() == Form::Object)),
    }
}
