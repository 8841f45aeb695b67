/** A way out of a zero in words, told by how its request differs, because one way can combine several changes. */

import { t } from '../text';
import type { SearchRequest } from '../types/SearchRequest';
import type { WayOut } from '../types/WayOut';
import { tabName } from './tabs';

export function wayText(from: SearchRequest, { request: to, total }: WayOut): string {
  const differs = <T>(a: T, b: T, keys: (keyof T)[]) =>
    keys.some((key) => JSON.stringify(a[key]) !== JSON.stringify(b[key]));
  const words = t.search.ways;
  const apart = from.terms.query !== to.terms.query;
  const steps = [
    differs(from, to, ['file_pattern']) && words.allFiles,
    differs(from, to, ['files', 'date_from', 'date_to', 'undated', 'speaker', 'fields', 'left_out']) && words.noFilters,
    from.skip_copies !== to.skip_copies && words.withCopies,
    from.unit !== to.unit && words.units[to.unit],
    apart && words.apart,
    from.terms.mode !== to.terms.mode && (to.terms.mode === 'regex' ? words.asRegex : words.asText),
    differs(from.terms, to.terms, ['case_sensitive', 'whole_word', 'exact_forms']) && words.looser,
    differs(from.terms, to.terms, apart ? ['none_of'] : ['all_of', 'none_of']) && words.noConditions,
  ].filter((step) => step !== false);
  return t.search.wayOut(total, differs(from, to, ['scope', 'folder']) ? tabName(to) : null, steps);
}
