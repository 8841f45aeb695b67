// Gathers the licences of the crates and npm packages that the programs are built from, out of the packages themselves.

import fs from 'node:fs';
import path from 'node:path';
import { ROOT, output, stop } from './commands.js';

/** @typedef {{ title: string, folder: string }} Package */

const NOTICE = /^(licen[cs]e|copying|copyright|notice|unlicense)(?!.*\.(rs|js|ts|py|toml|json)$)/i;
/** Deep enough for the C library that a crate carries. */
const DEPTH = 2;

/**
 * One text, in which each licence stands once, under the packages that carry it.
 * @param {string} target
 */
export function licences(target) {
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  const without = 'These packages carry no text of their own. The licences that they name are given in this file.';
  for (const { title, folder } of [...crates(target), ...npmPackages()]) {
    const texts = new Set(notices(folder, DEPTH));
    for (const text of texts.size > 0 ? texts : [without]) holders.set(text, [...(holders.get(text) ?? []), title]);
  }
  const sections = [...holders].map(([text, titles]) => `${titles.join('\n')}\n\n${text}`);
  return ['Lab Search is built from the following software.', ...sections].join(`\n\n${'='.repeat(100)}\n`) + '\n';
}

/**
 * @param {string} target
 * @returns {Package[]}
 */
function crates(target) {
  const command = /** @type {const} */ (['cargo', 'metadata', '--locked', '--format-version', '1']);
  /**
   * @type {{
   *   workspace_members: string[],
   *   packages: { id: string, name: string, version: string, license: string | null, authors: string[],
   *     repository: string | null, source: string | null, manifest_path: string }[],
   *   resolve: { nodes: { id: string, deps: { pkg: string, dep_kinds: { kind: string | null }[] }[] }[] },
   * }}
   */
  const metadata = JSON.parse(output([...command, '--filter-platform', target]) ?? stop('Failed: cargo metadata'));
  const dependencies = new Map(metadata.resolve.nodes.map(({ id, deps }) => [id, deps]));
  // A set's loop also visits what is added to it on the way.
  const shipped = new Set(metadata.workspace_members);
  for (const id of shipped) {
    for (const { pkg, dep_kinds } of dependencies.get(id) ?? []) {
      if (dep_kinds.some(({ kind }) => kind === null)) shipped.add(pkg);
    }
  }
  return metadata.packages
    .filter(({ id, source }) => shipped.has(id) && source !== null)
    .map(({ name, version, license, authors, repository, manifest_path }) => ({
      title: [`${name} ${version}`, license, authors.join(', '), repository].filter(Boolean).join(' | '),
      folder: path.dirname(manifest_path),
    }));
}

/** @returns {Package[]} */
function npmPackages() {
  /** @type {{ packages: Record<string, { version: string, license?: string, dev?: true, devOptional?: true }> }} */
  const { packages } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8'));
  return Object.entries(packages)
    .filter(([place, { dev, devOptional }]) => place && !dev && !devOptional && fs.existsSync(path.join(ROOT, place)))
    .map(([place, { version, license }]) => ({
      title: [`${place.split('node_modules/').at(-1)} ${version}`, license].filter(Boolean).join(' | '),
      folder: path.join(ROOT, place),
    }));
}

/**
 * @param {string} folder
 * @param {number} depth
 * @returns {string[]}
 */
function notices(folder, depth) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const place = path.join(folder, entry.name);
    if (entry.isDirectory()) return depth > 0 && entry.name !== 'node_modules' ? notices(place, depth - 1) : [];
    const isNotice = NOTICE.test(entry.name) || /^licen[cs]es$/i.test(path.basename(folder));
    return isNotice ? [fs.readFileSync(place, 'utf8').replaceAll('\r\n', '\n').trim()] : [];
  });
}
