// A folder whose reads can be made to hang, as on a dead network share.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from './folders.ts';

export interface Share {
  /** For the app's launch. */
  variables: Record<string, string>;
  die(): void;
  recover(): void;
}

export function asShare(folder: string): Share {
  const own = temporaryFolder();
  const [library, dead] = [path.join(own, 'share.so'), path.join(own, 'dead')];
  execFileSync('cc', ['-shared', '-fPIC', '-o', library, 'tests/window/support/share.c', '-ldl']);
  return {
    variables: { LD_PRELOAD: library, SHARE: folder, SHARE_IS_DEAD: dead },
    die: () => fs.writeFileSync(dead, ''),
    recover: () => fs.rmSync(dead),
  };
}
