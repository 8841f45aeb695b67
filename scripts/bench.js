// `npm run bench -- FOLDER [PART…]`: times the release build on a workspace, beside ripgrep and ugrep.

import fs from 'node:fs';
import path from 'node:path';
import { build, output, run, stop, tool } from './commands.js';
import { prepare } from './prepare.js';

const [given, ...parts] = process.argv.slice(2);
const folder = given && path.resolve(process.env.INIT_CWD ?? '.', given);
if (!folder || !fs.existsSync(folder)) stop('Usage: npm run bench -- FOLDER [tools] [command] [window]');
if (!output(['rg', '--version'])) stop('Please install ripgrep, which the benchmark compares with.');

prepare({ tests: true });
const { app, cli } = build({});
const seed = process.env.SEED ?? String(Math.floor(Math.random() * 1e6));
console.log(`SEED=${seed}`);
run(tool('vitest', 'run', '--config', 'tests/bench/vitest.config.ts', ...parts), {
  BENCH_FOLDER: folder,
  LABSEARCH_BIN: app,
  LABSEARCH_CLI: cli,
  SEED: seed,
});
