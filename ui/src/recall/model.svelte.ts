/** The model that finds by meaning: whether there is one, its download, and how far it has read. */

import { createSubscriber } from 'svelte/reactivity';

import { api } from '../api';
import { Job } from '../stores/job.svelte';
import { notices } from '../stores/notices.svelte';
import { t } from '../text';
import type { ModelSource } from '../types/ModelSource';
import type { ModelStatus } from '../types/ModelStatus';

const ASK_EVERY_MS = 500;

class ModelStore {
  readonly downloading = new Job('download');
  readonly choosing = new Job('model');
  #status = $state.raw<ModelStatus | null>(null);

  /** It is asked for only while something on screen shows it. */
  readonly #watch = createSubscriber(() => {
    void this.#ask();
    const timer = setInterval(() => void this.#ask(), ASK_EVERY_MS);
    return () => clearInterval(timer);
  });

  get status() {
    this.#watch();
    return this.#status;
  }

  get error() {
    return this.downloading.error ?? this.choosing.error ?? this.status?.progress.error ?? null;
  }

  async download(source: ModelSource) {
    this.choosing.cancel();
    await this.downloading.run((ticket) => api.downloadModel(ticket, source));
    await this.#ask();
  }

  async chooseFolder() {
    const folder = await api.chooseFolder(t.recall.whichFolder).catch(notices.fail);
    if (folder) await this.#change(() => api.chooseModel(folder));
  }

  turnOff = () => this.#change(() => api.chooseModel(null));
  deleteDownload = () => this.#change(api.deleteDownload);
  pause = (paused: boolean) => this.#change(() => api.pauseModel(paused));

  async #change(work: () => Promise<null>) {
    this.downloading.cancel();
    await this.choosing.run(work);
    await this.#ask();
  }

  async #ask() {
    const status = await api.modelStatus().catch(() => this.#status);
    if (JSON.stringify(status) !== JSON.stringify(this.#status)) this.#status = status;
  }
}

export const model = new ModelStore();
