//! A comparison of two exports as the window shows it: by chapter, with the claims that each change affects.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::items::{Items, story_order};
use super::{Audit, Caveat, Comparison, Difference, Fate, Log};
use crate::index::{Remembered, Snapshot};
use crate::passage::Field;
use crate::reading::{Listed, Rewording};
use crate::search::{Address, PAGE};
use crate::{Cancel, Result};

const MOST_CLAIMS: usize = 5;

static COMPARISON: Remembered<[String; 2], Comparison> = Remembered::new();

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct DifferenceQuestion {
    /// Without it, the export before the new one.
    pub old: Option<String>,
    pub new: String,
    /// Without it, all but what is unchanged.
    pub fate: Option<Fate>,
    pub chapter: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct DifferencePage {
    /// The old export and the new one.
    pub logs: [Log; 2],
    pub caveats: Vec<Caveat>,
    /// How many of the chosen chapter's memories were added, reworded, are gone and are unchanged.
    pub counts: [usize; 4],
    /// The same for each chapter, in order.
    pub chapters: Vec<(String, [usize; 4])>,
    pub total: usize,
    pub rows: Vec<DifferenceRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct DifferenceRow {
    pub fate: Fate,
    pub guess: bool,
    pub chapter: String,
    pub old: Option<Listed>,
    pub new: Option<Listed>,
    pub rewording: Option<Rewording>,
    /// The first claims that rest on the memory, and how many there are.
    pub claims: (Vec<Listed>, usize),
}

impl DifferenceQuestion {
    /// `None` if there is no export before the new one.
    pub fn page(&self, snapshot: &Arc<Snapshot>, offset: usize, cancel: &Cancel) -> Result<Option<DifferencePage>> {
        let audit = Audit::of(snapshot, cancel)?;
        let Some(all) = self.comparison(&audit, snapshot, cancel)? else { return Ok(None) };
        let (mut counts, mut chapters) = ([0; 4], HashMap::<&str, [usize; 4]>::default());
        for difference in &all.differences {
            let chapter = all.chapter(difference);
            chapters.entry(chapter).or_default()[difference.fate as usize] += 1;
            counts[difference.fate as usize] += usize::from(self.chapter.as_ref().is_none_or(|own| own == chapter));
        }
        let mut chapters: Vec<_> = chapters.into_iter().collect();
        chapters.sort_by_key(|&(chapter, _)| story_order(chapter));

        let chosen = self.chosen(&all);
        let page: Vec<_> = chosen.iter().skip(offset).take(PAGE).map(|&one| (one, all.affected(one, &audit))).collect();
        let sides = |one: &Difference| [one.old.map(|at| &all.old[at]), one.new.map(|at| &all.new[at])];
        let first = |claims: &[usize]| -> Vec<Address> {
            claims.iter().take(MOST_CLAIMS).map(|&at| audit.records.claims[at].address).collect()
        };
        let memories = page.iter().flat_map(|(one, _)| sides(one)).flatten().map(|memory| memory.address);
        let items = Items::at(snapshot, memories.chain(page.iter().flat_map(|(_, claims)| first(claims))), cancel)?;
        let row = |(one, claims): &(&Difference, Vec<usize>)| {
            let [old, new] = sides(one);
            let reworded = old.zip(new).filter(|_| one.fate == Fate::Reworded);
            DifferenceRow {
                fate: one.fate,
                guess: one.guess,
                chapter: all.chapter(one).into(),
                old: old.map(|memory| items.get(memory.address)),
                new: new.map(|memory| items.get(memory.address)),
                rewording: reworded
                    .and_then(|(old, new)| Rewording::if_short(&old.passage.shown(), &new.passage.shown())),
                claims: (first(claims).into_iter().map(|address| items.get(address)).collect(), claims.len()),
            }
        };
        let named = |caveat: &Caveat| caveat.clone().named(|id| audit.records.companion_name(id));
        Ok(Some(DifferencePage {
            logs: all.logs.clone(),
            caveats: all.caveats.iter().map(named).collect(),
            counts,
            chapters: chapters.into_iter().map(|(chapter, counts)| (chapter.into(), counts)).collect(),
            total: chosen.len(),
            rows: page.iter().map(row).collect(),
        }))
    }

    pub(super) fn comparison(
        &self,
        audit: &Audit,
        snapshot: &Arc<Snapshot>,
        cancel: &Cancel,
    ) -> Result<Option<Arc<Comparison>>> {
        let before = || audit.records.logs.before(&self.new).map(|log| &log.path);
        let Some(old) = self.old.as_ref().or_else(before) else { return Ok(None) };
        let question = [old.clone(), self.new.clone()];
        COMPARISON.get(snapshot, question, || Comparison::of(snapshot, old, &self.new, cancel)).map(Some)
    }

    /// By chapter, and within one by fate.
    pub(super) fn chosen<'a>(&self, all: &'a Comparison) -> Vec<&'a Difference> {
        let is_chosen = |one: &&Difference| {
            self.fate.map_or(one.fate != Fate::Unchanged, |fate| one.fate == fate)
                && self.chapter.as_ref().is_none_or(|chapter| chapter == all.chapter(one))
        };
        let mut chosen: Vec<_> = all.differences.iter().filter(is_chosen).collect();
        chosen.sort_by_cached_key(|one| (story_order(all.chapter(one)), one.fate));
        chosen
    }
}

impl Comparison {
    pub(super) fn chapter(&self, difference: &Difference) -> &str {
        self.memory(difference).value(Field::Chapter)
    }

    /// The places of the claims that rest on a memory that was added, reworded or lost.
    pub(super) fn affected(&self, one: &Difference, audit: &Audit) -> Vec<usize> {
        let sides = [one.old.map(|at| &self.old[at]), one.new.map(|at| &self.new[at])];
        audit.citations.resting_on(sides.into_iter().flatten().filter(|_| one.fate != Fate::Unchanged))
    }
}
