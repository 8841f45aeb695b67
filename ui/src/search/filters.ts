/** The plain choices behind a search's filters, and a search put into words. */

import { nameOf } from '../paths';
import { voices } from '../stores/voices.svelte';
import { day, days, isoDay, t } from '../text';
import type { Field } from '../types/Field';
import type { SearchRequest } from '../types/SearchRequest';
import type { Speaker } from '../types/Speaker';
import type { Summary } from '../types/Summary';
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

export const isRole = (speaker: string): speaker is Speaker => speaker === 'character' || speaker === 'user';

export function speakerName(speaker: string): string {
  return isRole(speaker) ? t.common.speakers[speaker] : speaker;
}

/** The change that gives a field this value, or takes its filter away. */
export function withField({ fields }: SearchRequest, field: Field, value?: string): Pick<SearchRequest, 'fields'> {
  const others = Object.fromEntries(Object.entries(fields).filter(([other]) => other !== field));
  return { fields: value === undefined ? others : { ...others, [field]: value } };
}

function valueName(field: Field, value: string): string {
  if (value === '') return t.search.noValue;
  if (field === 'companion') return voices.nameOf(value);
  const known: Partial<Record<Field, Record<string, string>>> = t.search.values;
  return new Map(Object.entries(known[field] ?? {})).get(value.toLowerCase()) ?? value;
}

/** A part of a request that is shown as a chip, with the change that takes it away. */
export interface Limit {
  key: string;
  prefix?: string;
  text: string;
  without: Partial<SearchRequest>;
}

/** What narrows a search besides its tab, its conditions, and the filters that show on their own buttons. */
export function limitsOf(request: SearchRequest): Limit[] {
  const { files, left_out } = request;
  const words = t.search;
  const fields = (Object.entries(request.fields) as [Field, string][]).map(([field, value]) => ({
    key: field,
    prefix: words.fields[field],
    text: valueName(field, value),
    without: withField(request, field),
  }));
  const all: (Limit | false)[] = [
    request.unit === 'line' && { key: 'unit', text: words.rawText, without: { unit: 'passage' } },
    files.length > 0 && {
      key: 'files',
      prefix: words.inFolder,
      text: words.someFiles(nameOf(files[0] ?? ''), files.length),
      without: { files: [] },
    },
    ...fields,
    request.speaker === '' && { key: 'speaker', text: words.only.no_speaker, without: { speaker: null } },
    request.undated && { key: 'undated', text: words.only.no_date, without: { undated: false } },
    left_out !== null && { key: 'left_out', text: words.only[left_out], without: { left_out: null } },
    request.skip_copies && { key: 'copies', text: words.withoutCopies, without: { skip_copies: false } },
  ];
  return all.filter((limit) => limit !== false);
}

/** The reasons for which a search's filters leave matches out, each with how many. */
export function omissionsOf({ left_out }: Summary) {
  const reasons = ['context', 'no_speaker', 'no_date'] as const;
  return reasons.map((reason) => ({ reason, total: left_out[reason] })).filter(({ total }) => total > 0);
}

/** Everything about a search but its query, for the history. */
export function describe(request: SearchRequest): string {
  const { terms, speaker } = request;
  return [
    tabName(request),
    ...CONDITIONS.flatMap((kind) => terms[kind].map((term) => `${t.search.conditions[kind]} ${term}`)),
    request.file_pattern && fileTypeName(request.file_pattern),
    datesName(request),
    speaker && (isRole(speaker) ? t.search.saidBy[speaker] : t.search.saidByName(speaker)),
    ...limitsOf(request).map(({ prefix, text }) => (prefix ? `${prefix} ${text}` : text)),
    ...SWITCHES.map((name) => terms[name] && t.search.switches[name].label),
    terms.mode !== 'auto' && t.search.modes[terms.mode].label,
  ]
    .filter(Boolean)
    .join(' · ');
}
