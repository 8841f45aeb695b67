/** How the names and times in the lab's records are worded. What the dictionaries do not know stays as it is. */

import { day, t } from '../text';
import type { Card } from '../types/Card';
import type { Item } from '../types/Item';
import type { Part } from '../types/Part';
import type { BodyOf } from './views/entries';

export function plain(parts: Part[]): string {
  return parts.map(({ text }) => text).join('');
}

export function word(name: string, words: Record<string, string>): string {
  const key = name.toLowerCase();
  return (Object.hasOwn(words, key) ? words[key] : undefined) ?? name;
}

/** The dictionary's word for a name, unless the name holds a match, which has to stay in sight. */
export function worded(parts: Part[], words: Record<string, string>): Part[] {
  return parts.every(({ term }) => term === null) ? [{ text: word(plain(parts), words), term: null }] : parts;
}

export function speakerOf({ name, speaker, role }: BodyOf<'message'>): string {
  return name ?? (speaker ? t.common.speakers[speaker] : word(role, t.reader.roles));
}

/** Whom a memory is about. */
export function ownerOf({ owner, companion }: Card): string {
  if (!owner) return '';
  return (owner === 'character' && companion) || t.common.speakers[owner];
}

/** Its day and its time, without a day that goes without saying. */
export function momentOf({ date, time }: Item, known?: string | null): string {
  return [date && date !== known && day(date), time].filter(Boolean).join(' ');
}

/** The page, slide, sheet or heading that it is on or under. */
export function sectionOf(item: Item | undefined): string {
  const location = item?.location;
  if (!location) return '';
  if ('page' in location) return t.reader.page(location.page);
  if ('slide' in location) return t.reader.slide(location.slide);
  return 'sheet' in location ? location.sheet.name : location.heading;
}

/** The page, slide or sheet that it is on. */
export function leafOf(item: Item | undefined): string {
  return item?.location && 'heading' in item.location ? '' : sectionOf(item);
}

/** A confidence or a score. */
export function share(value: number): string {
  return String(Math.round(value * 100) / 100);
}

export function abridged(text: string, most: number): string {
  const characters = Array.from(text.slice(0, 2 * most + 2));
  return characters.length > most ? `${characters.slice(0, most).join('')}…` : text;
}
