<!-- Finds the lines of a chapter that left a memory, and says how far their marks can be trusted. -->
<script lang="ts">
  import { api } from '../api';
  import Banner from '../controls/Banner.svelte';
  import { Answered } from '../memory/answer.svelte';
  import { errorText, t } from '../text';
  import type { ChapterMemories } from '../types/ChapterMemories';
  import { remembered } from './remembered.svelte';

  let { path }: { path: string } = $props();

  const traced = new Answered('remembered', () => path, api.chapterMemories);
  const found = $derived(traced.last?.question === path ? traced.last.answer : null);

  $effect(() => {
    remembered.chapter = found && { path, lines: new Map(found.lines.map((line) => [line.id, line])) };
    return () => (remembered.chapter = null);
  });

  function summary({ has_export, is_whole, lines, unplaced }: ChapterMemories): string {
    if (!has_export) return t.probes.noExportOfChapter;
    const left = lines.filter(({ memories }) => memories.length > 0).length;
    const said = is_whole ? t.probes.remembered(left, lines.length) : t.probes.rememberedInPart;
    return unplaced > 0 ? `${said} ${t.probes.unplaced(unplaced)}` : said;
  }
</script>

{#if traced.job.error}
  <Banner tone="danger" text={errorText(traced.job.error)} />
{:else if found}
  <Banner text={summary(found)} testid="remembered" />
{:else if traced.job.slow}
  <Banner text={t.probes.tracing} />
{/if}
