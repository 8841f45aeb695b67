//! The result list: matches in their order, grouped by file, each with the neighbours that no other match shows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Chapters, Item, ItemMaker, Size};
use crate::passage::PassageId;
use crate::search::{Address, Portion, Search, Sort};
use crate::{Cancel, Error, Result};

/// Matches that follow each other in the list and are in one file.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ResultGroup {
    pub path: String,
    /// Of its chapter.
    pub title: Option<String>,
    /// The date in its name.
    pub date: Option<String>,
    /// All the file's matches, in this group or not.
    pub count: u64,
    /// The position after the file's last match, in an order that keeps a file's matches together.
    pub end: Option<u64>,
    pub matches: Vec<ResultMatch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ResultMatch {
    /// Among all the search's matches, from 0.
    pub position: u64,
    pub id: PassageId,
    /// How many other matches were left out as copies of it.
    pub copies: u64,
    /// Its neighbours do not join up with those of the match before it.
    pub apart: bool,
    /// The match among its neighbours, as the file has them.
    pub items: Vec<Item>,
}

/// A match as the list remembers it while files change.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct KnownMatch {
    pub path: String,
    pub id: PassageId,
}

/// The matches at these positions. What is shown for one does not depend on where a page begins or ends, so pages join
/// as they are.
pub fn result_groups(
    search: &Search,
    sort: Sort,
    range: Range<u64>,
    context: usize,
    cancel: &Cancel,
) -> Result<Vec<ResultGroup>> {
    grouped(search, sort, &plan(search, sort, range, context, cancel)?, cancel)
}

/// As many of the first matches as fill this many rows with their neighbours, which is all that a keystroke waits for.
pub fn first_groups(
    search: &Search,
    sort: Sort,
    rows: u64,
    context: usize,
    cancel: &Cancel,
) -> Result<Vec<ResultGroup>> {
    let (mut planned, mut filled) = (plan(search, sort, 0..rows, context, cancel)?, 0);
    planned.retain(|each| {
        let is_needed = filled < rows;
        filled += each.shown.len() as u64;
        is_needed
    });
    grouped(search, sort, &planned, cancel)
}

fn grouped(search: &Search, sort: Sort, planned: &[Planned], cancel: &Cancel) -> Result<Vec<ResultGroup>> {
    let items = make_items(search, planned, cancel)?;
    let (snapshot, chapters) = (search.snapshot(), Chapters::of(search.snapshot()));
    let mut groups = Vec::new();
    for run in planned.chunk_by(|a, b| a.address.file == b.address.file) {
        let first = &run[0];
        let (file, count) = (&snapshot.files()[first.address.file], search.count_in(first.address.file));
        let item = |number| {
            items.get(&(first.address.file, number)).ok_or_else(|| Error::FileChanged { path: file.path.clone() })
        };
        let mut matches = Vec::new();
        for Planned { position, address, shown, apart } in run {
            let mut items = Vec::new();
            for &number in shown {
                items.push(Item { is_match: number == address.number, ..item(number)?.clone() });
            }
            let (id, copies) = (item(address.number)?.id.clone(), search.copies_of(*address));
            matches.push(ResultMatch { position: *position, id, copies, apart: *apart, items });
        }
        let end = match sort.goes_by_passage() {
            true => None,
            false if groups.is_empty() => Some(first.position + count - search.matches_before(first.address, cancel)?),
            false => Some(first.position + count),
        };
        groups.push(ResultGroup {
            path: file.path.clone(),
            title: chapters.title_of(first.address.file, cancel)?,
            date: file.date.map(|date| date.to_string()),
            count,
            end,
            matches,
        });
    }
    Ok(groups)
}

/// Where each of these is among the search's matches, if it still is one.
pub fn result_positions(
    search: &Search,
    sort: Sort,
    known: &[KnownMatch],
    cancel: &Cancel,
) -> Result<Vec<Option<u64>>> {
    let snapshot = search.snapshot();
    let position = |KnownMatch { path, id }: &KnownMatch| {
        let Some(file) = snapshot.position(path).filter(|&file| search.count_in(file) > 0) else { return Ok(None) };
        let Some(number) = snapshot.text_of(file, search.request().unit, cancel)?.find(id)? else { return Ok(None) };
        search.position_of(Address { file, number }, sort, cancel)
    };
    known.iter().map(position).collect()
}

