<!-- A few choices side by side, of which one is chosen. -->
<script lang="ts" generics="T">
  interface Props {
    label: string;
    options: { value: T; label: string }[];
    value: T;
    onchange: (value: T) => void;
  }

  let { label, options, value, onchange }: Props = $props();
  const name = $props.id();
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label class={{ chosen: option.value === value }}>
      <input
        type="radio"
        {name}
        value={option.value}
        checked={option.value === value}
        onchange={() => onchange(option.value)}
      />
      {option.label}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    padding: 2px;
    border-radius: 7px;
    background: var(--surface-sunken);
  }

  label {
    position: relative;
    flex: auto;
    padding: 0 10px;
    border-radius: 5px;
    color: var(--text-muted);
    line-height: 24px;
    text-align: center;
    white-space: nowrap;
  }

  label:hover {
    color: var(--text);
  }

  .chosen {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--border);
    color: var(--text);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
</style>
