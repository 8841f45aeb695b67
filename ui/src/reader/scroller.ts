/** Keeping the reader's place while the items around it are replaced. The n-th `[data-item]` draws the n-th item. */

import type { Scroll } from '../stores/reader.svelte';
import type { Item } from '../types/Item';
import type { Spot } from '../types/Spot';
import { holderOf } from './spots';

/** A match this near the pane's edge, or under a table's head, does not count as in view. */
const MARGIN = 40;

export class Scroller {
  constructor(
    readonly element: HTMLElement,
    readonly items: Item[],
  ) {}

  get #rows() {
    return this.element.querySelectorAll('[data-item]');
  }

  /** The first item in view. */
  place(): Scroll | null {
    const [rows, { top }] = [this.#rows, this.element.getBoundingClientRect()];
    let [low, high] = [0, rows.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((rows[middle]?.getBoundingClientRect().bottom ?? 0) > top) high = middle;
      else low = middle + 1;
    }
    const [row, item] = [rows[low], this.items[low]];
    return row && item ? { at: item.at, offset: top - row.getBoundingClientRect().top } : null;
  }

  /** False if the place is not among the items. */
  restore({ at, offset }: Scroll): boolean {
    const row = this.#rows[holderOf(this.items, at)];
    if (!row) return false;
    const by = row.getBoundingClientRect().top - this.element.getBoundingClientRect().top + offset;
    // Even setting it to what it is would cut a smooth scroll short.
    if (Math.abs(by) >= 1) this.element.scrollTop += by;
    return true;
  }

  /** Brings the match at a place into view, or else its item. With `lazily`, one that is in view stays where it is. */
  reveal(spot: Spot, lazily: boolean) {
    const row = this.#rows[holderOf(this.items, spot)];
    if (!row) return;
    const mark = row.querySelector('mark');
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
