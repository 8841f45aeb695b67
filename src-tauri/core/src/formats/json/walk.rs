//! Going through values with what encloses them, down to messages, records and other values.

use std::rc::Rc;

use foldhash::HashMap;
use jiff::tz::TimeZone;

use super::key::Key;
use super::record::RecordMaker;
use super::shape::Shape;
use super::tape::{Form, Value};
use crate::formats::dates::{Time, local_time};
use crate::formats::{Output, Stop};
use crate::passage::{self, Detail, Draft, Facts, Field, Kind};

const MOST_OPENS: usize = 4;
/// A list's key is repeated before each of its items only if it is no longer than this.
const LONGEST_REPEATED_KEY: usize = 120;

/// What a value takes from the objects and lists that it is in, and from its file.
#[derive(Clone, Default)]
pub(super) struct Around {
    pub facts: Facts,
    pub minute: Option<u16>,
    /// The same for the messages of one list.
    pub conversation: usize,
    pub title: String,
    /// The user's name, where a chat is filed under it.
    pub user: String,
}

impl Around {
    fn set_time(&mut self, time: Option<Time>) {
        (self.facts.date, self.minute) = (time.map(|time| time.date), time.and_then(|time| time.minute));
    }
}

/// An object or a list that is no message or record.
#[derive(Default)]
struct Level {
    /// Shared until it differs, which it seldom does.
    around: Rc<Around>,
    name: String,
    is_list: bool,
    children: usize,
    /// What the reader calls it above its first value, until that has come.
    label: Option<String>,
    /// The times of its members, from members such as `session_1_date_time`.
    times: HashMap<String, Option<Time>>,
    /// LongMemEval's: one for each item of `haystack_sessions`.
    session_times: Vec<Option<Time>>,
}

pub(super) struct Walk<'a> {
    zone: &'a TimeZone,
    records: RecordMaker<'a>,
    /// The first stands for the file.
    levels: Vec<Level>,
    conversations: usize,
    facts: Facts,
    text: String,
}

impl<'a> Walk<'a> {
    /// The values of a file of lines are numbered as the items of a list are.
    pub fn new(facts: Facts, zone: &'a TimeZone, is_list: bool) -> Self {
        let file = Level { around: Rc::new(Around { facts, ..Around::default() }), is_list, ..Level::default() };
        let (conversations, facts, text) = Default::default();
        Self { zone, records: RecordMaker::new(zone), levels: vec![file], conversations, facts, text }
    }

    fn level(&mut self) -> &mut Level {
        self.levels.last_mut().expect("the file's level is never closed")
    }

    /// Takes a whole value, which is the next child of the last one that was opened.
    #[inline]
    pub fn value(&mut self, value: Value, output: &mut Output) -> Result<(), Stop> {
        if value.form() != Form::Object {
            self.note(value);
        }
        self.child(value, output)
    }

    fn child(&mut self, value: Value, output: &mut Output) -> Result<(), Stop> {
        // ChatGPT's export ties each message to its neighbours by ids.
        let is_node = value.has_any([Key::Message, Key::Children]) && self.level().name == "mapping";
        let record = if is_node { value.get(Key::Message) } else { Some(value) };
        let Some(record) = record else { return Ok(()) };
        if let Some(shape) = Shape::of(record) {
            let is_named = !value.name().is_empty() && !is_node;
            if is_named {
                self.open(value, true, output)?;
            }
            self.level().children += 1;
            let around = &self.levels[self.levels.len() - 1].around;
            self.records.add(record, shape, around, output)?;
            if is_named {
                self.close();
            }
        } else if value.children().next().is_some() {
            self.open(value, true, output)?;
            value.children().for_each(|member| self.note(member));
            value.children().try_for_each(|child| self.child(child, output))?;
            self.close();
        } else {
            self.level().children += 1;
            self.leaf(value, output)?;
        }
        Ok(())
    }

    /// Goes into an object or a list. Unless it `is_whole`, its children come later.
    pub fn open(&mut self, value: Value, is_whole: bool, output: &mut Output) -> Result<(), Stop> {
        let (name, is_list) = (value.name().into_owned(), value.form() == Form::List);
        let of_key = self.time_of_key(&name);
        let has_heading = !name.is_empty() && of_key.is_none() && needs_heading(value, &name, is_whole);
        if has_heading {
            self.heading(value, output)?;
        }
        let position = self.level().children;
        self.level().children += 1;
        let (parent, outer) = self.levels.split_last().expect("the file's level is never closed");
        let sessions = outer.last().filter(|_| parent.name == "haystack_sessions");
        let of_session = sessions.and_then(|level| level.session_times.get(position)).or(parent.times.get(&name));
        let mut around = parent.around.clone();
        if let Some(time) = of_session.copied().or(of_key.map(Some)) {
            Rc::make_mut(&mut around).set_time(time);
        }
        if is_list || name == "mapping" {
            self.conversations += 1;
            Rc::make_mut(&mut around).conversation = self.conversations;
        }
        if value.key() == Key::History && around.user.is_empty() && !is_list && outer.len() == 2 {
            let around = Rc::make_mut(&mut around);
            (around.user, around.title) = (short(&parent.name).into(), short(&parent.name).into());
        }
        let label = if parent.is_list { (position + 1).to_string() } else { name.clone() };
        let label = Some(label).filter(|label| !has_heading && !label.is_empty());
        self.levels.push(Level { around, name, is_list, label, ..Level::default() });
        Ok(())
    }

