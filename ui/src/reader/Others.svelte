<!-- The fields of a record that are shown only because they hold a match, or have no other place. -->
<script lang="ts">
  import Marked from '../controls/Marked.svelte';
  import type { Field } from '../types/Field';

  let { fields }: { fields: Field[] } = $props();
</script>

{#each fields as { name, value }, i (i)}
  <div class="other" data-testid="other-field">
    {#if name.length > 0}<span class="name"><Marked parts={name} /></span>{/if}
    <span class={{ raw: name.length === 0 }}><Marked parts={value} /></span>
  </div>
{/each}

<style>
  .other {
    font-size: var(--size-ui);
    line-height: 1.7;
    overflow-wrap: anywhere;
    white-space: normal;
  }

  .name,
  .raw {
    color: var(--text-muted);
    font: var(--size-small) var(--font-mono);
  }

  .name {
    margin-inline-end: 2px;
  }
</style>
