import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as vite from 'vite';
import { onTestFinished, test } from 'vitest';
import config from '../../vitest.config.js';
import { expectAppUnderVite } from '../workers/app-runner.js';

test('a pool of Web Workers answers, follows edits, cancels and outlives its workers', async () => {
  const root = mkdtempSync(join(tmpdir(), 'pathwright-workers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  await expectAppUnderVite(vite, root, 'built', config.resolve);
});
