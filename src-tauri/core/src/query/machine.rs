//! Runs a program on one line.
//!
//! Backtracking is the quickest on nearly every line, so it is tried first, with an allowance that is linear in the
//! line. When that is spent, each look-around is answered for the whole line in one pass, and all the program's steps
//! advance together, which is linear too. Only a regex that needs backtracking goes on with it, up to a limit.

use std::ops::Range;

use super::automaton::Automaton;
use super::edges::Edge;
use super::program::{PAST_MANY, Program, Set, Step};
use crate::{Cancel, Error, Result};

/// Steps for a line, and for each of its bytes.
const ALLOWANCE: (usize, usize) = (2000, 8);
const LIMIT: (usize, usize) = (10_000_000, 64);
const MOST_UNDOS: usize = 1 << 21;
const STEPS_BETWEEN_CHECKS: usize = 1 << 14;
const UNSET: usize = usize::MAX;

pub(super) struct Machine<'a> {
    program: &'a Program,
    /// Matches wherever the program does.
    gate: &'a Automaton,
    line: &'a str,
    cancel: &'a Cancel,
    /// Where the search for this match began.
    from: usize,
    /// The gate is asked only beyond its last match, or a long line would be read again and again.
    gate_end: usize,
    steps_left: usize,
    allowance_spent: bool,
    slots: Vec<usize>,
    undos: Vec<Undo>,
    /// For each look-around, a bit for each position at which its inside matches.
    answers: Vec<Option<Vec<u64>>>,
}

enum Undo {
    Retry {
        step: u32,
        at: usize,
    },
    /// A loop over one character has read from `least` to `at`, and can give some back.
    GiveBack {
        step: u32,
        least: usize,
        at: usize,
    },
    Restore {
        slot: u32,
        value: usize,
    },
}

/// The steps that wait for the next character, each with where its match began, in order of preference.
struct Threads {
    waiting: Vec<(usize, usize)>,
    advanced: Vec<(usize, usize)>,
    stack: Vec<usize>,
    /// For each step, the last position at which it was reached.
    reached: Vec<usize>,
}

