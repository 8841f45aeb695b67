// Runs other programs from the project's root, in the same way on every system.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @typedef {[program: string, ...args: string[]]} Command */

/**
 * Runs a command on this terminal, and tells whether it succeeded.
 * @param {Command} command
 * @param {Record<string, string>} env
 */
export function attempt([program, ...args], env = {}) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', env: { ...process.env, ...env } });
  if (error) console.error(error.message);
  return status === 0;
}

/**
 * Runs a command on this terminal, and stops the script if it fails.
 * @param {Command} command
 * @param {Record<string, string>} [env]
 */
export function run(command, env) {
  if (!attempt(command, env)) stop(`Failed: ${command.join(' ')}`);
}

/**
 * What a command prints, or undefined if it is missing or fails.
 * @param {Command} command
 */
export function output([program, ...args]) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: Infinity });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * The command for an npm package's program. Node runs its script directly, as Windows would need a shell for `npx`.
 * @param {string} name
 * @param {string[]} args
 * @returns {Command}
 */
export function tool(name, ...args) {
  const folder = path.join(ROOT, 'node_modules', name);
  const { bin } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  return [process.execPath, path.join(folder, typeof bin === 'string' ? bin : Object.values(bin)[0]), ...args];
}

/**
 * Builds both programs, and gives their paths.
 * @param {{ debug?: boolean }} options
 */
export function build({ debug }) {
  run(['cargo', 'build', '--workspace', '--profile', debug ? 'dev' : 'release']);
  // The user's own Cargo configuration may have moved the target folder.
  const metadata =
    output(['cargo', 'metadata', '--no-deps', '--format-version', '1']) ?? stop('Failed: cargo metadata');
  const folder = path.join(JSON.parse(metadata).target_directory, debug ? 'debug' : 'release');
  const ending = process.platform === 'win32' ? '.exe' : '';
  return { app: path.join(folder, `labsearch${ending}`), cli: path.join(folder, `labsearch-cli${ending}`) };
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}
