/** What an item's menu offers of quotes, and how marks look. */

import Check from 'icon:check.svelte';
import CircleHelp from 'icon:circle-question-mark.svelte';
import NotebookPen from 'icon:notebook-pen.svelte';
import Star from 'icon:star.svelte';
import StarOff from 'icon:star-off.svelte';
import X from 'icon:x.svelte';

import type { MenuItem } from '../controls/menu';
import { dialogs } from '../stores/dialogs.svelte';
import { quotes } from '../stores/quotes.svelte';
import { t } from '../text';
import type { Item } from '../types/Item';
import type { Unit } from '../types/Unit';

export const MARKS = [
  { mark: 'right', icon: Check },
  { mark: 'wrong', icon: X },
  { mark: 'unsure', icon: CircleHelp },
] as const;

/** Keeps an item, or opens the note and the mark of one that is kept. */
export function pressStar(path: string, item: Item, unit: Unit) {
  const star = quotes.starOf(path, item);
  if (star) dialogs.open({ kind: 'quote', id: star.quote });
  else void quotes.keep({ path, unit, id: item.id });
}

export function quoteActions(path: string, item: Item, unit: Unit): MenuItem[] {
  const [star, select] = [quotes.starOf(path, item), () => pressStar(path, item, unit)];
  if (!star) return [{ label: t.quotes.keep, icon: Star, select }];
  return [
    { label: t.quotes.annotate, icon: NotebookPen, select },
    { label: t.quotes.remove, icon: StarOff, select: () => void quotes.delete(star.quote, t.quotes.removed) },
  ];
}
