/** The theme as a canvas needs it, which cannot read CSS variables. */

export interface Look {
  font: string;
  text: string;
  muted: string;
  surface: string;
  empty: string;
  border: string;
  axis: string;
  hover: string;
  /** A term's solid colour. */
  series: (term: number) => string;
}

export function currentLook(): Look {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string) => style.getPropertyValue(`--${name}`).trim().replace(/\s+/g, ' ');
  return {
    font: token('font'),
    text: token('text'),
    muted: token('text-muted'),
    surface: token('surface'),
    empty: token('surface-sunken'),
    border: token('border'),
    axis: token('border-strong'),
    hover: token('hover'),
    series: (term) => token(`series-${String(term)}`),
  };
}
