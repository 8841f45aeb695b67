// Installs the app on Windows, and attaches Edge's WebDriver to its window.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { remote } from 'webdriverio';
import { eventually } from '../window/steps.ts';
import { App } from '../window/support/app.ts';
import { defer } from '../window/support/cleanup.ts';
import type { Desktop } from '../window/support/desktop.ts';

const INSTALLERS = 'target/release/bundle/nsis';
const [DEBUGGER_PORT, DRIVER_PORT] = [9222, 9515];
/** WebView2 ignores its environment variables in an elevated process, but not the machine's policy. */
const POLICY = String.raw`HKLM\SOFTWARE\Policies\Microsoft\Edge\WebView2\AdditionalBrowserArguments`;

export const installed = (name: string) => path.join(process.env.LOCALAPPDATA ?? '', 'Lab Search', name);

const desktop: Desktop = {
  home: os.homedir(),
  run: (program, ...args) => execFileSync(program, args, { encoding: 'utf8', timeout: 240_000 }).trim(),
  start(program, ...args) {
    const child = spawn(program, args, { stdio: 'ignore' });
    const end = async () => {
      if (child.exitCode !== null || child.signalCode !== null) return;
      const ended = once(child, 'exit');
      desktop.run('taskkill', '/pid', String(child.pid), '/t', '/f');
      await ended;
    };
    defer(end);
    return end;
  },
};

export function install(): void {
  const installer = fs.readdirSync(INSTALLERS).find((name) => name.endsWith('-setup.exe'));
  if (!installer) throw new Error('There is no installer. `npm run bundle` makes it.');
  desktop.run(path.resolve(INSTALLERS, installer), '/S');
}

export function allowDebugging(): void {
  const value = [POLICY, '/v', 'labsearch.exe', '/f'];
  desktop.run('reg', 'add', ...value, '/d', `--remote-debugging-port=${DEBUGGER_PORT}`);
  defer(() => desktop.run('reg', 'delete', ...value));
}

/** `MSEDGEDRIVER` is the driver of WebView2's version. */
export async function launch(workspace: string): Promise<App> {
  const endApp = desktop.start(installed('labsearch.exe'), workspace);
  const endDriver = desktop.start(process.env.MSEDGEDRIVER ?? 'msedgedriver', `--port=${DRIVER_PORT}`);
  await eventually(async () => {
    const pages = await (await fetch(`http://127.0.0.1:${DEBUGGER_PORT}/json`)).text();
    if (!pages.includes('tauri.localhost')) throw new Error('The window has no page yet');
    await fetch(`http://127.0.0.1:${DRIVER_PORT}/status`);
  });
  const capabilities = {
    browserName: 'webview2',
    'ms:edgeOptions': { debuggerAddress: `127.0.0.1:${DEBUGGER_PORT}` },
    'wdio:enforceWebDriverClassic': true,
  };
  const options = { hostname: '127.0.0.1', port: DRIVER_PORT, logLevel: 'silent', waitforTimeout: 20_000 } as const;
  const app = new App(await remote({ ...options, capabilities, strictSelectors: false }), desktop, () =>
    endDriver().then(endApp),
  );
  defer((failedTest) => failedTest && app.screenshot('failed/installed').catch(console.error));
  return app;
}

/** Sends real key presses to the window with this title, written as SendKeys wants them. */
export function press(title: string, keys: string): void {
  const script = `
    $shell = New-Object -ComObject WScript.Shell
    for ($try = 0; -not $shell.AppActivate($env:TITLE); $try++) { if ($try -gt 100) { exit 1 }; Start-Sleep -m 200 }
    Start-Sleep -s 1
    $shell.SendKeys($env:KEYS)
    Start-Sleep -s 1`;
  execFileSync('powershell', ['-NoProfile', '-EncodedCommand', Buffer.from(script, 'utf16le').toString('base64')], {
    env: { ...process.env, TITLE: title, KEYS: keys },
  });
}

/** Types a path into the system's save dialog, whose title is the English one. */
export function saveAs(file: string): void {
  press('Export', `${file.replace(/[+^%~(){}[\]]/g, '{$&}')}{ENTER}`);
}
