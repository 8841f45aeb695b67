<!-- The ways to see the open file and to move through it. -->
<script lang="ts">
  import ChevronDown from 'icon:chevron-down.svelte';
  import ChevronLeft from 'icon:chevron-left.svelte';
  import ChevronRight from 'icon:chevron-right.svelte';
  import ChevronUp from 'icon:chevron-up.svelte';
  import Lightbulb from 'icon:lightbulb.svelte';

  import IconButton from '../controls/IconButton.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import CompareButton from '../memory/CompareButton.svelte';
  import ReportButton from '../probes/ReportButton.svelte';
  import { reader } from '../stores/reader.svelte';
  import { count, t } from '../text';
  import Days from './Days.svelte';
  import Outline from './Outline.svelte';
  import type { Sheet, Shown } from './sheet.svelte';

  let { shown, sheet }: { shown: Shown; sheet: Sheet } = $props();

  const { visit, page, entries } = $derived(shown);
  const isWholeDay = $derived(visit.place.day !== undefined);
  const views = $derived(page.views.map((value) => ({ value, label: t.reader.views[value] })));
  /** That of what is in view, or else of the file. Records are made on many days, and have no calendar. */
  const day = $derived.by(() => {
    if (page.views.includes('cards')) return null;
    const dated = entries.find(({ row, item }) => item.date && row >= (sheet.seen?.row ?? 0));
    return visit.place.day ?? dated?.item.date ?? page.date;
  });

  function openChapter(path: string | null) {
    if (path) reader.open({ path, ...(visit.view && { view: visit.view }) });
  }
</script>

<div class="tools">
  {#if views.length > 1 && !isWholeDay}
    <div data-testid="views">
      <Segmented label={t.reader.view} options={views} value={page.view} onchange={(view) => (visit.view = view)} />
    </div>
  {/if}
  {#if !isWholeDay && (page.view === 'prose' || page.view === 'chat' || page.is_document)}<Outline {visit} />{/if}
  {#if page.chapters?.some(Boolean)}
    {const [previous, next] = $derived(page.chapters)}
    <div class="chapters">
      <IconButton
        icon={ChevronLeft}
        label={t.reader.previousChapter}
        disabled={!previous}
        data-testid="previous-chapter"
        onclick={() => openChapter(previous)}
      />
      <span>{t.reader.chapter}</span>
      <IconButton
        icon={ChevronRight}
        label={t.reader.nextChapter}
        disabled={!next}
        data-testid="next-chapter"
        onclick={() => openChapter(next)}
      />
    </div>
  {:else if day}
    <Days path={visit.place.path} {day} isWhole={isWholeDay} />
  {/if}
  {#if entries.some(({ item }) => item.body.is === 'card' && item.body.kind === 'memory')}
    <CompareButton path={visit.place.path} />
  {/if}
  {#if entries.some(({ item }) => item.body.is === 'card' && item.body.kind === 'probe')}
    <ReportButton path={visit.place.path} />
  {/if}
  {#if page.source_id}
    <button
      class={['button', { on: visit.drawn }]}
      aria-pressed={visit.drawn}
      aria-label={t.reader.drawn}
      title={t.reader.drawn}
      data-testid="show-drawn"
      onclick={() => (visit.drawn = !visit.drawn)}
    >
      <Lightbulb /><span class={{ spare: day ?? page.chapters }}>{t.reader.drawnShort}</span>
    </button>
  {/if}
  {#if page.matches > 0}
    <div class="steps">
      <span class="number small muted" role="status" data-testid="match-position">
        {page.position ? `${count(page.position)} / ${count(page.matches)}` : t.reader.matches(page.matches)}
      </span>
      <IconButton
        icon={ChevronUp}
        label="{t.reader.previousMatch} (Shift+F3)"
        data-testid="previous-match"
        onclick={() => sheet.step(false)}
      />
      <IconButton
        icon={ChevronDown}
        label="{t.reader.nextMatch} (F3)"
        data-testid="next-match"
        onclick={() => sheet.step(true)}
      />
    </div>
  {/if}
</div>

<style>
  .tools {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px var(--space-1);
    padding: var(--space-1) 6px var(--space-1) var(--space-2);
    border-bottom: 1px solid var(--border);
  }

  .tools:not(:has(*)) {
    display: none;
  }

  .chapters,
  .steps {
    display: flex;
    align-items: center;
  }

  .steps {
    margin-inline-start: auto;
  }

  .steps span {
    margin-inline-end: var(--space-1);
  }

  @container pane (width < 530px) {
    .spare {
      display: none;
    }
  }
</style>
