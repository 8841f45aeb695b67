import { afterEach, beforeEach, expect, test, vi } from 'vitest';

import { Job } from './job.svelte';

const { cancel } = vi.hoisted(() => ({ cancel: vi.fn() }));
vi.mock('../api', async (original) => ({ ...(await original<object>()), api: { cancel } }));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const replyAfter = (ms: number, reply: string) => () => new Promise((resolve) => setTimeout(resolve, ms, reply));

test('a reply that was overtaken never arrives', async () => {
  const job = new Job('search');
  const replies = Promise.all([job.run(replyAfter(200, 'old')), job.run(replyAfter(10, 'new'))]);
  await vi.runAllTimersAsync();
  expect(await replies).toEqual([undefined, 'new']);
});

test('work that hangs is first slow, then stalled, and can be given up', async () => {
  const job = new Job('open');
  let ticket = 0;
  void job.run((given) => new Promise(() => (ticket = given)));
  await vi.advanceTimersByTimeAsync(1000);
  expect([job.slow, job.stalled]).toEqual([true, false]);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(job.stalled).toBe(true);
  job.cancel();
  expect([job.busy, job.stalled, job.error]).toEqual([false, false, null]);
  expect(cancel).toHaveBeenCalledWith('open', ticket);
});

test('a failure is kept, but being cancelled is not one', async () => {
  const job = new Job('search');
  await job.run(() => Promise.reject({ code: 'backtrack_limit' }));
  expect(job.error).toEqual({ code: 'backtrack_limit' });
  await job.run(() => Promise.reject({ code: 'cancelled' }));
  expect(job.error).toBeNull();
});
