<!-- A tab's topics in the overview, month by month. They are looked for only once the workspace has been read. -->
<script lang="ts">
  import ChevronLeft from 'icon:chevron-left.svelte';
  import ChevronRight from 'icon:chevron-right.svelte';
  import { onDestroy, untrack } from 'svelte';

  import { choices } from '../analysis/choices.svelte';
  import { written } from '../analysis/periods';
  import { api } from '../api';
  import IconButton from '../controls/IconButton.svelte';
  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import type { Tab } from '../search/tabs';
  import { Job } from '../stores/job.svelte';
  import { paced } from '../stores/paced';
  import { BLANK } from '../stores/search.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';
  import type { Outline } from '../types/Outline';
  import { months } from './months.svelte';
  import Topics from './Topics.svelte';

  let { tab }: { tab: Tab } = $props();

  const job = new Job('outline');
  let outline = $state.raw<Outline | null>(null);
  let gone = false;

  const whole = $derived({ ...BLANK, ...tab });
  const all = $derived(outline?.months ?? []);
  const month = $derived(
    months.picked === null ? undefined : (all.find(({ from }) => from === months.picked) ?? all.at(-1)),
  );
  const date_from = $derived(month?.from ?? null);
  const date_to = $derived(month?.to ?? null);
  const request = $derived({ ...whole, date_from, date_to });
  const items: MenuItem[] = $derived(
    [null, ...all.map(({ from }) => from).reverse()].map((from) => ({
      label: name(from),
      checked: from === date_from,
      select: () => (months.picked = from),
    })),
  );

  const load = paced(async () => {
    if (gone) return;
    outline = (await job.run((ticket) => api.outline(ticket, whole))) ?? outline;
    if (outline?.months.length === 0) choices.undated = true;
  });

  const loaded = $derived(workspace.progress?.done === true);
  $effect(() => {
    void workspace.changes;
    if (loaded) void untrack(load);
  });

  onDestroy(() => {
    gone = true;
    job.cancel();
  });

  function name(from: string | null): string {
    return from === null ? t.topics.anyTime : written(from, 'month');
  }
</script>

{#snippet step(by: 1 | -1)}
  {const other = $derived(month && all[all.indexOf(month) + by])}
  <IconButton
    icon={by < 0 ? ChevronLeft : ChevronRight}
    label={by < 0 ? t.topics.earlier : t.topics.later}
    disabled={!other}
    onclick={() => (months.picked = other?.from)}
  />
{/snippet}

<div class="head">
  <h3>{t.topics.title}</h3>
  {#if all.length > 0}
    {@render step(-1)}
    <Menu label={t.topics.month} text={name(date_from)} {items} testid="topics-month" />
    {@render step(1)}
  {/if}
  {#if outline?.has_emotions}
    <button class="link" data-testid="topics-moods" onclick={() => choices.showMoods(whole)}>{t.topics.moods}</button>
  {/if}
</div>
{#if outline}<Topics {request} rows={1} />{/if}

<style>
  .head {
    display: flex;
    align-items: center;
    height: 28px;
    margin-bottom: var(--space-1);
  }

  h3 {
    margin-inline-end: var(--space-2);
    font-size: inherit;
    font-weight: 600;
  }

  .link {
    margin-inline-start: auto;
  }
</style>
