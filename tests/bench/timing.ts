// Timing programs, ours and the peers, and printing the figures.

import { spawnSync } from 'node:child_process';
import { FOLDER } from './queries.ts';

/** What Lab Search leaves out by default. */
const LEFT_OUT =
  '.git/ node_modules/ __pycache__/ .venv/ venv/ dist/ build/ .pytest_cache/ .mypy_cache/ ' +
  '*.pyc *.pyo *.so *.dll *.bin *.lock *.min.js *.map .env *.pem *.key';
const HAS_UGREP = spawnSync('ugrep', ['--version']).status === 0;

/** Milliseconds, and what the program printed. */
export function timed([program = '', ...args]: string[], env = process.env): [number, string] {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { maxBuffer: 2 ** 30, env });
  const time = performance.now() - start;
  if (status !== 0 && status !== 1) throw new Error(`${program} failed: ${stderr}`);
  return [time, stdout.toString()];
}

/** ripgrep only counts the lines. */
export function ripgrep(query: string): { time: number; total: number } {
  const globs = LEFT_OUT.split(' ').map((glob) => `--glob=!${glob}`);
  const [time, counts] = timed(['rg', '--no-config', '-uu', '-icI', ...globs, '-e', query, FOLDER]);
  return { time, total: counts.split('\n').reduce((sum, count) => sum + Number(count), 0) };
}

export function fasterPeer(query: string): { time: number; total: number } {
  const { time, total } = ripgrep(query);
  const [other] = HAS_UGREP ? timed(['ugrep', '-rIich', '-m1,', '--hidden', '-e', query, FOLDER]) : [Infinity];
  return { time: Math.min(time, other), total };
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export const geometricMean = (values: number[]) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** Our milliseconds and a peer's. */
export type Pair = [ours: number, theirs: number];

/** Prints a row, and gives how many times faster we are. */
export function report(name: string, pairs: Pair[], average = geometricMean): number {
  const [ours, theirs] = [average(pairs.map(([ours]) => ours)), average(pairs.map(([, theirs]) => theirs))];
  note(name, `${ours.toFixed(1)} ms, peer ${theirs.toFixed(0)} ms, ${(theirs / ours).toFixed(2)}x`);
  return theirs / ours;
}

export const note = (name: string, figure: string) => console.log(`  ${name.padEnd(34)}${figure}`);
