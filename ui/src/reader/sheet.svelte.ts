/** The page of a file that the reader has fetched. It stays on screen until the next is ready. */

import { tick } from 'svelte';

import { api } from '../api';
import { Job } from '../stores/job.svelte';
import { notices } from '../stores/notices.svelte';
import type { Scroll, Visit } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import type { Page } from '../types/Page';
import { anchorOf } from './anchor';
import { Scroller, type Sighting } from './scroller';
import { entriesOf, type Entry, holderOf } from './views/entries';

/** How many windows' heights are fetched on each side: at first, and once that has been painted. */
const [FIRST_REACH, REACH] = [0.8, 3];
const FILL_AFTER_MS = 120;

export interface Shown {
  visit: Visit;
  page: Page;
  entries: Entry[];
  /** The same for pages whose entries can be scrolled from one to the other. */
  layout: string;
}

export class Sheet {
  shown = $state.raw<Shown | null>(null);
  /** The focus if it is in view, or else the first entry that is. */
  seen = $state.raw<Entry | null>(null);
  element = $state<HTMLElement>();
  readonly job = new Job('page');
  readonly focused = $derived(this.shown ? holderOf(this.shown.entries, this.shown.page.focus?.[1]) : undefined);

  /** Where the pane was last left. Only the user's own scrolling moves a visit's place, so no edit can lose it. */
  #top = 0;
  /** The visit's `scroll` that the pane has been brought to. Any other is where it has yet to go. */
  #reached: Scroll | null = null;
  #filling: ReturnType<typeof setTimeout> | undefined;
  readonly #stepping = new Job('step');
  #steps: Promise<void> = Promise.resolve();

  get #scroller() {
    const { element, shown } = this;
    return element?.isConnected && shown?.entries.length ? new Scroller(element, shown.entries) : null;
  }

  async load(visit: Visit) {
    clearTimeout(this.#filling);
    const { scroll, focus } = visit;
    const isFirst = this.shown?.visit.place.path !== visit.place.path;
    const request = {
      around: scroll && 'at' in scroll ? scroll.at : null,
      row: scroll && 'row' in scroll ? scroll.row : null,
      focus,
      reach: Math.ceil(innerHeight * (isFirst ? FIRST_REACH : REACH)),
      is_first: isFirst,
    };
    const page = await this.job.run((ticket) =>
      api.readPage(ticket, search.answer?.id ?? null, visit.reading, request),
    );
    if (this.job.error?.code === 'file_changed') search.refresh();
    else if (this.job.error) this.shown = null;
    if (!page) return;

    this.#note();
    const layout = JSON.stringify([
      visit.place.path,
      page.view,
      visit.place.day,
      page.view === 'table' && visit.sorting,
    ]);
    const before = this.shown?.layout === layout ? this.#scroller?.sight() : undefined;
    const isRearranged = this.shown?.visit === visit && this.shown.layout !== layout;
    this.shown = { visit, page, entries: entriesOf(page), layout };
    if (visit.focus === focus) visit.find(page.focus?.[0] ?? null);
    await tick();
    this.#settle(this.shown, before ?? null, isRearranged);

    if (!isFirst) this.scrolled();
    else if (page.items.length < page.rows) this.#filling = setTimeout(() => void this.load(visit), FILL_AFTER_MS);
  }

  /** Scrolls a new page to the visit's place, or else to its focus. `before` was at the top of the page that it replaced. */
  #settle({ visit, page, entries }: Shown, before: Sighting | null, isRearranged: boolean) {
    const [scroller, { scroll }, { focused }] = [this.#scroller, visit, this];
    if (!scroller) return;
    const around = holderOf(entries, page.around);
    if (scroll && 'at' in scroll) {
      const { id, path, unit } = scroll.at;
      const same = entries.find((entry) => unit === page.unit && entry.item.id === id && entry.path === path);
      const entry = same ?? around;
      if (entry) scroller.restore({ entry, offset: scroll.offset });
      if (isRearranged && entry && entry === focused) scroller.reveal(entry, true);
      if (same) scroll.at = anchorOf(same.item, unit, same.path);
    } else {
      const kept = !scroll && entries.find(({ key }) => key === before?.entry.key);
      if (kept && before && focused) scroller.restore({ entry: kept, offset: before.offset });
      if (!scroll && focused) scroller.reveal(focused, Boolean(kept));
      else if (around && page.around > 0) scroller.restore({ entry: around, offset: 0 });
      else scroller.element.scrollTop = 0;
      this.#remember(visit, page, scroller);
    }
    [this.#top, this.#reached] = [scroller.element.scrollTop, visit.scroll];
    this.seen = scroller.sight(focused)?.entry ?? null;
  }

  #remember(visit: Visit, page: Page, scroller: Scroller) {
    const sighting = scroller.sight(this.focused);
    if (!sighting) return;
    const { entry, offset } = sighting;
    const isFocus = entry === this.focused && visit.found?.unit !== page.unit;
    const at = (isFocus && visit.found) || anchorOf(entry.item, page.unit, entry.path);
    [visit.scroll, this.seen] = [{ at, offset }, entry];
    [this.#top, this.#reached] = [scroller.element.scrollTop, visit.scroll];
  }

  /** Takes note of the user's scrolling, unless the pane is on its way elsewhere. */
  #note() {
    const [scroller, { shown }] = [this.#scroller, this];
    if (!shown?.visit.scroll || shown.visit.scroll !== this.#reached || !scroller) return;
    if (scroller.element.scrollTop !== this.#top) this.#remember(shown.visit, shown.page, scroller);
  }

  /** Fetches more when an end of the page comes near. */
  scrolled() {
    this.#note();
    const [scroller, { shown, seen }] = [this.#scroller, this];
    if (!shown || !scroller || !seen || this.job.busy || shown.visit.scroll !== this.#reached) return;
    const { page, visit } = shown;
    const [top, bottom] = scroller.nearEnds();
    const wantsEarlier = top && page.start > 0 && seen.row + seen.context.length < page.around;
    const wantsLater = bottom && page.start + page.items.length < page.rows && seen.row > page.around;
    if (wantsEarlier || wantsLater) void this.load(visit);
  }

  /** Keeps the place while something above it grows, as a picture does when it arrives. */
  hold() {
    const scroll = this.shown?.visit.scroll;
    if (this.seen && scroll && 'at' in scroll) this.#scroller?.restore({ entry: this.seen, offset: scroll.offset });
  }

  jumpTo(row: number) {
    if (!this.shown) return;
    this.shown.visit.scroll = { row };
    void this.load(this.shown.visit);
  }

  /** Goes to the next or the previous match. Steps wait for each other, so that none is lost to a quick hand. */
  step(forward: boolean) {
    this.#steps = this.#steps.then(() => this.#step(forward));
  }

  async #step(forward: boolean) {
    if (!this.shown) return;
    const { visit } = this.shown;
    const from = visit.focus ?? (visit.scroll && 'at' in visit.scroll ? visit.scroll.at : null);
    const to = await this.#stepping.run((ticket) =>
      api.step(ticket, search.answer?.id ?? null, visit.reading, from, forward, !visit.focus),
    );
    if (this.#stepping.error) notices.fail(this.#stepping.error);
    if (to) visit.moveTo(to);
  }

  close() {
    clearTimeout(this.#filling);
    this.job.cancel();
    this.#stepping.cancel();
  }
}
