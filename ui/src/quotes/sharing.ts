/** Taking quotes away, and taking a colleague's in. Rust asks the user for the file. */

import { api } from '../api';
import { Job } from '../stores/job.svelte';
import { copyText, notices } from '../stores/notices.svelte';
import { quotes } from '../stores/quotes.svelte';
import { t } from '../text';
import type { QuoteChoice } from '../types/QuoteChoice';
import type { QuoteFormat } from '../types/QuoteFormat';

export const EVERY: QuoteChoice = { list: null, quote: null, mark: null, query: '' };

const exporting = new Job('export_quotes');

export function copyQuotes(choice: QuoteChoice) {
  quotes
    .settled()
    .then(() => api.quotesText(choice, t.quotes.wording))
    .then(copyText, notices.fail);
}

export async function exportQuotes(choice: QuoteChoice, format: QuoteFormat, about: string) {
  const prompt = { title: t.exports.export, kind: t.quotes.formats[format], about };
  const saved = await exporting.run((ticket) => api.exportQuotes(ticket, prompt, format, choice, t.quotes.wording));
  if (exporting.error) notices.fail(exporting.error);
  if (saved) notices.say(t.quotes.exported(saved[1], saved[0]));
}

export function importQuotes() {
  api.importQuotes(t.quotes.importTitle, t.quotes.fileKind).then((imported) => {
    if (!imported) return;
    notices.say(t.quotes.imported(imported.added, imported.known));
    quotes.isShown = true;
    quotes.refresh();
  }, notices.fail);
}
