// Just enough of a Model Context Protocol client to time `labsearch-cli mcp`.

import { spawn } from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline';
import { defer } from '../window/support/cleanup.ts';
import { CLI, FOLDER } from './queries.ts';

export interface Reply {
  /** Milliseconds from the request to the whole reply. */
  time: number;
  total: number;
}

export interface Server {
  call(tool: string, args: object): Promise<Reply>;
  peakMegabytes(): number;
  stop(): void;
}

/** The most memory that a running process has held. Only Linux tells. */
export function peakMegabytes(pid: number | undefined): number {
  const status = process.platform === 'linux' ? fs.readFileSync(`/proc/${pid}/status`, 'utf8') : '';
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) / 1000);
}

/** An environment whose settings and cache are in `home`. On Windows no variable moves them. */
export function withHome(home: string): NodeJS.ProcessEnv {
  return { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home };
}

export async function startServer(home: string, ...flags: string[]): Promise<Server> {
  const child = spawn(CLI, ['mcp', '--workspace', FOLDER, ...flags], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: withHome(home),
  });
  defer(() => child.kill());
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

  const clientInfo = { name: 'benchmark', version: '1' };
  send({ id: 0, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
  await lines.next();
  send({ method: 'notifications/initialized' });
  return {
    async call(name, args) {
      const start = performance.now();
      send({ id: 1, method: 'tools/call', params: { name, arguments: { file_pattern: '*', ...args } } });
      const { value = '' } = await lines.next();
      const time = performance.now() - start;
      const { error, total_matches, lines: counted } = JSON.parse(value).result.structuredContent;
      if (error) throw new Error(error);
      return { time, total: total_matches ?? counted };
    },
    peakMegabytes: () => peakMegabytes(child.pid),
    stop: () => child.kill(),
  };
}
