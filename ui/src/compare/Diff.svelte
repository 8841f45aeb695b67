<!-- Two files line beside line, with what only one of them has marked. -->
<script lang="ts">
  import ArrowLeftRight from 'icon:arrow-left-right.svelte';

  import { api } from '../api';
  import Banner from '../controls/Banner.svelte';
  import Marked from '../controls/Marked.svelte';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { Answered } from '../memory/answer.svelte';
  import Pager from '../memory/Pager.svelte';
  import { nameOf, shortFolderOf } from '../paths';
  import { errorText, t } from '../text';
  import type { DiffLine } from '../types/DiffLine';
  import type { DiffRequest } from '../types/DiffRequest';

  let { path, other, onleave }: { path: string; other: string; onleave: () => void } = $props();

  let swapped = $state(false);
  let whole = $state<boolean | null>(null);
  let row = $state(0);

  const request: DiffRequest = $derived({ old: swapped ? other : path, new: swapped ? path : other, whole, row });
  const compared = new Answered('diff', () => request, api.diffFiles);
  const shown = $derived(compared.job.error ? null : compared.last);
  const options = $derived([
    { value: false, label: t.compare.changesOnly },
    { value: true, label: t.compare.whole },
  ]);
  const counts = $derived(
    (['changed', 'removed', 'added'] as const).flatMap((kind) =>
      shown?.answer[kind] ? [t.compare[kind](shown.answer[kind])] : [],
    ),
  );
</script>

{#snippet side(line: DiffLine | null, which: 'old' | 'new', same: boolean)}
  <td class={['at small muted number', !same && (line ? which : 'none')]}>{line?.line}</td>
  <td class={['selectable', !same && (line ? which : 'none')]} data-side={which}>
    {#if line}<span class="words"><Marked parts={line.parts} /></span>{/if}
    {#if line?.is_cut}<p class="small muted">{t.compare.cut}</p>{/if}
  </td>
{/snippet}

<div class="diff" data-testid="diff" aria-busy={compared.job.busy}>
  <div class="tools">
    {#if shown}
      <Segmented
        label={t.compare.show}
        {options}
        value={shown.answer.whole}
        onchange={(value) => ([whole, row] = [value, 0])}
      />
    {/if}
    <span class="counts muted" role="status" data-testid="diff-counts">{counts.join(' · ')}</span>
    <button class="button" data-testid="swap" onclick={() => (swapped = !swapped)}>
      <ArrowLeftRight />{t.compare.swap}
    </button>
    <button class="button outline" data-testid="another-file" onclick={onleave}>{t.compare.another}</button>
  </div>
  {#if compared.job.error}<Banner tone="danger" text={errorText(compared.job.error)} />{/if}
  {#if compared.job.slow}<ProgressBar label={t.compare.comparing} />{/if}
  {#if shown}
    {const { question, answer } = $derived(shown)}
    {#each answer.skipped as { path, reason }, i (i)}
      <Banner tone="warning" text="{nameOf(path)} · {t.common.skipReasons[reason]}" />
    {/each}
    {#if answer.is_coarse}<Banner tone="warning" text={t.compare.coarse} />{/if}
    {#if counts.length === 0}<Banner text={t.compare.same} />{/if}
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
    <div class="scrolls" tabindex="0" data-scrolls>
      <table>
        <colgroup><col class="at" /><col /><col class="at" /><col /></colgroup>
        <thead>
          <tr>
            {#each [question.old, question.new] as file, i (i)}
              <th class="truncate" colspan="2" title={file}>
                {nameOf(file)} <span class="small muted">{shortFolderOf(file)}</span>
              </th>
            {/each}
          </tr>
        </thead>
        <tbody>
          {#each answer.rows as each, i (i)}
            <tr>
              {#if each.is === 'gap'}
                <td class="gap small muted" colspan="4">{t.compare.gap(each.lines)}</td>
              {:else}
                {@render side(each.old, 'old', each.same)}
                {@render side(each.new, 'new', each.same)}
              {/if}
            </tr>
          {/each}
        </tbody>
      </table>
      <Pager offset={answer.start} size={answer.size} total={answer.total} onchange={(offset) => (row = offset)} />
    </div>
  {/if}
</div>

<style>
  .diff {
    display: flex;
    flex-direction: column;
    max-height: calc(100vh - 124px);
  }

  .tools {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding-bottom: var(--space-2);
  }

  .counts {
    flex: 1;
  }

  .scrolls {
    overflow: hidden auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  .scrolls > :global(div) {
    padding-bottom: var(--space-3);
  }

  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
  }

  col.at {
    width: 52px;
  }

  th {
    position: sticky;
    top: 0;
    padding: 6px var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface-side);
    font-weight: 600;
    text-align: start;
  }

  th span {
    margin-inline-start: var(--space-1);
    font-weight: 400;
  }

  th + th,
  td + td.at {
    border-inline-start: 1px solid var(--border);
  }

  td {
    padding: 1px var(--space-2);
    font-size: var(--size-text);
    line-height: 23px;
    vertical-align: top;
    overflow-wrap: anywhere;
  }

  td.small {
    font-size: var(--size-small);
  }

  td.at {
    padding-inline: 0 2px;
    text-align: end;
  }

  .words {
    white-space: pre-wrap;
    tab-size: 4;
  }

  .old {
    --term: color-mix(in srgb, var(--danger) 28%, transparent);

    background: var(--danger-soft);
  }

  .new {
    --term: color-mix(in srgb, var(--success) 28%, transparent);

    background: var(--success-soft);
  }

  .none {
    background: var(--surface-side);
  }

  .gap {
    background: var(--surface-sunken);
    text-align: center;
  }
</style>
