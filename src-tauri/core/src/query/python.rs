//! Translates a regex from the syntax of Python's `re`, which is what the lab and its agents write.
//!
//! The regex libraries read much of it otherwise (`\<`, `[~~]`, `[[]`, `{,2}`), so they are given only the tree. Some
//! things that Python refuses, such as `\p{Han}`, have their usual meaning.

use super::cursor::{Characters, Cursor};
use super::edges::Edge;
use super::expr::Expr;
use super::spelling::{Spelling, class_with, one_of};
use crate::passage::Unit;
use crate::text::{class_of, is_invisible};
use crate::{RegexProblem, Result};

/// All that walks the tree recurses.
const DEEPEST: usize = 100;

pub(super) fn translate(regex: &str, spelling: Spelling) -> Result<Expr> {
    let flags = Flags { spelling, verbose: false, multiline: false, lazy: false };
    let mut reader = Reader { cursor: Cursor(regex), flags, names: Vec::new(), references: Vec::new(), depth: 0 };
    let expr = choice(reader.branches()?);
    if !reader.cursor.0.is_empty() {
        return Err(reader.cursor.refuse(RegexProblem::UnopenedGroup));
    }
    match reader.references.iter().find(|(group, _)| !(1..=reader.names.len()).contains(group)) {
        Some((_, place)) => Err(place.refuse(RegexProblem::UnknownGroup)),
        None => Ok(expr),
    }
}

#[derive(Clone, Copy)]
struct Flags {
    spelling: Spelling,
    verbose: bool,
    multiline: bool,
    lazy: bool,
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    flags: Flags,
    /// Of each group so far. Most have none.
    names: Vec<&'a str>,
    references: Vec<(usize, Cursor<'a>)>,
    depth: usize,
}

/// One step of a branch.
enum Item {
    /// Neighbouring characters are spelt together, since an accent may follow its letter.
    Character(char, Spelling),
    /// A character that no passage has, perhaps repeated.
    Invisible,
    Other(Expr),
}

fn choice(mut branches: Vec<Expr>) -> Expr {
    if branches.len() == 1 { branches.remove(0) } else { Expr::Choice(branches) }
}

fn sequence(items: Vec<Item>) -> Expr {
    if !items.is_empty() && items.iter().all(|item| matches!(item, Item::Invisible)) {
        return one_of(class_with([]));
    }
    let mut items = items.into_iter().filter(|item| !matches!(item, Item::Invisible)).peekable();
    let mut steps = Vec::new();
    while let Some(item) = items.next() {
        match item {
            Item::Character(first, spelling) => {
                let alike =
                    |item: &Item| matches!(item, Item::Character(_, own) if own.ignore_case == spelling.ignore_case);
                let mut text = String::from(first);
                while let Some(Item::Character(next, _)) = items.next_if(alike) {
                    text.push(next);
                }
                steps.push(spelling.text(&text));
            }
            Item::Invisible => {}
            Item::Other(step) => steps.push(step),
        }
    }
    Expr::sequence(steps)
}

impl<'a> Reader<'a> {
    fn branches(&mut self) -> Result<Vec<Expr>> {
        let mut branches = vec![self.branch()?];
        while self.cursor.eat("|") {
            branches.push(self.branch()?);
        }
        Ok(branches)
    }

    fn branch(&mut self) -> Result<Expr> {
        let (mut items, mut is_repeated) = (Vec::new(), false);
        while !self.cursor.0.is_empty() && !self.cursor.0.starts_with(['|', ')']) {
            let start = self.cursor;
            if self.skip_comment()? {
                continue;
            }
            let Some((least, most)) = self.count()? else {
                let item = self.item()?;
                is_repeated &= item.is_none();
                items.extend(item);
                continue;
            };
            let last = items.pop().filter(|_| !std::mem::replace(&mut is_repeated, true));
            items.push(match last.ok_or_else(|| start.refuse(RegexProblem::NothingToRepeat))? {
                last @ (Item::Character(..) | Item::Other(_)) => {
                    Item::Other(self.repeat(sequence(vec![last]), least, most))
                }
                Item::Invisible => {
                    self.repeat(Expr::EMPTY, least, most);
                    Item::Invisible
                }
            });
        }
        Ok(sequence(items))
    }

