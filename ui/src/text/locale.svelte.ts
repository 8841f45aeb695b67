/** The language that the window speaks. */

import type { Language } from '../types/Language';

const system = navigator.language.toLowerCase().startsWith('zh') ? 'zh' : 'en';

class Locale {
  language = $state<'zh' | 'en'>(system);

  /** For `Intl` and the page's `lang`. */
  get tag() {
    return this.language === 'zh' ? 'zh-CN' : 'en';
  }

  choose(language: Language) {
    this.language = language === 'system' ? system : language;
  }
}

export const locale = new Locale();
