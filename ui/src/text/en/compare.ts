import { count, plural } from '../format';
import type { compare as zh } from '../zh/compare';

export const compare: typeof zh = {
  action: 'Compare with another file…',
  pick: (name) => `Compare “${name}” with which file?`,
  find: 'Find by name',
  noFiles: 'No file to compare with was found.',
  title: 'Compare two files',
  comparing: 'Comparing',
  swap: 'Swap sides',
  another: 'Another file',
  show: 'Show',
  changesOnly: 'Differences',
  whole: 'All lines',
  changed: (n) => `${plural(n, 'line')} changed`,
  removed: (n) => `${count(n)} only on the left`,
  added: (n) => `${count(n)} only on the right`,
  same: 'The two files have the same text. Line endings, encodings and hidden keys are not compared.',
  gap: (n) => plural(n, 'unchanged line'),
  coarse:
    'The files differ too much to line them up exactly. Some lines that both have are shown as different, but no difference is left out.',
  cut: 'This line is too long to show whole, and may differ further on.',
};
