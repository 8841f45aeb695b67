/** The page of a file that the reader has fetched. It stays on screen until the next is ready. */

import { tick } from 'svelte';

import { api } from '../api';
import { Job } from '../stores/job.svelte';
import { notices } from '../stores/notices.svelte';
import type { Visit } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import type { Page } from '../types/Page';
import type { Reading } from '../types/Reading';
import type { Spot } from '../types/Spot';
import { Scroller } from './scroller';
import { compare, holderOf, START } from './spots';

export class Sheet {
  shown = $state.raw<{ visit: Visit; page: Page } | null>(null);
  /** The first line in view. */
  line = $state(1);
  element = $state<HTMLElement>();
  readonly job = new Job('page');

  /** The place that the page on screen was fetched around. */
  #around = START;
  /** The visit's `scroll` is where the pane is to go, and not where it is. */
  #jumping = false;
  #steps: Promise<void> = Promise.resolve();

  get #scroller() {
    return this.element && this.shown ? new Scroller(this.element, this.shown.page.items) : null;
  }

  async load(visit: Visit) {
    const around = visit.scroll?.at ?? visit.focus ?? START;
    const request = { view: visit.view, around, height: innerHeight, focus: visit.focus?.line ?? null };
    const page = await this.job.run((ticket) =>
      api.readPage(ticket, search.answer?.id ?? null, readingOf(visit), { ...request, folded: visit.folded }),
    );
    if (this.job.error?.code === 'file_changed') search.refresh();
    else if (this.job.error) this.shown = null;
    if (!page) return;

    const before = this.shown;
    const here = before?.visit.place.path === visit.place.path && before.page.view === page.view;
    const onScreen = here ? this.#scroller?.place() : null;
    const stays = before?.visit === visit && !this.#jumping;
    const wanted = stays ? (onScreen ?? visit.scroll) : (visit.scroll ?? onScreen);
    [this.shown, this.#around, this.#jumping] = [{ visit, page }, around, false];
    await tick();

    const scroller = this.#scroller;
    if (!scroller) return;
    const kept = wanted ? scroller.restore(wanted) : false;
    if (!visit.scroll) {
      if (visit.focus) scroller.reveal(visit.focus, kept);
      else scroller.element.scrollTop = 0;
    }
    visit.scroll = scroller.place() ?? { at: START, offset: 0 };
    this.scrolled();
  }

  /** Notes the place, and fetches more when an end of the page comes near. */
  scrolled() {
    const scroller = this.#scroller;
    const place = scroller?.place();
    if (!this.shown?.visit.scroll || !scroller || !place || this.#jumping) return;
    const { visit, page } = this.shown;
    [visit.scroll, this.line] = [place, place.at.line];
    const [top, bottom] = scroller.nearEnds();
    const moved = compare(place.at, this.#around);
    const wantsMore = (top && !page.at_start && moved < 0) || (bottom && !page.at_end && moved > 0);
    if (wantsMore && !this.job.busy) void this.load(visit);
  }

  jumpTo(at: Spot) {
    if (!this.shown) return;
    [this.shown.visit.scroll, this.line, this.#jumping] = [{ at, offset: 0 }, at.line, true];
    void this.load(this.shown.visit);
  }

  /** Goes to the next or the previous match. Steps wait for each other, so that none is lost to a quick hand. */
  step(forward: boolean) {
    this.#steps = this.#steps.then(() => this.#step(forward)).catch(notices.fail);
  }

  async #step(forward: boolean) {
    if (!this.shown) return;
    const { visit, page } = this.shown;
    const to = await api.step(search.answer?.id ?? null, readingOf(visit), edge(visit, page, forward), forward);
    if (!to) return;
    const holder = page.items[holderOf(page.items, to)]?.body;
    // A folded branch may hide the match.
    if (visit.folded.length > 0 && (holder?.is !== 'node' || holder.folded)) visit.folded = [];
    visit.moveTo(to);
  }
}

function readingOf({ place, guess }: Visit): Reading {
  return { path: place.path, guess };
}

/** Where to look for the next match from. A match is a line, but a line of several items has a stop in each. */
function edge({ focus, scroll }: Visit, { items }: Page, forward: boolean): Spot {
  if (!focus) return scroll?.at ?? START;
  const holder = holderOf(items, focus);
  const border = holder < 0 ? undefined : items[holder + Number(forward)]?.at;
  return border?.line === focus.line ? border : { line: focus.line + Number(forward), column: 0 };
}
