/** Work of which only the newest run counts: an older run is cancelled in Rust, and its reply never arrives. */

import { api, asError } from '../api';
import type { CoreError } from '../types/CoreError';

/** After this long, work is worth a progress bar. */
const SLOW_MS = 300;
/** After this long, the disk has probably stopped answering. */
const STALLED_MS = 8000;

// Starting from the clock keeps tickets rising when the page is loaded again.
let lastTicket = Date.now();

export class Job {
  busy = $state(false);
  slow = $state(false);
  stalled = $state(false);
  /** Why the newest finished run failed. */
  error = $state.raw<CoreError | null>(null);

  readonly #name: string;
  #ticket = 0;
  #timers: ReturnType<typeof setTimeout>[] = [];

  /** `name` is the one that the command gives to `AppState::begin`. */
  constructor(name: string) {
    this.#name = name;
  }

  /** Resolves to the reply, or to `undefined` if the run failed, was cancelled or was overtaken. */
  async run<T>(work: (ticket: number) => Promise<T>): Promise<T | undefined> {
    const ticket = (this.#ticket = ++lastTicket);
    this.busy = true;
    if (this.#timers.length === 0) {
      this.#timers = [
        setTimeout(() => (this.slow = true), SLOW_MS),
        setTimeout(() => (this.stalled = true), STALLED_MS),
      ];
    }
    try {
      const reply = await work(ticket);
      if (ticket !== this.#ticket) return undefined;
      this.#finish(null);
      return reply;
    } catch (thrown) {
      const error = asError(thrown);
      if (ticket === this.#ticket) this.#finish(error.code === 'cancelled' ? null : error);
      return undefined;
    }
  }

  cancel() {
    if (this.#timers.length > 0) void api.cancel(this.#name, this.#ticket);
    this.#ticket = 0;
    this.#finish(null);
  }

  #finish(error: CoreError | null) {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
    this.busy = this.slow = this.stalled = false;
    this.error = error;
  }
}
