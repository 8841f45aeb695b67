/** What a card or a table says of a record besides its words, in the user's language. */

import { count, t } from '../../text';
import type { Card } from '../../types/Card';
import { ownerOf, share, word } from '../words';

const FACTS = {
  owner: ownerOf,
  companion: ({ companion }: Card) => companion ?? '',
  chapter: ({ chapter }: Card) => chapter ?? '',
  status: ({ status }: Card) => word(status ?? '', t.reader.statuses),
  domain: ({ domain }: Card) => word(domain ?? '', t.reader.domains),
  entity_type: ({ entity_type }: Card) => word(entity_type ?? '', t.reader.entityTypes),
  rank: ({ rank }: Card) => (rank === null ? '' : t.reader.rank(rank)),
  confidence: ({ confidence }: Card) => (confidence === null ? '' : share(confidence)),
  hits: ({ hits }: Card) => (hits === null ? '' : count(hits)),
  latency: ({ latency_ms }: Card) => (latency_ms === null ? '' : count(Math.round(latency_ms))),
};

export type Fact = keyof typeof FACTS;

/** Empty if the record does not have it. */
export function factOf(card: Card, fact: Fact): string {
  return FACTS[fact](card);
}
