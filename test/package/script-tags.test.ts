import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, onTestFinished, test } from 'vitest';
import { outputOf, serveFolder } from '../support/browser.js';
import { fixture, makeFolder } from './projects.js';

const { project } = inject('packed');

/** A folder with the pages, and only these files of the package. */
function gameWith(...names: string[]): string {
  const folder = makeFolder(project);
  cpSync(fixture('script-tags'), folder, { recursive: true });
  for (const name of names)
    cpSync(join(project, 'node_modules/pathwright/dist/browser', name), join(folder, name));
  return folder;
}

test('plain script tags give the globals Pathwright and PF, with no server', async () => {
  const page = join(gameWith('pathwright.js', 'pathfinding.js'), 'index.html');
  expect(await outputOf(pathToFileURL(page).href)).toEqual([
    6,
    { x: 1, y: 1 },
    [
      [0, 0],
      [4, 0],
    ],
  ]);
});

test('modules run with no bundler and no import map', async () => {
  const game = gameWith(
    ...['pathwright', 'pathfinding'].flatMap((name) => [`${name}.js`, `${name}.module.js`]),
  );
  const site = await serveFolder(project);
  onTestFinished(() => site.close());
  expect(await outputOf(`${site.url}${basename(game)}/modules.html`)).toEqual([6, 5, 4]);
});
