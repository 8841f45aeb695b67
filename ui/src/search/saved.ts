/** Saving a search, and getting it back with its days counted from today. */

import { notices } from '../stores/notices.svelte';
import { sameSearch, search } from '../stores/search.svelte';
import { settings } from '../stores/settings.svelte';
import { t } from '../text';
import type { SavedDates } from '../types/SavedDates';
import type { SavedSearch } from '../types/SavedSearch';
import type { SearchRequest } from '../types/SearchRequest';
import { datePresets, describe, sameDates } from './filters';

const MOVING = { today: 'today', week: 'week', month: 'month', last_month: 'lastMonth', year: 'year' } as const;

function daysOf(dates: SavedDates) {
  return datePresets().find(({ label }) => label === t.search.datePresets[MOVING[dates]])?.dates;
}

export function requestOf({ request, dates }: SavedSearch): SearchRequest {
  return { ...request, ...(dates && daysOf(dates)) };
}

export function savedAs(request: SearchRequest): SavedSearch | undefined {
  return settings.current.saved.find((saved) => sameSearch(requestOf(saved), request));
}

/** What it is called, and under that all that the name leaves out. */
export function wordsOf(request: SearchRequest, name = ''): [title: string, detail: string] {
  const [title = '', ...rest] = [name, request.terms.query.trim(), describe(request)].filter(Boolean);
  return [title, rest.join(' · ')];
}

export function save(request: SearchRequest) {
  const fits = (dates: SavedDates) => sameDates({ ...request, ...daysOf(dates) }, request);
  const dates = (Object.keys(MOVING) as SavedDates[]).find(fits) ?? null;
  const kept = dates ? { ...request, date_from: null, date_to: null } : request;
  const sort = sameSearch(request, search.request) ? search.sort : null;
  settings.change({ kind: 'save', search: { request: kept, name: '', dates, sort }, at: null });
}

export function unsave(saved: SavedSearch) {
  const at = settings.current.saved.indexOf(saved);
  const [title] = wordsOf(requestOf(saved), saved.name);
  settings.change({ kind: 'unsave', search: saved });
  notices.say(t.settings.savedSearch.removed(title), () => settings.change({ kind: 'save', search: saved, at }));
}
