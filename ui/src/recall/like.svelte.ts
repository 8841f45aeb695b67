/** "More like this": a search by meaning for all that an item says. */

import Sparkles from 'icon:sparkles.svelte';

import { api } from '../api';
import type { MenuItem } from '../controls/menu';
import { notices } from '../stores/notices.svelte';
import { BLANK, search } from '../stores/search.svelte';
import { t } from '../text';
import type { Item } from '../types/Item';
import type { Unit } from '../types/Unit';

/** The search box takes only the beginning of a long text. */
const LONGEST_IN_BOX = 120;

/** Each item's whole text, by what stands for it in the box. */
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- an entry is made before its query is
const wholeTexts = new Map<string, string>();

/** The text of the item that this query came from, if it came from one. */
export const originalOf = (query: string) => wholeTexts.get(query);

async function findLike(path: string, item: Item) {
  const text = await api.passageText(path, 'passage', item.id);
  const query = Array.from(text.replace(/\s+/g, ' ').trim()).slice(0, LONGEST_IN_BOX).join('');
  if (!query) return;
  wholeTexts.set(query, text);
  search.follow({ ...BLANK, terms: { ...BLANK.terms, query } });
  search.view = 'meaning';
}

export function moreLikeThis(path: string, item: Item, unit: Unit): MenuItem[] {
  const select = () => void findLike(path, item).catch(notices.fail);
  return unit === 'passage' ? [{ label: t.recall.moreLikeThis, icon: Sparkles, select }] : [];
}
