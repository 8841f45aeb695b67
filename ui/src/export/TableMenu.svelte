<!-- The formats in which a page's table can be taken away. -->
<script lang="ts">
  import Download from 'icon:download.svelte';

  import Menu from '../controls/Menu.svelte';
  import { notices } from '../stores/notices.svelte';
  import { t } from '../text';
  import type { ExportFormat } from '../types/ExportFormat';
  import type { SavePrompt } from '../types/SavePrompt';
  import { promptFor, saving } from './saving.svelte';

  interface Props {
    title: string;
    heading?: string;
    /** Gives the name that the file was saved under, unless the user thought better of it. */
    write: (ticket: number, prompt: SavePrompt, format: ExportFormat) => Promise<string | null>;
  }

  let { title, heading, write }: Props = $props();

  const FORMATS = ['xlsx', 'csv', 'md', 'json'] as const;

  async function save(format: ExportFormat) {
    const name = await saving.job.run((ticket) => write(ticket, promptFor(t.exports.formats[format], title), format));
    if (saving.job.error) notices.fail(saving.job.error);
    if (name) notices.say(t.exports.saved(name));
  }

  const items = $derived([
    { heading: heading ?? title },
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
