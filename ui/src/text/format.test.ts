import { expect, test } from 'vitest';

import { day } from './format';
import { locale } from './locale.svelte';

test.for(['zh', 'en'] as const)('days are written as the system writes them in %s', (language) => {
  locale.choose(language);
  const thisYear = new Date().getFullYear();
  for (let month = 0; month < 12; month++) {
    for (const date of [new Date(thisYear, month, month + 1), new Date(2024, month, 28)]) {
      const year = date.getFullYear() === thisYear ? undefined : 'numeric';
      expect(day(date.getTime())).toBe(date.toLocaleDateString(locale.tag, { year, month: 'short', day: 'numeric' }));
    }
  }
});
