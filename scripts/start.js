// `npm start [-- [--debug] [FOLDER]]`: installs what is missing, builds the app and opens it.

import path from 'node:path';
import { parseArgs } from 'node:util';
import { build, run, stop } from './commands.js';
import { prepare } from './prepare.js';

const { values, positionals } = parseArgs({ options: { debug: { type: 'boolean' } }, allowPositionals: true });

prepare();
const { app } = build(values);
if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
  stop(`Built ${app}, but there is no display to open it on.`);
}
// npm runs scripts from the project's root, which is not always where the user typed the folder.
run([app, ...positionals.map((folder) => path.resolve(process.env.INIT_CWD ?? '.', folder))]);
