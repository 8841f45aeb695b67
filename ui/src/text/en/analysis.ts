import { count, plural } from '../format';
import type { analysis as zh } from '../zh/analysis';

const GROUPS = { calendar: 'day', chapter: 'chapter', file: 'file', scope: 'tab' };

export const analysis: typeof zh = {
  lines: (n) => plural(n, 'line'),
  mentions: (n) => plural(n, 'mention'),
  amount: (lines, mentions) => `${plural(lines, 'line')}, ${plural(mentions, 'mention')}`,
  rate: (rate) => `${rate} per 10,000 characters`,
  inGroups: (n, by) => plural(n, GROUPS[by]),
  noMatch: 'No matches',

  measure: 'What to count',
  measures: { lines: 'Lines', mentions: 'Mentions', rate: 'Rate' },
  measuresExplained: {
    lines: 'A line counts once, however often it has the word',
    mentions: 'Every time the word appears counts',
    rate: 'Mentions per 10,000 characters, so that writing more does not look like mentioning more',
  },
  unit: 'How long each bar is',
  units: { day: 'By day', week: 'By week', month: 'By month' },
  fittingUnit: 'Whatever fits',

  timeline: 'Timeline',
  timelineHint: 'Click or drag to see only those dates',
  timelineKeys: 'Arrow keys move, Shift selects a range, Enter filters, Escape clears the filter',
  anyDate: 'Clear dates',
  noDates: 'These matches have no dates, so there is no timeline.',
  seeBy: { chapter: 'See them by chapter', file: 'See them by file' },

  terms: 'Terms compared',
  compare: 'Compare another term',
  add: 'Add',
  or: ' or ',
  breakdown: 'Break down by',
  breakdowns: {
    time: 'Time',
    calendar: 'Calendar',
    chapter: 'Chapter',
    file: 'File',
    scope: 'Tab',
    speaker: 'Speaker',
  },
  title: (measure, group) => `${measure} by ${group.toLowerCase()}`,
  periods: { day: 'day', week: 'week', month: 'month' },
  periodHeadings: { day: 'Day', week: 'Week', month: 'Month' },
  rests: {
    time: 'No date',
    calendar: 'No date',
    chapter: 'Not in a chapter',
    file: 'Not in a file',
    scope: 'Elsewhere',
    speaker: 'No speaker',
  },
  notCharted: (rest, amounts) => `The chart leaves out “${rest}”: ${amounts.join(', ')}.`,
  nothing: {
    time: 'These matches have no dates',
    calendar: 'These matches have no dates',
    chapter: 'No chapter has a match',
    file: 'No matches',
    scope: 'These matches are outside Diary, Chapters and the other tabs',
    speaker: 'These matches have no speaker',
  },
  copiesLeftOut: (n) =>
    `${plural(n, 'line')} left out as ${n === 1 ? 'a copy' : 'copies'}, so that everything counts once.`,
  noCopies: 'None of these is a copy.',
  copiesIncluded: 'Copies are counted too.',
  includeCopies: 'Include copies',
  copiesExplained:
    'Chapters are kept raw and normalised, events and claims by chapter and compiled, and each memory export is complete',
  copiesListed: 'Results list copies too, so there may be more than the chart counted.',
  year: 'Year',
  chartHint: 'Click the chart, or a number in the table, to see its matches.',
  chartLabel: (title) => `Chart: ${title}. The table below has the same numbers.`,
  firstRows: (shown, all) => `The chart shows the first ${count(shown)} of ${count(all)}.`,
  column: (name, detail) => `${name} (${detail})`,
  characters: 'All characters',
  showMatches: (term, group, value) => `${value}: show the matches of “${term}” in ${group}`,
  showMore: 'Show more',
  restInExport: (shown, all) => `These are the first ${count(shown)} of ${count(all)}. An exported table has them all.`,
  counting: 'Counting',
};
