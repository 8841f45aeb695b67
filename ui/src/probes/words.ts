/** What is said at each station of a line's way to a hit. */

import { logName } from '../memory/words';
import { t } from '../text';
import type { Journey } from '../types/Journey';

export function eventText({ to_event, has_events, is_reworded }: Journey): string {
  if (to_event === 'unknown') return has_events ? t.probes.eventNotFound : t.probes.noEvents;
  const said = to_event === 'reached' ? t.probes.event : t.probes.filler;
  return is_reworded ? `${said} ${t.probes.reworded}` : said;
}

export function memoryText({ to_memory, memories, export: log }: Journey): string {
  if (to_memory === 'reached' && memories.length === 0) return t.probes.leftUnexported;
  if (!log) return t.probes.noExport;
  if (to_memory === 'unknown') return t.probes.leftUnknown;
  if (to_memory === 'missed') return t.probes.leftNone(logName(log));
  return t.probes[memories.every(({ by_turn }) => by_turn) ? 'leftByTurn' : 'left'](logName(log));
}

export function recalledText({ recalled, recalled_before: before }: Journey): string {
  const otherwise = recalled.step === 'missed' ? t.probes.notRecalled : t.probes.recalledUnknown;
  const now = recalled.place === null ? otherwise : t.probes.recalled(recalled.place);
  if (!before || before.step === 'unknown') return now;
  return `${now} ${before.place === null ? t.probes.notRecalledBefore : t.probes.recalledBefore(before.place)}`;
}
