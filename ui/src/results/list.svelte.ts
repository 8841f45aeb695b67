/** The matches that the result list has fetched, and the rows that it draws for them. */

import { SvelteSet } from 'svelte/reactivity';

import { api } from '../api';
import { compare, keyOf } from '../reader/spots';
import { Job } from '../stores/job.svelte';
import { search, type ShownAnswer } from '../stores/search.svelte';
import type { Item } from '../types/Item';
import type { ResultGroup } from '../types/ResultGroup';

export const PAGE = 100;

export type Row =
  | { kind: 'file'; group: ResultGroup }
  /** `apart` if lines were left out before it. */
  | { kind: 'item'; group: ResultGroup; item: Item; apart: boolean }
  /** The matches of a file that were passed over while it was folded. */
  | { kind: 'rest'; group: ResultGroup };

export function rowKey(row: Row): string {
  return `${row.kind === 'item' ? keyOf(row.item.at) : row.kind} ${row.group.path}`;
}

export class ResultList {
  groups = $state.raw<ResultGroup[]>([]);
  readonly folded = new SvelteSet<string>();
  readonly job = new Job('results');
  /** The answer that `groups` came from. */
  answer = $state.raw<ShownAnswer | null>(null);

  readonly shown = $derived(matchesIn(this.groups));
  /** How many matches come after the last row. */
  readonly left = $derived((this.answer?.summary.total ?? 0) - this.#next(this.groups));

  readonly rows = $derived.by(() => {
    const rows: Row[] = [];
    const withContext = (this.answer?.ask.context_lines ?? 0) > 0;
    for (const group of this.groups) {
      rows.push({ kind: 'file', group });
      if (this.folded.has(group.path)) continue;
      let [end, apart] = [Infinity, false];
      for (const item of group.items) {
        [end, apart] = [item.last_line, apart || (withContext && item.at.line > end + 1)];
        // A blank line of context would only push the matches apart.
        if (!item.hit && item.body.is === 'source' && item.body.text.length === 0) continue;
        rows.push({ kind: 'item', group, item, apart });
        apart = false;
      }
      if (group.reached < group.count && group !== this.groups.at(-1)) rows.push({ kind: 'rest', group });
    }
    return rows;
  });

  /** Shows an answer's first page. */
  start(answer: ShownAnswer) {
    this.job.cancel();
    this.folded.clear();
    [this.answer, this.groups] = [answer, answer.groups];
  }

  /** Fetches as much of a repeated search as was shown before. The old rows stay until `swap` is called. */
  async refetch(answer: ShownAnswer): Promise<(() => void) | undefined> {
    const wanted = Math.ceil(this.shown / PAGE) * PAGE;
    const groups = await this.job.run((ticket) => {
      const missing = wanted - matchesIn(answer.groups);
      return this.#extended(ticket, answer, answer.groups, this.#next(answer.groups), missing);
    });
    return groups && (() => ([this.answer, this.groups] = [answer, groups]));
  }

  /** Adds matches after the last row, or after those of `group`. */
  async more(count: number, group?: ResultGroup) {
    const { answer } = this;
    if (!answer || this.job.busy) return;
    const from = group ? group.start + group.reached : this.#next(this.groups);
    const wanted = group ? Math.min(count, group.count - group.reached) : count;
    const groups = await this.job.run((ticket) => this.#extended(ticket, answer, this.groups, from, wanted));
    if (groups) this.groups = groups;
    else if (this.job.error?.code === 'file_changed') search.refresh();
  }

  toggle(path: string) {
    if (!this.folded.delete(path)) this.folded.add(path);
  }

  /** Where the next page begins. The rest of a folded file is passed over, or it could hide all that follows. */
  #next(groups: ResultGroup[]): number {
    const last = groups.at(-1);
    return last ? last.start + (this.folded.has(last.path) ? last.count : last.reached) : 0;
  }

  async #extended(ticket: number, answer: ShownAnswer, groups: ResultGroup[], from: number, count: number) {
    if (count <= 0 || from >= answer.summary.total) return groups;
    const { sort, context_lines } = answer.ask;
    const [first, ...rest] = await api.moreResults(ticket, answer.id, sort, [from, from + count], context_lines);
    if (!first) return groups;
    const at = groups.findLastIndex(({ path }) => path === first.path);
    const known = groups[at];
    return known ? [...groups.with(at, joined(known, first)), ...rest] : [...groups, first, ...rest];
  }
}

function matchesIn(groups: ResultGroup[]): number {
  return groups.reduce((sum, group) => sum + group.reached, 0);
}

/** Where two pages meet, a line can be context on one and a match on the other. */
function joined(before: ResultGroup, after: ResultGroup): ResultGroup {
  const items: Item[] = [];
  for (const item of [...before.items, ...after.items].sort((a, b) => compare(a.at, b.at))) {
    const last = items.at(-1);
    if (!last || compare(last.at, item.at) !== 0) items.push(item);
    else if (!last.hit) items[items.length - 1] = item;
  }
  return { ...after, items };
}
