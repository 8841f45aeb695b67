import { expect, test, vi } from 'vitest';

import { paced } from './paced';

test('endless requests leave a core mostly idle, and the last one is still served', async ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let version = 0;
  const seen: number[] = [];
  const ask = paced(() => {
    seen.push(version);
    return new Promise((resolve) => setTimeout(resolve, 100));
  });
  while (version < 900) {
    version++;
    ask();
    await vi.advanceTimersByTimeAsync(10);
  }
  await vi.runAllTimersAsync();
  expect(seen).toHaveLength(11);
  expect([seen[0], seen.at(-1)]).toEqual([1, 900]);
});
