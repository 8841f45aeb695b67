// What a user does with the timeline, the analysis view and the save dialog.

import { byId, eventually } from './steps.ts';
import type { App } from './support/index.ts';

/** Clicks one of the analysis view's side-by-side choices. */
export async function view(app: App, value: string): Promise<void> {
  await app.page.$(`${byId('analysis-view')} input[value="${value}"]`).click();
}

export async function compare(app: App, term: string): Promise<void> {
  await app.page.$(byId('compare')).addValue(term);
  await app.page.$(byId('compare-add')).click();
}

/** The cells of the analysis view's table, without its heading. */
export function table(app: App): Promise<string[][]> {
  return app.page.execute(
    (css) =>
      Array.from(document.querySelectorAll<HTMLTableRowElement>(css), (row) =>
        Array.from(row.cells, (cell) => cell.innerText.trim()),
      ),
    `${byId('analysis-table')} tbody tr`,
  );
}

/** Presses the mouse at one fraction of the timeline's width, and lets go at another. */
export async function dragTimeline(app: App, from: number, to: number): Promise<void> {
  const origin = await app.page.$(byId('timeline-bars')).getElement();
  const width = await origin.getSize('width');
  const at = (fraction: number) => ({ origin, x: Math.round((fraction - 0.5) * width), y: 0 });
  await app.page.action('pointer').move(at(from)).down().move(at(to)).up().perform();
}

/** Clicks the chart where it first has a term's colour, from the top. */
export async function clickBar(app: App, term: number): Promise<void> {
  const place = await eventually(async () => {
    const found = await app.page.execute((term) => {
      const canvas = document.querySelector<HTMLCanvasElement>('[data-testid="chart"] canvas');
      const pen = canvas?.getContext('2d');
      if (!canvas || !pen) return null;
      const swatch = document.querySelectorAll('[data-testid="term"] .name')[term] ?? canvas;
      const colour = getComputedStyle(swatch, '::before').backgroundColor;
      const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
      const { left, top } = canvas.getBoundingClientRect();
      for (let at = 0; at < data.length / 4; at++) {
        if (data[at * 4 + 3] !== 255 || `rgb(${data.slice(at * 4, at * 4 + 3).join(', ')})` !== colour) continue;
        return { x: Math.round(left + (at % canvas.width) + 3), y: Math.round(top + at / canvas.width + 3) };
      }
      return null;
    }, term);
    if (!found) throw new Error(`The chart has no bar for term ${term}`);
    return found;
  });
  await app.page.action('pointer').move(place).down().up().perform();
}

/** Types a path into the system's save dialog, whose title is the English one. */
export function saveAs(app: App, file: string): void {
  const xdotool = (...args: string[]) => app.desktop.run('xdotool', ...args);
  const dialog = xdotool('search', '--sync', '--onlyvisible', '--name', '^Export$');
  xdotool('windowfocus', '--sync', dialog, 'sleep', '0.5', 'key', 'ctrl+a');
  xdotool('type', '--delay', '20', file);
  xdotool('sleep', '0.5', 'key', 'Return');
}
