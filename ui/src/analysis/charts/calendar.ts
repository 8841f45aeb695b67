/** The calendar heat map: one for each term, on one scale, and at most twelve months at a time. */

import { isoDay } from '../../text';
import type { AnalysisRow } from '../../types/AnalysisRow';
import type { Shown } from '../choices.svelte';
import { written } from '../periods';
import { figure, termNames } from '../words';
import type { Drawing } from './drawing';
import type { Look } from './look';

const LARGEST_CELL = 24;
const LEFT = 26;
const DAY_MS = 86_400_000;

const dayOf = ({ group }: AnalysisRow) => (group?.kind === 'period' ? group.from : '');
const monthNumber = (day: string) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7));

/** The years to choose from, and the one that is shown. None if all the days fit one calendar. */
export function calendarYears({ question, counts }: Shown, wanted: string | null) {
  const days = question.by === 'calendar' ? counts.rows.map(dayOf) : [];
  const fits = monthNumber(days.at(-1) ?? '') - monthNumber(days[0] ?? '') < 12;
  const years = fits ? [] : [...new Set(days.map((day) => day.slice(0, 4)))];
  return { years, year: years.find((year) => year === wanted) ?? years.at(-1) };
}

export function calendarChart(shown: Shown, look: Look, width: number, wantedYear: string | null): Drawing {
  const { question, counts } = shown;
  const { year } = calendarYears(shown, wantedYear);
  const rows = counts.rows.filter((row) => dayOf(row).startsWith(year ?? ''));
  const days = rows.map(dayOf);
  const first = year ? `${year}-01-01` : `${days[0]?.slice(0, 7) ?? ''}-01`;
  const last = year ? `${year}-12-31` : isoDay(new Date(0, monthNumber(days.at(-1) ?? '') - 1900 * 12, 0));
  const weeks = Math.ceil((Date.parse(last) - Date.parse(first)) / DAY_MS / 7) + 1;
  const cell = Math.min(Math.floor((width - LEFT - 2) / weeks), LARGEST_CELL);
  const each = cell * 7 + 58;
  const valueOf = ({ figures }: AnalysisRow, term: number) =>
    figures[term]?.lines ? figures[term][question.measure] : null;
  const most = counts.rows.reduce(
    (max, row) => Math.max(max, ...counts.terms.map((_, term) => valueOf(row, term) ?? 0)),
    0,
  );
  const label = { color: look.muted, fontSize: 11 };
  // 2023 began on a Sunday, as ECharts' list of weekdays does.
  const names = (length: number, name: (n: string) => string) =>
    Array.from({ length }, (_, n) => name(String(n + 1).padStart(2, '0')));
  return {
    height: each * counts.terms.length,
    rows,
    option: {
      calendar: counts.terms.map((_, term) => ({
        range: [first, last],
        top: term * each + 26,
        left: LEFT,
        cellSize: cell,
        itemStyle: { color: look.empty, borderColor: look.surface, borderWidth: 2 },
        splitLine: { show: false },
        yearLabel: { show: false },
        dayLabel: { ...label, firstDay: 1, margin: 8, nameMap: names(7, (n) => written(`2023-01-${n}`, 'weekday')) },
        monthLabel: { ...label, nameMap: names(12, (n) => written(`2023-${n}-01`, 'monthAlone')) },
      })),
      visualMap: counts.terms.map((_, term) => ({
        type: 'continuous',
        seriesIndex: term,
        min: 0,
        max: most || 1,
        hoverLink: false,
        orient: 'horizontal',
        left: LEFT,
        top: term * each + cell * 7 + 34,
        padding: 0,
        itemWidth: 10,
        itemHeight: 90,
        text: [
          `${figure(most, question.measure)}   ${shown.counts.terms.length > 1 ? (termNames(question)[term] ?? '') : ''}`,
          '0',
        ],
        textStyle: label,
        inRange: { color: [look.series(term)], colorAlpha: [0.2, 1] },
      })),
      series: counts.terms.map((_, term) => ({
        type: 'heatmap',
        coordinateSystem: 'calendar',
        calendarIndex: term,
        data: rows.map((row) => [dayOf(row), valueOf(row, term) ?? '-']),
        itemStyle: { borderColor: look.surface, borderWidth: 2 },
      })),
    },
  };
}
