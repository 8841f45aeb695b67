/** How the user wants matches counted. The timeline and the analysis view share it, and it outlasts both. */

import { reader } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import type { AnalysisCounts } from '../types/AnalysisCounts';
import type { Breakdown } from '../types/Breakdown';
import type { Measure } from '../types/Measure';
import type { Question } from '../types/Question';
import type { Scope } from '../types/Scope';
import type { Unit } from '../types/Unit';

/** Where nothing has a date, time would be an empty first chart. */
const FIRST_BREAKDOWN: Partial<Record<Scope, Breakdown>> = { chapters: 'chapter', prompts: 'file', memory: 'file' };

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

  readonly by = $derived(this.breakdown ?? FIRST_BREAKDOWN[search.request.scope] ?? 'time');

  analyse(by: Breakdown) {
    this.breakdown = by;
    search.view = 'analysis';
    reader.close();
    search.acted();
  }
}

export const choices = new Choices();
