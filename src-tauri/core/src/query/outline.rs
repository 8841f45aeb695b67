//! What every match of a regex must hold: runs of characters that stand side by side.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use crate::text::grams::{self, Needs, Symbol};
use crate::text::{characters_of, fold, members};

const MOST_COPIES: u32 = 64;
const MOST_GRAMS: usize = 48;
/// Each takes a pass of the scanner. This is enough for an ellipsis, or for a space that may be missing.
const MOST_SPELLINGS: usize = 3;
/// More than all the world's digits.
const LARGEST_NARROW_CLASS: usize = 2000;

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    /// Each run is a class for each of its characters. A match holds every run, though runs may overlap.
    pub runs: Vec<Vec<ClassUnicode>>,
    /// A match holds one outline of each of these lists.
    pub choices: Vec<Vec<Outline>>,
    /// A line that holds the one run, or the one choice, matches the regex.
    pub complete: bool,
    /// No repetition lets a match be longer than that run or choice.
    pub exact: bool,
}

pub(super) fn is_broad(class: &ClassUnicode) -> bool {
    class.iter().map(ClassUnicodeRange::len).sum::<usize>() > LARGEST_NARROW_CLASS
}

impl Outline {
    pub fn of(hir: &Hir) -> Self {
        let mut outline = Self { runs: vec![Vec::new()], choices: Vec::new(), complete: true, exact: true };
        let steps = if let HirKind::Concat(steps) = hir.kind() { &steps[..] } else { std::slice::from_ref(hir) };
        for (number, step) in steps.iter().enumerate() {
            outline.add(step, number == 0 || number == steps.len() - 1);
        }
        outline.runs.retain(|run| !run.is_empty());
        outline.complete &= outline.runs.len() + outline.choices.len() == 1;
        outline
    }

    /// Outlines of which a match holds one. They are complete where a regex is only a few runs, as `AI ?伴侣` is two.
    pub fn alternatives(hir: &Hir) -> Vec<Self> {
        let outline = Self::of(hir);
        let whole = |run| Self { runs: vec![run], choices: Vec::new(), complete: true, exact: true };
        match spelt_out(hir).filter(|runs| !outline.complete && runs.iter().all(|run| !run.is_empty())) {
            Some(runs) => runs.into_iter().map(whole).collect(),
            None => vec![outline],
        }
    }

    fn add(&mut self, hir: &Hir, at_an_end: bool) {
        match hir.kind() {
            HirKind::Empty => {}
            HirKind::Look(_) => self.complete = false,
            HirKind::Literal(literal) => {
                for character in String::from_utf8_lossy(&literal.0).chars() {
                    self.push(ClassUnicode::new([ClassUnicodeRange::new(character, character)]));
                }
            }
            HirKind::Class(class) => self.push(characters_of(class)),
            HirKind::Capture(capture) => self.add(&capture.sub, at_an_end),
            HirKind::Concat(steps) => steps.iter().for_each(|step| self.add(step, false)),
            HirKind::Alternation(choices) => {
                self.choices.push(choices.iter().map(Self::of).collect());
                self.runs.push(Vec::new());
            }
            HirKind::Repetition(repetition) => {
                self.exact &= repetition.max == Some(repetition.min);
                // Nested repetitions would multiply, so only a single character is written out.
                let single = matches!(repetition.sub.kind(), HirKind::Class(_) | HirKind::Literal(_))
                    && repetition.sub.properties().maximum_len().is_some_and(|bytes| bytes <= 4);
                let copies = repetition.min.min(if single { MOST_COPIES } else { 1 });
                (0..copies).for_each(|_| self.add(&repetition.sub, false));
                // At an end of the regex, a line with more copies than the least also has the least.
                if copies < repetition.min || !(at_an_end || repetition.max == Some(copies)) {
                    self.complete = false;
                    self.runs.push(Vec::new());
                    (0..if single { copies } else { 0 }).for_each(|_| self.add(&repetition.sub, false));
                }
            }
        }
    }

    fn push(&mut self, class: ClassUnicode) {
        self.runs.last_mut().expect("an outline is built with a run open").push(class);
    }

    /// The run, if it is just what the regex matches, and each of its classes is the cases and forms of one character.
    pub fn into_characters(mut self) -> Option<Vec<ClassUnicode>> {
        let is_plain = |run: &Vec<_>| run.iter().all(|class| matches!(symbol(class), Symbol::Exactly(_)));
        self.runs.pop().filter(|run| self.complete && self.exact && is_plain(run))
    }

    /// Sound whatever `fold` does: a class counts as one character only if all its members fold to that one.
    pub fn needs(&self) -> Needs {
        let runs = self.runs.iter().map(|run| grams::of_symbols(&run.iter().map(symbol).collect::<Vec<_>>()));
        let mut grams = Vec::new();
        for gram in runs.flat_map(|grams| grams.into_iter().take(MOST_GRAMS)) {
            if grams.len() < 2 * MOST_GRAMS && !grams.contains(&Needs::Gram(gram)) {
                grams.push(Needs::Gram(gram));
            }
        }
        grams.extend(self.choices.iter().map(|choices| Needs::Any(choices.iter().map(Self::needs).collect())));
        Needs::All(grams)
    }
}

/// The few runs that are just what the regex matches.
fn spelt_out(hir: &Hir) -> Option<Vec<Vec<ClassUnicode>>> {
    let few = |runs: Vec<_>| (runs.len() <= MOST_SPELLINGS).then_some(runs);
    match hir.kind() {
        HirKind::Empty => Some(vec![Vec::new()]),
        HirKind::Literal(_) | HirKind::Class(_) => Some(Outline::of(hir).runs),
        HirKind::Repetition(optional) if optional.min == 0 && optional.max == Some(1) => {
            few([spelt_out(&optional.sub)?, vec![Vec::new()]].concat())
        }
        HirKind::Alternation(choices) => {
            choices.iter().try_fold(Vec::new(), |runs, choice| few([runs, spelt_out(choice)?].concat()))
        }
        HirKind::Concat(steps) => {
            steps.iter().try_fold(vec![Vec::new()], |mut runs, step| match &spelt_out(step)?[..] {
                [only] => {
                    runs.iter_mut().for_each(|run| run.extend_from_slice(only));
                    Some(runs)
                }
                ends => few(runs.iter().flat_map(|run| ends.iter().map(move |end| [&run[..], end].concat())).collect()),
            })
        }
        _ => None,
    }
}

fn symbol(class: &ClassUnicode) -> Symbol {
    let folded = || members(class).map(fold);
    match folded().next() {
        _ if is_broad(class) => Symbol::Unknown,
        Some(first) if folded().all(|member| member == first) => Symbol::Exactly(first),
        _ if folded().all(|member| member.is_ascii_digit()) => Symbol::Digit,
        _ if folded().all(|member| member.is_ascii_hexdigit()) => Symbol::HexDigit,
        _ => Symbol::Unknown,
    }
}