    fn skip_comment(&mut self) -> Result<bool> {
        let start = self.cursor;
        let end = match self.cursor.next() {
            Some('(') if self.cursor.eat("?#") => ')',
            Some('#') if self.flags.verbose => '\n',
            Some(' ' | '\t'..='\r') if self.flags.verbose => return Ok(true),
            _ => {
                self.cursor = start;
                return Ok(false);
            }
        };
        loop {
            match self.cursor.next() {
                Some('\\') => drop(self.cursor.next()),
                None if end == ')' => return Err(start.refuse(RegexProblem::UnclosedGroup)),
                Some(other) if other != end => {}
                _ => return Ok(true),
            }
        }
    }

    /// The least and the most of a repetition, if one is next. Any other `{` is only a character.
    fn count(&mut self) -> Result<Option<(u32, Option<u32>)>> {
        let (start, mut cursor) = (self.cursor, self.cursor);
        let count = match cursor.next() {
            Some('?') => (0, Some(1)),
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some('{') if !cursor.0.starts_with('}') => {
                let least = cursor.digits(10, usize::MAX);
                let most = if cursor.eat(",") { cursor.digits(10, usize::MAX) } else { least };
                if !cursor.eat("}") {
                    return Ok(None);
                }
                let number = |digits: &str| {
                    let number = (!digits.is_empty()).then(|| digits.parse::<u32>());
                    number.transpose().map_err(|_| start.refuse(RegexProblem::TooLarge))
                };
                (number(least)?.unwrap_or(0), number(most)?)
            }
            _ => return Ok(None),
        };
        self.cursor = cursor;
        if count.1.is_some_and(|most| most < count.0) {
            Err(start.refuse(RegexProblem::BadRange))
        } else {
            Ok(Some(count))
        }
    }

    fn repeat(&mut self, inner: Expr, least: u32, most: Option<u32>) -> Expr {
        let inner = Box::new(inner);
        if self.cursor.eat("+") {
            return Expr::Atomic(Box::new(Expr::Repeat { inner, least, most, greedy: true }));
        }
        Expr::Repeat { inner, least, most, greedy: self.cursor.eat("?") == self.flags.lazy }
    }

    /// `None` for flags that hold from here on.
    fn item(&mut self) -> Result<Option<Item>> {
        let (start, spelling) = (self.cursor, self.flags.spelling);
        let at_breaks = self.flags.multiline && spelling.unit == Unit::Passage;
        Ok(Some(Item::Other(match self.cursor.next().unwrap_or_default() {
            '(' => return Ok(self.group(start)?.map(Item::Other)),
            '\\' => return self.escape(start).map(Some),
            '[' => {
                self.cursor = start;
                one_of(self.cursor.class(spelling)?)
            }
            '.' => one_of(class_of(".")),
            '^' => Expr::Edge(if at_breaks { Edge::LineStart } else { Edge::Start }),
            '$' => Expr::Edge(if at_breaks { Edge::LineEnd } else { Edge::End }),
            character => return Ok(Some(self.character(character))),
        })))
    }

    fn character(&self, character: char) -> Item {
        let spelling = self.flags.spelling;
        if spelling.unit == Unit::Passage && is_invisible(character) {
            Item::Invisible
        } else {
            Item::Character(character, spelling)
        }
    }

    fn escape(&mut self, start: Cursor<'a>) -> Result<Item> {
        let (mut number, is_octal) = (self.cursor, { self.cursor }.digits(8, 3).len() == 3);
        Ok(Item::Other(match self.cursor.next() {
            Some('A') => Expr::Edge(Edge::Start),
            Some('Z' | 'z') => Expr::Edge(Edge::End),
            Some('b') => Expr::Edge(Edge::Word),
            Some('B') => Expr::Edge(Edge::NoWord),
            Some('G') => Expr::Edge(Edge::Resumed),
            Some('K') => Expr::Restart,
            Some('R') => one_of(class_of(r"[\n-\r\x85\u2028\u2029]")),
            Some('k') if self.cursor.eat("<") => {
                let name = self.cursor.until('>');
                self.reference(name, start)
            }
            Some('1'..='9') if !is_octal => {
                let digits = number.digits(10, 2);
                self.cursor = number;
                self.reference(Some(digits), start)
            }
            _ => {
                self.cursor = start;
                match self.cursor.escape(self.flags.spelling)? {
                    Characters::Class(class) => one_of(class),
                    Characters::Code(code) => match char::from_u32(code) {
                        Some(character) => return Ok(self.character(character)),
                        None => one_of(class_with([])),
                    },
                }
            }
        }))
    }

