// Temporary folders and workspaces.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { defer } from './cleanup.ts';

export type Files = Record<string, string | Uint8Array>;

export function temporaryFolder(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'labsearch-'));
  defer(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function writeFiles(root: string, files: Files): void {
  for (const [name, contents] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, contents);
  }
}

/** A workspace of these files, by their paths. Gives its root. */
export function makeWorkspace(files: Files, name = 'lab'): string {
  const root = path.join(temporaryFolder(), name);
  fs.mkdirSync(root);
  writeFiles(root, files);
  return root;
}

/** A copy of the sample that the test may change, with any further files. */
export function sampleWorkspace(files: Files = {}): string {
  const root = makeWorkspace({});
  fs.cpSync('src-tauri/core/sample', root, { recursive: true });
  writeFiles(root, files);
  return root;
}
