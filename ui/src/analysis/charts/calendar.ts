/** The calendar heat map: one for each term, with a scale of its own, and at most twelve months at a time. */

import { isoDay } from '../../text';
import type { AnalysisRow } from '../../types/AnalysisRow';
import type { Shown } from '../choices.svelte';
import { written } from '../periods';
import { barValue, figure, seriesNames } from '../words';
import type { Drawing } from './drawing';
import type { Look } from './look';

const LARGEST_CELL = 22;
/** The room around a calendar: weekdays on its left, its heading and months above, its scale below. */
const [LEFT, RIGHT, ABOVE, BELOW] = [26, 20, 48, 34];
const WEEK_MS = 7 * 86_400_000;
/** The scale ends at this share of the days, so that a few extreme ones do not turn all the others pale. */
const WITHIN_SCALE = 0.97;

const dayOf = ({ group }: AnalysisRow) => (group?.kind === 'period' ? group.from : '');
const yearOf = (day: string) => Number(day.slice(0, 4));
const monthOf = (day: string) => Number(day.slice(5, 7));

/** The years to choose from, and the one that is shown. None if all the days fit one calendar. */
export function calendarYears({ question, counts }: Shown, wanted: string | null) {
  const days = question.by === 'calendar' ? counts.rows.map(dayOf) : [];
  const [first, last] = [days[0] ?? '', days.at(-1) ?? ''];
  const fits = (yearOf(last) - yearOf(first)) * 12 + monthOf(last) - monthOf(first) < 12;
  const years = fits ? [] : [...new Set(days.map((day) => day.slice(0, 4)))];
  return { years, year: years.find((year) => year === wanted) ?? years.at(-1) };
}

export function calendarChart(shown: Shown, look: Look, width: number, wantedYear: string | null): Drawing {
  const { year } = calendarYears(shown, wantedYear);
  const rows = shown.counts.rows.filter((row) => dayOf(row).startsWith(year ?? ''));
  const [first, last] = year ? [`${year}-01-01`, `${year}-12-31`] : wholeMonths(rows.map(dayOf));
  const months = [...new Set([first, last].map((day) => written(day, 'month')))].join(' – ');

  const weeks = Math.ceil((Date.parse(last) - Date.parse(first)) / WEEK_MS) + 1;
  const cell = Math.max(Math.min(Math.floor((width - LEFT) / weeks), LARGEST_CELL), 4);
  const box = { width: LEFT + Math.max(weeks * cell, 200) + RIGHT, height: ABOVE + 7 * cell + BELOW };
  const across = Math.max(Math.floor((width + RIGHT) / box.width), 1);
  const calendars = seriesNames(shown).map((name, term) => ({
    name,
    term,
    left: (term % across) * box.width + LEFT,
    top: Math.floor(term / across) * box.height + ABOVE,
  }));

  const label = { color: look.muted, fontSize: 11 };
  const gaps = { borderColor: look.surface, borderWidth: 2 };
  return {
    height: Math.ceil(calendars.length / across) * box.height,
    rows,
    option: {
      title: calendars.map(({ name, left, top }) => ({
        text: `${name} · ${months}`,
        left: left - LEFT,
        top: top - ABOVE + 6,
        padding: 0,
        textStyle: { color: look.text, fontSize: 12, fontWeight: 400, width: box.width - RIGHT, overflow: 'truncate' },
      })),
      calendar: calendars.map(({ left, top }) => ({
        range: [first, last],
        left,
        top,
        cellSize: cell,
        itemStyle: { color: look.empty, ...gaps },
        splitLine: { show: false },
        yearLabel: { show: false },
        // 2023 began on a Sunday, as ECharts' list of weekdays does.
        dayLabel: { ...label, firstDay: 1, margin: 8, nameMap: upTo(7).map((n) => written(`2023-01-${n}`, 'weekday')) },
        monthLabel: { ...label, nameMap: upTo(12).map((n) => written(`2023-${n}-01`, 'monthAlone')) },
      })),
      visualMap: calendars.map(({ term, left, top }) => ({
        ...scale(shown, term),
        type: 'continuous',
        seriesIndex: term,
        hoverLink: false,
        orient: 'horizontal',
        left,
        top: top + 7 * cell + 8,
        padding: 0,
        itemWidth: 10,
        itemHeight: 90,
        textStyle: label,
        inRange: { color: [look.series(term)], colorAlpha: [0.15, 1] },
        outOfRange: { color: [look.surface] },
      })),
      series: calendars.map(({ term }) => ({
        type: 'heatmap',
        coordinateSystem: 'calendar',
        calendarIndex: term,
        data: rows.map((row) => [dayOf(row), barValue(row, term, shown.question.measure) ?? '-']),
        itemStyle: gaps,
      })),
    },
  };
}

function wholeMonths(days: string[]): [string, string] {
  const [first, last] = [days[0] ?? '', days.at(-1) ?? ''];
  return [`${first.slice(0, 7)}-01`, isoDay(new Date(yearOf(last), monthOf(last), 0))];
}

/** Over all the years, so that they can be compared. */
function scale({ question: { measure }, counts }: Shown, term: number) {
  const values = counts.rows.flatMap((row) => barValue(row, term, measure) ?? []).sort((a, b) => a - b);
  const max = values[Math.floor(values.length * WITHIN_SCALE)] || 1;
  return { min: 0, max, text: [figure(max, measure) + (values.some((value) => value > max) ? '+' : ''), '0'] };
}

function upTo(last: number): string[] {
  return Array.from({ length: last }, (_, index) => String(index + 1).padStart(2, '0'));
}
