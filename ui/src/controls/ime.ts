/** Telling what the user has typed from what an input method is still composing. */

import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';

/** The key code of a key that the input method took. */
const TAKEN_BY_IME = 229;

/** Whether a key belongs to the input method. WebKit ends the composition before it reports the Enter that ended it. */
export function isIme(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === TAKEN_BY_IME;
}

/** Escape drops a composition, and must not also close the panel around it. */
export function keepOpenForIme(event: KeyboardEvent) {
  if (isIme(event)) event.preventDefault();
}

/** Reports a field's text whenever it changes, but never in the middle of a composition. */
export function typed(report: (text: string) => void): Attachment<HTMLInputElement> {
  return (input) => {
    let composing = false;
    const stops = [
      on(input, 'compositionstart', () => (composing = true)),
      on(input, 'compositionend', () => {
        composing = false;
        report(input.value);
      }),
      on(input, 'input', (event) => {
        if (!composing && !(event instanceof InputEvent && event.isComposing)) report(input.value);
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  };
}

/** Calls `act` on Enter, unless that Enter only ends a composition. */
export function entered(act: () => void): Attachment<HTMLElement> {
  return (element) =>
    on(element, 'keydown', (event) => {
      if (event.key !== 'Enter' || isIme(event)) return;
      event.preventDefault();
      act();
    });
}
