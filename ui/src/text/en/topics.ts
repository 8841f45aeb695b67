import { plural } from '../format';
import type { topics as zh } from '../zh/topics';

export const topics: typeof zh = {
  title: 'Topics',
  frequent: 'Frequent',
  rising: 'Rising',
  company: 'Often with it',
  risingExplained: (before) => `Words that rose clearly against ${before}`,
  nothingRose: (before) => `No word rose clearly against ${before}.`,
  nothing: 'No topics stand out here.',
  mentioned: (word, n) => `“${word}”: ${plural(n, 'mention')}. Click to see them`,
  together: (word, n) => `“${word}” is in ${plural(n, 'match', 'matches')} too. Click to see them`,
  trend: (days) => `The small chart runs over ${days}`,
  month: 'Which month',
  anyTime: 'Any time',
  earlier: 'Earlier month',
  later: 'Later month',
  moods: 'Moods',
  more: 'More',
  fewer: 'Fewer',
  finding: 'Finding topics',
  stop: 'Stop',
  stopped: 'Stopped.',
  again: 'Find topics again',
};
