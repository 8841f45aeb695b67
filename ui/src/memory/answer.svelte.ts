/** An answer from Rust that follows its question and the disk. The last one stays until the next is ready. */

import { untrack } from 'svelte';

import { Job } from '../stores/job.svelte';
import { paced } from '../stores/paced';
import { workspace } from '../stores/workspace.svelte';

export class Answered<Q, A> {
  /** The answer, with the question that it is to. */
  last = $state.raw<{ question: Q; answer: A } | null>(null);
  readonly job: Job;

  /** Make it while a component is set up: it ends with that. */
  constructor(name: string, question: () => Q, ask: (ticket: number, question: Q) => Promise<A>) {
    this.job = new Job(name);
    let [latest, gone] = [Promise.resolve(), false];
    const load = async () => {
      if (gone) return;
      const asked = untrack(question);
      const last = await this.job.run(async (ticket) => ({ question: asked, answer: await ask(ticket, asked) }));
      if (last) this.last = last;
    };
    // A file that keeps changing must not keep cancelling the first answer.
    const reload = paced(() => latest.then(load));
    const words = $derived(JSON.stringify(question()));
    let changes = workspace.changes;

    $effect(() => {
      void words;
      latest = untrack(load);
    });
    $effect(() => {
      if (changes !== workspace.changes) reload();
      changes = workspace.changes;
    });
    $effect(() => () => {
      gone = true;
      this.job.cancel();
    });
  }
}
