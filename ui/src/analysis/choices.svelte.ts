/** How the user wants matches counted. The timeline and the analysis view share it, and it outlasts both. */

import { SvelteSet } from 'svelte/reactivity';

import { reader } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import type { AnalysisCounts } from '../types/AnalysisCounts';
import type { Breakdown } from '../types/Breakdown';
import type { Measure } from '../types/Measure';
import type { Question } from '../types/Question';
import type { SearchRequest } from '../types/SearchRequest';
import type { Scope } from '../types/Scope';
import type { Interval } from '../types/Interval';

/** The first chart in each tab that holds one kind of file. */
const FIRST_BREAKDOWN: Partial<Record<Scope, Breakdown>> = {
  chapters: 'chapter',
  prompts: 'file',
  memory: 'file',
  diary: 'time',
  conversations: 'time',
};
const HOLD_CHAPTERS: Scope[] = ['workspace', 'memory_bench', 'chapters'];

/** An analysis, with what it answers. */
export interface Shown {
  question: Question;
  counts: AnalysisCounts;
}

class Choices {
  compared = $state.raw<string[]>([]);
  /** `null` until the user picks one. */
  breakdown = $state<Breakdown | null>(null);
  /** `null` lets the core choose one that fits. */
  interval = $state<Interval | null>(null);
  measure = $state<Measure>('lines');
  includeCopies = $state(false);
  /** The series are emotions, and not terms. */
  moods = $state(false);
  /** The calendar's year, where it has more than twelve months to show. */
  year = $state<string | null>(null);
  /** What the analysis view shows, for the export menu. */
  shown = $state.raw<Shown | null>(null);

  /** How far the analysis view is scrolled. */
  scrolled = 0;
  /** Where to scroll it once it has been drawn again. */
  returningTo: number | null = null;

  /** The tabs whose last timeline found no dates. The next probably will not either, so it has its height at once. */
  readonly #undated = new SvelteSet<string>();

  /** The breakdown to offer for matches that have no dates. */
  readonly instead = $derived.by(() => {
    const inChapters = search.answer?.summary.scopes.find(({ scope }) => scope === 'chapters')?.total;
    const { scope, folder } = search.request;
    return inChapters && folder === null && HOLD_CHAPTERS.includes(scope) ? 'chapter' : 'file';
  });

  readonly by = $derived(
    this.breakdown ?? FIRST_BREAKDOWN[search.request.scope] ?? (this.undated ? this.instead : 'time'),
  );

  get undated() {
    return this.#undated.has(tabKey());
  }

  set undated(undated: boolean) {
    if (undated) this.#undated.add(tabKey());
    else this.#undated.delete(tabKey());
  }

  /** Charts the emotions in some text over time, with no query. */
  showMoods(request: SearchRequest) {
    search.follow({ ...request, speaker: request.speaker ?? 'character' });
    this.moods = true;
    this.analyse('time');
  }

  analyse(by: Breakdown) {
    this.breakdown = by;
    search.view = 'analysis';
    reader.close();
    search.acted();
  }
}

function tabKey(): string {
  return `${search.request.scope} ${search.request.folder ?? ''}`;
}

export const choices = new Choices();

search.keeps(() => {
  const { compared, breakdown, interval, measure, includeCopies, moods, year, scrolled } = choices;
  const was = { compared, breakdown, interval, measure, includeCopies, moods, year, returningTo: scrolled };
  return () => void Object.assign(choices, was);
});
