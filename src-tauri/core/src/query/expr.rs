//! A reading of a term as a tree, with its cases and forms written out. Nothing in it matches LF.

use std::sync::Arc;

use regex_syntax::hir::{Class, ClassUnicode, Hir, Look, Repetition};

use super::edges::Edge;
use crate::text::class_of;

#[derive(Clone, Debug)]
pub(super) enum Expr {
    /// One character.
    Class(Arc<ClassUnicode>),
    Edge(Edge),
    Sequence(Vec<Expr>),
    Choice(Vec<Expr>),
    Repeat {
        inner: Box<Expr>,
        least: u32,
        most: Option<u32>,
        greedy: bool,
    },
    /// Groups are numbered from 1.
    Group(usize, Box<Expr>),
    Around {
        inner: Box<Expr>,
        behind: bool,
        negative: bool,
    },
    Atomic(Box<Expr>),
    Reference {
        group: usize,
        ignore_case: bool,
    },
    /// The first if the group has matched, else the second.
    Conditional(usize, Box<[Expr; 2]>),
    /// `\K`: what came before is no part of the match.
    Restart,
}

impl Expr {
    pub const EMPTY: Self = Self::Sequence(Vec::new());

    /// One step stands for itself.
    pub fn sequence(mut steps: Vec<Self>) -> Self {
        if steps.len() == 1 { steps.remove(0) } else { Self::Sequence(steps) }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Sequence(parts) | Self::Choice(parts) => parts,
            Self::Repeat { inner, .. } | Self::Group(_, inner) | Self::Around { inner, .. } | Self::Atomic(inner) => {
                std::slice::from_ref(inner)
            }
            Self::Conditional(_, branches) => &branches[..],
            Self::Class(_) | Self::Edge(_) | Self::Reference { .. } | Self::Restart => &[],
        }
    }

    /// Whether it or anything in it passes the test.
    pub fn has(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.has(test))
    }

    /// Whether an automaton can run it, so that [`Self::loosely`] loses nothing.
    pub fn is_plain(&self) -> bool {
        !self.has(&mut |part| match part {
            Self::Edge(edge) => !matches!(edge, Edge::Start | Edge::End),
            Self::Class(_) | Self::Sequence(_) | Self::Choice(_) | Self::Repeat { .. } | Self::Group(..) => false,
            _ => true,
        })
    }

    pub fn can_be_empty(&self) -> bool {
        match self {
            Self::Class(_) => false,
            Self::Around { .. } | Self::Repeat { least: 0, .. } => true,
            Self::Choice(_) | Self::Conditional(..) => self.parts().iter().any(Self::can_be_empty),
            _ => self.parts().iter().all(Self::can_be_empty),
        }
    }

    /// A plain regex that matches wherever this does.
    pub fn loosely(&self) -> Hir {
        let parts = || self.parts().iter().map(Self::loosely).collect();
        let repeat = |inner, min, max, greedy| Hir::repetition(Repetition { min, max, greedy, sub: Box::new(inner) });
        match self {
            Self::Class(class) => Hir::class(Class::Unicode(ClassUnicode::clone(class))),
            Self::Edge(Edge::Start) => Hir::look(Look::StartLF),
            Self::Edge(Edge::End) => Hir::look(Look::EndLF),
            Self::Edge(_) | Self::Around { .. } | Self::Restart => Hir::empty(),
            Self::Sequence(_) | Self::Group(..) | Self::Atomic(_) => Hir::concat(parts()),
            Self::Choice(_) | Self::Conditional(..) => Hir::alternation(parts()),
            Self::Repeat { inner, least, most, greedy } => repeat(inner.loosely(), *least, *most, *greedy),
            Self::Reference { .. } => repeat(Hir::class(Class::Unicode(class_of("."))), 0, None, true),
        }
    }

    /// What it looks ahead or behind for, and cannot match without.
    pub fn looks_for(&self) -> Vec<&Self> {
        match self {
            Self::Around { inner, negative: false, .. } => vec![inner],
            Self::Sequence(_) | Self::Group(..) | Self::Atomic(_) | Self::Repeat { least: 1.., .. } => {
                self.parts().iter().flat_map(Self::looks_for).collect()
            }
            _ => Vec::new(),
        }
    }
}
