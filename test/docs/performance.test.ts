import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makePage } from '../../bench/page/page.js';
import { recorded } from '../../bench/page/results.js';

test('the performance page and its chart are those of the template and the recorded figures', async () => {
  for (const [path, text] of Object.entries(await makePage()))
    expect(readFileSync(path, 'utf8'), `\`npm run bench:page\` writes ${path}`).toBe(text);
});

test('a figure that was never recorded is an error, not a gap in the page', () => {
  expect(() => recorded('grids > Atlantis > Default')).toThrow('has no "Atlantis > Default"');
});
