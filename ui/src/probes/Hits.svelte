<!-- What a probe recalled in one run, the best first. -->
<script lang="ts">
  import Marked from '../controls/Marked.svelte';
  import ItemExtras from '../reader/items/ItemExtras.svelte';
  import { plain, share } from '../reader/words';
  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';
  import type { Asked } from '../types/Asked';

  interface Props {
    asked: Asked | null;
    path: string;
    title: string | null;
    side: 'now' | 'before';
  }

  let { asked, path, title, side }: Props = $props();

  const unlogged = $derived((asked?.count ?? 0) - (asked?.hits.length ?? 0));
</script>

<div data-testid="hits-{side}">
  {#if title}<p class="small muted">{title}</p>{/if}
  {#each asked?.hits ?? [] as { item, shift, may_be_cut, source } (item.id)}
    {#if item.body.is === 'context'}
      {const { text, score, chapter } = $derived(item.body)}
      <div class="hit" data-testid="hit" data-shift={shift.is}>
        {#if score !== null}
          <span class="score small muted number" title={t.reader.score}>
            <span class="bar"><span class={side} style:width="{100 * Math.min(Math.max(score, 0), 1)}%"></span></span>
            {share(score)}
          </span>
        {/if}
        <p>
          <span class="selectable"><Marked parts={text} /></span>{#if may_be_cut}<span title={t.probes.cut}>
              …
            </span>{/if}
          {#if source}
            <button
              class="badge link"
              title={t.probes.showSource}
              onclick={() => reader.show({ path: source, guess: plain(text) })}
            >
              {chapter}
            </button>
          {:else if chapter}
            <span class="badge">{chapter}</span>
          {/if}
          {#if shift.is === 'gained' || shift.is === 'lost'}
            <span class="badge {shift.is}">{t.probes[shift.is]}</span>
          {:else if shift.is === 'moved' && side === 'now'}
            <span class="badge moved">{shift.to < shift.from ? '↑' : '↓'} {t.probes.movedFrom(shift.from)}</span>
          {/if}
          <ItemExtras {item} {path} brief />
        </p>
      </div>
    {/if}
  {/each}
  {#if !asked}
    <p class="note muted">{t.probes.notAsked}</p>
  {:else if asked.count === 0}
    <p class={['note nothing', side]} data-testid="recalled-nothing">{t.probes.nothing}</p>
  {:else if asked.count === null}
    <p class="note muted">{t.probes.notLogged}</p>
  {:else if unlogged > 0}
    <p class="note small muted">{t.probes.moreHits(unlogged)}</p>
  {/if}
</div>

<style>
  .hit {
    display: flex;
    align-items: start;
    gap: var(--space-2);
    padding-block: 1px;
    font-size: var(--size-text);
    line-height: 24px;
    overflow-wrap: anywhere;
  }

  .score {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    min-width: 76px;
  }

  .bar {
    display: flex;
    width: 44px;
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--border);
  }

  .bar .now {
    background: var(--accent);
  }

  .bar .before {
    background: var(--series-7);
  }

  .badge {
    display: inline-block;
  }

  .badge.link,
  .moved {
    color: var(--accent);
  }

  .moved {
    background: var(--accent-soft);
  }

  .gained {
    background: var(--success-soft);
    color: var(--success);
  }

  .lost {
    background: var(--danger-soft);
    color: var(--danger);
  }

  .note {
    margin-block: 1px;
    line-height: 24px;
  }

  .nothing {
    padding-inline: var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    color: var(--text-muted);
  }

  .nothing.now {
    background: var(--warning-soft);
    color: var(--warning);
    font-weight: 600;
  }
</style>
