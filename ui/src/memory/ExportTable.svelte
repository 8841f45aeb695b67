<!-- The ways to take the page's findings, records or comparison away. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';

  import { api } from '../api';
  import Menu from '../controls/Menu.svelte';
  import { promptFor, saving } from '../export/saving.svelte';
  import { notices } from '../stores/notices.svelte';
  import { t } from '../text';
  import type { Caveat } from '../types/Caveat';
  import type { ExportFormat } from '../types/ExportFormat';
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

  const FORMATS = ['xlsx', 'csv', 'md', 'json'] as const;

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

  async function save(format: ExportFormat) {
    const notes: [string, string[]][] = [[t.memory.table.notes, [...about, ...caveats.map(caveatText)]]];
    const [prompt, table] = [promptFor(t.exports.formats[format], title), { of, title, words: words(), notes }];
    const name = await saving.job.run((ticket) => api.exportMemory(ticket, prompt, format, table));
    if (saving.job.error) notices.fail(saving.job.error);
    if (name) notices.say(t.exports.saved(name));
  }

  const items = $derived([
    { heading: title },
    ...FORMATS.map((format) => ({
      label: t.exports.formats[format],
      disabled: saving.job.busy,
      select: () => void save(format),
    })),
  ]);
</script>

<span>
  <Menu label={t.exports.explained} text={t.exports.export} icon={Download} {items} align="end" testid="export" />
</span>

<style>
  span {
    display: flex;
    margin-inline-start: auto;
  }
</style>
