/** What each line of the open chapter left in her memory, while the reader shows that. */

import type { LineMemories } from '../types/LineMemories';
import type { PassageId } from '../types/PassageId';

class Remembered {
  chapter = $state.raw<{ path: string; lines: ReadonlyMap<PassageId, LineMemories> } | null>(null);

  of(path: string, id: PassageId): LineMemories | undefined {
    return this.chapter?.path === path ? this.chapter.lines.get(id) : undefined;
  }
}

export const remembered = new Remembered();
