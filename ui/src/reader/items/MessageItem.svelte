<!-- One message of a chat. The character speaks from the left, the user from the right, and all else from the middle. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import { day, t } from '../../text';
  import type { Item } from '../../types/Item';
  import type { BodyOf } from '../views/entries';
  import { speakerOf } from '../words';
  import ItemExtras from './ItemExtras.svelte';
  import Styled from './Styled.svelte';

  interface Props {
    item: Item;
    message: BodyOf<'message'>;
    path: string;
    /** The item above it. */
    before: Item | undefined;
    /** What is folded under it. */
    children: Snippet;
  }

  let { item, message, path, before, children }: Props = $props();

  const speaker = $derived(speakerOf(message));
  const last = $derived(before?.body.is === 'message' && message.opens === null ? before.body : null);
  const isNewDay = $derived(!last || item.date !== before?.date);
  /** The same voice goes on, so its name is not repeated. */
  const continues = $derived(
    last?.speaker === message.speaker && !isNewDay && before?.time === item.time && speakerOf(last) === speaker,
  );
  const side = $derived(message.speaker ?? (message.name === null ? 'nobody' : 'other'));
</script>

{#if message.opens !== null}
  <div class="opens label truncate" data-testid="chat-opens">{message.opens || t.reader.anotherChat}</div>
{/if}
{#if item.date && isNewDay}<div class="day label small muted" data-testid="chat-day">{day(item.date)}</div>{/if}
<div class="message {side}" data-speaker={message.speaker}>
  {#if !continues}
    <div class="who label small muted">
      <span class="name">{speaker}</span>
      {#if item.time}<span class="number">{item.time}</span>{/if}
    </div>
  {/if}
  {#if message.text.length + message.tags.length + message.emotions.length > 0}
    <div class="bubble framed">
      <span class="words" data-words><Styled parts={message.text} /></span><ItemExtras {item} {path} />
    </div>
  {/if}
  {@render children()}
</div>

<style>
  .opens {
    margin: var(--space-5) var(--space-4) 0;
    padding-top: var(--space-3);
    border-top: 2px solid var(--border-strong);
    font-weight: 600;
  }

  .day {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-4) 0;
  }

  .day::before,
  .day::after {
    flex: 1;
    border-top: 1px solid var(--border);
    content: '';
  }

  .message {
    --folded-width: 88%;

    display: flex;
    flex-direction: column;
    align-items: flex-start;
    padding: 2px var(--space-4);
  }

  .who {
    display: flex;
    gap: 6px;
    padding: 6px 2px 2px;
  }

  .name {
    font-weight: 600;
  }

  .bubble {
    max-width: 88%;
    padding: 5px 17px 5px 13px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: color-mix(in srgb, var(--surface-sunken) 55%, var(--surface));
    line-height: 1.65;
  }

  .words {
    white-space: pre-wrap;
  }

  .character .name {
    color: var(--accent);
  }

  .user {
    --folded-side: end;

    align-items: flex-end;
  }

  .user .bubble {
    border-color: color-mix(in srgb, var(--accent) 25%, transparent);
    background: var(--accent-soft);
  }

  .nobody {
    align-items: center;
  }

  .nobody .bubble {
    border-style: dashed;
    background: none;
    color: var(--text-muted);
    font-size: var(--size-ui);
  }
</style>
