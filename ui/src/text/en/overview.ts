import type { overview as zh } from '../zh/overview';

const named = (one: string) => (n: number) => (n === 1 ? one : `${one}s`);

export const overview: typeof zh = {
  empty: 'There are no files here yet.',
  noLabData: 'No diary, conversations, chapters or claims were found here, but every file can be searched.',
  holdings: {
    diary_days: named('diary day'),
    conversations: named('conversation'),
    chapters: named('chapter'),
    memories: (n) => (n === 1 ? 'memory' : 'memories'),
    claims: named('claim'),
    prompts: named('prompt'),
    saved_notes: named('saved note'),
  },
  open: (path) => `Open ${path}`,
  list: 'List them all, each once',
  folders: 'Folders in this tab',
  changed: 'Changed last',
  today: (time) => `Today ${time}`,
};
