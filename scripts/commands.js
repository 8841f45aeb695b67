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
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: 'utf8' });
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
 * Where Cargo puts what it builds, which the user's own configuration may have moved.
 * @returns {string}
 */
export function targetFolder() {
  const metadata = output(['cargo', 'metadata', '--no-deps', '--format-version', '1']);
  return JSON.parse(metadata ?? stop('Cargo could not read Cargo.toml.')).target_directory;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(`\n${message}`);
  process.exit(1);
}
