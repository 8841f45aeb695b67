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
