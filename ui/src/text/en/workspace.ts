import { count, plural } from '../format';
import type { workspace as zh } from '../zh/workspace';

export const workspace: typeof zh = {
  tagline: 'Search and read the lab’s diaries, chats, chapters and memories',
  choose: 'Choose a folder…',
  chooseAnother: 'Open another folder…',
  chooseTitle: 'Choose the folder to search',
  trySample: 'Try the sample',
  sample: 'Sample',
  sampleIsInvented: 'This is the sample workspace. All of it is invented.',
  whichFolder: 'Choose the lab’s folder, or memory_bench itself.\nYou can also drop a folder on this window.',
  readOnly:
    'Files are only read, and their text never leaves this computer.\nNothing is downloaded unless you ask for it.',
  dropNow: 'Drop to open this folder',
  recent: 'Recent',
  switch: (root) => `${root}\nClick to switch workspace`,
  opening: (folder) => `Opening ${folder}…`,
  stalled: (folder) =>
    `Still waiting for ${folder}. It may be very large, or its drive or network may not be answering.`,
  withoutMemoryBench: 'Open without that memory_bench',
  memoryBenchGone: 'The memory_bench that is kept elsewhere is gone',
  gone: 'This workspace is gone',
  unusable: 'This workspace cannot be used',
  willReturn: 'Everything carries on as soon as it is back.',
  lookingForFiles: 'Looking for files…',
  loading: (loaded, files) => `Loading ${count(loaded)} of ${plural(files, 'file')}. You can search already.`,
  confirming: 'Checking the disk for changes…',
  holds: (files) => plural(files, 'file'),
  searched: (files) => `Searched ${plural(files, 'file')}`,
  notSearched: (files) => `${plural(files, 'file')} not fully searched`,
  skippedIntro: 'Matches in these files may be missing from the results.',
};
