<!-- A short sheet of what can be typed, and of the keys. Clicking an example searches for it. -->
<script lang="ts">
  import Dialog from '../controls/Dialog.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import { MODIFIER } from '../window/shortcuts';

  function attempt(query: string) {
    search.changeTerms({ query, mode: 'auto' });
    dialogs.close();
  }
</script>

<Dialog title={t.search.examplesTitle} width={620} onclose={dialogs.close}>
  {#each t.search.examples as { heading, rows } (heading)}
    <h3 class="muted small">{heading}</h3>
    <dl>
      {#each rows as { query, finds } (query)}
        <dt><button onclick={() => attempt(query)}><code>{query}</code></button></dt>
        <dd>{finds}</dd>
      {/each}
    </dl>
  {/each}
  <h3 class="muted small">{t.search.keyboard}</h3>
  <dl>
    {#each t.search.keys(MODIFIER) as { keys, does } (keys)}
      <dt><kbd>{keys}</kbd></dt>
      <dd>{does}</dd>
    {/each}
  </dl>
</Dialog>

<style>
  h3 {
    padding-bottom: var(--space-1);
    border-bottom: 1px solid var(--border);
    font-weight: 600;
  }

  dl {
    display: grid;
    grid-template-columns: 170px 1fr;
    align-items: baseline;
    gap: 6px var(--space-3);
    margin: var(--space-2) 0 var(--space-4);
  }

  dl:last-child,
  dd {
    margin-block-end: 0;
  }

  dd {
    margin-inline-start: 0;
  }

  button {
    padding: 2px var(--space-2);
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
  }

  kbd {
    padding: 1px 6px;
    border: 1px solid var(--border-strong);
    border-radius: 4px;
  }
</style>
