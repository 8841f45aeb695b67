<!-- The open file's headings, sheets or conversations, as a menu. -->
<script lang="ts">
  import TableOfContents from 'icon:table-of-contents.svelte';
  import { untrack } from 'svelte';

  import { api } from '../api';
  import Menu from '../controls/Menu.svelte';
  import { Job } from '../stores/job.svelte';
  import type { Visit } from '../stores/reader.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';
  import type { Heading } from '../types/Heading';

  let { visit }: { visit: Visit } = $props();

  const job = new Job('headings');
  const path = $derived(visit.place.path);
  let headings = $derived.by((): Heading[] => (void path, []));

  const items = $derived.by(() => {
    const top = Math.min(...headings.map(({ level }) => level));
    return headings.map(({ at, level, text }, i) => ({
      label: '\u2003'.repeat(level - top) + (text || t.reader.chatNumber(i + 1)),
      select: () => visit.moveTo(at),
    }));
  });

  $effect(() => {
    void [path, workspace.changes];
    untrack(() => void job.run((ticket) => api.headings(ticket, path)).then((found) => (headings = found ?? headings)));
  });

  $effect(() => () => job.cancel());
</script>

{#if items.length > 1}<Menu label={t.reader.outline} icon={TableOfContents} {items} testid="outline" />{/if}
