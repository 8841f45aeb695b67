// A private desktop for one app: its display, its home folder and its system settings.

import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { defer } from './cleanup.ts';
import { temporaryFolder } from './folders.ts';

export interface DesktopOptions {
  /** The system's language. Chinese by default. */
  language?: 'zh' | 'en';
  /** The system's theme. Light by default. */
  theme?: 'light' | 'dark';
  /** 2 for a display at 200%. */
  scale?: 1 | 2;
  /** Further environment variables. One that is `undefined` is taken away. */
  variables?: Record<string, string | undefined>;
}

export interface Desktop {
  home: string;
  /** Runs a tool such as xdotool on this desktop, and gives its output. */
  run(program: string, ...args: string[]): string;
  /** Starts a program that goes on running, and gives a function that ends it with all that it started. */
  start(program: string, ...args: string[]): () => Promise<void>;
}

export async function openDesktop(options: DesktopOptions): Promise<Desktop> {
  const { language = 'zh', theme = 'light', scale = 1, variables } = options;
  const home = temporaryFolder();
  // Nothing else is inherited, so that the app cannot reach the user's own session, settings or clipboard.
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    XDG_RUNTIME_DIR: temporaryFolder(),
    DISPLAY: await openDisplay(1920 * scale, 1200 * scale),
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    NO_AT_BRIDGE: '1',
    GSETTINGS_BACKEND: 'memory',
    GTK_THEME: theme === 'dark' ? 'Adwaita:dark' : 'Adwaita',
    GDK_SCALE: String(scale),
    TZ: 'Asia/Shanghai',
    TAURI_WEBVIEW_AUTOMATION: 'true',
    // As the app draws without a graphics card, where the input method is not XIM.
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    GTK_IM_MODULE: 'gtk-im-context-simple',
    ...locale(language === 'zh' ? 'zh_CN.UTF-8' : 'en_US.UTF-8'),
    ...variables,
  };
  const logFile = path.join(temporaryFolder(), 'output');
  const log = fs.openSync(logFile, 'a');
  defer((failedTest) => {
    if (failedTest) console.error(fs.readFileSync(logFile, 'utf8'));
    fs.closeSync(log);
  });
  return {
    home,
    run: (program, ...args) => execFileSync(program, args, { env, encoding: 'utf8', timeout: 30_000 }).trim(),
    start: (program, ...args) => {
      const child = spawn('setpriv', tied(program, args), { env, detached: true, stdio: ['ignore', log, log] });
      return ending(child, 'SIGKILL');
    },
  };
}

/** Compiles the X client in NAME.c beside this file, and gives the program's path. */
export function xClient(name: string): string {
  const program = path.join(temporaryFolder(), name);
  execFileSync('cc', ['-o', program, `tests/window/support/${name}.c`, '-lX11']);
  return program;
}

/** Few machines have generated the locale, so the one that every machine has stands in under its name. */
function locale(name: string): Record<string, string> {
  const folder = temporaryFolder();
  fs.symlinkSync('/usr/lib/locale/C.utf8', path.join(folder, name));
  return { LOCPATH: folder, LANG: name };
}

async function openDisplay(width: number, height: number): Promise<string> {
  const args = [
    '-displayfd',
    '1',
    '-screen',
    '0',
    `${width}x${height}x24`,
    '-dpi',
    '96',
    '-nolisten',
    'tcp',
    '-noreset',
  ];
  const server = spawn('setpriv', tied('Xvfb', args), { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  ending(server, 'SIGTERM');
  for await (const number of server.stdout.iterator({ destroyOnReturn: false })) return `:${String(number).trim()}`;
  throw new Error('Xvfb did not start. `npm test` installs it.');
}

/** Arguments for setpriv that end the program even when the tests are killed outright. */
function tied(program: string, args: string[]): string[] {
  return ['--pdeathsig', 'TERM', program, ...args];
}

function ending(child: ChildProcess, signal: NodeJS.Signals): () => Promise<void> {
  const end = async () => {
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    process.kill(-child.pid, signal);
    await once(child, 'exit');
  };
  defer(end);
  return end;
}
