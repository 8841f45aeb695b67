/** The window's commands and events: the only module that talks to Rust. A failed command rejects with a CoreError. */

import { invoke } from '@tauri-apps/api/core';
import { listen } from '@tauri-apps/api/event';

import type { Answer } from './types/Answer';
import type { Ask } from './types/Ask';
import type { Browse } from './types/Browse';
import type { CoreError } from './types/CoreError';
import type { Entry } from './types/Entry';
import type { Explanation } from './types/Explanation';
import type { Launch } from './types/Launch';
import type { OpenWorkspace } from './types/OpenWorkspace';
import type { Preview } from './types/Preview';
import type { Progress } from './types/Progress';
import type { ScopeFolders } from './types/ScopeFolders';
import type { SettingsChange } from './types/SettingsChange';
import type { Skipped } from './types/Skipped';
import type { StoredSettings } from './types/StoredSettings';
import type { WindowEvent } from './types/WindowEvent';

export const api = {
  launch: () => invoke<Launch>('launch'),
  cancel: (job: string, ticket: number) => invoke<null>('cancel', { job, ticket }),
  onEvent: (handle: (event: WindowEvent) => void) => listen<WindowEvent>('labsearch', (event) => handle(event.payload)),

  readSettings: () => invoke<StoredSettings>('read_settings'),
  changeSettings: (change: SettingsChange) => invoke<StoredSettings>('change_settings', { change }),

  chooseFolder: (title: string) => invoke<string | null>('choose_folder', { title }),
  installSample: () => invoke<string>('install_sample'),
  openWorkspace: (ticket: number, folder: string) => invoke<OpenWorkspace>('open_workspace', { ticket, folder }),
  scopes: (ticket: number) => invoke<ScopeFolders[]>('scopes', { ticket }),
  progress: () => invoke<Progress>('progress'),
  browse: (ticket: number, browse: Browse) => invoke<Entry[]>('browse', { ticket, browse }),
  preview: (path: string, encoding: string) => invoke<Preview>('preview', { path, encoding }),

  search: (ask: Ask) => invoke<Answer>('search', { ask }),
  confirm: (ask: Ask) => invoke<Answer | null>('confirm', { ask }),
  explain: (ticket: number, id: number) => invoke<Explanation>('explain', { ticket, id }),
  skipped: (id: number) => invoke<Skipped[]>('skipped', { id }),

  copyText: (text: string) => invoke<null>('copy_text', { text }),
  copyPath: (path: string) => invoke<null>('copy_path', { path }),
  reveal: (path: string) => invoke<null>('reveal', { path }),
  copyDiagnostics: () => invoke<null>('copy_diagnostics'),

  // Results, the reader and the overview.

  // Counts and exports.
};

/** Types what a command rejected with. Tauri's own refusals are plain strings. */
export function asError(thrown: unknown): CoreError {
  const typed = typeof thrown === 'object' && thrown !== null && 'code' in thrown;
  return typed ? (thrown as CoreError) : { code: 'unexpected', detail: String(thrown) };
}
