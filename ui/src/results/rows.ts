/** The rows that the result list draws for its matches. */

import type { Item } from '../types/Item';
import type { ResultGroup } from '../types/ResultGroup';
import type { ResultMatch } from '../types/ResultMatch';

export const PAGE = 100;

export interface Entry {
  group: ResultGroup;
  match: ResultMatch;
}

/** Each has the match that it belongs to, or that stands next to it. */
export type Row = Entry & {
  /** Its kind, and how many rows of that kind come before it. */
  slot: string;
} & (
    | { kind: 'file' }
    /** `above` is the item that it follows on from. */
    | { kind: 'item'; item: Item; above: Item | undefined }
    /** Matches after `match` that have not been fetched. */
    | { kind: 'gap'; from: number; count: number }
  );

export type ItemRow = Extract<Row, { kind: 'item' }>;

export function entriesOf(groups: ResultGroup[]): Entry[] {
  return groups.flatMap((group) => group.matches.map((match) => ({ group, match })));
}

export const isMatch = (row: Row) => row.kind === 'item' && row.item.is_match;

/** The same for a row before and after its file is edited elsewhere. */
export function rowKey(row: Row): string {
  const own = row.kind === 'item' ? row.item.id : row.kind;
  return `${row.match.id} ${own} ${row.group.path}`;
}

export function rowsOf(entries: Entry[], folded: ReadonlySet<string>): Row[] {
  const rows: Row[] = [];
  const seen = { file: 0, item: 0, gap: 0 };
  const next = <Kind extends Row['kind']>(kind: Kind) => ({ kind, slot: `${kind} ${seen[kind]++}` });
  let last: Entry | undefined;
  for (const entry of entries) {
    const { group, match } = entry;
    if (last) {
      const from = (folded.has(last.group.path) ? last.group.end : null) ?? last.match.position + 1;
      if (from < match.position) rows.push({ ...last, ...next('gap'), from, count: match.position - from });
    }
    if (group.path !== last?.group.path) rows.push({ ...entry, ...next('file') });
    for (const item of folded.has(group.path) ? [] : match.items) {
      const before = match.apart && item === match.items[0] ? undefined : rows.at(-1);
      rows.push({ ...entry, ...next('item'), item, above: before?.kind === 'item' ? before.item : undefined });
    }
    last = entry;
  }
  return rows;
}
