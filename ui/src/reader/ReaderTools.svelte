<!-- The ways to see the open file and to move through it. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';
  import TableOfContents from '@lucide/svelte/icons/table-of-contents';

  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import type { Visit } from '../stores/reader.svelte';
  import { count, t } from '../text';
  import type { Page } from '../types/Page';
  import Days from './Days.svelte';
  import { holderOf } from './spots';

  let { visit, page, onstep }: { visit: Visit; page: Page; onstep: (forward: boolean) => void } = $props();

  const views = $derived(page.views.map((value) => ({ value, label: t.reader.views[value] })));
  const outline = $derived.by(() => {
    const top = Math.min(...page.outline.map(({ level }) => level));
    return page.outline.map(({ line, level, text }) => ({
      label: '\u2003'.repeat(level - top) + text,
      select: () => visit.moveTo({ line, column: 0 }),
    }));
  });
  /** That of the message at the focus, or else of the file. */
  const day = $derived.by(() => {
    const items = page.items.slice(visit.focus ? Math.max(holderOf(page.items, visit.focus), 0) : 0);
    const times = items.map(({ body }) => (body.is === 'message' ? body.time : null));
    return times.find((time) => time !== null)?.slice(0, 10) ?? page.date;
  });
</script>

<div class="tools">
  {#if views.length > 1}
    <div data-testid="views">
      <Segmented label={t.reader.view} options={views} value={page.view} onchange={(view) => visit.showAs(view)} />
    </div>
  {/if}
  {#if outline.length > 1}<Menu label={t.reader.outline} icon={TableOfContents} items={outline} testid="outline" />{/if}
  {#if day}<Days path={visit.place.path} {day} />{/if}
  {#if page.source_id}
    <button
      class={['button', { on: visit.drawn }]}
      aria-pressed={visit.drawn}
      aria-label={t.reader.drawn}
      title={t.reader.drawn}
      data-testid="show-drawn"
      onclick={() => (visit.drawn = !visit.drawn)}
    >
      <Lightbulb /><span class={{ spare: day }}>{t.reader.drawnShort}</span>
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
        onclick={() => onstep(false)}
      />
      <IconButton
        icon={ChevronDown}
        label="{t.reader.nextMatch} (F3)"
        data-testid="next-match"
        onclick={() => onstep(true)}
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

  .steps {
    display: flex;
    align-items: center;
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
