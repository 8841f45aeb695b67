<!-- The field in which a list is named. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';

  import { entered, isIme } from '../controls/ime';
  import { t } from '../text';

  /** `ondone` is given an empty name if the user gave up. */
  let { name, ondone }: { name: string; ondone: (name: string) => void } = $props();

  let text = $state(untrack(() => name));
  let input: HTMLInputElement;
  let isDone = false;

  function finish(typed: string) {
    if (!isDone) ondone(typed.trim());
    isDone = true;
  }

  onMount(() => {
    input.focus();
    input.select();
  });
</script>

<input
  class="field"
  maxlength="80"
  placeholder={t.quotes.listName}
  aria-label={t.quotes.listName}
  data-testid="list-name"
  bind:this={input}
  bind:value={text}
  {@attach entered(() => finish(text))}
  onkeydown={(event) => event.key === 'Escape' && !isIme(event) && finish('')}
  onblur={() => finish(text)}
/>
