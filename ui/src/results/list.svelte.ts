/** The matches that the result list has fetched, and the rows that it draws for them. */

import { SvelteSet } from 'svelte/reactivity';

import { api } from '../api';
import { Job } from '../stores/job.svelte';
import { search, type ShownAnswer } from '../stores/search.svelte';
import type { ResultGroup } from '../types/ResultGroup';
import { knownIn, type ListPlace, type Range, rangesFor } from './place';
import { type Entry, entriesOf, PAGE, rowsOf } from './rows';

export class ResultList {
  /** In order. There are gaps where a folded file was passed over, or where many new matches have come between. */
  entries = $state.raw<Entry[]>([]);
  readonly folded = new SvelteSet<string>();
  readonly job = new Job('results');
  /** The answer that `entries` came from. */
  answer = $state.raw<ShownAnswer | null>(null);
  /** An answer brings only the matches that fill the pane. This is set once the rest of the first page has come. */
  filled = $state(false);
  #filling: Promise<void> | null = null;

  readonly rows = $derived(rowsOf(this.entries, this.folded));
  readonly unit = $derived(this.answer?.ask.request.unit ?? 'passage');
  readonly #total = $derived(this.answer?.summary.total ?? 0);
  readonly shown = $derived(this.filled ? this.entries.length : Math.min(PAGE, this.#total));
  /** How many matches come after the last row. */
  readonly left = $derived(this.#total - (this.filled ? this.#next() : this.shown));

  /** Shows an answer's first matches. */
  start(answer: ShownAnswer) {
    this.job.cancel();
    this.folded.clear();
    [this.answer, this.entries, this.filled, this.#filling] = [answer, entriesOf(answer.groups), false, null];
  }

  /** Fetches the rest of the first page, once. */
  fill(): Promise<void> {
    const { answer } = this;
    this.#filling ??= this.#add([this.entries.length, PAGE]).then(() => {
      if (this.answer === answer) this.filled = true;
    });
    return this.#filling;
  }

  /** Fetches what the list held at `place`, from a later answer. The old rows stay until the reply is called. */
  async refetch(answer: ShownAnswer, place: ListPlace): Promise<(() => void) | undefined> {
    this.#filling = Promise.resolve();
    const groups = await this.#run(async (ticket) => {
      const positions = await api.locate(ticket, answer.id, answer.ask.sort, knownIn(place));
      return fetch(ticket, answer, rangesFor(place, positions));
    });
    return groups && (() => ([this.answer, this.entries, this.filled] = [answer, entriesOf(groups), true]));
  }

  /** Adds matches after the last row, or those from a position on. */
  async more(count: number, from?: number) {
    await this.fill();
    if (this.job.busy) return;
    const start = from ?? this.#next();
    await this.#add([start, start + count]);
  }

  toggle(path: string) {
    if (!this.folded.delete(path)) this.folded.add(path);
  }

  /** Where the next page begins. The rest of a folded file is passed over, or it could hide all that follows. */
  #next(): number {
    const last = this.entries.at(-1);
    if (!last) return 0;
    return (this.folded.has(last.group.path) ? last.group.end : null) ?? last.match.position + 1;
  }

  async #add(range: Range) {
    const { answer } = this;
    if (!answer || range[0] >= Math.min(range[1], this.#total)) return;
    const groups = await this.#run((ticket) => fetch(ticket, answer, [range]));
    if (!groups) return;
    const before = this.entries.filter(({ match }) => match.position < range[0]);
    const after = this.entries.filter(({ match }) => match.position >= range[1]);
    this.entries = [...before, ...entriesOf(groups), ...after];
  }

  async #run(work: (ticket: number) => Promise<ResultGroup[]>) {
    const groups = await this.job.run(work);
    if (this.job.error?.code === 'file_changed') search.refresh();
    return groups;
  }
}

function fetch(ticket: number, { id, ask }: ShownAnswer, ranges: Range[]) {
  return api.moreResults(ticket, id, ask.sort, ranges, ask.context_lines);
}
