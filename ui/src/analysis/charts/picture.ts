/** The chart as a PNG that can stand alone: with its title, its terms, its filters and what it leaves out. */

import type { Shown } from '../choices.svelte';
import { about, chartTitle, copiesText, figuresText, omissions, seriesNames } from '../words';
import { calendarYears } from './calendar';
import { draw } from './drawing';
import { init } from './echarts';
import { currentLook } from './look';

const WIDTH = 900;
const MARGIN = 24;
const LINE = 22;
const SCALE = 2;

export async function picture(shown: Shown, wantedYear: string | null): Promise<Uint8Array> {
  const look = currentLook();
  const { height, rows, option } = draw(shown, look, WIDTH, wantedYear);
  const title = [chartTitle(shown), calendarYears(shown, wantedYear).year, ...about(shown.question.request)];
  const notes = [...omissions(shown, rows.length), copiesText(shown)];
  const top = MARGIN + (shown.counts.terms.length + 1.5) * LINE;

  const canvas = document.createElement('canvas');
  canvas.width = (WIDTH + 2 * MARGIN) * SCALE;
  canvas.height = (top + height + (notes.length + 0.5) * LINE + MARGIN) * SCALE;
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('no canvas');
  pen.fillStyle = look.surface;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SCALE, SCALE);
  pen.textBaseline = 'middle';
  const write = (text: string, indent: number, y: number, colour: string, style = '13px') => {
    [pen.fillStyle, pen.font] = [colour, `${style} ${look.font}`];
    pen.fillText(text, MARGIN + indent, y, WIDTH - indent);
  };

  write(title.filter(Boolean).join(' · '), 0, MARGIN + 8, look.text, '600 16px');
  const names = seriesNames(shown);
  shown.counts.terms.forEach(({ figures }, term) => {
    const y = MARGIN + (term + 1.7) * LINE;
    pen.fillStyle = look.series(term);
    pen.fillRect(MARGIN, y - 5, 10, 10);
    write(`${names[term] ?? ''}\u2003${figuresText(figures)}`, 16, y, look.text);
  });
  const chart = init(document.createElement('div'), null, { width: WIDTH, height, devicePixelRatio: SCALE });
  chart.setOption({ ...option, progressive: 0 });
  pen.drawImage(chart.renderToCanvas({ pixelRatio: SCALE }), MARGIN, top, WIDTH, height);
  chart.dispose();
  notes.forEach((note, index) => write(note, 0, top + height + (index + 1) * LINE, look.muted, '12px'));

  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error('no picture');
  return new Uint8Array(await png.arrayBuffer());
}