/// A match, with the numbers of its neighbours in order.
struct Found {
    address: Address,
    around: Vec<usize>,
}

impl Found {
    fn reach(&self) -> Range<usize> {
        let own = self.address.number;
        self.around.first().map_or(own, |&first| first.min(own))
            ..self.around.last().map_or(own, |&last| last.max(own)) + 1
    }
}

/// A match, with the numbers of the passages that are shown for it.
struct Planned {
    position: u64,
    address: Address,
    shown: Vec<usize>,
    apart: bool,
}

fn plan(search: &Search, sort: Sort, range: Range<u64>, context: usize, cancel: &Cancel) -> Result<Vec<Planned>> {
    // The matches on either side of the page decide which neighbours those at its edges show.
    let wider = range.start.saturating_sub(1)..range.end.saturating_add(1);
    let mut found = Vec::new();
    search.each_match(&Portion { sort, range: wider.clone(), context }, cancel, |each| {
        let passages = each.around.iter().zip(each.before.iter().chain(each.after));
        // A blank line would only push the matches apart.
        let around = passages.filter(|(_, passage)| !passage.text.trim().is_empty()).map(|(&number, _)| number);
        found.push(Found { address: each.address, around: around.collect() });
        Ok(())
    })?;

    let mut planned = Vec::new();
    for (at, position) in (0..found.len()).zip(wider).filter(|(_, position)| range.contains(position)) {
        let this = &found[at];
        let beside = |at: Option<usize>| found.get(at?).filter(|other| other.address.file == this.address.file);
        let (earlier, later) = (beside(at.checked_sub(1)), beside(Some(at + 1)));
        let apart = earlier.is_some_and(|earlier| {
            let joined = earlier.address.number < this.address.number && earlier.reach().end >= this.reach().start;
            !joined && [earlier, this].iter().any(|found| !found.around.is_empty())
        });
        planned.push(Planned { position, address: this.address, shown: shown_for(this, earlier, later), apart });
    }
    Ok(planned)
}

/// A match shows its neighbours as far as the matches next to it in the list, but for those that the earlier one shows.
fn shown_for(this: &Found, earlier: Option<&Found>, later: Option<&Found>) -> Vec<usize> {
    let own = this.address.number;
    let lies_between = |number: usize, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&number);
    let is_its_own = |&number: &usize| {
        let past = |other: &Found| lies_between(other.address.number, own, number);
        let taken = |other: &Found| lies_between(number, other.address.number, own) && other.around.contains(&number);
        !earlier.is_some_and(|earlier| past(earlier) || taken(earlier)) && !later.is_some_and(past)
    };
    let mut shown: Vec<usize> = this.around.iter().copied().filter(is_its_own).chain([own]).collect();
    shown.sort_unstable();
    shown
}

/// By file and number. Each file is read once, however often it comes up in the list.
fn make_items(search: &Search, planned: &[Planned], cancel: &Cancel) -> Result<BTreeMap<(usize, usize), Item>> {
    let mut files = BTreeMap::<usize, (BTreeSet<usize>, BTreeSet<usize>)>::new();
    for Planned { address, shown, .. } in planned {
        let (numbers, matches) = files.entry(address.file).or_default();
        numbers.extend(shown);
        matches.insert(address.number);
    }
    let spans = |text: &str| search.query().spans(text, cancel);
    let maker = ItemMaker::new(search.snapshot(), Size::Brief, &spans, cancel);
    let mut items = BTreeMap::new();
    for (file, (numbers, matches)) in files {
        let text = search.snapshot().text_of(file, search.request().unit, cancel)?;
        let made = maker.items(&text, &Vec::from_iter(numbers), |number| matches.contains(&number))?;
        items.extend(made.into_iter().map(|item| ((file, item.number), item)));
    }
    Ok(items)
}
