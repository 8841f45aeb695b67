import { count } from '../format';
import type { results as zh } from '../zh/results';

export const results: typeof zh = {
  shown: (shown, total) => `${count(shown)} of ${count(total)}`,
  showMore: (n) => `Show ${count(n)} more`,
  showMany: (n) => `${count(n)} more`,
  showAll: 'Show all',
  restOfFile: (n) => `${count(n)} more in this file`,
  actions: 'More actions',
  copyLine: 'Copy line',
  rawLine: 'Show the raw line',
  foldAll: 'Collapse all',
  unfoldAll: 'Expand all',
  broken: 'Malformed',
};
