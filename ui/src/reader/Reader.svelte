<!-- The reading pane: one file, in the view that suits it, with the search's matches marked. -->
<script lang="ts">
  import FileIcon from 'icon:file.svelte';
  import { untrack } from 'svelte';

  import Message from '../controls/Message.svelte';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { reader, type Visit } from '../stores/reader.svelte';
  import { search } from '../stores/search.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { day, t } from '../text';
  import { MODIFIER } from '../window/shortcuts';
  import Content from './Content.svelte';
  import Drawn from './Drawn.svelte';
  import Position from './Position.svelte';
  import ReaderHeader from './ReaderHeader.svelte';
  import ReaderNotes from './ReaderNotes.svelte';
  import ReaderTools from './ReaderTools.svelte';
  import { Sheet } from './sheet.svelte';
  import Unreadable from './Unreadable.svelte';

  /** Lets new results be painted before the reader marks their matches. */
  const PAUSE_MS = 60;
  /** Longer than a page takes to count as slow, so that a new answer never asks for another. */
  const OLD_ANSWER_MS = 1000;
  const MOUSE_BUTTONS: Record<number, -1 | 1> = { 3: -1, 4: 1 };

  const sheet = new Sheet();
  // With an answer on screen the file is read as its search saw it, and that search follows the disk.
  const version = $derived(search.answer?.id ?? workspace.changes);
  let [loaded, versionSince] = [0, 0];
  const isLoaded = $derived(workspace.progress?.done ?? false);
  const title = $derived.by(() => {
    const whole = sheet.shown?.visit.place.day;
    return whole ? t.reader.chatOf(day(whole)) : (sheet.shown?.page.title ?? null);
  });

  function load(visit: Visit) {
    loaded = version;
    void sheet.load(visit);
  }

  $effect(() => {
    const { visit } = reader;
    if (!visit) return;
    void [visit.moves, visit.reading];
    untrack(() => load(visit));
  });

  // An answer from before a large file was loaded has to read it from its start for every page. A newer one does not.
  $effect(() => {
    if (sheet.job.slow && isLoaded && Date.now() - versionSince > OLD_ANSWER_MS) untrack(search.refresh);
  });

  $effect(() => {
    void version;
    versionSince = Date.now();
    const timer = setTimeout(() => reader.visit && version !== loaded && load(reader.visit), PAUSE_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => () => sheet.close());

  function press(event: KeyboardEvent) {
    if (event.defaultPrevented || dialogs.current) return;
    // On macOS, Option and an arrow move through the words of a field.
    const travels = event.altKey && !(MODIFIER === '⌘' && event.target instanceof HTMLInputElement);
    if (event.key === 'F3' || (event.key.toLowerCase() === 'g' && (event.ctrlKey || event.metaKey))) {
      sheet.step(!event.shiftKey);
    } else if (travels && (event.key === 'ArrowLeft' || event.key === 'ArrowRight')) {
      reader.go(event.key === 'ArrowLeft' ? -1 : 1);
    } else return;
    event.preventDefault();
  }

  function release({ button }: MouseEvent) {
    const by = MOUSE_BUTTONS[button];
    if (by) reader.go(by);
  }
</script>

<svelte:window onkeydown={press} onmouseup={release} />

<div
  class="reader"
  data-testid="reader"
  data-path={sheet.shown?.visit.place.path}
  data-view={sheet.shown?.page.view}
  data-line={sheet.shown?.visit.found?.line}
  aria-busy={sheet.job.busy}
>
  {#if reader.place}
    <ReaderHeader path={sheet.shown?.visit.place.path ?? reader.place.path} {title} />
  {/if}
  {#if sheet.job.slow}<div class="working"><ProgressBar label={t.reader.opening} /></div>{/if}
  {#if sheet.shown}
    {const shown = $derived(sheet.shown)}
    {const { visit, page } = $derived(shown)}
    {#if page.rows === 0}
      {#if page.views.length > 1}<ReaderTools {shown} {sheet} />{/if}
      <Message icon={FileIcon} title={t.reader.empty} testid="empty-file" />
    {:else}
      <ReaderTools {shown} {sheet} />
      <ReaderNotes {visit} {page} />
      <Content {shown} {sheet} />
      {#if page.is_long}
        <Position
          row={sheet.seen?.row ?? 0}
          rows={page.rows}
          isRaw={page.unit === 'line'}
          onjump={(row) => sheet.jumpTo(row)}
        />
      {/if}
      {#if visit.drawn && page.source_id}<Drawn sourceId={page.source_id} onclose={() => (visit.drawn = false)} />{/if}
    {/if}
  {:else if sheet.job.error}
    <Unreadable error={sheet.job.error} />
  {/if}
</div>

<style>
  .reader {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .working {
    position: absolute;
    z-index: 3;
    inset: calc(var(--bar-height) - 2px) 0 auto;
    display: flex;
  }
</style>
