import { count, plural } from '../format';
import type { quotes as zh } from '../zh/quotes';
import { common } from './common';
import { search } from './search';

const marks = { right: 'Right', wrong: 'Wrong', unsure: 'Unsure' };
const states = {
  changed: 'Source has changed',
  forgotten: 'Not in the newest memories',
  unreadable: 'File cannot be read now',
  gone: 'Source not found',
};

export const quotes: typeof zh = {
  title: 'Quotes',
  all: (n) => plural(n, 'quote'),
  keep: 'Keep as a quote',
  kept: (list) => `Kept in “${list}”. Click the star again to add a note.`,
  isKept: 'Kept as a quote',
  reworded: 'Changed since',
  annotate: 'Note and mark…',
  remove: 'Remove quote',
  removed: 'The quote was removed.',
  done: 'Done',
  note: 'Note',
  addNote: 'Add a note…',
  mark: 'Mark',
  anyMark: 'Any',
  marks,
  states,
  nowIn: (file) => `Now in ${file}`,
  nowReads: (text) => `It now reads: ${text}`,
  up: 'Move up',
  down: 'Move down',
  toTop: 'Move to the top',
  moveTo: 'Move to list',
  listsExplained: 'Lists. A star keeps in the current one',
  thisList: 'This list',
  newList: 'New list…',
  listName: 'The list’s name',
  rename: 'Rename…',
  deleteList: 'Delete list',
  listDeleted: (list, hidden) =>
    hidden > 0 ? `“${list}” was emptied, but for ${plural(hidden, 'hidden quote')}.` : `“${list}” was deleted.`,
  search: 'Search all quotes',
  noneFound: 'No quote fits',
  empty: 'This list is empty',
  emptyDetail: 'Point at any result, message, memory or paragraph, and click the star after it to keep it here.',
  hidden: (n) => `Hidden, and left out of copies and exports: ${plural(n, 'quote')} from private files.`,
  more: (n) => `Show more (${count(n)} left)`,
  copyOne: 'Copy with source',
  copyAll: 'Copy all',
  copyExplained: 'Copy all the quotes below, with their sources and notes',
  formats: { docx: 'Word', md: 'Markdown', xlsx: 'Excel', json: 'For a colleague' },
  formatsExplained: {
    docx: 'With sources and notes, for a report',
    md: 'The same, as plain text',
    xlsx: 'One row for each',
    json: 'A file that their Lab Search imports',
  },
  exported: (n, name) => `Exported ${plural(n, 'quote')} to ${name}`,
  import: 'Import a colleague’s quotes…',
  importTitle: 'Import quotes',
  fileKind: 'Lab Search quotes',
  imported: (added, known) =>
    `Imported ${plural(added, 'quote')}.${known > 0 ? ` You already had ${count(known)}.` : ''}`,
  trouble(trouble) {
    switch (trouble.kind) {
      case 'set_aside':
        return `The file of quotes was damaged. It has been kept as ${trouble.path}`;
      case 'newer':
        return 'The quotes are from a newer Lab Search. To keep them intact, changes last only until this window closes.';
      case 'not_saved':
        return `The quotes could not be saved; the disk may be full. Make room, or export them, before closing this window. (${trouble.detail})`;
    }
  },
  wording: {
    names: {
      ...common.speakers,
      ...search.values.kind,
      ...marks,
      ...states,
      quotes: 'Quotes',
      quote: 'Quote',
      source: 'Source',
      mark: 'Mark',
      note: 'Note',
      date: 'Date',
      list: 'List',
      state: 'Source now',
      path: 'File',
      line: 'Line',
      continued: 'continued',
    },
    first_list: 'My quotes',
    comma: ', ',
    title: ' “#”',
    memory_of: '#’s memory',
    page: 'page #',
    slide: 'slide #',
    row: 'row #',
    note: 'Note: #',
    aside: ' (#)',
  },
};
