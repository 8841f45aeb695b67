/** The sizes of the window's panes. They follow the pointer here, and are stored when it lets go. */

import { settings } from './settings.svelte';

class PanesStore {
  sizes = $state({ files_width: 0, files_shown: true, reader_percent: 0 });

  restore() {
    this.sizes = settings.current.panes;
  }

  store = () => {
    settings.change({ kind: 'panes', panes: $state.snapshot(this.sizes) });
  };

  showFiles(shown: boolean) {
    this.sizes.files_shown = shown;
    this.store();
  }
}

export const panes = new PanesStore();
