<!-- One message of a chat. The character speaks from the left, the user from the right, and all else from the middle. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import { day } from '../../text';
  import type { Field } from '../../types/Field';
  import type { Message } from '../../types/Message';
  import Others from '../Others.svelte';
  import Tags from '../Tags.svelte';
  import { clock, plain, speakerOf } from '../words';

  let { message, before, others }: { message: Message; before: Message | null; others: Field[] } = $props();

  const date = $derived(message.time?.slice(0, 10));
  const speaker = $derived(speakerOf(message));
  /** The same voice goes on, so its name is not repeated. */
  const continues = $derived(
    before !== null &&
      before.speaker === message.speaker &&
      before.time === message.time &&
      plain(speakerOf(before)) === plain(speaker) &&
      speaker.every(({ term }) => term === null),
  );
</script>

{#if date && date !== before?.time?.slice(0, 10)}<div class="day small muted" data-testid="chat-day">
    {day(date)}
  </div>{/if}
<div class="message {message.speaker ?? 'nobody'}" data-speaker={message.speaker}>
  {#if !continues}
    <div class="who small muted">
      <span class="name"><Marked parts={speaker} /></span>
      {#if message.time}<span class="number">{clock(message.time)}</span>{/if}
    </div>
  {/if}
  {#if message.text.length + message.tags.length + others.length > 0}
    <div class="bubble framed">
      <span class="words"><Marked parts={message.text} /></span>
      <Tags tags={message.tags} />
      <Others fields={others} />
    </div>
  {/if}
</div>

<style>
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
    padding: 5px 11px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: color-mix(in srgb, var(--surface-sunken) 55%, var(--surface));
    line-height: 1.65;
  }

  .bubble :global(.badge) {
    display: inline-block;
    margin-inline-end: 3px;
  }

  .words {
    white-space: pre-wrap;
  }

  .character .name {
    color: var(--accent);
  }

  .user {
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
