// Undoes what tests start and make, newest first.

type Step = (failedTest?: string) => unknown;

const steps: Step[] = [];

export function defer(step: Step): void {
  steps.push(step);
}

/** Gives a function that undoes everything deferred from now on. One step's failure does not stop the others. */
export function checkpoint(): (failedTest?: string) => Promise<void> {
  const start = steps.length;
  return async (failedTest) => {
    const errors: unknown[] = [];
    for (const step of steps.splice(start).reverse()) {
      try {
        await step(failedTest);
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) throw new AggregateError(errors, 'Could not clean up');
  };
}
