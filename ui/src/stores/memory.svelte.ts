/** What the memory page shows, and the way back through what it showed before. */

import type { DifferenceQuestion } from '../types/DifferenceQuestion';
import type { FindingKind } from '../types/FindingKind';
import type { Kind } from '../types/Kind';
import type { RecordQuestion } from '../types/RecordQuestion';
import { quotes } from './quotes.svelte';
import { BLANK, search } from './search.svelte';

export type MemoryView =
  | { view: 'records'; question: RecordQuestion; offset: number }
  /** `position` is that of the finding to bring into view. */
  | { view: 'findings'; kind: FindingKind; position: number }
  | { view: 'entity'; id: string }
  /** Without a new export, the newest. */
  | { view: 'changes'; question: Partial<DifferenceQuestion>; offset: number }
  | { view: 'probes'; path?: string; number?: number }
  | { view: 'files' };

const MOST_VIEWS = 50;

export function recordsOf(kind: Kind, change: Partial<RecordQuestion> = {}): MemoryView {
  const order = kind === 'entity' ? 'support' : 'chapter';
  const question = { kind, text: '', chosen: {}, order, descending: kind === 'entity', ...change } as const;
  return { view: 'records', question, offset: 0 };
}

class MemoryStore {
  at = $state.raw(recordsOf('memory'));
  #earlier = $state.raw<MemoryView[]>([]);

  /** The Memory tab is this page while nothing is searched for. */
  readonly isShown = $derived(search.request.scope === 'memory' && search.request.folder === null && !search.active);
  readonly canGoBack = $derived(this.#earlier.length > 0);

  /** Leads here from anywhere. Going back returns to what was there before. */
  show(view: MemoryView) {
    this.#earlier = this.isShown ? [...this.#earlier, this.at].slice(-MOST_VIEWS) : [];
    if (!this.isShown) search.follow({ ...BLANK, scope: 'memory' });
    this.at = view;
    quotes.isShown = false;
  }

  back() {
    this.at = this.#earlier.at(-1) ?? this.at;
    this.#earlier = this.#earlier.slice(0, -1);
  }

  /** Forgets everything, as another workspace needs. */
  reset() {
    [this.at, this.#earlier] = [recordsOf('memory'), []];
  }
}

export const memory = new MemoryStore();
