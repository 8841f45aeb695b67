/** Syntax colours. The highlighter gives a tree and no HTML, and each language is loaded when it is first needed. */

import type { LanguageFn } from 'highlight.js';
import { createLowlight } from 'lowlight';

import type { Part } from '../../types/Part';
import { plain } from '../words';
import type { Entry } from './entries';

export interface Token {
  kind: string | undefined;
  parts: Part[];
}

/** Gives each entry's tokens. `lead` is the text before the first. */
export type Colouring = (lead: string, entries: Entry[]) => Token[][];

/** Characters. Minified code would take seconds, and is not read for its colours. */
const LONGEST_LINE = 2000;

const GRAMMARS: Record<string, () => Promise<{ default: LanguageFn }>> = {
  bash: () => import('highlight.js/lib/languages/bash'),
  c: () => import('highlight.js/lib/languages/c'),
  cpp: () => import('highlight.js/lib/languages/cpp'),
  csharp: () => import('highlight.js/lib/languages/csharp'),
  css: () => import('highlight.js/lib/languages/css'),
  diff: () => import('highlight.js/lib/languages/diff'),
  go: () => import('highlight.js/lib/languages/go'),
  ini: () => import('highlight.js/lib/languages/ini'),
  java: () => import('highlight.js/lib/languages/java'),
  javascript: () => import('highlight.js/lib/languages/javascript'),
  python: () => import('highlight.js/lib/languages/python'),
  rust: () => import('highlight.js/lib/languages/rust'),
  sql: () => import('highlight.js/lib/languages/sql'),
  typescript: () => import('highlight.js/lib/languages/typescript'),
  xml: () => import('highlight.js/lib/languages/xml'),
  yaml: () => import('highlight.js/lib/languages/yaml'),
};

/** The highlighter's many classes, as the few colours of the theme. */
const KINDS = Object.entries({
  keyword: /keyword|selector-tag|deletion/,
  string: /string|regexp|addition/,
  comment: /comment|quote/,
  value: /number|literal|symbol|meta/,
  name: /title|built_in|type|attr|name|section|selector/,
});

const lowlight = createLowlight();
type Branch = ReturnType<typeof lowlight.highlight>['children'][number];

/** Each stretch of text, as its length and its kind. */
function* stretches(branches: Branch[], kind?: string): Generator<[number, string | undefined]> {
  for (const branch of branches) {
    if (branch.type === 'text') yield [branch.value.length, kind];
    if (branch.type !== 'element') continue;
    const own = KINDS.find(([, classes]) => classes.test(String(branch.properties.className)));
    yield* stretches(branch.children, own?.[0] ?? kind);
  }
}

export async function colouring(language: string): Promise<Colouring | undefined> {
  const grammar = await GRAMMARS[language]?.();
  if (!grammar) return undefined;
  lowlight.register(language, grammar.default);

  return (lead, entries) => {
    const lines = entries.map(({ item: { body } }) => (body.is === 'source' ? body.text : []));
    const text = lead + lines.map(plain).join('\n');
    if (text.split('\n').some((line) => line.length > LONGEST_LINE)) return [];
    const kinds = [...stretches(lowlight.highlight(language, text).children)];
    let [position, next, end] = [lead.length - 1, 0, 0];
    return lines.map((parts) => {
      const tokens: Token[] = [];
      position++;
      for (const { text, term } of parts) {
        for (let from = 0; from < text.length;) {
          while (end <= position) end += kinds[next++]?.[0] ?? Infinity;
          const taken = text.slice(from, from + end - position);
          tokens.push({ kind: kinds[next - 1]?.[1], parts: [{ text: taken, term }] });
          [from, position] = [from + taken.length, position + taken.length];
        }
      }
      return tokens;
    });
  };
}
