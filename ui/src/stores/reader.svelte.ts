/** The file that is open in the reading pane, and the way back and forward through those before it. */

import { SvelteMap } from 'svelte/reactivity';

import type { Spot } from '../types/Spot';
import type { Trail } from '../types/Trail';
import type { View } from '../types/View';

export interface Place {
  path: string;
  line?: number;
  column?: number;
  /** Without it, the view that suits the file best. */
  view?: View;
  /** A text whose closest lines are marked as a best guess, in place of the search's matches. */
  guess?: string;
  /** Opens a card with its source shown. */
  traced?: boolean;
}

/** An item, and how many pixels of it lie above the top of the pane. */
export interface Scroll {
  at: Spot;
  offset: number;
}

/** One stay at a place, with all that coming back to it restores. */
export class Visit {
  /** The match or line that the reader is at. */
  focus = $state.raw<Spot | null>(null);
  view = $state<View | null>(null);
  guess = $state<string | null>(null);
  /** The folded branches of a tree. */
  folded = $state.raw<Spot[]>([]);
  /** The lines of the cards whose source is shown, each with its trails once they have been found. */
  readonly traced = new SvelteMap<number, Trail[] | null>();
  /** Whether the memories and claims drawn from the file are listed. */
  drawn = $state(false);
  /** Without it, the focus has yet to be brought into view. */
  scroll: Scroll | null = null;

  constructor(readonly place: Place) {
    this.focus = place.line === undefined ? null : { line: place.line, column: place.column ?? 0 };
    this.view = place.view ?? null;
    this.guess = place.guess ?? null;
    if (place.traced && place.line !== undefined) this.traced.set(place.line, null);
  }

  moveTo(focus: Spot) {
    this.scroll = null;
    this.focus = { ...focus };
  }

  /** Another view opens at the focus, or else at the same line. */
  showAs(view: View) {
    this.scroll = this.focus || !this.scroll ? null : { at: this.scroll.at, offset: 0 };
    this.view = view;
  }
}

const MOST_VISITS = 200;

class ReaderStore {
  #visits = $state.raw<Visit[]>([]);
  #at = $state(-1);
  #shown = $state(false);

  readonly visit = $derived((this.#shown && this.#visits[this.#at]) || null);
  readonly place = $derived(this.visit?.place ?? null);
  readonly line = $derived(this.visit?.focus?.line);
  readonly canGoBack = $derived(this.#at > 0);
  readonly canGoForward = $derived(this.#at < this.#visits.length - 1);

  /** With `replace`, going back passes over the place that is open now. */
  open(place: Place, replace = false) {
    this.#visits = [...this.#visits.slice(0, this.#at + (replace && this.#shown ? 0 : 1)), new Visit(place)].slice(
      -MOST_VISITS,
    );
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
