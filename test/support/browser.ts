import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser } from 'playwright-core';
import sirv from 'sirv';

const root = fileURLToPath(new URL('../..', import.meta.url));
const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The path in the variable that is the program's name in capitals, or else the first of these commands on PATH. */
export function findProgram(program: string, commands: string[]): string {
  const variable = program.toUpperCase();
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path =
    process.env[variable] ??
    commands.flatMap((name) => folders.map((folder) => join(folder, name))).find((file) => existsSync(file));
  if (path === undefined)
    throw new Error(`${program} is not on PATH: install it, or set ${variable} to its path`);
  return path;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findProgram('Chromium', NAMES), args: FLAGS });
}

/** The JSON that a page puts in its `<output>`. It fails at the page's first uncaught error, or if it loads again. */
export async function outputOf(url: string): Promise<unknown> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const failure = new Promise<never>((_, reject) => {
      page.on('pageerror', reject);
      page.once('load', () => page.on('load', () => reject(new Error('The page was loaded again'))));
    });
    const output = page
      .goto(url)
      .then(() => page.locator('output:not(:empty)').textContent({ timeout: 120_000 }));
    return JSON.parse((await Promise.race([output, failure]))!);
  } finally {
    await browser.close();
  }
}

export interface Site {
  /** Ends with a slash. */
  readonly url: string;
  readonly folder: string;
  close(): Promise<void>;
}

/** Serves a folder on a free loopback port, under a sub-path so that an absolute link shows up as a fault. */
export async function serveFolder(folder: string): Promise<Site> {
  const base = '/some/path/';
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(base)) return void response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    folder,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/**
 * Builds pages as they ship into a temporary folder, and serves it.
 * @param pages Such as `'.'` (the editor), `'games'` or `'games/squad'`. Each is served at `url + page`.
 */
export async function servePages(...pages: string[]): Promise<Site> {
  const folder = mkdtempSync(join(tmpdir(), 'pathwright-site-'));
  const vite = join(root, 'node_modules/vite/bin/vite.js');
  execFileSync(process.execPath, [vite, 'build', '--config', 'apps/vite.config.ts', '--logLevel', 'warn'], {
    cwd: root,
    env: { ...process.env, NODE_ENV: 'production', PAGES: pages.join(','), SITE: folder },
  });
  const site = await serveFolder(folder);
  return { ...site, close: () => site.close().then(() => rmSync(folder, { recursive: true })) };
}