impl Threads {
    fn new(program: &Program) -> Self {
        Self { waiting: Vec::new(), advanced: Vec::new(), stack: Vec::new(), reached: vec![UNSET; program.steps.len()] }
    }
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, gate: &'a Automaton, line: &'a str, cancel: &'a Cancel) -> Self {
        let steps_left = ALLOWANCE.0 + ALLOWANCE.1 * line.len();
        let (slots, undos, answers) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            program,
            gate,
            line,
            cancel,
            from: 0,
            gate_end: 0,
            steps_left,
            allowance_spent: false,
            slots,
            undos,
            answers,
        }
    }

    /// The first match that begins at or after `from`, which never goes back from one call to the next.
    pub fn find(&mut self, from: usize) -> Result<Option<Range<usize>>> {
        self.from = from;
        if !self.allowance_spent {
            match self.find_by_backtracking() {
                Err(Error::BacktrackLimit) => self.spend_allowance(),
                found => return found,
            }
        }
        if self.program.needs_backtracking { self.find_by_backtracking() } else { self.find_in_step() }
    }

    pub fn spend_allowance(&mut self) {
        (self.allowance_spent, self.gate_end, self.undos) = (true, 0, Vec::new());
        self.steps_left =
            if self.program.needs_backtracking { LIMIT.0 + LIMIT.1 * self.line.len() } else { usize::MAX };
        self.answers.resize(self.program.arounds.len(), None);
    }

    #[inline(always)]
    fn count_steps(&mut self, steps: usize) -> Result<()> {
        if self.steps_left % STEPS_BETWEEN_CHECKS < steps {
            self.cancel.check()?;
            if self.steps_left < steps || self.undos.len() > MOST_UNDOS {
                return Err(Error::BacktrackLimit);
            }
        }
        self.steps_left -= steps;
        Ok(())
    }

    /// The character that is read next from `at`, and the position beyond it.
    #[inline(always)]
    fn read(&self, at: usize, backward: bool) -> Option<(char, usize)> {
        match backward {
            true => self.line[..at].chars().next_back().map(|character| (character, at - character.len_utf8())),
            false => self.line[at..].chars().next().map(|character| (character, at + character.len_utf8())),
        }
    }

    /// The first position from `at` at which a match may begin.
    fn next_start(&mut self, at: usize) -> Result<Option<usize>> {
        if matches!(self.program.steps[0], Step::Edge(Edge::Start)) {
            return Ok((at == 0).then_some(0));
        }
        if at < self.gate_end {
            return Ok(Some(at));
        }
        let hit = self.gate.find(self.line, at, self.cancel)?;
        self.gate_end = hit.as_ref().map_or(0, |hit| hit.end);
        Ok(hit.map(|hit| hit.start))
    }

    fn find_by_backtracking(&mut self) -> Result<Option<Range<usize>>> {
        self.undos.clear();
        self.slots.clear();
        self.slots.resize(self.program.slots, UNSET);
        let mut at = self.from;
        while let Some(start) = self.next_start(at)? {
            self.slots[0] = start;
            if let Some(end) = self.backtrack(0, start, false)? {
                return Ok(Some(self.slots[0].clamp(start, end)..end));
            }
            let Some((_, next)) = self.read(start, false) else { break };
            at = next;
        }
        Ok(None)
    }

    /// Where the steps from `step` end, if they match from `at`.
    fn backtrack(&mut self, mut step: usize, mut at: usize, backward: bool) -> Result<Option<usize>> {
        let (program, floor) = (self.program, self.undos.len());
        loop {
            self.count_steps(1)?;
            let onward = |at: usize| (step + 1, at);
            let mut next = match program.steps[step] {
                Step::Class(ref class) => {
                    self.read(at, backward).filter(|&(character, _)| class.has(character)).map(|(_, at)| onward(at))
                }
                Step::Many(ref class) => {
                    let end = self.read_all(class, at, backward)?;
                    self.undos.push(Undo::GiveBack { step: (step + PAST_MANY) as u32, least: at, at: end });
                    Some((step + PAST_MANY, end))
                }
                Step::Edge(edge) => edge.holds(self.line, at, self.from, program.unit).then(|| onward(at)),
                Step::Fork(first, second) => {
                    self.undos.push(Undo::Retry { step: second as u32, at });
                    Some((first, at))
                }
                Step::Jump(to) => Some((to, at)),
                Step::Around { number, then } => self.look(number, at)?.then_some((then, at)),
                Step::Atomic { then } => self.backtrack(step + 1, at, backward)?.map(|end| (then, end)),
                Step::Save(slot) => {
                    let value = std::mem::replace(&mut self.slots[slot], at);
                    self.undos.push(Undo::Restore { slot: slot as u32, value });
                    Some(onward(at))
                }
                Step::Loop { began, again } => Some(if self.slots[began] == at { onward(at) } else { (again, at) }),
                Step::Reference { slot, ignore_case } => self.read_again(slot, ignore_case, at, backward)?.map(onward),
                Step::IfMatched { slot, otherwise } => Some(self.group(slot).map_or((otherwise, at), |_| onward(at))),
                Step::Match => {
                    // No other way is tried, but groups must still be undone if what follows fails.
                    self.undos.extract_if(floor.., |undo| !matches!(undo, Undo::Restore { .. })).for_each(drop);
                    return Ok(Some(at));
                }
            };
            (step, at) = loop {
                match next {
                    Some(next) => break next,
                    None if self.undos.len() == floor => return Ok(None),
                    None => match self.undos.pop() {
                        Some(Undo::Restore { slot, value }) => self.slots[slot as usize] = value,
                        Some(Undo::Retry { step, at }) => next = Some((step as usize, at)),
                        Some(Undo::GiveBack { step, least, at }) => {
                            next = self.give_back(step as usize, least, at, backward)?.map(|at| (step as usize, at));
                            self.undos.extend(next.map(|(_, at)| Undo::GiveBack { step, least, at }));
                        }
                        None => {}
                    },
                }
            };
        }
    }

    /// The position beyond all the members of a class that stand at `at`.
    fn read_all(&mut self, class: &Set, at: usize, backward: bool) -> Result<usize> {
        let end = match backward {
            _ if class.has_all => return Ok(if backward { 0 } else { self.line.len() }),
            true => self.line[..at].trim_end_matches(|character| class.has(character)).len(),
            false => self.line.len() - self.line[at..].trim_start_matches(|character| class.has(character)).len(),
        };
        self.count_steps(end.abs_diff(at)).map(|()| end)
    }

    /// The next position on the way back from `at` to `least` at which `step` may hold.
    fn give_back(&mut self, step: usize, least: usize, at: usize, backward: bool) -> Result<Option<usize>> {
        let found = match &self.program.steps[step] {
            Step::Class(wanted) if !backward => {
                self.line[least..at].rfind(|one| wanted.has(one)).map(|found| least + found)
            }
            _ => self.read(at, !backward).filter(|_| at != least).map(|(_, before)| before),
        };
        self.count_steps(found.unwrap_or(least).abs_diff(at)).map(|()| found)
    }

    fn group(&self, slot: usize) -> Option<&'a str> {
        self.line.get(self.slots[slot]..self.slots[slot + 1])
    }

    /// The position beyond a group's text, if it stands at `at` too.
    fn read_again(&mut self, slot: usize, ignore_case: bool, mut at: usize, backward: bool) -> Result<Option<usize>> {
        let Some(mut wanted) = self.group(slot).map(str::chars) else { return Ok(None) };
        while let Some(wanted) = if backward { wanted.next_back() } else { wanted.next() } {
            self.count_steps(1)?;
            let is_same = |found: char| found == wanted || ignore_case && are_cases(found, wanted);
            let Some((_, next)) = self.read(at, backward).filter(|&(found, _)| is_same(found)) else { return Ok(None) };
            at = next;
        }
        Ok(Some(at))
    }

    /// Whether a look-around holds.
    fn look(&mut self, number: usize, at: usize) -> Result<bool> {
        let around = &self.program.arounds[number];
        let Some(toward) = around.toward.filter(|_| self.allowance_spent) else {
            return Ok(self.backtrack(around.away, at, around.behind)?.is_some() != around.negative);
        };
        if self.answers[number].is_none() {
            // The pass is linear, so it does not count toward the limit.
            let steps_left = std::mem::replace(&mut self.steps_left, usize::MAX);
            let ends = self.all_ends(toward, !around.behind);
            self.steps_left = steps_left;
            self.answers[number] = Some(ends?);
        }
        Ok(self.answers[number].as_ref().is_some_and(|bits| bits[at / 64] >> (at % 64) & 1 != 0) != around.negative)
    }

    /// A bit for each position at which the steps from `first` end, wherever they begin.
    fn all_ends(&mut self, first: usize, backward: bool) -> Result<Vec<u64>> {
        let (mut ends, mut threads) = (vec![0; self.line.len() / 64 + 1], Threads::new(self.program));
        let mut position = Some(if backward { self.line.len() } else { 0 });
        while let Some(at) = position {
            let next = self.read(at, backward);
            threads.waiting.push((first, at));
            if self.advance(&mut threads, at, next.map(|(character, _)| character), false)?.is_some() {
                ends[at / 64] |= 1 << (at % 64);
            }
            position = next.map(|(_, beyond)| beyond);
        }
        Ok(ends)
    }

    fn find_in_step(&mut self) -> Result<Option<Range<usize>>> {
        let (mut threads, mut position, mut found) = (Threads::new(self.program), Some(self.from), None);
        while let Some(mut at) = position.filter(|_| found.is_none() || !threads.waiting.is_empty()) {
            if found.is_none() {
                if threads.waiting.is_empty() {
                    let Some(start) = self.next_start(at)? else { break };
                    at = start;
                }
                threads.waiting.push((0, at));
            }
            let next = self.read(at, false);
            let start = self.advance(&mut threads, at, next.map(|(character, _)| character), true)?;
            found = start.map(|start| start..at).or(found);
            position = next.map(|(_, beyond)| beyond);
        }
        Ok(found)
    }

    /// Takes all threads over the character at `at`, and returns where a match that ends before it began. With
    /// `first_wins`, the threads that are less preferred than that match end.
    fn advance(
        &mut self,
        threads: &mut Threads,
        at: usize,
        next: Option<char>,
        first_wins: bool,
    ) -> Result<Option<usize>> {
        let (Threads { waiting, advanced, stack, reached }, program, mut found) = (threads, self.program, None);
        'threads: for (first, start) in waiting.drain(..) {
            stack.clear();
            stack.push(first);
            while let Some(step) = stack.pop() {
                if std::mem::replace(&mut reached[step], at) == at {
                    continue;
                }
                self.count_steps(1)?;
                match program.steps[step] {
                    Step::Class(ref class) if next.is_some_and(|next| class.has(next)) => {
                        advanced.push((step + 1, start))
                    }
                    Step::Edge(edge) if edge.holds(self.line, at, self.from, program.unit) => stack.push(step + 1),
                    Step::Class(_) | Step::Edge(_) => {}
                    Step::Fork(first, second) => stack.extend([second, first]),
                    Step::Many(_) => stack.extend([step + PAST_MANY, step + 1]),
                    Step::Jump(to) => stack.push(to),
                    Step::Save(_) => stack.push(step + 1),
                    // After a round that took no text, `again` has been reached already.
                    Step::Loop { again, .. } => stack.push(if reached[again] == at { step + 1 } else { again }),
                    Step::Around { number, then } => stack.extend(self.look(number, at)?.then_some(then)),
                    Step::Match => {
                        found = Some(start);
                        if first_wins {
                            break 'threads;
                        }
                    }
                    Step::Atomic { .. } | Step::Reference { .. } | Step::IfMatched { .. } => {
                        unreachable!("these steps are only backtracked")
                    }
                }
            }
        }
        std::mem::swap(waiting, advanced);
        Ok(found)
    }
}

fn are_cases(a: char, b: char) -> bool {
    match a.is_ascii() && b.is_ascii() {
        true => a.eq_ignore_ascii_case(&b),
        false => a.to_lowercase().next() == b.to_lowercase().next(),
    }
}
