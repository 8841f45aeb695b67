<!-- The ways to take the page's findings, records or comparison away. -->
<script lang="ts">
  import { api } from '../api';
  import TableMenu from '../export/TableMenu.svelte';
  import { t } from '../text';
  import type { Caveat } from '../types/Caveat';
  import type { TableOf } from '../types/TableOf';
  import { caveatText } from './words';

  interface Props {
    of: TableOf;
    title: string;
    /** Which files and choices the rows come from. */
    about: string[];
    caveats: Caveat[];
  }

  let { of, title, about, caveats }: Props = $props();

  function words(): Record<string, string> {
    const findings = Object.entries(t.memory.findings).flatMap(([kind, { name, why }]): [string, string][] => [
      [kind, name],
      [`${kind}.why`, why],
    ]);
    const { predicates, statuses, entityTypes } = t.reader;
    const own = { ...t.memory.table, ...t.memory.fates, continued: t.exports.wording.continued };
    return {
      ...t.common.speakers,
      ...predicates,
      ...statuses,
      ...entityTypes,
      ...own,
      ...Object.fromEntries(findings),
    };
  }

  const notes: [string, string[]][] = $derived([[t.memory.table.notes, [...about, ...caveats.map(caveatText)]]]);
</script>

<TableMenu
  {title}
  write={(ticket, prompt, format) => api.exportMemory(ticket, prompt, format, { of, title, words: words(), notes })}
/>
