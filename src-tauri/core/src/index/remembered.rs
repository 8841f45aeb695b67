//! The last answer to a question about a snapshot, for what every page would otherwise work out again.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::Snapshot;
use crate::Result;

struct Last<Q, A> {
    /// It lets the snapshot's text go, and keeps its address from being used again.
    snapshot: Weak<Snapshot>,
    question: Q,
    answer: Arc<A>,
}

pub(crate) struct Remembered<Q, A>(Mutex<Option<Last<Q, A>>>);

impl<Q: PartialEq, A> Remembered<Q, A> {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub fn get(&self, snapshot: &Arc<Snapshot>, question: Q, find: impl FnOnce() -> Result<A>) -> Result<Arc<A>> {
        let snapshot = Arc::downgrade(snapshot);
        if let Some(last) = &*self.0.lock()
            && last.snapshot.ptr_eq(&snapshot)
            && last.question == question
        {
            return Ok(last.answer.clone());
        }
        let answer = Arc::new(find()?);
        *self.0.lock() = Some(Last { snapshot, question, answer: answer.clone() });
        Ok(answer)
    }
}
