import { plural } from '../format';
import type { settings as zh } from '../zh/settings';

export const settings: typeof zh = {
  title: 'Settings',
  language: 'Language',
  languageInBoth: 'Language / 语言',
  languages: { system: 'System', zh: '中文', en: 'English' },
  theme: 'Appearance',
  themes: { system: 'System', light: 'Light', dark: 'Dark' },
  rules: {
    excluded_folders: { name: 'Excluded folders', detail: 'These folders are neither searched nor listed.' },
    excluded_files: {
      name: 'Excluded files',
      detail: 'These files are neither searched nor listed. * stands for any text.',
    },
    private: {
      name: 'Private files',
      detail:
        'Listed, but never searched, shown, exported or given to AI assistants. Keys in other settings files are masked.',
    },
  },
  reset: 'Reset',
  change: 'Change…',
  addTo: (list) => `Add to: ${list}`,
  addPlaceholder: 'A name or path, then Enter',
  covers: (files) => (files === 0 ? 'no such file here' : plural(files, 'file')),
  removed: (entry) => `Removed “${entry}”.`,
  wasReset: 'The list was reset.',
  undo: 'Undo',
  memoryBench: 'Where memory_bench is',
  memoryBenchInside: 'Inside this workspace. If you keep it somewhere else, point to it here.',
  cache: {
    name: 'Cache',
    detail: 'Keeps text on this computer to open faster. No private files.',
    on: 'On',
    off: 'Off',
    clear: (size) => `Clear ${size}`,
    others: 'Other recent workspaces',
    othersDetail: 'Removing one also clears its cache. Its files are not touched.',
  },
  diagnostics: 'Diagnostics',
  diagnosticsDetail: 'To send with a problem report. They hold no text of your files or your searches.',
  copyDiagnostics: 'Copy diagnostics',

  encodings: 'Chosen text encodings',
  encodingsDetail: (files) => `You chose an encoding for ${plural(files, 'file')} here. The rest are read as UTF-8.`,
  pickEncoding: 'Choose encoding…',
  encodingTitle: 'Choose a text encoding',
  encodingIntro: 'Pick the one that makes the text on the right readable. The file itself is not changed.',
  encodingUses: {
    gb18030: 'Simplified Chinese, GBK',
    big5: 'Traditional Chinese',
    shift_jis: 'Japanese',
    'euc-kr': 'Korean',
    'utf-16le': '“Unicode” in Windows',
    'utf-16be': 'Unicode, big-endian',
    'windows-1252': 'Western European',
    'utf-8': 'The default',
  },
  garbled: 'Garbled',
  previewOf: 'Preview',
  useForOne: 'Use for this file',
  useForAll: 'Use for all that it fits',
  encodingUnfit: (files, encoding, first) =>
    `Left as before, since ${encoding} does not seem to fit (${plural(files, 'file')}):\n${first.join('\n')}${files > first.length ? '\n…' : ''}`,
  encodingUsed: (files, encoding) => `Now reading ${plural(files, 'file')} as ${encoding}`,

  savedSearch: {
    rename: 'Rename',
    name: 'A name for this search',
    moveUp: 'Move up',
    removed: (name) => `“${name}” is no longer saved`,
  },

  trouble(trouble) {
    switch (trouble.kind) {
      case 'set_aside':
        return `The settings file was damaged, so the defaults are in use. It has been kept as ${trouble.path}`;
      case 'newer':
        return 'The settings are from a newer Lab Search. To keep them intact, changes last only until this window closes.';
      case 'not_saved':
        return `The settings could not be saved, so changes may last only until this window closes. (${trouble.detail})`;
    }
  },
};
