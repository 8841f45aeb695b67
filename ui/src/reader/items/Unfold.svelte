<!-- The small button that shows or hides what is folded away. -->
<script lang="ts">
  let { label, open, testid, onclick }: { label: string; open: boolean; testid: string; onclick: () => void } =
    $props();
</script>

<button class="small muted" aria-expanded={open} data-testid={testid} {onclick}>{label}</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 24px;
    padding-inline: var(--space-1);
  }

  button:hover {
    color: var(--accent);
  }

  button::before {
    width: 5px;
    height: 5px;
    border: solid currentcolor;
    border-width: 0 1px 1px 0;
    content: '';
    rotate: -45deg;
  }

  [aria-expanded='true']::before {
    rotate: 45deg;
    translate: 0 -1px;
  }
</style>
