/** The plain choices behind a search's filters, and a search put into words. */

import { day, days, isoDay, t } from '../text';
import type { SearchRequest } from '../types/SearchRequest';
import { tabName } from './tabs';

export const FILE_TYPES = [
  { kind: 'all', pattern: '' },
  { kind: 'notes', pattern: '*.{md,markdown,txt}' },
  { kind: 'data', pattern: '*.{json,jsonl,csv,tsv,yaml,yml,toml}' },
  {
    kind: 'code',
    pattern: '*.{py,ipynb,js,jsx,ts,tsx,vue,svelte,html,css,rs,go,java,cs,c,h,cpp,sql,cypher,sh,bat,ps1}',
  },
] as const;

export function fileTypeName(pattern: string): string {
  const known = FILE_TYPES.find((type) => type.pattern === pattern);
  return known ? t.search.fileTypes[known.kind] : pattern;
}

export type Dates = Pick<SearchRequest, 'date_from' | 'date_to'>;

export function datePresets(): { label: string; dates: Dates }[] {
  const now = new Date();
  const [year, month, date] = [now.getFullYear(), now.getMonth(), now.getDate()];
  const between = (from: Date, to: Date) => ({ date_from: isoDay(from), date_to: isoDay(to) });
  const words = t.search.datePresets;
  return [
    { label: words.any, dates: { date_from: null, date_to: null } },
    { label: words.today, dates: between(now, now) },
    { label: words.week, dates: between(new Date(year, month, date - 6), now) },
    { label: words.month, dates: between(new Date(year, month, date - 29), now) },
    { label: words.lastMonth, dates: between(new Date(year, month - 1, 1), new Date(year, month, 0)) },
    { label: words.year, dates: between(new Date(year, 0, 1), new Date(year, 11, 31)) },
  ];
}

export function sameDates(a: Dates, b: Dates): boolean {
  return a.date_from === b.date_from && a.date_to === b.date_to;
}

/** `null` without a date filter. */
export function datesName(dates: Dates): string | null {
  const { date_from: from, date_to: to } = dates;
  if (from === null) return to === null ? null : t.search.until(day(to));
  if (to === null) return t.search.since(day(from));
  const preset = datePresets().find((preset) => sameDates(preset.dates, dates));
  return preset?.label ?? days(from, to);
}

export const CONDITIONS = ['all_of', 'any_of', 'none_of'] as const;
export type Condition = (typeof CONDITIONS)[number];

export const SWITCHES = ['case_sensitive', 'whole_word', 'exact_forms'] as const;

/** Everything about a search but its query, for the history. */
export function describe(request: SearchRequest): string {
  const { terms } = request;
  return [
    tabName(request),
    ...CONDITIONS.flatMap((kind) => terms[kind].map((term) => `${t.search.conditions[kind]} ${term}`)),
    request.file_pattern && fileTypeName(request.file_pattern),
    datesName(request),
    request.speaker && t.search.saidBy[request.speaker],
    ...SWITCHES.map((name) => terms[name] && t.search.switches[name].label),
    terms.mode !== 'auto' && t.search.modes[terms.mode].label,
  ]
    .filter(Boolean)
    .join(' · ');
}
