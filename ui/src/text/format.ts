/** Numbers, sizes and dates as the window's language writes them. `Intl` is avoided, as its first use delays the launch. */

import { locale } from './locale.svelte';

/** `1,398`, in both languages. */
export function count(n: number): string {
  return String(n).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 file`, `2 files`: for the English dictionary. */
export function plural(n: number, one: string, many = `${one}s`): string {
  return `${count(n)} ${n === 1 ? one : many}`;
}

export function fileSize(bytes: number): string {
  const units = ['B', 'KB', 'MB', 'GB', 'TB'];
  const step = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  const size = bytes / 1024 ** step;
  return `${size.toFixed(step > 0 && size < 10 ? 1 : 0)} ${units[step] ?? ''}`;
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** A day (`2026-03-04`) or a moment (in milliseconds) as `3月4日` or `Mar 4`, with the year unless it is this one. */
export function day(when: string | number): string {
  const date = new Date(typeof when === 'string' ? `${when}T00:00` : when);
  if (Number.isNaN(date.getTime())) return String(when);
  const [year, month, number] = [date.getFullYear(), date.getMonth(), date.getDate()];
  const isThisYear = year === new Date().getFullYear();
  if (locale.language === 'zh') return `${isThisYear ? '' : `${year}年`}${month + 1}月${number}日`;
  return `${MONTHS[month] ?? ''} ${number}${isThisYear ? '' : `, ${year}`}`;
}

/** Two days as `3月4日 – 3月9日`, or one if they are the same. */
export function days(from: string, to: string): string {
  return from === to ? day(from) : `${day(from)} – ${day(to)}`;
}

/** The local day of a date, as `2026-03-04`. */
export function isoDay(date: Date): string {
  const pad = (n: number) => String(n).padStart(2, '0');
  return `${String(date.getFullYear())}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
}
