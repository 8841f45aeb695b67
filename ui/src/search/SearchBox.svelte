<!-- The box that searches as the user types. -->
<script lang="ts">
  import Search from 'icon:search.svelte';
  import X from 'icon:x.svelte';
  import { onMount } from 'svelte';

  import IconButton from '../controls/IconButton.svelte';
  import { entered, isIme, typed } from '../controls/ime';
  import { notices } from '../stores/notices.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import History from './History.svelte';

  let input: HTMLInputElement;
  const query = $derived(search.request.terms.query);
  const asRegex = $derived(
    search.request.terms.mode === 'regex' || (!search.error && search.answer?.summary.read_as_regex === true),
  );

  onMount(() => input.focus());

  function type(text: string) {
    if (text !== query) search.changeTerms({ query: text });
  }

  async function openFirst() {
    if (search.stopped) search.run();
    await search.settled();
    if (search.error) return;
    search.acted();
    search.list?.openFirst();
  }

  function press(event: KeyboardEvent) {
    if (isIme(event)) return;
    if (event.key === 'ArrowDown') search.list?.focus();
    else if (event.key === 'Escape' && search.job.slow) search.stop();
    else if (event.key === 'Escape') type('');
    else return;
    event.preventDefault();
  }

  // Left alone, the box would join the lines into one that no file holds.
  function paste(event: ClipboardEvent) {
    const lines = (event.clipboardData?.getData('text/plain') ?? '').split(/\r\n?|\n/);
    if (lines.length === 1) return;
    event.preventDefault();
    const [first = '', second] = lines.filter((line) => line.trim() !== '');
    // Unlike setting the value, this can be undone.
    document.execCommand('insertText', false, first);
    if (second !== undefined) notices.say(t.search.firstLineOnly);
  }

  function clear() {
    type('');
    input.focus();
  }
</script>

<div class={['box', { invalid: search.error !== null }]}>
  <label for="query"><Search /><span class="visually-hidden">{t.search.box}</span></label>
  <input
    id="query"
    data-testid="query"
    type="text"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    placeholder={t.search.placeholder}
    value={query}
    bind:this={input}
    onkeydown={press}
    onpaste={paste}
    {@attach typed(type)}
    {@attach entered(openFirst)}
  />
  {#if asRegex}<span class="badge" data-testid="regex-badge" title={t.search.regexExplained}>
      {t.search.regex}
    </span>{/if}
  {#if query !== ''}<IconButton icon={X} label={t.search.clear} onclick={clear} />{/if}
  <History />
</div>

<style>
  .box {
    --control-height: 26px;

    display: flex;
    flex: 1 0 200px;
    align-items: center;
    min-width: 0;
    height: 32px;
    padding-inline-end: 2px;
    border: 1px solid var(--border-strong);
    border-radius: 8px;
    background: var(--surface);
  }

  .box:has(input:focus) {
    border-color: var(--accent);
    box-shadow: 0 0 0 2px var(--accent-soft);
  }

  .box.invalid:has(input) {
    border-color: var(--danger);
    box-shadow: 0 0 0 2px var(--danger-soft);
  }

  label {
    display: flex;
    padding: 0 var(--space-2) 0 10px;
    color: var(--text-muted);
  }

  input {
    flex: 1;
    width: 0;
    height: 100%;
    padding: 0;
    border: 0;
    outline: none;
    background: none;
    font-size: var(--size-text);
    text-overflow: ellipsis;
  }

  .badge {
    margin: 0 var(--space-1);
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