    /// The group with this name or number. Whether there is one is known only at the end.
    fn group_called(&mut self, name: Option<&str>, place: Cursor<'a>) -> usize {
        let named = |name: &str| self.names.iter().position(|own| !own.is_empty() && *own == name).map(|at| at + 1);
        let group = name.and_then(|name| named(name).or(name.parse().ok())).unwrap_or(0);
        self.references.push((group, place));
        group
    }

    fn reference(&mut self, name: Option<&str>, place: Cursor<'a>) -> Expr {
        Expr::Reference { group: self.group_called(name, place), ignore_case: self.flags.spelling.ignore_case }
    }

    /// Reads from just after `(`.
    fn group(&mut self, start: Cursor<'a>) -> Result<Option<Expr>> {
        let bad = || start.refuse(RegexProblem::BadGroup);
        let looks = [("=", false, false), ("!", false, true), ("<=", true, false), ("<!", true, true)];
        Ok(Some(if !self.cursor.eat("?") {
            self.capture("", start)?
        } else if let Some((_, behind, negative)) = looks.into_iter().find(|(sign, ..)| self.cursor.eat(sign)) {
            Expr::Around { inner: Box::new(choice(self.inside(start)?)), behind, negative }
        } else if self.cursor.eat("P<") || self.cursor.eat("<") {
            let name = self.cursor.until('>').filter(|name| !name.is_empty() && !self.names.contains(name));
            self.capture(name.ok_or_else(bad)?, start)?
        } else if self.cursor.eat("P=") {
            let name = self.cursor.until(')');
            self.reference(name, start)
        } else if self.cursor.eat(">") {
            Expr::Atomic(Box::new(choice(self.inside(start)?)))
        } else if self.cursor.eat("(") {
            let name = self.cursor.until(')');
            let (group, mut branches) = (self.group_called(name, start), self.inside(start)?);
            branches.resize(branches.len().max(2), Expr::EMPTY);
            Expr::Conditional(group, branches.try_into().map_err(|_| bad())?)
        } else {
            return self.with_flags(start);
        }))
    }

    fn capture(&mut self, name: &'a str, start: Cursor<'a>) -> Result<Expr> {
        self.names.push(name);
        Ok(Expr::Group(self.names.len(), Box::new(choice(self.inside(start)?))))
    }

    fn with_flags(&mut self, start: Cursor<'a>) -> Result<Option<Expr>> {
        let (outside, mut on) = (self.flags, true);
        loop {
            match self.cursor.next() {
                Some('i') => self.flags.spelling.ignore_case = on,
                Some('x') => self.flags.verbose = on,
                Some('m') => self.flags.multiline = on,
                Some('U') => self.flags.lazy = on,
                // `.` matches all that a line has, and `t` only keeps Python from repeating.
                Some('s' | 't') => {}
                Some('u') if on => {}
                Some('-') if on => on = false,
                Some(')') => return Ok(None),
                Some(':') => break,
                Some('a' | 'u') => return Err(start.refuse(RegexProblem::Unsupported)),
                Some(_) => return Err(start.refuse(RegexProblem::BadGroup)),
                None => return Err(start.refuse(RegexProblem::UnclosedGroup)),
            }
        }
        let inner = choice(self.inside(start)?);
        self.flags = outside;
        Ok(Some(inner))
    }

    /// The branches up to the `)` of the group that opened at `start`.
    fn inside(&mut self, start: Cursor<'a>) -> Result<Vec<Expr>> {
        if self.depth == DEEPEST {
            return Err(start.refuse(RegexProblem::TooDeep));
        }
        let outside = self.flags;
        self.depth += 1;
        let branches = self.branches()?;
        (self.flags, self.depth) = (outside, self.depth - 1);
        if self.cursor.eat(")") { Ok(branches) } else { Err(start.refuse(RegexProblem::UnclosedGroup)) }
    }
}
