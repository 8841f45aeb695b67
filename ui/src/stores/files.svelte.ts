/** The file list: how it is filtered and sorted, which folders are open, and its rows. */

import { SvelteSet } from 'svelte/reactivity';

import { api, asError } from '../api';
import { folderOf } from '../paths';
import type { Browse } from '../types/Browse';
import type { Entry } from '../types/Entry';
import type { ListSort } from '../types/ListSort';
import { Job } from './job.svelte';
import { notices } from './notices.svelte';
import { paced } from './paced';
import { search } from './search.svelte';

export interface FileRow {
  entry: Entry;
  depth: number;
}

class FilesStore {
  nameFilter = $state('');
  sort = $state<ListSort>('name');
  includeSubfolders = $state(false);
  readonly expanded = new SvelteSet<string>();
  /** The rows, and what they are a list of. */
  listing = $state.raw<{ browse: Browse; rows: FileRow[] } | null>(null);

  /** The folder that the next tree brings into view. */
  sought: string | undefined;

  readonly job = new Job('browse');

  // Each is derived by itself so that typing a query, which replaces the request, lists nothing again.
  readonly #scope = $derived(search.request.scope);
  readonly #folder = $derived(search.request.folder);
  readonly #pattern = $derived(search.request.file_pattern);

  readonly browse: Browse = $derived({
    scope: this.#scope,
    folder: this.#folder,
    recursive: this.includeSubfolders || this.nameFilter.trim() !== '',
    name_filter: this.nameFilter.trim(),
    file_pattern: this.#pattern,
    sort: this.sort,
  });

  #loading: Promise<void> = Promise.resolve();

  load() {
    return (this.#loading = this.#load(this.browse));
  }

  /** Follows the disk. It waits for a listing under way, which it would otherwise cancel. */
  readonly refresh = paced(() => this.#loading.then(() => this.load()));

  toggle(folder: string) {
    if (!this.expanded.delete(folder)) this.expanded.add(folder);
    void this.load();
  }

  /** Leaves a filtered list for the tree, with this folder open. */
  goTo(folder: string) {
    for (let path = folder; path !== ''; path = folderOf(path)) this.expanded.add(path);
    [this.nameFilter, this.includeSubfolders, this.sought] = ['', false, folder];
  }

  /** Starts afresh, as another workspace needs. */
  reset() {
    this.nameFilter = '';
    this.listing = null;
    this.expanded.clear();
  }

  async #load(browse: Browse) {
    const rows = await this.job.run((ticket) => this.#rows(ticket, browse, 0));
    if (rows) this.listing = { browse, rows };
  }

  async #rows(ticket: number, browse: Browse, depth: number): Promise<FileRow[]> {
    const entries = await api.browse(ticket, browse);
    // A workspace that holds only memory_bench would otherwise open on a single row.
    const [first, second] = entries;
    if (!this.listing && !browse.recursive && depth === 0 && first?.is_folder && !second) this.expanded.add(first.path);
    const open = entries.filter((entry) => !browse.recursive && entry.is_folder && this.expanded.has(entry.path));
    const below = await Promise.all(
      open.map(({ path }) => this.#rowsIn(ticket, { ...browse, folder: path }, depth + 1)),
    );
    const rows: FileRow[] = [];
    let next = 0;
    for (const entry of entries) {
      rows.push({ entry, depth });
      if (entry === open[next]) for (const row of below[next++] ?? []) rows.push(row);
    }
    return rows;
  }

  /** A folder that cannot be listed folds up again, and leaves the rest of the tree as it is. */
  async #rowsIn(ticket: number, browse: Browse & { folder: string }, depth: number): Promise<FileRow[]> {
    try {
      return await this.#rows(ticket, browse, depth);
    } catch (thrown) {
      if (asError(thrown).code === 'cancelled') throw thrown;
      this.expanded.delete(browse.folder);
      notices.fail(thrown);
      return [];
    }
  }
}

export const files = new FilesStore();
