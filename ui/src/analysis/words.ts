/** An analysis in words, the same in its chart, its table and its exports. */

import { count, t } from '../text';
import type { AnalysisRow } from '../types/AnalysisRow';
import type { Breakdown } from '../types/Breakdown';
import type { Figures } from '../types/Figures';
import type { Measure } from '../types/Measure';
import type { Question } from '../types/Question';
import type { TableLayout } from '../types/TableLayout';
import type { Shown } from './choices.svelte';
import { periodName } from './periods';

export function termNames({ request: { terms }, compared }: Pick<Question, 'request' | 'compared'>): string[] {
  return [[terms.query.trim() || terms.query, ...terms.any_of].join(t.analysis.or), ...compared];
}

export function rowName({ group, title }: AnalysisRow, { question, counts }: Shown): string {
  switch (group?.kind) {
    case 'period':
      return periodName(group, counts.unit);
    case 'chapter':
      return title ?? group.name;
    case 'file':
      return group.path;
    case 'scope':
      return t.common.scopes[group.scope];
    case 'speaker':
      return t.common.speakers[group.speaker];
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

export function figuresText({ lines, mentions, rate }: Figures): string {
  if (lines === 0) return t.analysis.lines(0);
  const amount = t.analysis.amount(lines, mentions);
  return rate === null ? amount : `${amount} · ${t.analysis.rate(figure(rate, 'rate'))}`;
}

export function measureText(figures: Figures, measure: Measure): string {
  return measure === 'rate' ? t.analysis.rate(figure(figures.rate, measure)) : t.analysis[measure](figures[measure]);
}

function isByTime(by: Breakdown) {
  return by === 'time' || by === 'calendar';
}

export function chartTitle({ question, counts }: Shown): string {
  const group = t.analysis.each[isByTime(question.by) ? counts.unit : question.by];
  return t.analysis.title(t.analysis.measures[question.measure], group);
}

/** One term has room for all its figures. Several show the chosen measure side by side. */
export function tableLayout({ question, counts }: Shown): TableLayout {
  const { measure } = question;
  const measures: Measure[] = measure === 'rate' ? ['lines', 'mentions', 'rate'] : ['lines', 'mentions'];
  const names = termNames(question);
  return {
    heading: isByTime(question.by) ? t.analysis.periodHeadings[counts.unit] : t.analysis.breakdowns[question.by],
    columns:
      names.length === 1
        ? measures.map((each) => ({ heading: t.analysis.measures[each], term: 0, measure: each }))
        : names.map((name, term) => ({
            heading: t.analysis.column(name, t.analysis.measures[measure]),
            term,
            measure,
          })),
    characters: t.analysis.characters,
    rest: t.analysis.rests[question.by],
    names: { ...t.common.scopes, ...t.common.speakers },
  };
}

/** What the chart leaves out. An exported picture says it too. */
export function omissions(shown: Shown, charted: number): string[] {
  const { question, counts } = shown;
  const names = termNames(question);
  const rest = (counts.rest?.figures ?? []).flatMap(({ lines }, term) => {
    const amount = t.analysis.lines(lines);
    return lines === 0 ? [] : [names.length > 1 ? t.analysis.column(amount, names[term] ?? '') : amount];
  });
  const partly = question.by === 'calendar' ? t.analysis.daysOfYear : t.analysis.firstRows;
  return [
    charted < counts.rows_total ? partly(charted, counts.rows_total) : '',
    rest.length > 0 ? t.analysis.notCharted(t.analysis.rests[question.by], rest) : '',
  ].filter(Boolean);
}

export function copiesText({ question, counts }: Shown): string {
  const copies = counts.terms.reduce((sum, term) => sum + term.copies, 0);
  if (question.include_copies) return t.analysis.copiesIncluded;
  return copies > 0 ? t.analysis.copiesLeftOut(copies) : t.analysis.noCopies;
}
