/** How the names and times in the lab's records are worded. What the dictionaries do not know stays as it is. */

import { day, t } from '../text';
import type { Message } from '../types/Message';
import type { Part } from '../types/Part';

export function plain(parts: Part[]): string {
  return parts.map(({ text }) => text).join('');
}

/** The dictionary's word for a name, unless the name holds a match, which has to stay in sight. */
export function worded(parts: Part[], words: Record<string, string>): Part[] {
  const name = plain(parts).toLowerCase();
  const word = Object.hasOwn(words, name) && parts.every(({ term }) => term === null) ? words[name] : undefined;
  return word === undefined ? parts : [{ text: word, term: null }];
}

export function speakerOf({ name, speaker, role }: Message): Part[] {
  if (name.length > 0) return name;
  return worded([{ text: speaker ? t.common.speakers[speaker] : role, term: null }], t.reader.roles);
}

/** The `20:15` of `2026-03-04T20:15`. */
export function clock(time: string): string {
  return time.slice(11);
}

export function moment(time: string): string {
  return `${day(time.slice(0, 10))} ${clock(time)}`;
}

export function abridged(text: string, most: number): string {
  const characters = Array.from(text.slice(0, 2 * most + 2));
  return characters.length > most ? `${characters.slice(0, most).join('')}…` : text;
}
