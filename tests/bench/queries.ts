// Queries drawn from the workspace's own text, so that the benchmark suits any folder and no answer can be prepared.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';

export const FOLDER = process.env.BENCH_FOLDER ?? '';
export const CLI = process.env.LABSEARCH_CLI ?? '';

export interface Query {
  kind: string;
  query: string;
}

const EACH = 5;
const WORDLESS = ['\\d{4}-\\d\\d-\\d\\d', '\\d\\d:\\d\\d', '[0-9a-f]{32}', '\\d+\\.\\d+', '[a-z]+@[a-z]+', '\\d{11}'];

let draws = 0;
function pick<T>(items: readonly T[]): T | undefined {
  return items[createHash('sha1').update(`${process.env.SEED} ${draws++}`).digest().readUInt32BE() % items.length];
}

function distinct<T>(items: readonly T[], count: number): T[] {
  return [...new Set(Array.from({ length: 20 * count }, () => pick(items) ?? []).flat() as T[])].slice(0, count);
}

export function files(): string[] {
  const listing = execFileSync('rg', ['--no-config', '--no-ignore', '--files', '--sort=path', FOLDER], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  return listing.trim().split('\n');
}

function opening(file: string): string {
  const [bytes, handle] = [Buffer.alloc(20_000), fs.openSync(file, 'r')];
  const length = fs.readSync(handle, bytes);
  fs.closeSync(handle);
  return bytes.toString('utf8', 0, length);
}

/** A word is drawn as often as the text has it, except the rare ones. A kind that the text lacks is left out. */
export function drawQueries(): Query[] {
  const text = distinct(files(), 400).map(opening).join('\n');
  const all = (pattern: RegExp) => text.match(pattern) ?? [];
  const han = (length: number) => all(new RegExp(`[\\u4e00-\\u9fa5]{${length}}`, 'g'));
  const pairs = Array.from(
    text.matchAll(/([\u4e00-\u9fa5]{2}).{1,9}([\u4e00-\u9fa5]{2})|\b([a-z]{4,9}) .{1,9} ([a-z]{4,9})\b/g),
    (found) => found.slice(1).filter(Boolean).join('.*'),
  );
  const kinds = {
    'one character': han(1).length > 1000 ? han(1) : all(/[a-z]/g),
    'Chinese word': han(2),
    'Chinese phrase': han(4),
    'Latin word': all(/\b[A-Za-z_]{4,20}\b/g),
    'rare word': [...new Set([...all(/\b[A-Za-z_]{8,30}\b/g), ...han(3)])],
    'regex with words': pairs,
    'regex without': WORDLESS,
  };
  const drawn = Object.entries(kinds).map(([kind, pool]) => distinct(pool, EACH).map((query) => ({ kind, query })));
  // One of each kind in turn, so that no kind runs on caches warmed by its own.
  return Array.from({ length: EACH }, (_, turn) => drawn.flatMap((queries) => queries[turn] ?? [])).flat();
}
