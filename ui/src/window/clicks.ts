/** Keeping a double click from doing two things. */

import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';

/** In a list whose buttons remove their row, the second click of a double click would land on the next row's. */
export const singleClicks: Attachment<HTMLElement> = (list) =>
  on(
    list,
    'click',
    (event) => {
      if (event.detail > 1 && event.target instanceof Element && event.target.closest('button'))
        event.stopPropagation();
    },
    { capture: true },
  );
