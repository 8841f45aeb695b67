//! Cancelling work that newer work of the same kind has made pointless.
//!
//! The page numbers its requests with rising tickets. Arrival order would not do: commands run on several threads.

use std::collections::HashMap;

use labsearch_core::Cancel;

/// A run of the work that the page knows by this name. Work that is soon done has none.
pub type Ticket = (String, u64);

pub fn job(name: &str, ticket: u64) -> Option<Ticket> {
    Some((name.into(), ticket))
}

/// The newest ticket of each kind of work, with the flag that stops it.
#[derive(Default)]
pub struct Jobs(HashMap<String, (u64, Cancel)>);

impl Jobs {
    /// Cancels the job's older run. The flag is already set if a newer run has begun, and is shared within a ticket.
    pub fn begin(&mut self, job: &str, ticket: u64) -> Cancel {
        let (newest, running) = self.0.entry(job.into()).or_insert_with(|| (ticket, Cancel::default()));
        if ticket < *newest {
            let overtaken = Cancel::default();
            overtaken.cancel();
            return overtaken;
        }
        if ticket > *newest {
            std::mem::take(running).cancel();
            *newest = ticket;
        }
        running.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_newest_ticket_of_a_job_runs_whatever_order_they_arrive_in() {
        let mut jobs = Jobs::default();
        let flags = [("search", 1), ("browse", 2), ("search", 4), ("search", 3), ("browse", 2)]
            .map(|(job, ticket)| jobs.begin(job, ticket));
        assert_eq!(flags.map(|cancel| cancel.check().is_ok()), [false, true, true, false, true]);
    }

    #[test]
    fn a_run_that_was_cancelled_before_it_arrived_does_not_start() {
        let mut jobs = Jobs::default();
        jobs.begin("search", 1).cancel();
        assert!(jobs.begin("search", 1).check().is_err());
    }
}
