/** Measuring and moving the pane that draws a page's entries. The n-th `[data-item]` draws the n-th entry. */

import type { Entry } from './views/entries';

/** A match this near the pane's edge, or under a table's head, does not count as in view. */
const MARGIN = 40;

/** An entry, and how many pixels of it lie above the top of the pane. */
export interface Sighting {
  entry: Entry;
  offset: number;
}

export class Scroller {
  constructor(
    readonly element: HTMLElement,
    readonly entries: Entry[],
  ) {}

  get #rows() {
    return this.element.querySelectorAll('[data-item]');
  }

  /** The preferred entry if it is in view, or else the first that is. */
  sight(preferred?: Entry): Sighting | null {
    const [rows, { top, bottom }] = [this.#rows, this.element.getBoundingClientRect()];
    const box = preferred && rows[this.entries.indexOf(preferred)]?.getBoundingClientRect();
    if (box && box.bottom > top && box.top < bottom) return { entry: preferred, offset: top - box.top };
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((rows[middle]?.getBoundingClientRect().bottom ?? 0) > top) high = middle;
      else low = middle + 1;
    }
    const [row, entry] = [rows[low], this.entries[low]];
    return row && entry ? { entry, offset: top - row.getBoundingClientRect().top } : null;
  }

  restore({ entry, offset }: Sighting) {
    const box = this.#rows[this.entries.indexOf(entry)]?.getBoundingClientRect();
    if (!box) return;
    // In another view the entry may be too low to lie that far above the pane.
    const by = box.top - this.element.getBoundingClientRect().top + (offset < box.height ? offset : 0);
    // Even setting it to what it is would cut a smooth scroll short.
    if (Math.abs(by) >= 1) this.element.scrollTop += by;
  }

  /** Brings an entry's match into view, or else the entry. With `lazily`, one that is in view stays where it is. */
  reveal(entry: Entry, lazily: boolean) {
    const row = this.#rows[this.entries.indexOf(entry)];
    if (!row) return;
    const mark = row.querySelector('[data-focus] mark') ?? row.querySelector('mark');
    const [pane, whole] = [this.element.getBoundingClientRect(), row.getBoundingClientRect()];
    const box = mark && whole.height > pane.height / 2 ? mark.getBoundingClientRect() : whole;
    const inView = box.top >= pane.top + MARGIN && box.bottom <= pane.bottom - MARGIN;
    if (!lazily || !inView) this.element.scrollTop += box.top - pane.top - (mark ? pane.height / 4 : MARGIN);
    const across = mark?.getBoundingClientRect();
    if (across && (across.left < pane.left || across.right > pane.right - MARGIN)) {
      // The start of the match's cell is shown too, where there is room for both.
      const cell = mark?.closest('td')?.getBoundingClientRect().left ?? across.left;
      this.element.scrollLeft += Math.max(cell, across.right + MARGIN - pane.width) - pane.left;
    }
  }

  /** Whether less than a screen is left above, and below. */
  nearEnds(): [boolean, boolean] {
    const { scrollTop, scrollHeight, clientHeight } = this.element;
    return [scrollTop < clientHeight, scrollHeight - scrollTop < 2 * clientHeight];
  }
}
