//! One reading of one term, compiled.

use std::ops::Range;
use std::sync::Arc;

use super::automaton::Automaton;
use super::edges::Edge;
use super::expr::Expr;
use super::machine::Machine;
use super::outline::Outline;
use super::program::Program;
use crate::passage::Unit;
use crate::{Cancel, Result};

/// Each is built at every keystroke, and the first few leave few lines.
const MOST_GATES: usize = 9;

#[derive(Debug)]
pub(super) struct Pattern {
    /// Plain regexes that every matching line matches too. The first also matches wherever the pattern does.
    gates: Vec<Arc<Automaton>>,
    /// Decides on a line that passed the gates, unless the one gate is the whole pattern.
    program: Option<Program>,
}

/// The matches of a pattern in one line.
pub(super) struct Matches<'a> {
    gate: &'a Automaton,
    machine: Option<Machine<'a>>,
    line: &'a str,
    cancel: &'a Cancel,
}

impl Pattern {
    pub fn new(mut expr: Expr, whole_word: bool, unit: Unit) -> Result<Self> {
        if whole_word {
            expr = Expr::Sequence(vec![Expr::Edge(Edge::OutsideWords), expr, Expr::Edge(Edge::OutsideWords)]);
        }
        let program = if expr.is_plain() { None } else { Some(Program::new(&expr, unit)?) };
        let gates = [&expr].into_iter().chain(expr.looks_for()).take(MOST_GATES);
        Ok(Self { gates: gates.map(|gate| Automaton::new(gate.loosely()).into()).collect(), program })
    }

    /// Fails now, and not at some line, if it is too large.
    pub fn built(self) -> Result<Self> {
        self.gates.iter().try_for_each(|gate| gate.built().map(drop))?;
        Ok(self)
    }

    /// The gate that is likely to let the fewest lines through.
    pub fn gate(&self) -> &Arc<Automaton> {
        self.gates.iter().max_by_key(|gate| gate.hir.properties().minimum_len()).expect("a pattern has a gate")
    }

    pub fn gate_decides(&self) -> bool {
        self.program.is_none()
    }

    /// What a matching line holds.
    pub fn outline(&self) -> Outline {
        Outline { choices: self.gates.iter().map(|gate| vec![Outline::of(&gate.hir)]).collect(), ..Outline::default() }
    }

    pub fn is_in(&self, line: &str, cancel: &Cancel) -> Result<bool> {
        // The machine asks the first gate itself, where that helps.
        for gate in &self.gates[usize::from(!self.gate_decides())..] {
            if gate.first_line(line, 0, cancel)?.is_none() {
                return Ok(false);
            }
        }
        Ok(self.gate_decides() || self.matches(line, cancel).find(0)?.is_some())
    }

    pub fn matches<'a>(&'a self, line: &'a str, cancel: &'a Cancel) -> Matches<'a> {
        let gate = &self.gates[0];
        let machine = self.program.as_ref().map(|program| Machine::new(program, gate, line, cancel));
        Matches { gate, machine, line, cancel }
    }
}

impl Matches<'_> {
    fn find(&mut self, from: usize) -> Result<Option<Range<usize>>> {
        match &mut self.machine {
            Some(machine) => machine.find(from),
            None => self.gate.find(self.line, from, self.cancel),
        }
    }

    /// The first match that begins at or after `from` and is not empty, since an empty one marks nothing.
    pub fn next_from(&mut self, mut from: usize) -> Result<Option<Range<usize>>> {
        if self.gate.hir.properties().maximum_len() == Some(0) {
            return Ok(None);
        }
        loop {
            self.cancel.check()?;
            match self.find(from)? {
                Some(empty) if empty.is_empty() && empty.end == self.line.len() => return Ok(None),
                Some(empty) if empty.is_empty() => from = self.line.ceil_char_boundary(empty.end + 1),
                found => return Ok(found),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::super::python::translate;
    use super::super::spelling::Spelling;
    use super::*;

    fn regexes() -> impl Strategy<Value = String> {
        let atom = select(&["a", "b", "焦", ".", "[ab]", "a+", ".*b", "b?", "焦*?a", "^", "$", r"\b"][..]);
        atom.prop_map(String::from).prop_recursive(3, 12, 3, |inner| {
            let around = select(&["(?=#)", "(?!#)", "(?<=#)", "(?<!#)", "(?:.#)+", "(?:.#){0,2}?"][..]);
            prop_oneof![
                prop::collection::vec(inner.clone(), 2..4).prop_map(|steps| steps.concat()),
                (inner.clone(), inner.clone()).prop_map(|(a, b)| format!("(?:{a}|{b})")),
                (around, inner).prop_map(|(around, inner)| around.replace('#', &inner)),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn advancing_all_steps_together_finds_what_backtracking_does(regex in regexes(), lines in prop::collection::vec("[ab焦 ]{0,12}", 8)) {
            let spelling = Spelling { unit: Unit::Line, forms: false, ignore_case: false };
            let (pattern, cancel) = (Pattern::new(translate(&regex, spelling).unwrap(), true, Unit::Line).unwrap(), Cancel::default());
            for line in &lines {
                let (mut backtracking, mut in_step) = (pattern.matches(line, &cancel), pattern.matches(line, &cancel));
                in_step.machine.as_mut().unwrap().spend_allowance();
                let mut from = Some(0);
                while let Some(at) = from {
                    let found = backtracking.find(at).unwrap();
                    prop_assert_eq!(&found, &in_step.find(at).unwrap(), "{:?}", line);
                    from = found.filter(|found| found.end < line.len()).map(|found| line.ceil_char_boundary(found.end + 1));
                }
            }
        }
    }
}
