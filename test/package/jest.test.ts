import { cpSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { entries } from '../../build/entries.js';
import { fixture, makeProject, sh, write } from './projects.js';

const { project } = inject('packed');

async function runJest(folder: string) {
  const { numPassedTests, numTotalTests } = JSON.parse(
    await sh(folder, '../node_modules/.bin/jest', '--json'),
  );
  expect(numPassedTests).toBe(numTotalTests);
  return numPassedTests;
}

test('Jest with no configuration requires every entry, and finds paths', async () => {
  const folder = makeProject(project);
  cpSync(fixture('jest'), folder, { recursive: true });
  const names = {};
  for (const { specifier } of entries) names[specifier] = Object.keys(await import(specifier)).sort();
  write(folder, { 'exports.json': JSON.stringify(names) });
  expect(await runJest(folder)).toBeGreaterThan(entries.length);
});

test("Jest's moduleNameMapper gives another package the drop-in", async () => {
  const folder = makeProject(project, {
    jest: { moduleNameMapper: { '^pathfinding$': 'pathwright/compat' } },
  });
  write(folder, {
    'alias.test.js': "test('a path', () => expect(require('dependent').thereAndBack()).toBe(10));",
  });
  expect(await runJest(folder)).toBe(1);
});
