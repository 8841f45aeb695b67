import { plural } from '../format';
import type { exports as zh } from '../zh/exports';
import { common } from './common';
import { search } from './search';

export const exports: typeof zh = {
  export: 'Export',
  explained: 'Save the results as a file',
  allMatches: (n) => (n === 1 ? 'The match' : `All ${plural(n, 'match', 'matches')}`),
  formats: { xlsx: 'Excel', csv: 'CSV', md: 'Markdown', json: 'JSON' },
  formatsExplained: {
    xlsx: 'A table with the matches highlighted',
    csv: 'A table in plain text',
    md: 'A document, file by file',
    json: 'For programs to read',
  },
  thisAnalysis: 'This chart',
  image: 'Picture (PNG)',
  table: (format) => `Its numbers (${format})`,
  exporting: 'Exporting',
  progress: (percent) => (percent < 100 ? `${String(percent)}% done` : 'Saving the file…'),
  cancelled: 'The export was cancelled.',
  saved: (name) => `Saved as ${name}`,
  savedMatches: (n, name) => `Exported ${plural(n, 'match', 'matches')} to ${name}`,
  continued: 'Some of it was more than Excel holds, and goes on in the next row or sheet. Nothing was cut.',
  tooLargeForExcel: 'The CSV file is complete, but more than Excel can open. To read it there, export as Excel.',
  skipped: (n) => `${plural(n, 'file')} could not be fully searched, so the export may lack matches from there.`,
  wording: {
    columns: [
      ['date', 'Date'],
      ['speaker', 'Speaker'],
      ['name', 'Name'],
      ['text', 'Text'],
      ['context', 'Context'],
      ['kind', 'Kind'],
      ['path', 'File'],
      ['line', 'Line'],
      ['location', 'Place'],
    ],
    names: { ...common.speakers, ...search.values.kind },
    page: 'Page #',
    slide: 'Slide #',
    row: 'Row #',
    search: 'Search',
    matches: 'Matches',
    continued: 'continued',
    skipped: 'Not fully searched',
  },
};
