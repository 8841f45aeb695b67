import type { files as zh } from '../zh/files';

export const files: typeof zh = {
  title: 'Files',
  show: 'Show the file list',
  hide: 'Hide the file list',
  resize: 'Width of the file list',
  filter: 'Filter by name',
  options: 'View and sorting',
  view: 'View',
  tree: 'By folder',
  flat: 'Flat, including subfolders',
  sorts: { name: 'By name', newest: 'Newest first', oldest: 'Oldest first', largest: 'Largest first' },
  none: 'No files here',
  noneFit: 'No file fits the filter',
  changed: (day) => `Changed ${day}`,
  actions: 'More actions',
  makePrivate: 'Make private',
  madePrivate: (name) => `“${name}” is now private: not searched, shown or given to AI assistants`,
  searchHere: 'Search in this folder',
  makeTab: 'Make it a tab',
  removeTab: 'Remove this tab',
};
