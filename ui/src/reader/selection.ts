/** What a selection in the reader can be searched for. */

/**
 * A search reads one passage, and finds only what its file says. So of the first item that is selected this is the
 * longest stretch of `[data-words]`, without the names, labels and dots that are drawn around it.
 */
export function wordsOf(selection: Selection, within: HTMLElement): string {
  if (selection.isCollapsed || !within.contains(selection.anchorNode)) return '';
  const range = selection.getRangeAt(0);
  let [best, item] = ['', null as Element | null];
  for (const words of within.querySelectorAll('[data-words]')) {
    if (!range.intersectsNode(words)) continue;
    if (best && words.closest('[data-item]') !== item) break;
    const inside = document.createRange();
    inside.selectNodeContents(words);
    if (words.contains(range.startContainer)) inside.setStart(range.startContainer, range.startOffset);
    if (words.contains(range.endContainer)) inside.setEnd(range.endContainer, range.endOffset);
    const text = firstLine(inside.toString()).replace(/^…(?!…)|(?<!…)…$/g, '');
    if (text.length > best.length) [best, item] = [text, words.closest('[data-item]')];
  }
  return best || firstLine(selection.toString());
}

/** The box holds one line, and a query may not be of any length. */
function firstLine(text: string): string {
  const [line = ''] = text.trim().split('\n', 1);
  return Array.from(line.slice(0, 2000)).slice(0, 1000).join('').trim();
}
