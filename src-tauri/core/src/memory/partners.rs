//! Which item of one list is which of another: first by keys that both have, and then by likeness.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

use super::likeness::alike;
use crate::{Cancel, Result};

/// For each place in two lists, the place in the other list that goes with it.
pub(super) struct Partners {
    pub of_first: Vec<Option<usize>>,
    pub of_second: Vec<Option<usize>>,
}

/// The places that have no partner.
pub(super) fn single(partners: &[Option<usize>]) -> Vec<usize> {
    (0..partners.len()).filter(|&at| partners[at].is_none()).collect()
}

impl Partners {
    pub fn new(first: usize, second: usize) -> Self {
        Self { of_first: vec![None; first], of_second: vec![None; second] }
    }

    /// Joins those that have no partner yet and have the same key, in order.
    pub fn join<'a, T, K: Hash + Eq>(&mut self, first: &'a [T], second: &'a [T], key: impl Fn(&'a T) -> Option<K>) {
        self.join_by_any(|at| key(&first[at]), |at| key(&second[at]));
    }

    /// The same by places, where one of the first list has several keys, the likeliest first.
    pub fn join_by_any<K: Hash + Eq, Keys: IntoIterator<Item = K>>(
        &mut self,
        keys_of_first: impl Fn(usize) -> Keys,
        key_of_second: impl Fn(usize) -> Option<K>,
    ) {
        let mut free = HashMap::<K, VecDeque<usize>>::default();
        for (key, at) in single(&self.of_second).into_iter().filter_map(|at| Some((key_of_second(at)?, at))) {
            free.entry(key).or_default().push_back(at);
        }
        for first in single(&self.of_first) {
            if let Some(second) = keys_of_first(first).into_iter().find_map(|key| free.get_mut(&key)?.pop_front()) {
                self.set(first, second);
            }
        }
    }

    /// Joins those that are left and are at least so [`alike`]. Each place gives its group and its text.
    pub fn join_alike<'a>(
        &mut self,
        first: impl Fn(usize) -> (u64, &'a str),
        second: impl Fn(usize) -> (u64, &'a str),
        least: f32,
        cancel: &Cancel,
    ) -> Result<()> {
        let (firsts, seconds) = (single(&self.of_first), single(&self.of_second));
        if firsts.is_empty() || seconds.is_empty() {
            return Ok(());
        }
        let texts: Vec<_> = firsts.iter().map(|&at| first(at)).chain(seconds.iter().map(|&at| second(at))).collect();
        for (a, b) in alike(&texts, least, |a, b| a < firsts.len() && b >= firsts.len(), cancel)? {
            self.set(firsts[a], seconds[b - firsts.len()]);
        }
        Ok(())
    }

    fn set(&mut self, first: usize, second: usize) {
        (self.of_first[first], self.of_second[second]) = (Some(second), Some(first));
    }
}
