<!-- The ways to take a report away. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';

  import { api } from '../api';
  import Menu from '../controls/Menu.svelte';
  import { promptFor, saving } from '../export/saving.svelte';
  import { caveatText } from '../memory/words';
  import { notices } from '../stores/notices.svelte';
  import { t } from '../text';
  import type { ExportFormat } from '../types/ExportFormat';
  import type { ProbeReport } from '../types/ProbeReport';
  import type { ProbeRequest } from '../types/ProbeRequest';
  import type { ProbeTable } from '../types/ProbeTable';

  let { request, report }: { request: ProbeRequest; report: ProbeReport } = $props();

  const FORMATS = ['xlsx', 'csv', 'md', 'json'] as const;

  function table(): ProbeTable {
    const { title, headings, notes, gained, lost, moved, onlyNow, onlyBefore } = t.probes;
    const { continued } = t.exports.wording;
    const beside = report.previous ? [t.probes.beside(report.previous.path)] : [];
    const about = [report.run.path, ...beside, t.probes.filters[request.only], t.probes.noVerdict];
    return {
      wording: { title, headings, notes, continued, gained, lost, moved, only_now: onlyNow, only_before: onlyBefore },
      notes: [...about, ...report.caveats.map(caveatText)],
    };
  }

  async function save(format: ExportFormat) {
    const prompt = promptFor(t.exports.formats[format], t.probes.title);
    const name = await saving.job.run((ticket) => api.exportProbes(ticket, prompt, format, request, table()));
    if (saving.job.error) notices.fail(saving.job.error);
    if (name) notices.say(t.exports.saved(name));
  }

  const items = $derived([
    { heading: `${t.probes.title} · ${t.probes.filters[request.only]}` },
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
