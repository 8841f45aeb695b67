/** Repeating work after changes on disk, without letting a file that never stops changing keep a core busy. */

const REST_PER_WORK = 8;
const LONGEST_REST_MS = 5000;

/** Returns a function that asks for `work`. Runs never overlap, each is followed by a rest, and no request is lost. */
export function paced(work: () => Promise<unknown>): () => void {
  let running = false;
  let wanted = false;

  async function run() {
    running = true;
    while (wanted) {
      wanted = false;
      const start = performance.now();
      await work();
      const rest = Math.min((performance.now() - start) * REST_PER_WORK, LONGEST_REST_MS);
      await new Promise((resolve) => setTimeout(resolve, rest));
    }
    running = false;
  }

  return () => {
    wanted = true;
    if (!running) void run();
  };
}