    pub fn close(&mut self) {
        self.levels.pop();
    }

    fn time_of_key(&self, name: &str) -> Option<Time> {
        // A long number is more often an id than a time.
        let is_number = name.len() > "20260304".len() && name.bytes().all(|byte| byte.is_ascii_digit());
        (name.contains(|digit: char| digit.is_ascii_digit()) && !is_number).then(|| local_time(name, self.zone))?
    }

    /// Learns what a member says of the object that it is in.
    fn note(&mut self, member: Value) {
        let (zone, is_file) = (self.zone, self.levels.len() == 1);
        let level = self.level();
        let read = |value: Value| local_time(&value.text(), zone);
        if member.key() == Key::SessionDates {
            level.session_times = member.children().map(read).collect();
        }
        if is_file || level.is_list || member.is_container() || member.text().is_empty() {
            return;
        }
        let around = &mut level.around;
        match member.key() {
            Key::Time | Key::CreatedAt => Rc::make_mut(around).set_time(read(member)),
            // These also name other things than the time of their object.
            Key::Date | Key::Clock if read(member).is_some() => Rc::make_mut(around).set_time(read(member)),
            Key::CharacterId | Key::AgentId => Rc::make_mut(around).facts.set(Field::Companion, short(&member.text())),
            Key::ConvId => Rc::make_mut(around).facts.set(Field::Chapter, short(&member.text())),
            Key::Title => Rc::make_mut(around).title = short(&member.text()).into(),
            _ => level.times.extend(member.name().strip_suffix("_date_time").map(|name| (name.into(), read(member)))),
        }
    }

    /// Makes a passage of the key of an object or a list.
    pub fn heading(&mut self, value: Value, output: &mut Output) -> Result<(), Stop> {
        let name = value.name();
        if name.is_empty() { Ok(()) } else { self.add(&name, "", value.line(), output) }
    }

    fn leaf(&mut self, value: Value, output: &mut Output) -> Result<(), Stop> {
        let (mut name, level) = (value.name(), self.level());
        if level.is_list && name.is_empty() && level.name.len() <= LONGEST_REPEATED_KEY {
            name = level.name.clone().into();
        }
        let text = match value.form() {
            Form::Object | Form::List if name.is_empty() => return Ok(()),
            Form::Object => "{}".into(),
            Form::List => "[]".into(),
            Form::Null => "null".into(),
            Form::String | Form::Literal => value.text(),
        };
        self.add(&name, &text, value.line(), output)
    }

    fn add(&mut self, name: &str, text: &str, line: usize, output: &mut Output) -> Result<(), Stop> {
        self.text.clear();
        self.text.extend([name, if name.is_empty() { "" } else { ": " }, text]);
        if self.text.trim().is_empty() {
            return Ok(());
        }
        let labels = self.levels.iter_mut().rev().take(MOST_OPENS).map_while(|level| level.label.take());
        let mut opens: Vec<String> = labels.collect();
        opens.reverse();
        let (lead, depth) = (self.text.len() - text.len(), self.levels.len() as u16 - 1);
        let around = &self.levels[usize::from(depth)].around;
        self.facts.clone_from(&around.facts);
        self.facts.kind = Kind::Value;
        let detail = Detail::Value(passage::Value { lead, depth, opens });
        let time = self.time_of_key(name);
        self.facts.date = time.map(|time| time.date).or(self.facts.date);
        let minute = time.map_or(around.minute, |time| time.minute);
        output.add(Draft { minute, detail: &detail, ..Draft::new(&self.text, line, &self.facts) })
    }
}

/// Whether its key would otherwise be in no passage. Keys such as `messages`, which only hold a chat, are not text.
fn needs_heading(value: Value, name: &str, is_whole: bool) -> bool {
    let is_repeated = value.form() == Form::List && name.len() <= LONGEST_REPEATED_KEY;
    if is_whole && is_repeated && value.children().any(|item| !item.is_container()) {
        return false;
    }
    !name.is_ascii() || (is_whole && !value.holds(Shape::is_known))
}

/// What every value within an object takes from it is kept short, so that time grows no faster than the file.
fn short(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST_REPEATED_KEY * 2)]
}
