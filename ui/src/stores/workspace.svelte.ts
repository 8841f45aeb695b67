/** The open workspace: its scopes, how far it has loaded, and whether it can still be reached. */

import { api } from '../api';
import { t } from '../text';
import type { OpenWorkspace } from '../types/OpenWorkspace';
import type { Progress } from '../types/Progress';
import type { ScopeFolders } from '../types/ScopeFolders';
import type { SettingsChange } from '../types/SettingsChange';
import { Job } from './job.svelte';
import { notices } from './notices.svelte';
import { paced } from './paced';
import { settings } from './settings.svelte';

const PROGRESS_EVERY_MS = 250;

class WorkspaceStore {
  current = $state.raw<OpenWorkspace | null>(null);
  /** The folder that was last asked for, which is not `current` while it opens or if it failed to. */
  wanted = $state('');
  /** Empty until the folders have been walked. */
  scopes = $state.raw<ScopeFolders[]>([]);
  progress = $state.raw<Progress | null>(null);
  /** Ticks whenever what is on disk, or how it is read, may have changed. Read it in an effect to follow the disk. */
  changes = $state(0);

  readonly opening = new Job('open');
  /** Its error is the workspace's own: deleted, unplugged or too large. */
  readonly checking = new Job('scopes');

  #progressTimer = 0;
  readonly #checkSoon = paced(() => this.#check());

  /** The folders that the user made tabs of. */
  get tabs(): string[] {
    return this.own?.tabs ?? [];
  }

  /** The settings that belong to this workspace. */
  get own() {
    return this.current ? settings.current.workspaces[this.current.root] : undefined;
  }

  async open(folder: string) {
    this.wanted = folder;
    const opened = await this.opening.run((ticket) => api.openWorkspace(ticket, folder));
    if (!opened) return;
    this.show(opened);
    await settings.reload();
  }

  /** Shows a workspace that is open. */
  show(opened: OpenWorkspace) {
    this.wanted = opened.root;
    this.checking.cancel();
    if (opened.root !== this.current?.root) this.scopes = [];
    this.current = opened;
    this.changes++;
    void this.#followProgress();
    void this.#check();
  }

  async reopen() {
    if (this.current) await this.open(this.current.root);
  }

  /** Stores a setting that decides how files are read, and reads them again. Rejects if it is not valid. */
  async readWith(change: SettingsChange) {
    await settings.try(change);
    await this.reopen();
  }

  choose() {
    api.chooseFolder(t.workspace.chooseTitle).then(async (folder) => {
      if (folder !== null) await this.open(folder);
    }, notices.fail);
  }

  trySample() {
    api.installSample().then((folder) => this.open(folder), notices.fail);
  }

  setTab(folder: string, shown: boolean) {
    if (this.current) settings.change({ kind: 'tab', workspace: this.current.root, folder, shown });
  }

  filesChanged() {
    if (!this.current) return;
    this.changes++;
    this.#checkSoon();
  }

  async #check() {
    const scopes = await this.checking.run(api.scopes);
    if (scopes) this.scopes = scopes;
    if (this.progress?.done) void this.#followProgress();
  }

  async #followProgress() {
    this.progress = await api.progress().catch(() => null);
    clearTimeout(this.#progressTimer);
    if (this.progress?.done === false && !this.checking.error) {
      this.#progressTimer = window.setTimeout(() => void this.#followProgress(), PROGRESS_EVERY_MS);
    }
  }
}

export const workspace = new WorkspaceStore();
