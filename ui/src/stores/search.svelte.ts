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

export const BLANK: SearchRequest = {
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
  unit: 'passage',
  scope: 'workspace',
  folder: null,
  files: [],
  file_pattern: '',
  date_from: null,
  date_to: null,
  undated: false,
  speaker: null,
  fields: {},
  left_out: null,
  skip_copies: false,
};

const MOST_STATES = 50;
/** No row of the list is lower than this many pixels, and the bars above it take at least those. */
const [LEAST_ROW, ABOVE_ROWS] = [27, 140];

/** Fields may come in any order. */
export function sameSearch(a: SearchRequest | undefined, b: SearchRequest): boolean {
  const inOrder = (_: string, value: unknown) =>
    value?.constructor === Object ? Object.entries(value).sort(([x], [y]) => (x < y ? -1 : 1)) : value;
  return JSON.stringify(a, inOrder) === JSON.stringify(b, inOrder);
}

/** Whether a request says which passages it wants, and so needs no query. */
export function hasFilter({ date_from, date_to, undated, speaker, fields, files }: SearchRequest): boolean {
  const given = [date_from, date_to, speaker].some((value) => value !== null);
  return given || undated || files.length > 0 || Object.keys(fields).length > 0;
}

/** A request after a change, without the parts that the change has made meaningless. */
function changed(request: SearchRequest, change: Partial<SearchRequest>): SearchRequest {
  const onlyMoves = Object.keys(change).every((key) => ['scope', 'folder', 'skip_copies'].includes(key));
  return {
    ...request,
    ...(!onlyMoves && { left_out: null }),
    ...((change.date_from ?? change.date_to) && { undated: false }),
    ...(change.unit === 'line' && { speaker: null, fields: {} }),
    ...change,
  };
}

/** Notes a part of the results pane as it is now, and returns what puts it back. */
type Keeper = () => () => void;

/** All that the results pane showed at one time. */
interface State {
  own: Pick<SearchStore, 'request' | 'sort' | 'view'>;
  restore: (() => void)[];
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
  sort = $state<Sort>('readable');
  contextLines = $state(0);
  view = $state<'results' | 'analysis' | 'meaning'>('results');
  /** The user stopped the search, which is not the same as finding nothing. */
  stopped = $state(false);
  list: ResultList | null = null;

  readonly job = new Job('search');
  readonly confirming = new Job('confirm');

  readonly hasQuery = $derived.by(() => {
    const { query, mode } = this.request.terms;
    return (mode === 'auto' ? query.trim() : query) !== '';
  });

  /** Whether what comes closest is listed in place of the matches. */
  readonly byMeaning = $derived(this.view === 'meaning' && this.hasQuery);

  /** Whether there is anything to list. */
  readonly active = $derived(this.hasQuery || hasFilter(this.request));

  /** Where the chosen scope was looked for, if it has no folder. */
  readonly missing = $derived.by(() => {
    const found = workspace.scopes.find(({ scope }) => scope === this.request.scope);
    return found?.folders.length === 0 ? found.looked_for : null;
  });

  #running: Promise<void> = Promise.resolve();
  readonly #keepers: Keeper[] = [];
  #earlier = $state.raw<State[]>([]);
  /** Whether copies were left out before the story's order was chosen. */
  #skippedCopies = false;

  get canGoBack() {
    return this.#earlier.length > 0;
  }

  /** Why the request has no answer. `answer` is then that of an earlier one. */
  get error() {
    return this.job.error ?? this.confirming.error;
  }

  change(change: Partial<SearchRequest>) {
    const request = changed(this.request, change);
    const before = this.#earlier.at(-1)?.own;
    // Undoing a step by hand is going back too.
    if (before?.view === this.view && before.sort === this.sort && sameSearch(before.request, request))
      return this.back();
    this.request = request;
    if (this.sort === 'story' && !this.request.skip_copies) this.sort = 'readable';
    this.run();
  }

  changeTerms(change: Partial<Terms>) {
    this.change({ terms: { ...this.request.terms, ...change } });
  }

  /** Searches everywhere for a piece of text, without conditions or filters. */
  find(text: string) {
    this.follow({ ...BLANK, terms: { ...BLANK.terms, query: text } });
  }

  /** Lists a request that the user was led to, by a bar or a link. `back` returns to all that was there before. */
  follow(request: SearchRequest) {
    const own = { request: this.request, sort: this.sort, view: this.view };
    const state = { own, restore: this.#keepers.map((keep) => keep()) };
    this.#earlier = [...this.#earlier, state].slice(-MOST_STATES);
    this.view = 'results';
    this.change(request);
    this.acted();
  }

  back() {
    const state = this.#earlier.at(-1);
    if (!state) return;
    this.#earlier = this.#earlier.slice(0, -1);
    // The chart that comes back must not be drawn for the answer that is being left.
    if (state.own.view !== this.view) this.answer = null;
    Object.assign(this, state.own);
    for (const restore of state.restore) restore();
    this.run();
  }

  /** Makes something a part of every state that `back` returns to. */
  keeps(keeper: Keeper) {
    this.#keepers.push(keeper);
  }

  /** A story tells each fact once. */
  setSort(sort: Sort) {
    if (this.sort !== 'story') this.#skippedCopies = this.request.skip_copies;
    this.sort = sort;
    this.change({ skip_copies: sort === 'story' || this.#skippedCopies });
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
    this.#earlier = [];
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
      rows: Math.ceil(Math.max(innerHeight - ABOVE_ROWS, 1) / LEAST_ROW),
    };
  }

  #isCurrent(ask: Ask) {
    return ask.request === this.request && ask.folders.join('\n') === workspace.tabs.join('\n');
  }
}

export const search = new SearchStore();
