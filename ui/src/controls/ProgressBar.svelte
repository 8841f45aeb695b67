<!-- A thin bar for work in progress. Without a fraction it only shows that work goes on. -->
<script lang="ts">
  let { label, fraction }: { label: string; fraction?: number | undefined } = $props();
  const percent = $derived(fraction === undefined ? undefined : Math.round(fraction * 100));
</script>

<div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
  <div class={['done', { endless: percent === undefined }]} style:width="{percent ?? 30}%"></div>
</div>

<style>
  .track {
    width: 100%;
    height: 3px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--border);
  }

  .done {
    height: 100%;
    background: var(--accent);
  }

  .endless {
    animation: sweep 1.4s steps(28) infinite;
  }

  @keyframes sweep {
    from {
      transform: translateX(-100%);
    }

    to {
      transform: translateX(340%);
    }
  }
</style>
