/** Bar charts: upright along time, and on their side for named groups, whose names need the room. */

import { count } from '../../text';
import type { AnalysisRow } from '../../types/AnalysisRow';
import type { Shown } from '../choices.svelte';
import { tickName } from '../periods';
import { barValue, figure, rowName } from '../words';
import type { Drawing } from './drawing';
import type { Look } from './look';

const MOST_SIDEWAYS_BARS = 60;
const MOST_FILES = 20;
/** With more bars than this, several terms are easier to follow as lines. */
const MOST_MINGLED_BARS = 90;
const MOST_LABELLED_BARS = 24;
const LONGEST_PATH = 34;

export function timeChart(shown: Shown, look: Look): Drawing {
  const { rows, interval, terms } = shown.counts;
  const { moods } = shown.question;
  const bars = rows.length * terms.length;
  const ticks = rows.map(({ group }, index) =>
    group?.kind === 'period' ? tickName(group, interval, rows.length, index === 0) : '',
  );
  const asLines = !moods && terms.length > 1 && bars > MOST_MINGLED_BARS;
  return {
    height: 250,
    rows,
    option: {
      grid: { left: 4, right: 12, top: 22, bottom: 4 },
      xAxis: { ...groupAxis(ticks, look), axisLabel: { color: look.muted, hideOverlap: true, padding: [0, 6] } },
      yAxis: valueAxis(shown, look),
      series: terms.map((_, term) =>
        asLines
          ? line(shown, term, look)
          : series(shown, rows, term, look, !moods && bars <= MOST_LABELLED_BARS ? 'top' : null),
      ),
    },
  };
}

export function groupChart(shown: Shown, look: Look, width: number): Drawing {
  const { question, counts } = shown;
  const abreast = question.moods ? 1 : counts.terms.length;
  const most = Math.floor(MOST_SIDEWAYS_BARS / abreast);
  const rows = counts.rows.slice(0, question.by === 'file' ? Math.min(most, MOST_FILES) : Math.max(most, MOST_FILES));
  const names = rows.map((row) => (question.by === 'file' ? pathEnd(rowName(row, shown)) : rowName(row, shown)));
  const rowHeight = abreast === 1 ? 28 : abreast * 15 + 14;
  return {
    height: rows.length * rowHeight + 36,
    rows,
    option: {
      grid: { left: 4, right: 56, top: 8, bottom: 4 },
      xAxis: valueAxis(shown, look),
      yAxis: {
        ...groupAxis(names, look),
        inverse: true,
        axisLabel: { color: look.text, interval: 0, width: width * 0.42, overflow: 'truncate' },
      },
      series: counts.terms.map((_, term) => series(shown, rows, term, look, 'right')),
    },
  };
}

/** Paths differ at their end, so a long one loses its first folders. */
function pathEnd(path: string): string {
  const names = path.split('/');
  while (names.length > 1 && names.join('/').length > LONGEST_PATH) names.shift();
  const end = names.join('/');
  return end === path ? path : `…/${end}`;
}

function groupAxis(data: string[], look: Look) {
  return { type: 'category' as const, data, axisTick: { show: false }, axisLine: { lineStyle: { color: look.axis } } };
}

function valueAxis({ question }: Shown, look: Look) {
  return {
    type: 'value' as const,
    minInterval: question.measure === 'rate' ? 0 : 1,
    splitNumber: 4,
    axisLabel: { color: look.muted, hideOverlap: true, formatter: (n: number) => (n < 1000 ? String(n) : count(n)) },
    splitLine: { lineStyle: { color: look.border } },
  };
}

function series({ question }: Shown, rows: AnalysisRow[], term: number, look: Look, labels: 'top' | 'right' | null) {
  const values = rows.map((row) => barValue(row, term, question.measure));
  return {
    type: 'bar' as const,
    data: values,
    color: look.series(term),
    barMaxWidth: labels === 'right' ? 16 : 44,
    barMinHeight: 2,
    ...(question.moods && { stack: 'moods' }),
    barGap: '12%',
    barCategoryGap: '24%',
    label: {
      show: labels !== null && !question.moods,
      position: labels ?? 'top',
      color: look.text,
      fontSize: 11,
      formatter: ({ dataIndex }: { dataIndex: number }) => figure(values[dataIndex] ?? null, question.measure),
    },
  };
}

function line({ question, counts }: Shown, term: number, look: Look) {
  return {
    type: 'line' as const,
    data: counts.rows.map(({ figures }) => figures[term]?.[question.measure] ?? null),
    color: look.series(term),
    symbol: 'circle',
    symbolSize: counts.rows.length > 120 ? 3 : 6,
    showAllSymbol: true,
    lineStyle: { width: 1.5 },
  };
}
