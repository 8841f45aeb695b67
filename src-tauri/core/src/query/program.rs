//! A regex that no automaton can run, as steps: one with word edges, look-around or back-references.

use std::sync::Arc;

use regex_syntax::hir::ClassUnicode;

use super::automaton::too_large;
use super::edges::Edge;
use super::expr::Expr;
use crate::Result;
use crate::passage::Unit;
use crate::text::{has, members};

/// Repetitions are written out, so this counts each copy.
const MOST_PARTS: usize = 1 << 20;

#[derive(Debug)]
pub(super) struct Program {
    /// The regex begins at the first.
    pub steps: Vec<Step>,
    pub arounds: Vec<Around>,
    /// Slot 0 is where the match begins. Then come the two ends of each group that is referred to, and where each
    /// round of a loop began.
    pub slots: usize,
    /// What a step does depends on how it was reached.
    pub needs_backtracking: bool,
    pub unit: Unit,
    referred_to: Vec<usize>,
    parts: usize,
}

/// From a [`Step::Many`] to the step after its loop.
pub(super) const PAST_MANY: usize = 3;

/// Unless it says otherwise, a step that holds leads to the next.
#[derive(Debug)]
pub(super) enum Step {
    Class(Set),
    /// A greedy loop over one character. It is followed by a `Class` of the same set and a jump back here.
    Many(Set),
    Edge(Edge),
    /// The first is preferred.
    Fork(usize, usize),
    Jump(usize),
    Around {
        number: usize,
        then: usize,
    },
    /// The steps that follow match only in the first way that they can.
    Atomic {
        then: usize,
    },
    Save(usize),
    /// Goes round again, unless this round took no text.
    Loop {
        began: usize,
        again: usize,
    },
    Reference {
        slot: usize,
        ignore_case: bool,
    },
    IfMatched {
        slot: usize,
        otherwise: usize,
    },
    Match,
}

#[derive(Debug)]
pub(super) struct Around {
    /// Its steps, which lead away from the place that is asked about.
    pub away: usize,
    /// The same, leading toward the place, if they need no backtracking. One pass then answers for a whole line.
    pub toward: Option<usize>,
    pub behind: bool,
    pub negative: bool,
}

/// A class that answers at once for the commonest characters.
#[derive(Debug)]
pub(super) struct Set {
    ascii: [u64; 2],
    has_common_han: bool,
    /// It is `.`, which has all that a line may have.
    pub has_all: bool,
    class: Arc<ClassUnicode>,
}

impl Set {
    fn new(class: &Arc<ClassUnicode>) -> Self {
        let covers = |first: char, last: char| {
            let range = class.ranges().get(class.ranges().partition_point(|range| range.end() < last));
            range.is_some_and(|range| range.start() <= first)
        };
        let mut ascii = [0; 2];
        members(class).take_while(char::is_ascii).for_each(|one| ascii[one as usize / 64] |= 1 << (one as usize % 64));
        let has_all = covers('\0', '\t') && covers('\u{B}', char::MAX);
        Self { ascii, has_common_han: covers('\u{4E00}', '\u{9FFF}'), has_all, class: class.clone() }
    }

    #[inline(always)]
    pub fn has(&self, character: char) -> bool {
        match character {
            '\0'..='\x7F' => self.ascii[character as usize / 64] >> (character as usize % 64) & 1 != 0,
            '\u{4E00}'..='\u{9FFF}' if self.has_common_han => true,
            _ => has(&self.class, character),
        }
    }
}

impl Program {
    pub fn new(expr: &Expr, unit: Unit) -> Result<Self> {
        let mut referred_to = Vec::new();
        expr.has(&mut |part| {
            if let Expr::Reference { group, .. } | Expr::Conditional(group, _) = part {
                referred_to.push(*group);
            }
            false
        });
        let (steps, arounds, slots) = (Vec::new(), Vec::new(), 1 + 2 * referred_to.len());
        let mut program = Self { steps, arounds, slots, needs_backtracking: false, unit, referred_to, parts: 0 };
        program.needs_backtracking = program.backtracks(expr);
        program.add_whole(expr, false)?;
        Ok(program)
    }

    fn slot_of(&self, group: usize) -> Option<usize> {
        self.referred_to.iter().position(|&other| other == group).map(|at| 1 + 2 * at)
    }

    fn backtracks(&self, expr: &Expr) -> bool {
        expr.has(&mut |part| match part {
            Expr::Group(group, _) => self.slot_of(*group).is_some(),
            Expr::Atomic(_) | Expr::Reference { .. } | Expr::Conditional(..) => true,
            _ => matches!(part, Expr::Restart | Expr::Edge(Edge::Resumed)),
        })
    }

