// Runs before each test file, and ties cleaning up to the end of each test and of the file.

import { afterAll, beforeEach } from 'vitest';
import { checkpoint } from './cleanup.ts';

const undoFile = checkpoint();
afterAll(() => undoFile());

beforeEach(({ onTestFinished }) => {
  const undoTest = checkpoint();
  onTestFinished(({ task }) => undoTest(task.result?.state === 'fail' ? task.name : undefined));
});
