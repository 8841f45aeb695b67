import { expect, test } from 'vitest';
import { tellingNames } from './paths';

test.each([
  [['memory/diary'], ['']],
  [
    ['data/a/diary', 'data/b/diary'],
    ['a', 'b'],
  ],
  [
    ['source/raw', 'source/norm', ''],
    ['raw', 'norm', ''],
  ],
  [
    ['prompts', 'server/prompts'],
    ['', 'server'],
  ],
])('%j are told apart as %j', (folders, names) => {
  expect([...tellingNames(folders).values()]).toEqual(names);
});
