/** Short messages that float over the window, and the small actions that end in one. */

import { api, asError } from '../api';
import { errorText, t } from '../text';

/** A notice stays long enough to be read. */
const [SHOWN_MS, MS_PER_CHARACTER] = [2000, 70];
const UNDO_MS = 8000;

export interface Notice {
  id: number;
  text: string;
  /** A warning stays until it is dismissed. */
  warning: boolean;
  undo?: () => void;
}

class Notices {
  list = $state.raw<Notice[]>([]);
  #lastId = 0;

  /** With `undo`, it has a button that takes back what it tells of, and stays longer. */
  say(text: string, undo?: () => void) {
    const id = this.#add(text, false, undo);
    setTimeout(() => this.dismiss(id), (undo ? UNDO_MS : SHOWN_MS) + text.length * MS_PER_CHARACTER);
  }

  warn(text: string) {
    this.#add(text, true);
  }

  /** Words a command's failure. Made to be passed to `catch`. */
  fail = (thrown: unknown) => {
    const error = asError(thrown);
    if (error.code !== 'cancelled') this.warn(errorText(error));
  };

  dismiss(id: number) {
    this.list = this.list.filter((notice) => notice.id !== id);
  }

  #add(text: string, warning: boolean, undo?: () => void) {
    const id = ++this.#lastId;
    this.list = [...this.list.filter((notice) => notice.text !== text), { id, text, warning, undo }];
    return id;
  }
}

export const notices = new Notices();

export function copyText(text: string) {
  api.copyText(text).then(() => notices.say(t.common.copied), notices.fail);
}

/** Copies the full path, as other programs need it. */
export function copyPath(path: string) {
  api.copyPath(path).then(() => notices.say(t.common.copied), notices.fail);
}

export function reveal(path: string) {
  api.reveal(path).catch(notices.fail);
}
