/** What is being searched for, and the last complete answer, which stays until the next is ready. */

import { api } from '../api';
import type { Answer } from '../types/Answer';
import type { Ask } from '../types/Ask';
import type { SearchRequest } from '../types/SearchRequest';
import type { Sort } from '../types/Sort';
import type { Terms } from '../types/Terms';
import { Job } from './job.svelte';
import { paced } from './paced';
import { settings } from './settings.svelte';
import { workspace } from './workspace.svelte';

const BLANK: SearchRequest = {
  terms: {
    query: '',
    mode: 'auto',
    case_sensitive: false,
    whole_word: false,
    exact_forms: false,
    all_of: [],
    any_of: [],
    none_of: [],
  },
  scope: 'workspace',
  folder: null,
  file_pattern: '',
  date_from: null,
  date_to: null,
  speaker: null,
};

/** Requests are built from `BLANK` or come from Rust, so their fields are always in one order. */
export function sameSearch(a: SearchRequest | undefined, b: SearchRequest): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export interface ShownAnswer extends Answer {
  /** What was asked, which `search.request`, `search.sort` and `search.contextLines` may already have left behind. */
  ask: Ask;
  /** The same search as the answer before, run again: whoever shows it keeps the user's place. */
  refreshed: boolean;
}

/** What the search box's keys do to the result list. */
export interface ResultList {
  focus(): void;
  openFirst(): void;
}

class SearchStore {
  request = $state.raw(BLANK);
  answer = $state.raw<ShownAnswer | null>(null);
  sort = $state<Sort>('path');
  contextLines = $state(0);
  view = $state<'results' | 'analysis'>('results');
  /** The user stopped the search, which is not the same as finding nothing. */
  stopped = $state(false);
  list: ResultList | null = null;

  readonly job = new Job('search');
  readonly confirming = new Job('confirm');

  /** Whether there is anything to search for. */
  readonly active = $derived.by(() => {
    const { query, mode } = this.request.terms;
    return (mode === 'auto' ? query.trim() : query) !== '';
  });

  /** Where the chosen scope was looked for, if it has no folder. */
  readonly missing = $derived.by(() => {
    const found = workspace.scopes.find(({ scope }) => scope === this.request.scope);
    return found?.folders.length === 0 ? found.looked_for : null;
  });

  #running: Promise<void> = Promise.resolve();

  /** Why the request has no answer. `answer` is then that of an earlier one. */
  get error() {
    return this.job.error ?? this.confirming.error;
  }

  change(change: Partial<SearchRequest>) {
    this.request = { ...this.request, ...change };
    this.run();
  }

  changeTerms(change: Partial<Terms>) {
    this.change({ terms: { ...this.request.terms, ...change } });
  }

  /** Searches everywhere for a piece of text, without conditions or filters. */
  find(text: string) {
    this.view = 'results';
    this.change({ ...BLANK, terms: { ...BLANK.terms, query: text } });
    this.acted();
  }

  setSort(sort: Sort) {
    this.sort = sort;
    this.run();
  }

  setContextLines(lines: number) {
    this.contextLines = lines;
    settings.change({ kind: 'context_lines', lines });
    this.run();
  }

  /** Enters the search in the history. Call it when the user opens, copies, exports or analyses its matches. */
  acted() {
    const known = sameSearch(settings.current.history[0], this.request);
    if (this.active && !known) settings.change({ kind: 'remember', request: this.request });
  }

  /** Resolves once the newest search has been answered, has failed or was stopped. */
  async settled() {
    for (let awaited; awaited !== this.#running;) await (awaited = this.#running);
  }

  run() {
    this.stopped = false;
    if (this.active) {
      this.#running = this.#search();
    } else {
      this.job.cancel();
      this.confirming.cancel();
      this.answer = null;
      this.view = 'results';
    }
  }

  stop() {
    this.job.cancel();
    this.confirming.cancel();
    this.answer = null;
    this.stopped = true;
  }

  /** Starts afresh, as another workspace needs. */
  reset() {
    this.contextLines = settings.current.context_lines;
    this.change(BLANK);
  }

  /** Brings the answer up to date with the disk. */
  readonly refresh = paced(async () => {
    await this.settled();
    if (!this.active || this.stopped) return;
    if (this.answer && !this.error && this.#isCurrent(this.answer.ask)) await this.#confirm(false);
    else await (this.#running = this.#search());
  });

  async #search() {
    this.confirming.cancel();
    const answer = await this.job.run(async (id) => {
      const ask = this.#ask(id);
      return { ...(await api.search(ask)), ask };
    });
    if (!answer) return;
    this.#show(answer);
    if (!answer.confirmed) void this.#confirm(true);
  }

  async #confirm(justRead: boolean) {
    const answer = await this.confirming.run(async (id) => {
      const ask = this.#ask(id);
      const newer = await api.confirm(ask, justRead);
      return newer && { ...newer, ask };
    });
    if (answer) this.#show(answer);
  }

  #show(answer: Omit<ShownAnswer, 'refreshed'>) {
    const before = this.answer?.ask;
    const refreshed = before?.request === answer.ask.request && before.sort === answer.ask.sort;
    this.answer = { ...answer, refreshed };
  }

  #ask(id: number): Ask {
    return {
      id,
      shown: this.answer?.id ?? null,
      request: this.request,
      folders: workspace.tabs,
      sort: this.sort,
      context_lines: this.contextLines,
    };
  }

  #isCurrent(ask: Ask) {
    return ask.request === this.request && ask.folders.join('\n') === workspace.tabs.join('\n');
  }
}

export const search = new SearchStore();
