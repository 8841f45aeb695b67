// `npm run bundle [-- --debug]`: builds this system's installer, with both programs in it.

import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build, output, run, tool } from './commands.js';
import { prepare } from './prepare.js';

const { values } = parseArgs({ options: { debug: { type: 'boolean' } } });

prepare();
const { cli } = build(values);

// Tauri takes a second program by a name that ends in the target. It is named here and not in tauri.conf.json,
// where it would have to exist before any build of the app.
const { dir, name, ext } = path.parse(cli);
fs.copyFileSync(cli, path.join(dir, `${name}-${output(['rustc', '--print', 'host-tuple'])}${ext}`));
const config = JSON.stringify({ bundle: { externalBin: [path.join(dir, name)] } });

run(tool('@tauri-apps/cli', 'bundle', '--config', config, ...(values.debug ? ['--debug'] : [])));
