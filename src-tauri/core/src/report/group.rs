//! What one bar of an analysis stands for: which matches it counts, and the search that lists exactly those.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::period::{Interval, Period, read_date};
use crate::formats::chapter::chapter_number;
use crate::passage::{Facts, Field};
use crate::search::copies::chapter_name;
use crate::search::{Search, SearchRequest, Share};
use crate::workspace::{File, Scope};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Breakdown {
    #[default]
    Time,
    /// Only the days that have a match.
    Calendar,
    Chapter,
    File,
    Scope,
    Speaker,
    Companion,
    Emotion,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export)]
pub enum Group {
    Period(Period),
    /// The number comes first, so that `ch9` comes before `ch10`.
    Chapter {
        number: u32,
        name: String,
    },
    File {
        path: String,
    },
    Scope {
        scope: Scope,
    },
    /// `character`, `user`, or a name in lower case.
    Speaker {
        speaker: String,
    },
    /// A field's value, in lower case.
    Value {
        value: String,
    },
}

/// `None` holds what belongs to no group.
pub(super) type Grouped<T> = BTreeMap<Option<Group>, T>;

/// One way of putting the matches of a request into groups.
pub(super) struct Grouping<'a> {
    pub by: Breakdown,
    pub interval: Interval,
    pub request: &'a SearchRequest,
    pub files: &'a [File],
}

impl Breakdown {
    pub(super) fn field(self) -> Option<Field> {
        match self {
            Self::Companion => Some(Field::Companion),
            Self::Emotion => Some(Field::Emotion),
            _ => None,
        }
    }
}

impl Group {
    pub(crate) fn chapter_of(file: &File) -> Option<Self> {
        let name = chapter_name(file)?.to_ascii_lowercase();
        Some(Self::Chapter { number: chapter_number(&name)?, name })
    }

    /// The workspace and `memory_bench` hold the other scopes, so bars for them would count matches twice.
    fn scope_of(file: &File) -> Option<Self> {
        let is_own = |&scope: &Scope| !matches!(scope, Scope::Workspace | Scope::MemoryBench) && file.scopes.has(scope);
        Scope::ALL.into_iter().find(is_own).map(|scope| Self::Scope { scope })
    }
}

impl Grouping<'_> {
    /// A passage with several emotions is in the group of each.
    pub fn add_up<T: Copy + Default + AddAssign>(&self, shares: &[Share<T>]) -> Grouped<T> {
        let named = |sums: BTreeMap<String, T>, group: fn(String) -> Group| {
            // A request holds one speaker and one value of a field, so no bar could lead to another beside it.
            let sums = match self.filter().filter(|wanted| !wanted.is_empty() && self.request.left_out.is_none()) {
                Some(wanted) => self::sums(shares, |_| ()).into_values().map(|all| (wanted.to_owned(), all)).collect(),
                None => sums,
            };
            regroup(sums, |name| (!name.is_empty()).then(|| group(name.to_lowercase())))
        };
        match (self.by, self.by.field()) {
            (_, Some(field)) => named(by_value(shares, |facts| facts.values(field)), |value| Group::Value { value }),
            (Breakdown::Speaker, _) => named(by_speaker(shares), |speaker| Group::Speaker { speaker }),
            (Breakdown::Time | Breakdown::Calendar, _) => {
                regroup(sums(shares, |share| share.facts.date), |day| Some(Group::Period(self.interval.period(day?))))
            }
            _ => regroup(sums(shares, |share| share.file), |file| self.group_of(file)),
        }
    }

    /// Whether the passages of this file that have these facts are in some group.
    pub fn places(&self, file: usize, facts: &Facts) -> bool {
        match (self.by, self.by.field()) {
            (_, Some(field)) => facts.value(field).is_some(),
            (Breakdown::Speaker, _) => facts.said_by().is_some(),
            (Breakdown::Time | Breakdown::Calendar, _) => facts.date.is_some(),
            (Breakdown::File, _) => true,
            _ => self.group_of(file).is_some(),
        }
    }

    /// The request of `search`, held to a group, or to what belongs to none.
    pub fn narrow(&self, search: &Search, group: Option<&Group>) -> SearchRequest {
        let mut request = search.request().clone();
        let matched = || search.counts().map(|(file, _)| file);
        let own = || matched().filter(|&file| self.group_of(file).as_ref() == group);
        // The other tab must have just this bar's files, and no others from outside the present one.
        let is_whole_tab = |scope: Scope| {
            (request.scope == Scope::Workspace || request.scope == scope)
                && own().eq(matched().filter(|&file| self.files[file].scopes.has(scope)))
        };
        match (group, self.by) {
            _ if self.filter().is_some() => {}
            (Some(Group::Period(Period { from, to })), _) => {
                // A week or a month may reach past the date filter that its bar was counted under.
                request.date_from =
                    Some(read_date(&request.date_from).map_or(*from, |set| (*from).max(set)).to_string());
                request.date_to = Some(read_date(&request.date_to).map_or(*to, |set| (*to).min(set)).to_string());
            }
            (None, Breakdown::Time | Breakdown::Calendar) => {
                request.undated |= request.date_from.is_none() && request.date_to.is_none();
            }
            (Some(Group::Speaker { speaker }), _) => request.speaker = Some(speaker.clone()),
            (None, Breakdown::Speaker) => request.speaker = Some(String::new()),
            (Some(Group::Value { value }), by) => request.fields.extend(by.field().map(|field| (field, value.clone()))),
            (None, by @ (Breakdown::Companion | Breakdown::Emotion)) => {
                request.fields.extend(by.field().map(|field| (field, String::new())));
            }
            (Some(&Group::Scope { scope }), _) if is_whole_tab(scope) => request.scope = scope,
            (Some(Group::File { path }), _) => request.files = vec![path.clone()],
            _ => request.files = own().map(|file| self.files[file].path.clone()).collect(),
        }
        request
    }

    /// The speaker or value that the request is already held to, if the breakdown is by the same.
    fn filter(&self) -> Option<&str> {
        let wanted = match self.by.field() {
            Some(field) => self.request.fields.get(&field),
            None => self.request.speaker.as_ref().filter(|_| self.by == Breakdown::Speaker),
        };
        wanted.map(String::as_str)
    }

    fn group_of(&self, file: usize) -> Option<Group> {
        let file = &self.files[file];
        match self.by {
            Breakdown::Chapter => Group::chapter_of(file),
            Breakdown::Scope => Group::scope_of(file),
            _ => Some(Group::File { path: file.path.clone() }),
        }
    }
}

