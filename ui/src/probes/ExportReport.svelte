<!-- The ways to take a report away. -->
<script lang="ts">
  import { api } from '../api';
  import TableMenu from '../export/TableMenu.svelte';
  import { caveatText } from '../memory/words';
  import { t } from '../text';
  import type { ProbeReport } from '../types/ProbeReport';
  import type { ProbeRequest } from '../types/ProbeRequest';
  import type { ProbeTable } from '../types/ProbeTable';

  let { request, report }: { request: ProbeRequest; report: ProbeReport } = $props();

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
</script>

<TableMenu
  title={t.probes.title}
  heading={`${t.probes.title} · ${t.probes.filters[request.only]}`}
  write={(ticket, prompt, format) => api.exportProbes(ticket, prompt, format, request, table())}
/>
