import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { outputOf, serveFolder } from '../support/browser.js';

const EXPECTED = {
  isolated: false,
  costs: [4, 6, 6, 6, 6],
  field: 6,
  hex: 4,
  compat: 5,
  aborted: 'TimeoutError',
  afterAbort: 4,
  terminated: 'WorkerDiedError',
  replaced: 4,
  missing: 'WorkerDiedError',
  closed: 'PoolClosedError',
};

async function serveBuilt({ build }, config) {
  await build({ ...config, base: './' });
  return serveFolder(join(config.root, 'dist'));
}

async function serveDev({ createServer }, config) {
  const server = await (await createServer({ ...config, server: { host: '127.0.0.1', port: 0 } })).listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

export function copyApp(folder: string): void {
  cpSync(fileURLToPath(new URL('app', import.meta.url)), folder, { recursive: true });
}

/** Runs the app in Chromium, and checks what it prints. */
export async function expectAppAt(url: string) {
  expect(await outputOf(url)).toEqual(EXPECTED);
}

/** Copies the app into `root`, runs it under this Vite, and checks that Vite is silent too. */
export async function expectAppUnderVite(vite, root: string, mode: 'built' | 'dev', resolve = {}) {
  copyApp(root);
  const complaints = [];
  const complain = (message) => complaints.push(message);
  const customLogger = {
    info() {},
    clearScreen() {},
    warn: complain,
    warnOnce: complain,
    error: complain,
    hasErrorLogged: () => false,
  };
  const site = await (mode === 'dev' ? serveDev : serveBuilt)(vite, {
    configFile: false,
    root,
    resolve,
    customLogger,
    logLevel: 'warn',
  });
  onTestFinished(() => site.close());
  await expectAppAt(site.url);
  expect(complaints).toEqual([]);
}
