// `npm run bundle [-- --debug]`: builds this system's installer, with both programs and their licences in it.

import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build, output, run, stop, tool } from './commands.js';
import { licences } from './licences.js';
import { prepare } from './prepare.js';

const { values } = parseArgs({ options: { debug: { type: 'boolean' } } });

prepare();
const { cli } = build(values);

// Tauri takes a second program by a name that ends in the target. It is named here and not in tauri.conf.json,
// where it would have to exist before any build of the app.
const target = output(['rustc', '--print', 'host-tuple']) ?? stop('Failed: rustc');
const { dir, name, ext } = path.parse(cli);
fs.copyFileSync(cli, path.join(dir, `${name}-${target}${ext}`));

const notices = path.join(dir, 'THIRD-PARTY-LICENCES.txt');
fs.writeFileSync(notices, licences(target));
const resources = { LICENSE: 'LICENSE.txt', [notices]: path.basename(notices) };
const config = JSON.stringify({ bundle: { externalBin: [path.join(dir, name)], resources } });

run(tool('@tauri-apps/cli', 'bundle', '--config', config, ...(values.debug ? ['--debug'] : [])));
