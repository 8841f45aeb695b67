import type { common as zh } from '../zh/common';

export const common: typeof zh = {
  appName: 'Lab Search',
  close: 'Close',
  cancel: 'Cancel',
  retry: 'Try again',
  remove: (what) => `Remove “${what}”`,
  copied: 'Copied',
  copyPath: 'Copy path',
  reveal: 'Show in file manager',
  working: 'Working',
  scopes: {
    workspace: 'All',
    memory_bench: 'memory_bench',
    diary: 'Diary',
    prompts: 'Prompts',
    saved: 'Saved',
    chapters: 'Chapters',
    conversations: 'Conversations',
    memory: 'Memory',
  },
  speakers: { character: 'Character', user: 'User' },
  skipReasons: {
    private: 'Private: may hold keys, so it is never read',
    binary: 'Not a text file',
    encoding: 'Some text is unreadable; the rest was searched',
    link: 'A link, which is not followed',
    unreadable: 'Locked, forbidden or not an ordinary file',
    cloud_only: 'Only in the cloud, not on this computer',
    too_large: 'Larger than 2 GB',
  },
};
