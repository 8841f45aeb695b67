/** Days, weeks and months in words. */

import { day, days, locale } from '../text';
import type { Period } from '../types/Period';
import type { Interval } from '../types/Interval';

export const INTERVALS = ['day', 'week', 'month'] as const;

const STYLES = {
  month: { year: 'numeric', month: 'short' },
  dayAlone: { month: 'short', day: 'numeric' },
  monthAlone: { month: 'short' },
  weekday: { weekday: 'narrow' },
} as const;

const formats = new Map<string, Intl.DateTimeFormat>();

export function written(date: string, style: keyof typeof STYLES): string {
  const midnight = new Date(`${date}T00:00`);
  if (Number.isNaN(midnight.getTime())) return date;
  const key = `${locale.tag} ${style}`;
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale.tag, STYLES[style]);
  formats.set(key, format);
  return format.format(midnight);
}

export function periodName({ from, to }: Period, interval: Interval): string {
  return interval === 'month' ? written(from, 'month') : days(from, to);
}

/** A short name for an axis. Only the first has its year, unless the axis is longer than one. */
export function tickName({ from }: Period, interval: Interval, periods: number, isFirst: boolean): string {
  if (interval === 'month') return written(from, 'month');
  return isFirst || periods > (interval === 'week' ? 52 : 365) ? day(from) : written(from, 'dayAlone');
}
