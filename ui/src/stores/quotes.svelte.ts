/** The open workspace's quotes: their lists, the star of any item, and whether their page is shown. */

import { api } from '../api';
import { t } from '../text';
import type { Item } from '../types/Item';
import type { QuoteEdit } from '../types/QuoteEdit';
import type { QuoteList } from '../types/QuoteList';
import type { Star } from '../types/Star';
import type { Starred } from '../types/Starred';
import type { Stars } from '../types/Stars';
import { Job } from './job.svelte';
import { notices } from './notices.svelte';
import { paced } from './paced';

const NONE: Stars = { lists: [], in_use: null, stars: [], trouble: null };

export function listName({ name }: QuoteList): string {
  return name || t.quotes.wording.first_list;
}

/** By place and by print. Where two quotes share one, a marked one is shown. */
function starsByKey(stars: Star[]): Map<string, Star> {
  const marked = [...stars.filter(({ mark }) => !mark), ...stars.filter(({ mark }) => mark)];
  const keys = ({ place, prints }: Star) => (place ? [...prints, `${place.id} ${place.path}`] : prints);
  return new Map(marked.flatMap((star) => keys(star).map((key) => [key, star] as const)));
}

class QuotesStore {
  all = $state.raw(NONE);
  isShown = $state(false);
  readonly list = $derived(this.all.lists.find(({ id }) => id === this.all.in_use));
  readonly following = new Job('follow_quotes');

  readonly #stars = $derived(starsByKey(this.all.stars));
  #queue: Promise<unknown> = Promise.resolve();
  #told = '';
  readonly #followSoon = paced(async () => {
    await this.following.run(api.followQuotes);
    await this.#take(api.stars);
  });

  starOf(path: string, { id, print }: Item): Star | undefined {
    return this.#stars.get(`${id} ${path}`) ?? (print ? this.#stars.get(print) : undefined);
  }

  async keep(starred: Starred) {
    const kept = await this.#take(() => api.keepQuote(starred));
    if (kept && this.list) notices.say(t.quotes.kept(listName(this.list)));
    this.#followSoon();
  }

  edit(edit: QuoteEdit): Promise<boolean> {
    return this.#take(() => api.editQuotes(edit));
  }

  /** Deletes a quote or a list, and says so with a way back. */
  async delete(id: string, said: string) {
    if (await this.edit({ kind: 'delete', id })) notices.say(said, () => void this.edit({ kind: 'undelete', id }));
  }

  /** Reads them again, and looks for their passages in the files as they are now. */
  refresh = () => {
    void this.#take(api.stars).then(() => this.all.stars.length > 0 && this.#followSoon());
  };

  /** Resolves once the changes that were asked for have been made. */
  settled(): Promise<unknown> {
    return this.#queue;
  }

  /** Runs commands one after the other, so that changes are made in the order of the clicks. False if it failed. */
  #take(command: () => Promise<Stars>): Promise<boolean> {
    const taken = this.#queue.then(command).then(
      (stars) => {
        this.all = stars;
        const news = stars.trouble ? JSON.stringify(stars.trouble) : '';
        if (stars.trouble && news !== this.#told) notices.warn(t.quotes.trouble(stars.trouble));
        this.#told = news;
        return true;
      },
      (thrown: unknown) => {
        notices.fail(thrown);
        return false;
      },
    );
    this.#queue = taken;
    return taken;
  }

  reset() {
    [this.all, this.isShown] = [NONE, false];
  }
}

export const quotes = new QuotesStore();
