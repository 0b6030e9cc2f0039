import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchFirefox } from '../support/firefox.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'pathwright-lockstep-'));
const program = join(folder, 'program.cjs');
const PLAY = 'JSON.stringify(lockstep.playAll())';
let script: string;
let inNode: unknown[];

function playIn(runtime: string) {
  const output = join(folder, `${basename(runtime)}.json`);
  execFileSync(runtime, [program, output]);
  return JSON.parse(readFileSync(output, 'utf8'));
}

/** Bun's install script moves the program out of its platform's package. Where scripts are skipped, it is still there. */
function findBun(): string {
  const system = process.platform === 'win32' ? 'windows' : process.platform;
  const own = join(
    root,
    `node_modules/@oven/bun-${system}-${process.arch === 'arm64' ? 'aarch64' : process.arch}/bin`,
  );
  return (
    [join(own, 'bun'), join(own, 'bun.exe')].find(existsSync) ?? join(root, 'node_modules/bun/bin/bun.exe')
  );
}

beforeAll(async () => {
  const entry = join(root, 'test/agents/lockstep.ts');
  await build({
    configFile: join(root, 'apps/vite.config.ts'),
    logLevel: 'error',
    build: {
      outDir: folder,
      emptyOutDir: false,
      lib: { entry, name: 'lockstep', formats: ['iife'], fileName: () => 'game.js' },
    },
    plugins: [{ name: 'no-pages', config: (config) => void (config.build!.rolldownOptions = {}) }],
  });
  script = readFileSync(join(folder, 'game.js'), 'utf8');
  writeFileSync(program, `${script}\nrequire('node:fs').writeFileSync(process.argv[2], ${PLAY});`);
  inNode = playIn(process.execPath);
  expect(inNode).toHaveLength(5);
});

afterAll(() => rmSync(folder, { recursive: true }));

test('a crowd runs bit for bit as in Node, in Bun', () => {
  expect(playIn(findBun())).toEqual(inNode);
});

test('a crowd runs bit for bit as in Node, in Firefox', async () => {
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  expect(JSON.parse((await page.evaluate(`${script}\n${PLAY}`)) as string)).toEqual(inNode);
});
