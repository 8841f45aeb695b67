/** The user's settings, as Rust last stored them, and the look that follows from them. */

import { MediaQuery } from 'svelte/reactivity';

import { api } from '../api';
import { locale, t } from '../text';
import type { Launch } from '../types/Launch';
import type { Settings } from '../types/Settings';
import type { SettingsChange } from '../types/SettingsChange';
import type { StoredSettings } from '../types/StoredSettings';
import { notices } from './notices.svelte';

const systemIsDark = new MediaQuery('prefers-color-scheme: dark');

class SettingsStore {
  // `start` fills these four before anything is drawn.
  current = $state.raw() as Settings;
  builtIn!: Launch['built_in'];
  encodings!: string[];
  documentEndings!: string[];

  #queue: Promise<unknown> = Promise.resolve();
  #told = '';

  get dark() {
    return this.current.theme === 'system' ? systemIsDark.current : this.current.theme === 'dark';
  }

  start(launch: Launch) {
    this.builtIn = launch.built_in;
    this.encodings = launch.encodings;
    this.documentEndings = launch.document_endings;
    this.#take(launch.stored);
  }

  /** Rejects with a CoreError if the change is not valid. */
  try(change: SettingsChange) {
    return this.#inTurn(() => api.changeSettings(change));
  }

  change(change: SettingsChange) {
    this.try(change).catch(notices.fail);
  }

  /** Picks up what Rust, or another running copy of the app, has stored. */
  reload() {
    return this.#inTurn(api.readSettings).catch(notices.fail);
  }

  // Commands run on several threads, so they are sent one by one to keep their order.
  #inTurn(command: () => Promise<StoredSettings>) {
    const done = this.#queue.then(command).then((stored) => this.#take(stored));
    this.#queue = Promise.allSettled([done]);
    return done;
  }

  #take({ settings, trouble }: StoredSettings) {
    this.current = settings;
    locale.choose(settings.language);
    const news = trouble ? JSON.stringify(trouble) : '';
    if (trouble && news !== this.#told) notices.warn(t.settings.trouble(trouble));
    this.#told = news;
  }
}

export const settings = new SettingsStore();
