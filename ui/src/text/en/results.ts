import { count, plural } from '../format';
import type { results as zh } from '../zh/results';

export const results: typeof zh = {
  shown: (shown, total) => `${count(shown)} of ${count(total)}`,
  showMore: (n) => `Show ${count(n)} more`,
  showMany: (n) => `${count(n)} more`,
  showAll: 'Show all',
  restOfFile: (n) => `${count(n)} more in this file`,
  between: (n) => `${count(n)} more in between`,
  copies: (n) => plural(n, 'more copy', 'more copies'),
  actions: 'More actions',
  foldAll: 'Collapse all',
  unfoldAll: 'Expand all',
};