    /// Returns its first step.
    fn add_whole(&mut self, expr: &Expr, backward: bool) -> Result<usize> {
        let first = self.steps.len();
        self.add(expr, backward)?;
        self.steps.push(Step::Match);
        Ok(first)
    }

    /// A step to be filled in when it is known where it leads.
    fn reserve(&mut self) -> usize {
        self.steps.push(Step::Match);
        self.steps.len() - 1
    }

    fn add(&mut self, expr: &Expr, backward: bool) -> Result<()> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(too_large(()));
        }
        match expr {
            Expr::Class(class) => self.steps.push(Step::Class(Set::new(class))),
            Expr::Edge(edge) => self.steps.push(Step::Edge(*edge)),
            Expr::Restart => self.steps.push(Step::Save(0)),
            Expr::Sequence(parts) if backward => parts.iter().rev().try_for_each(|part| self.add(part, true))?,
            Expr::Sequence(parts) => parts.iter().try_for_each(|part| self.add(part, false))?,
            Expr::Choice(branches) => self.add_branches(branches, backward, |at, next| Step::Fork(at + 1, next))?,
            Expr::Conditional(group, branches) => {
                let slot = self.slot_of(*group).unwrap_or_default();
                self.add_branches(&branches[..], backward, |_, otherwise| Step::IfMatched { slot, otherwise })?;
            }
            Expr::Repeat { inner, least, most, greedy } => {
                (0..*least).try_for_each(|_| self.add(inner, backward))?;
                self.add_optional(inner, most.map(|most| most - least), *greedy, backward)?;
            }
            Expr::Group(group, inner) => {
                let slot = self.slot_of(*group);
                self.steps.extend(slot.map(|slot| Step::Save(slot + usize::from(backward))));
                self.add(inner, backward)?;
                self.steps.extend(slot.map(|slot| Step::Save(slot + usize::from(!backward))));
            }
            Expr::Reference { group, ignore_case } => {
                let slot = self.slot_of(*group).unwrap_or_default();
                self.steps.push(Step::Reference { slot, ignore_case: *ignore_case });
            }
            Expr::Atomic(inner) => {
                let at = self.reserve();
                self.add_whole(inner, backward)?;
                self.steps[at] = Step::Atomic { then: self.steps.len() };
            }
            &Expr::Around { ref inner, behind, negative } => {
                let at = self.reserve();
                let away = self.add_whole(inner, behind)?;
                let toward = if self.backtracks(inner) { None } else { Some(self.add_whole(inner, !behind)?) };
                self.steps[at] = Step::Around { number: self.arounds.len(), then: self.steps.len() };
                self.arounds.push(Around { away, toward, behind, negative });
            }
        }
        Ok(())
    }

    /// `choose` makes the step before each branch but the last, from its own place and that of the next branch.
    fn add_branches(&mut self, branches: &[Expr], backward: bool, choose: impl Fn(usize, usize) -> Step) -> Result<()> {
        let Some((last, others)) = branches.split_last() else { return Ok(()) };
        let mut exits = Vec::new();
        for branch in others {
            let at = self.reserve();
            self.add(branch, backward)?;
            exits.push(self.reserve());
            self.steps[at] = choose(at, self.steps.len());
        }
        self.add(last, backward)?;
        exits.into_iter().for_each(|exit| self.steps[exit] = Step::Jump(self.steps.len()));
        Ok(())
    }

    fn add_optional(&mut self, inner: &Expr, copies: Option<u32>, greedy: bool, backward: bool) -> Result<()> {
        if let (Expr::Class(class), None, true) = (inner, copies, greedy) {
            let again = self.steps.len();
            self.steps.extend([Step::Many(Set::new(class)), Step::Class(Set::new(class)), Step::Jump(again)]);
            return Ok(());
        }
        let mut forks = Vec::new();
        for _ in 0..copies.unwrap_or(1) {
            let again = self.reserve();
            forks.push(again);
            let began = (copies.is_none() && inner.can_be_empty()).then_some(self.slots);
            self.slots += usize::from(began.is_some());
            self.steps.extend(began.map(Step::Save));
            self.add(inner, backward)?;
            if copies.is_none() {
                self.steps.push(began.map_or(Step::Jump(again), |began| Step::Loop { began, again }));
            }
        }
        let end = self.steps.len();
        for at in forks {
            self.steps[at] = if greedy { Step::Fork(at + 1, end) } else { Step::Fork(end, at + 1) };
        }
        Ok(())
    }
}
