/** How the user wants matches counted. The timeline and the analysis view share it, and it outlasts both. */

import { reader } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import type { AnalysisCounts } from '../types/AnalysisCounts';
import type { Breakdown } from '../types/Breakdown';
import type { Measure } from '../types/Measure';
import type { Question } from '../types/Question';
import type { Scope } from '../types/Scope';
import type { Unit } from '../types/Unit';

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
  unit = $state<Unit | null>(null);
  measure = $state<Measure>('lines');
  includeCopies = $state(false);
  /** The calendar's year, where it has more than twelve months to show. */
  year = $state<string | null>(null);
  /** What the analysis view shows, for the export menu. */
  shown = $state.raw<Shown | null>(null);

  /** The last timeline found no dates at all, so the next probably will not either. */
  undated = $state(false);

  /** The breakdown to offer for matches that have no dates. */
  readonly instead = $derived.by(() => {
    const inChapters = search.answer?.summary.scopes.find(({ scope }) => scope === 'chapters')?.total;
    const { scope, folder } = search.request;
    return inChapters && folder === null && HOLD_CHAPTERS.includes(scope) ? 'chapter' : 'file';
  });

  readonly by = $derived(
    this.breakdown ?? FIRST_BREAKDOWN[search.request.scope] ?? (this.undated ? this.instead : 'time'),
  );

  analyse(by: Breakdown) {
    this.breakdown = by;
    search.view = 'analysis';
    reader.close();
    search.acted();
  }
}

export const choices = new Choices();
