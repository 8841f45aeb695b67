<!-- A count that leads to what it counts. -->
<script lang="ts">
  import { count } from '../text';

  interface Props {
    label: string;
    /** Without it, it is still being counted. */
    total: number | undefined;
    tone?: 'warning' | 'success' | 'danger' | 'plain';
    title?: string;
    chosen: boolean;
    testid: string;
    onclick: () => void;
  }

  let { label, total, tone = 'plain', title, chosen, testid, onclick }: Props = $props();
</script>

<button class={total ? tone : 'plain'} aria-pressed={chosen} {title} data-testid={testid} {onclick}>
  {label}
  <strong class="number">{total === undefined ? '…' : count(total)}</strong>
</button>

<style>
  button {
    height: 26px;
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: 13px;
    background: var(--surface-sunken);
    color: var(--text-muted);
    white-space: nowrap;
  }

  button:hover,
  [aria-pressed='true'] {
    border-color: currentcolor;
  }

  [aria-pressed='true'] {
    box-shadow: 0 0 0 1px currentcolor;
  }

  strong {
    font-weight: 600;
  }

  .warning {
    background: var(--warning-soft);
    color: var(--warning);
  }

  .success {
    background: var(--success-soft);
    color: var(--success);
  }

  .danger {
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>
