/** From an analysis to what ECharts draws, on screen and in an exported picture. */

import type { AnalysisRow } from '../../types/AnalysisRow';
import type { Shown } from '../choices.svelte';
import { figuresText, rowName, seriesNames } from '../words';
import { groupChart, timeChart } from './bars';
import { calendarChart } from './calendar';
import type { Option } from './echarts';
import type { Look } from './look';

export interface Drawing {
  height: number;
  /** Those that are drawn. Each term is a series with one item for each of them. */
  rows: AnalysisRow[];
  option: Option;
}

export function draw(shown: Shown, look: Look, width: number, year: string | null): Drawing {
  const { by } = shown.question;
  const chart = by === 'time' ? timeChart : by === 'calendar' ? calendarChart : groupChart;
  const { height, rows, option } = chart(shown, look, width, year);
  const tooltip: Option['tooltip'] = {
    trigger: by === 'calendar' ? 'item' : 'axis',
    axisPointer: { type: 'shadow', shadowStyle: { color: look.hover, opacity: 1 } },
    appendTo: 'body',
    transitionDuration: 0,
    backgroundColor: 'var(--surface-raised)',
    borderColor: 'var(--border)',
    textStyle: { color: 'var(--text)', fontSize: 12, fontFamily: 'var(--font)' },
    extraCssText: 'box-shadow: var(--shadow); max-width: 420px; white-space: normal; overflow-wrap: anywhere',
    formatter: (items) => tip(shown, rows[[items].flat()[0]?.dataIndex ?? -1]),
  };
  return { height, rows, option: { ...option, tooltip, animation: false, textStyle: { fontFamily: look.font } } };
}

/** An element, because ECharts would read a string as HTML, and names come from the workspace. */
function tip(shown: Shown, row: AnalysisRow | undefined): HTMLElement {
  const box = document.createElement('div');
  if (!row) return box;
  const names = seriesNames(shown);
  const lines = row.figures.map((figures, term) => `${names[term] ?? ''}\u2003${figuresText(figures)}`);
  box.innerText = [rowName(row, shown), ...lines].join('\n');
  return box;
}
