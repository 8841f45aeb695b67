/** The findings of cards, which are asked for together, however many are drawn at once. */

import { api } from '../api';
import { paced } from '../stores/paced';
import type { CardPlace } from '../types/CardPlace';
import type { Flag } from '../types/Flag';

const waiting = new Map<(flags: Flag[]) => void, CardPlace>();

const ask = paced(async () => {
  await Promise.resolve();
  const asked = [...waiting];
  waiting.clear();
  if (asked.length === 0) return;
  // A card without its findings is still right, and whatever failed is reported by the pane that it is in.
  const flags = await api.memoryFlags(asked.map(([, card]) => card)).catch(() => []);
  asked.forEach(([tell], i) => tell(flags[i] ?? []));
});

/** Returns what withdraws the question. */
export function askForFlags(card: CardPlace, tell: (flags: Flag[]) => void): () => void {
  let wanted = true;
  const tellIfWanted = (flags: Flag[]) => wanted && tell(flags);
  waiting.set(tellIfWanted, card);
  ask();
  return () => {
    wanted = false;
    waiting.delete(tellIfWanted);
  };
}
