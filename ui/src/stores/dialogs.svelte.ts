/** Which of the window's dialogs is open. */

export type OpenDialog =
  | { kind: 'settings' }
  | { kind: 'skipped' }
  | { kind: 'examples' }
  | { kind: 'compare'; path: string }
  | { kind: 'quote'; id: string }
  /** The encoding picker, for these files, previewing `path` first. */
  | { kind: 'encoding'; path: string; paths: string[] };

class Dialogs {
  current = $state.raw<OpenDialog | null>(null);

  open(dialog: OpenDialog) {
    this.current = dialog;
  }

  close = () => {
    this.current = null;
  };
}

export const dialogs = new Dialogs();
