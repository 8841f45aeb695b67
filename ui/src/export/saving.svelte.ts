/** Saving matches, tables and pictures. Rust asks the user where; the page only learns the file's name. */

import { api } from '../api';
import { choices, type Shown } from '../analysis/choices.svelte';
import { about, chartTitle, figuresTable, hasQuery, termNames } from '../analysis/words';
import { Job } from '../stores/job.svelte';
import { notices } from '../stores/notices.svelte';
import { search, type ShownAnswer } from '../stores/search.svelte';
import { t } from '../text';
import type { ExportFormat } from '../types/ExportFormat';
import type { SavePrompt } from '../types/SavePrompt';

/** A quicker export is over before a dialog could be read. */
const WORTH_SHOWING_MS = 300;
/** A column of context that only repeats the match would be of no use. */
const LEAST_CONTEXT = 1;

class Saving {
  /** How far the export of matches has come, once that is worth showing. */
  percent = $state<number | null>(null);
  readonly job = new Job('export');

  async matches({ ask, summary }: ShownAnswer, format: ExportFormat) {
    const prompt = promptFor(t.exports.formats[format], summary.query || about(ask.request).join(' '));
    const how = {
      sort: ask.sort,
      about: about(ask.request),
      context: Math.max(ask.context_lines, LEAST_CONTEXT),
      wording: t.exports.wording,
    };
    let [latest, timer, over] = [0, 0, false];
    const report = (percent: number) => {
      latest = percent;
      if (over) return;
      if (this.percent !== null) this.percent = percent;
      timer ||= window.setTimeout(() => (this.percent = latest), WORTH_SHOWING_MS);
    };
    const saved = await this.#run((ticket) => api.exportMatches(ticket, prompt, format, ask.request, how, report));
    over = true;
    clearTimeout(timer);
    this.percent = null;
    if (!saved) return;
    const skipped = summary.skipped_total > 0 ? `\n${t.exports.skipped(summary.skipped_total)}` : '';
    notices.say(t.exports.savedMatches(saved.exported.rows, saved.name) + skipped);
    if (saved.exported.beyond_excel) notices.warn(format === 'csv' ? t.exports.tooLargeForExcel : t.exports.continued);
  }

  async table(shown: Shown, format: 'xlsx' | 'csv') {
    const prompt = promptFor(t.exports.formats[format], named(shown));
    const name = await this.#run((ticket) =>
      api.exportTable(ticket, prompt, format, shown.question, figuresTable(shown)),
    );
    if (name) notices.say(t.exports.saved(name));
  }

  async image(shown: Shown) {
    const name = await this.#run(async () => {
      const { picture } = await import('../analysis/charts/picture');
      return api.exportImage(promptFor(t.exports.image, named(shown)), await picture(shown, choices.year));
    });
    if (name) notices.say(t.exports.saved(name));
  }

  cancel() {
    this.job.cancel();
    this.percent = null;
    notices.say(t.exports.cancelled);
  }

  async #run<T>(work: (ticket: number) => Promise<T>): Promise<T | undefined> {
    search.acted();
    const saved = await this.job.run(work);
    if (this.job.error) notices.fail(this.job.error);
    return saved;
  }
}

export function promptFor(kind: string, words: string): SavePrompt {
  return { title: t.exports.export, kind, about: words };
}

function named(shown: Shown): string {
  const terms = hasQuery(shown.question.request) ? termNames(shown.question) : [];
  return [...terms, chartTitle(shown)].join(' ');
}

export const saving = new Saving();
