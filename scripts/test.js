// `npm test [-- CHECK…]`: installs what is missing, then runs every check, or those named.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT, attempt, stop, tool } from './commands.js';
import { prepare } from './prepare.js';

/** @type {Record<string, () => boolean>} */
const CHECKS = {
  rustfmt: () => attempt(['cargo', 'fmt', '--all', '--check']),
  prettier: () => attempt(tool('prettier', '--check', '.')),
  eslint: () => attempt(tool('eslint', '--max-warnings', '0')),
  'svelte-check': () => attempt(tool('svelte-check', '--tsconfig', 'tsconfig.json', '--fail-on-warnings')),
  clippy: () => attempt(['cargo', 'clippy', '--workspace', '--all-targets', '--locked', '--', '-D', 'warnings']),
  rust: testRust,
  vitest: () => attempt(tool('vitest', 'run')),
};

/** Rust's tests also write the TypeScript types. They go to an empty folder, to be compared with the committed ones. */
function testRust() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'labsearch-types-'));
  const passed = attempt(['cargo', 'test', '--workspace', '--locked', '--no-fail-fast'], { TS_RS_EXPORT_DIR: folder });
  const [fresh, committed] = [readFiles(folder), readFiles(path.join(ROOT, 'ui/src/types'))];
  fs.rmSync(folder, { recursive: true });
  if (!passed) return false;

  const stale = Object.keys({ ...fresh, ...committed }).filter((name) => fresh[name] !== committed[name]);
  if (stale.length > 0) {
    console.error(`ui/src/types differs from the Rust types in ${stale.join(', ')}.`);
    console.error('Delete the folder and run `cargo test --workspace export_bindings`.');
  }
  return stale.length === 0;
}

/** @param {string} folder */
function readFiles(folder) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return Object.fromEntries(
    names
      .filter((name) => name.endsWith('.ts'))
      .map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]),
  );
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(CHECKS, name));
if (unknown) stop(`There is no check named ${unknown}. The checks are ${Object.keys(CHECKS).join(', ')}.`);

prepare({ tests: true });
const failed = [];
for (const [name, check] of Object.entries(CHECKS)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  console.log(`\n== ${name}`);
  if (!check()) failed.push(name);
}
if (failed.length > 0) stop(`Failed: ${failed.join(', ')}`);
console.log('\nAll passed.');
