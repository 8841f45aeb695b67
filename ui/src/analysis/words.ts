/** An analysis in words, the same in its chart, its table and its exports. */

import { describe } from '../search/filters';
import { search } from '../stores/search.svelte';
import { voices } from '../stores/voices.svelte';
import { count, t } from '../text';
import type { Amount } from '../types/Amount';
import type { AnalysisRow } from '../types/AnalysisRow';
import type { Breakdown } from '../types/Breakdown';
import type { Figures } from '../types/Figures';
import type { Measure } from '../types/Measure';
import type { Question } from '../types/Question';
import type { SearchRequest } from '../types/SearchRequest';
import type { FiguresTable } from '../types/FiguresTable';
import type { Shown } from './choices.svelte';
import { periodName } from './periods';

export function hasQuery({ terms }: SearchRequest): boolean {
  return (terms.mode === 'auto' ? terms.query.trim() : terms.query) !== '';
}

export function termNames({ request, compared }: Pick<Question, 'request' | 'compared'>): string[] {
  const { query, any_of } = request.terms;
  const own = [query.trim() || query, ...any_of].filter(Boolean).join(t.analysis.or);
  return [own || t.analysis.everything, ...compared];
}

/** The terms, or the emotions that stand in their place. */
export function seriesNames({ question, counts }: Shown): string[] {
  return question.moods ? counts.terms.map(({ emotion }) => emotion ?? '') : termNames(question);
}

/** A request in words, for an export. */
export function about(request: SearchRequest): string[] {
  return [hasQuery(request) ? request.terms.query.trim() : '', describe(request)].filter(Boolean);
}

export function rowName({ group, title }: AnalysisRow, { question, counts }: Shown): string {
  switch (group?.kind) {
    case 'period':
      return periodName(group, counts.interval);
    case 'chapter':
      return title ?? group.name;
    case 'file':
      return group.path;
    case 'scope':
      return t.common.scopes[group.scope];
    case 'speaker':
      return group.speaker === 'character' || group.speaker === 'user'
        ? t.common.speakers[group.speaker]
        : (title ?? group.speaker);
    case 'value':
      return question.by === 'companion' ? voices.nameOf(title ?? group.value) : (title ?? group.value);
    case undefined:
      return t.analysis.rests[question.by];
  }
}

/** `null` where there is no bar to draw. */
export function barValue({ figures }: AnalysisRow, term: number, measure: Measure): number | null {
  return figures[term]?.lines ? figures[term][measure] : null;
}

/** A small rate keeps two digits, so that it never reads as none. */
export function figure(value: number | null, measure: Measure): string {
  if (value === null) return '–';
  if (measure !== 'rate' || value === 0) return count(value);
  return value < 1 ? value.toPrecision(2) : value.toFixed(1);
}

/** Without a query, nothing is mentioned. */
export function amountText({ lines, mentions }: Amount): string {
  return search.hasQuery && lines > 0 ? t.analysis.amount(lines, mentions) : t.analysis.lines(lines);
}

export function figuresText({ rate, ...amounts }: Figures): string {
  const amount = amountText(amounts);
  return rate === null ? amount : `${amount} · ${t.analysis.rate(figure(rate, 'rate'))}`;
}

export function measureText(figures: Figures, measure: Measure): string {
  return measure === 'rate' ? t.analysis.rate(figure(figures.rate, measure)) : t.analysis[measure](figures[measure]);
}

function isByTime(by: Breakdown) {
  return by === 'time' || by === 'calendar';
}

export function chartTitle({ question, counts }: Shown): string {
  const group = t.analysis.each[isByTime(question.by) ? counts.interval : question.by];
  return t.analysis.title(
    question.moods ? t.analysis.breakdowns.emotion : t.analysis.measures[question.measure],
    group,
  );
}

/** One term has room for all its figures. Several show the chosen measure side by side. */
export function figuresTable(shown: Shown): FiguresTable {
  const { question, counts } = shown;
  const { measure, request } = question;
  const all: Measure[] = measure === 'rate' ? ['lines', 'mentions', 'rate'] : ['lines', 'mentions'];
  const names = seriesNames(shown);
  const column = (term: number, each: Measure) => ({
    heading:
      question.moods && !hasQuery(request)
        ? (names[term] ?? '')
        : t.analysis.column(names[term] ?? '', t.analysis.measures[each]),
    term,
    measure: each,
  });
  const values = counts.rows.flatMap((row) =>
    row.group?.kind === 'value' ? [[row.group.value, rowName(row, shown)] as const] : [],
  );
  return {
    title: chartTitle(shown),
    heading: isByTime(question.by) ? t.analysis.periodHeadings[counts.interval] : t.analysis.breakdowns[question.by],
    columns:
      names.length === 1 && hasQuery(request)
        ? all.map((each) => column(0, each))
        : names.map((_, term) => column(term, measure)),
    characters: t.analysis.characters,
    rest: t.analysis.rests[question.by],
    names:
      question.by === 'scope'
        ? t.common.scopes
        : question.by === 'speaker'
          ? t.common.speakers
          : Object.fromEntries(values),
    search: t.exports.wording.search,
    about: [...about(request), copiesText(shown)],
  };
}

/** What the chart leaves out. An exported picture says it too. */
export function omissions(shown: Shown, charted: number): string[] {
  const { question, counts } = shown;
  const names = seriesNames(shown);
  const rest = (counts.rest?.figures ?? []).flatMap(({ lines }, term) => {
    const amount = t.analysis.lines(lines);
    return lines === 0 ? [] : [names.length > 1 ? t.analysis.column(amount, names[term] ?? '') : amount];
  });
  const partly = question.by === 'calendar' ? t.analysis.daysOfYear : t.analysis.firstRows;
  return [
    charted < counts.rows_total ? partly(charted, counts.rows_total) : '',
    rest.length > 0 ? t.analysis.notCharted(t.analysis.rests[question.by], rest) : '',
    counts.emotions_left_out > 0 ? t.analysis.rarerEmotions(counts.emotions_left_out) : '',
    question.moods || question.by === 'emotion' ? t.analysis.severalEmotions : '',
  ].filter(Boolean);
}

export function copiesText({ question, counts }: Shown): string {
  const copies = counts.terms.reduce((sum, term) => sum + term.copies, 0);
  if (question.include_copies) return t.analysis.copiesIncluded;
  return copies > 0 ? t.analysis.copiesLeftOut(copies) : t.analysis.noCopies;
}
