/** How the memory page words exports, chapters, caveats and what rows are chosen by. */

import { nameOf } from '../paths';
import { word } from '../reader/words';
import { day, t } from '../text';
import type { Caveat } from '../types/Caveat';
import type { Facet } from '../types/Facet';
import type { FacetValue } from '../types/FacetValue';
import type { Log } from '../types/Log';
import type { MemorySummary } from '../types/MemorySummary';

export function logName({ path, date, time }: Log): string {
  return date ? [day(date), time].filter(Boolean).join(' ') : nameOf(path);
}

/** A chapter's title, or the day of a conversation. */
export function sourceName(id: string, { titles }: MemorySummary): string {
  if (/^\d{4}-\d\d-\d\d$/.test(id)) return t.reader.chatOf(day(id));
  return id ? word(id, titles) : t.memory.unstated;
}

export function caveatText(caveat: Caveat): string {
  const named = 'path' in caveat ? { ...caveat, path: nameOf(caveat.path) } : caveat;
  // The type of the table pairs each code with its own caveat, which TypeScript cannot follow through the index.
  return (t.memory.caveats[caveat.code] as (caveat: Caveat) => string)(named);
}

export function facetName(facet: Facet): string {
  return facet === 'object' ? t.reader.object : t.reader.columns[facet];
}

export function valueName(facet: Facet, { value, name }: Omit<FacetValue, 'count'>, summary: MemorySummary): string {
  const words: Partial<Record<Facet, Record<string, string>>> = {
    owner: t.common.speakers,
    predicate: t.reader.predicates,
    status: t.reader.statuses,
    confidence: t.memory.confidences,
    entity_type: t.reader.entityTypes,
  };
  return facet === 'chapter' || !value ? sourceName(value, summary) : word(name, words[facet] ?? {});
}
