<!-- Returns to the results or the chart from which the user was led here. -->
<script lang="ts">
  import ArrowLeft from 'icon:arrow-left.svelte';

  import IconButton from '../controls/IconButton.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { reader } from '../stores/reader.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import { MODIFIER } from '../window/shortcuts';

  const MOUSE_BACK = 3;

  /** While a file is open, the keys and the mouse's button go back in the reader. */
  function travel(event: Event) {
    if (event.defaultPrevented || reader.place || dialogs.current) return;
    event.preventDefault();
    search.back();
  }

  function press(event: KeyboardEvent) {
    // On macOS, Option and an arrow move through the words of a field.
    const inWords = MODIFIER === '⌘' && event.target instanceof HTMLInputElement;
    if (event.altKey && event.key === 'ArrowLeft' && !inWords) travel(event);
  }
</script>

<svelte:window onkeydown={press} onmouseup={(event) => event.button === MOUSE_BACK && travel(event)} />

<IconButton icon={ArrowLeft} label={t.search.back} data-testid="results-back" onclick={() => search.back()} />
