/** What every view puts on the element that draws an item, for scrolling, styling and the menu. */

import type { Item } from '../../types/Item';

export function rowAttributes(item: Item, focused: boolean) {
  return {
    'data-item': item.body.is,
    'data-line': (item.hit ?? item.at).line,
    'data-hit': item.hit ? '' : undefined,
    'aria-current': focused ? ('true' as const) : undefined,
  };
}
