<!-- One match or line of context: a message with its speaker, a record with its kind, or a line as it is. -->
<script lang="ts">
  import Marked from '../controls/Marked.svelte';
  import Others from '../reader/Others.svelte';
  import Statement from '../reader/Statement.svelte';
  import Tags from '../reader/Tags.svelte';
  import { clock, moment, speakerOf } from '../reader/words';
  import { t } from '../text';
  import type { Item } from '../types/Item';

  interface Props {
    item: Item;
    /** The date in its file's name, which goes without saying. */
    date?: string | null;
    /** Outside the result list, where nothing is context and a line's number says little. */
    alone?: boolean;
  }

  let { item, date, alone = false }: Props = $props();
  const body = $derived(item.body);
</script>

{#if !alone}<span class="line small muted">{(item.hit ?? item.at).line}</span>{/if}
<div class={['text', { muted: !item.hit && !alone }]}>
  {#if body.is === 'source'}
    {#if body.broken}<span class="badge">{t.results.broken}</span>{/if}
    <Marked parts={body.text} />
  {:else if body.is === 'message' || body.is === 'card'}
    {#if body.time}<span class="time small muted">
        {date && body.time.startsWith(date) ? clock(body.time) : moment(body.time)}
      </span>{/if}
    {#if body.is === 'message'}
      <span class="speaker {body.speaker ?? ''}"><Marked parts={speakerOf(body)} /></span>
      <Tags tags={body.tags} />
      <Marked parts={body.text} />
    {:else}
      {#if body.kind !== 'other'}<span class="badge">{t.reader.kinds[body.kind]}</span>{/if}
      <Statement card={body} />
      {#each body.evidence as evidence, i (i)}<div class="evidence muted"><Marked parts={evidence} /></div>{/each}
    {/if}
  {/if}
  <Others fields={item.others} />
</div>

<style>
  .line {
    flex: none;
    min-width: 34px;
    line-height: 23px;
    text-align: end;
  }

  .text {
    flex: 1;
    min-width: 0;
    font-size: var(--size-text);
    line-height: 23px;
    overflow-wrap: anywhere;
  }

  .time {
    float: right;
    margin-inline-start: var(--space-2);
  }

  .speaker {
    margin-inline-end: 2px;
    color: var(--text-muted);
    font-size: var(--size-ui);
    font-weight: 600;
  }

  .character {
    color: var(--accent);
  }

  .evidence {
    font-size: var(--size-ui);
  }
</style>