pub(super) fn sums<'a, K: Ord + Hash, T: Copy + Default + AddAssign>(
    shares: &'a [Share<T>],
    key: impl Fn(&'a Share<T>) -> K,
) -> BTreeMap<K, T> {
    let mut sums = foldhash::HashMap::default();
    shares.iter().for_each(|share| *sums.entry(key(share)).or_default() += share.amount);
    sums.into_iter().collect()
}

/// The sum for each value, and under `""` for what has none. Filters ignore case, so values that differ only in it are
/// one, spelt as the first in order is.
pub(super) fn by_value<'a, T: Copy + Default + AddAssign, V: Iterator<Item = &'a str>>(
    shares: &'a [Share<T>],
    values: impl Fn(&'a Facts) -> V,
) -> BTreeMap<String, T> {
    let (mut sets, mut set) = (foldhash::HashMap::<Vec<&str>, T>::default(), Vec::new());
    for share in shares {
        set.clear();
        set.extend(values(&share.facts));
        match sets.get_mut(&set) {
            Some(sum) => *sum += share.amount,
            None => drop(sets.insert(set.clone(), share.amount)),
        }
    }
    let mut sums = HashMap::<String, (&str, T)>::new();
    for (set, amount) in sets {
        let set = if set.is_empty() { vec![""] } else { set };
        let different: HashMap<_, _> = set.iter().map(|&value| (value.to_lowercase(), value)).collect();
        for (key, value) in different {
            let (spelling, sum) = sums.entry(key).or_insert((value, T::default()));
            *spelling = value.min(spelling);
            *sum += amount;
        }
    }
    sums.into_values().map(|(spelling, sum)| (spelling.to_owned(), sum)).collect()
}

/// A name has a bar if someone has only that. The bar then counts all that was said under the name, as its filter does.
fn by_speaker<T: Copy + Default + AddAssign>(shares: &[Share<T>]) -> BTreeMap<String, T> {
    let mut sums = by_value(shares, |facts| facts.said_by().into_iter());
    let spellings: HashMap<_, _> = sums.keys().map(|name| (name.to_lowercase(), name.clone())).collect();
    for ((speaker, name), amount) in self::sums(shares, |share| (share.facts.speaker, share.facts.name())) {
        let name = speaker.zip(name).filter(|(speaker, name)| !name.eq_ignore_ascii_case(speaker.name()));
        if let Some(sum) = name.and_then(|(_, name)| sums.get_mut(spellings.get(&name.to_lowercase())?)) {
            *sum += amount;
        }
    }
    sums
}

fn regroup<K, T: Default + AddAssign>(sums: BTreeMap<K, T>, group: impl Fn(K) -> Option<Group>) -> Grouped<T> {
    let mut grouped = Grouped::new();
    sums.into_iter().for_each(|(key, sum)| *grouped.entry(group(key)).or_default() += sum);
    grouped
}
