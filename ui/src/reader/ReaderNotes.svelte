<!-- What the user should know about the open file before trusting what is shown. -->
<script lang="ts">
  import Banner from '../controls/Banner.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { reader, type Visit } from '../stores/reader.svelte';
  import { t } from '../text';
  import type { Page } from '../types/Page';
  import { abridged } from './words';

  let { visit, page }: { visit: Visit; page: Page } = $props();
  const path = $derived(visit.place.path);
</script>

{#if page.shortfall === 'encoding'}
  <Banner tone="warning" text={t.reader.undecoded} testid="undecoded">
    <button class="link" onclick={() => dialogs.open({ kind: 'encoding', path, paths: [path] })}>
      {t.reader.chooseEncoding}
    </button>
  </Banner>
{:else if page.shortfall}
  <Banner tone="warning" text={t.common.skipReasons[page.shortfall]} testid="shortfall" />
{/if}
{#if page.fault !== null}
  {const line = $derived(page.fault)}
  <Banner tone="warning" text={t.reader.brokenAt(line)} testid="fault">
    <button class="link" onclick={() => reader.open({ path, line, view: 'plain' })}>{t.reader.showThere}</button>
  </Banner>
{/if}
{#if visit.drawn && page.source_id && page.unit === 'passage'}
  {#await import('../probes/RememberedNote.svelte') then { default: Note }}<Note {path} />{/await}
{/if}
{#if visit.guess !== null}
  <Banner text={page.matches > 0 ? t.reader.guessing(abridged(visit.guess, 60)) : t.reader.noGuess} testid="guessing">
    <button class="link" onclick={() => (visit.guess = null)}>{t.reader.stopGuessing}</button>
  </Banner>
{/if}
