/** A page's items as the views draw them: each with the context that is folded under it. */

import type { Body } from '../../types/Body';
import type { Item } from '../../types/Item';
import type { Page } from '../../types/Page';

export type BodyOf<Is extends Body['is']> = Extract<Body, { is: Is }>;

export interface Entry {
  key: string;
  path: string;
  item: Item;
  row: number;
  context: Item[];
}

export function entriesOf({ items, start }: Page): Entry[] {
  const entries: Entry[] = [];
  for (const [i, { path, item }] of items.entries()) {
    const last = entries.at(-1);
    if (item.body.is === 'context' && last && last.item.body.is !== 'context') last.context.push(item);
    else entries.push({ key: `${item.id} ${path}`, path, item, row: start + i, context: [] });
  }
  return entries;
}

/** The entry that draws a row, if the page has it. */
export function holderOf(entries: Entry[], row: number | undefined): Entry | undefined {
  return row === undefined
    ? undefined
    : entries.find((entry) => entry.row <= row && row <= entry.row + entry.context.length);
}

/** More values together than this are something to read, such as a benchmark's questions. */
const MOST_DETAILS = 24;

/**
 * The few values that a program stores around a chat, such as its ids and settings, each with the first of its run.
 * A run that holds a match, or the place that was asked for, is not among them.
 */
export function detailsOf(entries: Entry[], focused: Entry | undefined): Map<Entry, Entry> {
  const runs: Entry[][] = [[]];
  for (const entry of entries) {
    if (entry.item.body.is === 'value') runs.at(-1)?.push(entry);
    else runs.push([]);
  }
  const isWanted = (entry: Entry) => entry.item.is_match || entry === focused;
  const details = runs.filter((run) => run.length <= MOST_DETAILS && !run.some(isWanted));
  return new Map(details.flatMap((run) => run.map((entry) => [entry, run[0] ?? entry])));
}

/** What every view puts on the element that draws an entry, for scrolling, styling and the menu. */
export function entryAttributes({ item, row }: Entry, focused: boolean) {
  return {
    'data-item': item.body.is,
    'data-row': row,
    'data-line': item.line,
    'data-hit': item.is_match ? '' : undefined,
    'aria-current': focused ? ('true' as const) : undefined,
  };
}
