/** The file that is open in the reading pane, and the way back and forward through those before it. */

import { SvelteMap } from 'svelte/reactivity';

import { anchorAtLine } from '../reader/anchor';
import type { Anchor } from '../types/Anchor';
import type { PassageId } from '../types/PassageId';
import type { Reading } from '../types/Reading';
import type { Sorting } from '../types/Sorting';
import type { Trail } from '../types/Trail';
import type { View } from '../types/View';

export interface Place {
  path: string;
  at?: Anchor;
  /** Stands in for `at` where only a line is known. */
  line?: number;
  /** Without it, the view that suits the file best. */
  view?: View;
  /** A text whose closest passages are marked as a best guess, in place of the search's matches. */
  guess?: string;
  /** Reads this day as one conversation, across the files that belong with this one. */
  day?: string;
  /** Opens a card with its source shown. */
  traced?: boolean;
}

/** An item with how many pixels of it lie above the top of the pane, or a row that is to be at the top. */
export type Scroll = { at: Anchor; offset: number } | { row: number };

/** One stay at a place, with all that coming back to it restores. */
export class Visit {
  /** The match or passage that the reader is at. */
  focus = $state.raw<Anchor | null>(null);
  /** What stands at the focus now: its own passage, or while that is gone, the one in its place. */
  found = $state.raw<Anchor | null>(null);
  /** Rises whenever the reader is sent somewhere. */
  moves = $state(0);
  view = $state<View | null>(null);
  guess = $state<string | null>(null);
  sorting = $state.raw<Sorting | null>(null);
  /** The cards whose source is shown, each with its trails once they have been found. */
  readonly traced = new SvelteMap<PassageId, Trail[] | null>();
  /** Whether the memories and claims drawn from the file are listed. */
  drawn = $state(false);
  /** Without it, the focus has yet to be brought into view. */
  scroll: Scroll | null = null;

  constructor(
    readonly place: Place,
    /** A list's cursor led here, and the next place that it leads to takes this one's place. */
    readonly isPassing = false,
  ) {
    this.found = this.focus = place.at ?? (place.line === undefined ? null : anchorAtLine(place.line));
    this.view = place.view ?? null;
    this.guess = place.guess ?? null;
    if (place.traced && place.at?.id) this.traced.set(place.at.id, null);
  }

  get reading(): Reading {
    const { place, view, guess, sorting } = this;
    return { path: place.path, view, guess, day: place.day ?? null, sorting };
  }

  moveTo(focus: Anchor) {
    [this.scroll, this.focus, this.found] = [null, focus, focus];
    this.moves++;
  }

  /** Takes note of where a page has found the focus. It is never given up for another passage, as it may come back. */
  find(found: Anchor | null) {
    if (!found) return;
    this.found = found;
    if (!this.focus?.id || this.focus.id === found.id) this.focus = found;
  }

  sortBy(sorting: Sorting | null) {
    [this.scroll, this.sorting] = [{ row: 0 }, sorting];
  }
}

const MOST_VISITS = 200;

class ReaderStore {
  #visits = $state.raw<Visit[]>([]);
  #at = $state(-1);
  #shown = $state(false);

  readonly visit = $derived((this.#shown && this.#visits[this.#at]) || null);
  readonly place = $derived(this.visit?.place ?? null);
  /** The match or passage that the reader is at. */
  readonly match = $derived(this.visit?.found ?? null);
  readonly canGoBack = $derived(this.#at > 0);
  readonly canGoForward = $derived(this.#at < this.#visits.length - 1);

  /** Going back returns to what is open now, unless that is the same place, as after a double click. */
  open(place: Place) {
    this.#add(new Visit(place), JSON.stringify(place) === JSON.stringify(this.place));
  }

  /** Opens a row of a list. Going back passes over the rows that were opened before it. */
  show(place: Place) {
    this.#add(new Visit(place, true), this.visit?.isPassing ?? false);
  }

  #add(visit: Visit, replaces: boolean) {
    this.#visits = [...this.#visits.slice(0, this.#at + (replaces ? 0 : 1)), visit].slice(-MOST_VISITS);
    this.#at = this.#visits.length - 1;
    this.#shown = true;
  }

  go(by: -1 | 1) {
    if (this.#visits[this.#at + by]) this.#at += by;
  }

  close() {
    this.#shown = false;
  }

  /** Forgets everything, as another workspace needs. */
  reset() {
    [this.#visits, this.#at, this.#shown] = [[], -1, false];
  }
}

export const reader = new ReaderStore();
