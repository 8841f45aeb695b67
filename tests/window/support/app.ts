// Starts the app under WebDriver, and offers what tests ask of any view.

import axe from 'axe-core';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { vi } from 'vitest';
import { type Browser, remote } from 'webdriverio';
import { defer } from './cleanup.ts';
import { type Desktop, type DesktopOptions, openDesktop, xClient } from './desktop.ts';
import { type Files, writeFiles } from './folders.ts';

const PATIENCE = { timeout: 20_000, interval: 50 };

export interface LaunchOptions extends DesktopOptions {
  /** The folder named on the command line. Without one, this is a first launch. */
  workspace?: string;
  /** Width and height in the page's pixels. Without them, the window keeps the size that the app chose. */
  size?: [number, number];
  /** Files that are in the app's settings folder before it starts. */
  config?: Files;
}

export async function launch(options: LaunchOptions = {}): Promise<App> {
  const desktop = await openDesktop(options);
  writeFiles(configFolder(desktop), options.config ?? {});
  return start(desktop, options);
}

export class App {
  constructor(
    /** WebdriverIO's handle on the page. */
    readonly page: Browser,
    readonly desktop: Desktop,
    /** Ends the app at once, as a power cut would. */
    readonly kill: () => Promise<void>,
  ) {}

  get configFolder(): string {
    return configFolder(this.desktop);
  }

  /** Kills the app and starts another with the same home folder. */
  async restart(options: Pick<LaunchOptions, 'workspace' | 'size'> = {}): Promise<App> {
    await this.kill();
    return start(this.desktop, options);
  }

  /** Closes the window as its user would. */
  close(): void {
    this.desktop.run(xClient('close'), windowId(this.desktop));
  }

  /** Starts a second copy of the app, with the same home folder. */
  another(): Promise<App> {
    return start(this.desktop, {});
  }

  /** The visible text of all that the CSS selector finds. */
  text(selector = 'body'): Promise<string> {
    return this.page.execute(
      (css) => Array.from(document.querySelectorAll<HTMLElement>(css), (element) => element.innerText).join('\n'),
      selector,
    );
  }

  async waitForText(wanted: string | RegExp, selector = 'body'): Promise<void> {
    await vi.waitFor(async () => {
      const text = await this.text(selector);
      if (typeof wanted === 'string' ? text.includes(wanted) : wanted.test(text)) return;
      throw new Error(`${selector} never showed ${wanted}. It shows:\n${text.slice(0, 2000)}`);
    }, PATIENCE);
  }

  /** Asks the page itself, since WebDriver fails on an element that goes away just as it is found. */
  async waitForNone(selector: string): Promise<void> {
    await vi.waitFor(async () => {
      const isThere = await this.page.execute((css) => document.querySelector(css) !== null, selector);
      if (isThere) throw new Error(`${selector} never went away`);
    }, PATIENCE);
  }

  async resize(width: number, height: number): Promise<void> {
    const scale = await this.page.execute(() => devicePixelRatio);
    const id = windowId(this.desktop);
    this.desktop.run('xdotool', 'windowmove', id, '0', '0', 'windowsize', id, `${width * scale}`, `${height * scale}`);
    await vi.waitFor(async () => {
      const size = await this.page.execute(() => `${innerWidth}×${innerHeight}`);
      if (size !== `${width}×${height}`) throw new Error(`The window is ${size}, not ${width}×${height}`);
    }, PATIENCE);
  }

  /** Saves a picture of the page as target/screenshots/NAME.png, or at a path that ends in .png. Gives the path. */
  async screenshot(name: string): Promise<string> {
    const file = path.resolve(name.endsWith('.png') ? name : `target/screenshots/${name}.png`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    await this.page.execute(async () => {
      const ending = document.getAnimations().filter((each) => each.effect?.getComputedTiming().endTime !== Infinity);
      await Promise.allSettled(ending.map((each) => each.finished));
      // The picture is of the last frame drawn, which lags behind the page.
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
    // WebDriver answers only once something is painted, so a pixel in the corner changes unseen.
    const timer = await this.page.execute(() => {
      const pixel = document.body.appendChild(document.createElement('i'));
      pixel.id = 'changing-pixel';
      pixel.style.cssText = 'position: fixed; inset: 0 auto auto 0; padding: 0.5px; background: #80808004';
      return window.setInterval(() => (pixel.hidden = !pixel.hidden), 30);
    });
    await this.page.saveScreenshot(file);
    await this.page.execute((timer: number) => {
      clearInterval(timer);
      document.getElementById('changing-pixel')?.remove();
    }, timer);
    return file;
  }

  /** What axe-core finds serious or critical in the page as it is, one line for each element. */
  async violations(): Promise<string[]> {
    // An outdated timeline is dimmed on purpose.
    await this.waitForNone('[data-testid="timeline"][aria-busy="true"]');
    await this.page.executeScript(`if (!window.axe) { ${axe.source} }`, []);
    return this.page.execute(async () => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] });
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
    });
  }
}

async function start(desktop: Desktop, { workspace, size }: LaunchOptions): Promise<App> {
  const port = await freePort();
  const endDriver = desktop.start('WebKitWebDriver', `--port=${port}`);
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/status`), PATIENCE);
  const capabilities = {
    'webkitgtk:browserOptions': { binary: process.env.LABSEARCH_BIN, args: workspace ? [workspace] : [] },
    'wdio:enforceWebDriverClassic': true,
  };
  const page = await remote({
    hostname: '127.0.0.1',
    port,
    capabilities,
    logLevel: 'silent',
    // A selector means the first element that fits it.
    strictSelectors: false,
    connectionRetryCount: 0,
    connectionRetryTimeout: 40_000,
    waitforTimeout: PATIENCE.timeout,
    waitforInterval: PATIENCE.interval,
  });

  let running = true;
  const app = new App(page, desktop, () => {
    running = false;
    return endDriver();
  });
  defer((failedTest) => failedTest && running && app.screenshot(`failed/${failedTest.replace(/\P{L}+/gu, '-')}`));

  await app.waitForText(/\S/);
  // There is no window manager to hand the keyboard to the window.
  desktop.run('xdotool', 'windowfocus', '--sync', windowId(desktop));
  if (size) await app.resize(...size);
  return app;
}

function configFolder(desktop: Desktop): string {
  const { identifier } = JSON.parse(fs.readFileSync('tauri.conf.json', 'utf8')) as { identifier: string };
  return path.join(desktop.home, '.config', identifier);
}

function windowId(desktop: Desktop): string {
  return desktop.run('xdotool', 'search', '--sync', '--onlyvisible', '--limit', '1', '--class', 'labsearch');
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}
