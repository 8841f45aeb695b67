//! The model's own thread. It looks through the workspace after each change, lets go of the vectors of what has gone,
//! reads what is new, and otherwise sleeps. All its long work is done at the lowest priority.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use labsearch_model::{Compact, Role};
use rayon::ThreadPool;
use thread_priority::ThreadPriority;

use super::meaning::{LoadedModel, Shared};
use super::survey::Survey;
use super::vectors::{MOST_TEXTS, room_for};
use crate::index::Index;
use crate::index::pool;
use crate::search::on_fresh;
use crate::{Error, Result};

/// So many texts are taken from their files after one look.
const MOST_QUEUED: usize = 8192;
/// Each thread reads so many between two checks for changes and pauses.
const TOKENS_A_STEP: usize = 2000;
/// Looks take a small share of the time, but what was deleted must leave within seconds.
const SHORTEST_REST: Duration = Duration::from_millis(200);
const LONGEST_REST: Duration = Duration::from_secs(3);
/// No more than this is lost when the program ends.
const SAVE_EVERY: Duration = Duration::from_secs(10);

struct Worker<'a> {
    shared: &'a Shared,
    pool: LazyCell<ThreadPool>,
    queue: VecDeque<(u64, String)>,
    next_look: Instant,
    next_save: Instant,
}

enum Task {
    Look,
    Read,
}

fn lowly_pool() -> ThreadPool {
    pool("model", Some(ThreadPriority::Min))
}

pub(super) fn run(shared: &Shared) {
    let (pool, now) = (LazyCell::new(lowly_pool as _), Instant::now());
    let mut worker = Worker { shared, pool, queue: VecDeque::new(), next_look: now, next_save: now + SAVE_EVERY };
    while let Some((task, index)) = worker.wait().zip(shared.index.upgrade()) {
        let reader = shared.reader.get().and_then(|reader| reader.as_ref().ok());
        let outcome = match (task, reader) {
            (Task::Read, Some(reader)) => worker.read(&index, reader),
            _ => worker.look(&index, reader),
        };
        match outcome {
            Err(error @ Error::ModelDamaged { .. }) => {
                worker.queue.clear();
                shared.change(|state| state.progress.error = Some(error));
            }
            Err(_) => {
                worker.next_look = Instant::now() + LONGEST_REST;
                shared.change(|state| state.stale = true);
            }
            Ok(()) => {}
        }
    }
}

impl Worker<'_> {
    fn wait(&self) -> Option<Task> {
        let mut state = self.shared.state.lock();
        loop {
            self.shared.closed.check().ok()?;
            if state.stale && Instant::now() >= self.next_look {
                state.stale = false;
                return Some(Task::Look);
            } else if !self.queue.is_empty() && !state.progress.paused {
                return Some(Task::Read);
            } else if state.stale {
                self.shared.wake.wait_until(&mut state, self.next_look);
            } else {
                self.shared.wake.wait(&mut state);
            }
        }
    }

    fn look(&mut self, index: &Index, reader: Option<&LoadedModel>) -> Result<()> {
        let (shared, started) = (self.shared, Instant::now());
        if reader.is_none() && !super::kept::has_any(index) {
            return Ok(());
        }
        // A change goes unreported until the index has loaded, and until then every file would be parsed for this.
        if !index.progress().done {
            shared.change(|state| state.stale = true);
            self.next_look = started + SHORTEST_REST;
            if reader.is_none() {
                return Ok(());
            }
        }
        let room = reader.map_or(MOST_TEXTS, |reader| room_for(Compact::size(reader.model.width())));
        // The snapshot is taken at the usual priority, since searches wait for whoever is taking one.
        self.queue = on_fresh(index, &shared.closed, |snapshot| {
            let survey = self.pool.install(|| Survey::of(snapshot, room, &shared.closed))?;
            shared.kept.lock().drop_others(index, |key| survey.has(key));
            let Some(reader) = reader else { return Ok(VecDeque::new()) };
            shared.kept.lock().load(index, reader);
            reader.vectors.write().retain(|&key, _| survey.has(key));
            shared.kept.lock().save(index, reader);

            let vectors = reader.vectors.read();
            let unread = survey.unread(|key| vectors.contains_key(&key));
            let next = &unread[..unread.len().min(MOST_QUEUED)];
            let texts = self.pool.install(|| survey.texts(snapshot, next, &shared.closed))?;
            shared.change(|state| {
                let progress = &mut state.progress;
                (progress.texts, progress.unread, progress.is_full) =
                    (Some(survey.len()), unread.len(), survey.is_full);
                state.stale |= texts.len() < next.len();
            });
            Ok(texts.into())
        })?;
        self.next_look = Instant::now() + (10 * started.elapsed()).clamp(SHORTEST_REST, LONGEST_REST);
        Ok(())
    }

    fn read(&mut self, index: &Index, reader: &LoadedModel) -> Result<()> {
        let (shared, queue) = (self.shared, &mut self.queue);
        let read: Vec<(u64, Box<[u8]>)> = self.pool.install(|| {
            let (mut keys, mut texts, mut tokens) = (Vec::new(), Vec::new(), 0);
            while tokens < TOKENS_A_STEP * rayon::current_num_threads()
                && let Some((key, text)) = queue.pop_front()
            {
                let own = reader.model.tokens(&text, Role::Passage);
                tokens += own.len();
                keys.push(key);
                texts.push(own);
            }
            let encodings = reader.encode_afresh(&texts, &shared.closed)?;
            let vectors = encodings.iter().map(|encoding| Compact::bytes(&encoding.sentence).into());
            Ok::<_, Error>(keys.into_iter().zip(vectors).collect())
        })?;
        let (count, is_last) = (read.len(), self.queue.is_empty());
        reader.vectors.write().extend(read);
        if is_last || Instant::now() >= self.next_save {
            shared.kept.lock().save(index, reader);
            self.next_save = Instant::now() + SAVE_EVERY;
        }
        shared.change(|state| {
            state.progress.unread -= count;
            if is_last && state.progress.unread > 0 {
                (state.stale, self.next_look) = (true, Instant::now());
            }
        });
        Ok(())
    }
}
