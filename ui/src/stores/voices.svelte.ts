/** The workspace's companions and named speakers. */

import { api } from '../api';
import type { Voices } from '../types/Voices';
import { Job } from './job.svelte';
import { paced } from './paced';
import { search } from './search.svelte';

const NOBODY: Voices = { companions: [], speakers: [], speakers_total: 0 };

class VoicesStore {
  all = $state.raw(NOBODY);
  readonly #job = new Job('voices');

  readonly refresh = paced(async () => {
    await search.settled();
    this.all = (await this.#job.run(api.voices)) ?? this.all;
  });

  /** Forgets them, as another workspace needs. */
  reset() {
    this.#job.cancel();
    this.all = NOBODY;
  }

  /** What the user calls a companion. */
  nameOf(companion: string): string {
    const known = this.all.companions.find(({ value }) => value.toLowerCase() === companion.toLowerCase());
    return known?.name ?? companion;
  }
}

export const voices = new VoicesStore();
