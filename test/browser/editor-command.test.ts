import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith, levelWith } from '../cli/running.js';
import { GAME } from '../support/art-map.js';
import { startEdit } from '../support/edit-command.js';
import {
  click,
  drag,
  expectErrors,
  locator,
  site,
  storedDrafts,
  useEditor,
  visit,
} from '../support/editor-page.js';
import { eventually } from '../support/game-page.js';

useEditor();

/** A level on disk, and the runs of the command on it, which all open in one browser. */
function workshop(name = 'yard.level.json', files = { [name]: levelWith({ name: 'Yard' }) }) {
  const path = folderWith();
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(path(file)), { recursive: true });
    writeFileSync(path(file), content);
  }
  let context;
  return {
    file: path(name),
    firstRow: () => JSON.parse(readFileSync(path(name), 'utf8')).rows[0],
    kept: () =>
      eventually(() =>
        (existsSync(path('kept')) ? readdirSync(path('kept')) : [])
          .filter((name) => name.endsWith('.json'))
          .map((name) => readFileSync(path(`kept/${name}`), 'utf8'))
          .join(),
      ),
    async run(port, flags) {
      const command = await startEdit({
        site: site.folder,
        path: path(name),
        drafts: path('kept'),
        port,
        flags,
      });
      const page = await visit({ address: command.address, context });
      context = page.context();
      return { ...command, page };
    },
  };
}

const paint = async (page, x) => drag(page, (await locator(page, 5))(x, 0));
const choose = (page, name) => page.getByRole('dialog').getByRole('button', { name }).click();
const names = (page) => eventually(async () => (await storedDrafts(page)).map(({ name }) => name).sort());

it('offers unsaved edits after each restart, on any port, in one draft, until they are saved', async () => {
  const { run, kept, firstRow } = workshop();
  const first = await run();
  await paint(first.page, 0);
  await kept().toContain('#....');
  await first.stop();

  // The first tab is still open.
  const second = await run(first.port);
  await choose(second.page, 'Go on with my edits');
  await paint(second.page, 1);
  await kept().toContain('##...');
  await names(second.page).toEqual(['Yard']);
  expect(firstRow()).toBe('.....');

  const third = await run();
  await choose(third.page, 'Go on with my edits');
  await third.page.waitForURL(`${third.origin}/`);
  await third.page.reload();
  await click(third.page, 'Save');
  await eventually(firstRow).toBe('##...');
  await kept().not.toContain('##...');
  await second.stop();

  const fourth = await run(first.port);
  await names(fourth.page).toEqual(['Yard']);
  await paint(fourth.page, 2);
  await click(fourth.page, 'Save');
  await eventually(firstRow).toBe('###..');
});

it('shows a change made outside after a reload, never saves over one, and loses neither side', async () => {
  expectErrors(/412|403/);
  const { run, file, kept, firstRow } = workshop();
  const { page, port, stop, origin } = await run();
  await page.waitForURL(`${origin}/`);
  writeFileSync(file, levelWith({ name: 'Yard court' }));
  await page.reload();
  await names(page).toEqual(['Yard court']);
  await paint(page, 0);
  writeFileSync(file, levelWith({ name: 'Theirs', rows: ['....#', '.....', '.....'] }));
  await click(page, 'Save');
  await page.getByText('has been changed or removed').waitFor();
  await choose(page, 'Open the file as it is now');
  await names(page).toEqual(['Theirs', expect.stringMatching(/^Yard court \(set aside/)]);
  expect(firstRow()).toBe('....#');
  await paint(page, 1);
  await click(page, 'Save');
  await eventually(firstRow).toBe('.#..#');
  await page.getByText('Saved yard.level.json').waitFor();

  await kept().toContain('set aside');
  await names((await run()).page).toEqual(['Theirs', expect.stringMatching(/^Yard court \(set aside/)]);

  await stop();
  await run(port);
  await paint(page, 2);
  await click(page, 'Save');
  await page.getByText('from an earlier run').waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Download my version')]);
  expect([JSON.parse(readFileSync(await download.path(), 'utf8')).rows[0], firstRow()]).toEqual([
    '.##.#',
    '.#..#',
  ]);
});

it('asks for the walls of a served map, and keeps its flags and edits when they are chosen again', async () => {
  const { run, kept } = workshop('maps/meadow.tmx', GAME);
  const flags = { wrap: 'y', diagonals: 'always', link: [{ from: '0,0', to: '4,2', cost: 9 }] };
  const { page } = await run(0, flags);
  const level = () => eventually(async () => JSON.parse((await storedDrafts(page))[0]?.text ?? '{}'));
  const flagged = { grid: { wrap: 'y' }, diagonals: 'always', links: [{ cost: 9 }] };
  async function toggleWalls(tile, isAgain = true) {
    if (isAgain) await click(page, 'Choose the walls');
    await page.getByLabel(tile, { exact: true }).click();
    await click(page, 'Open with these walls');
  }
  await toggleWalls('Tile 10', false);
  await toggleWalls('Tile 2');
  await level().toMatchObject({ ...flagged, rows: ['..##.', '..#..', '.....'] });
  expect(await page.getByRole('switch', { name: 'Tile art' }).isChecked()).toBe(true);

  await paint(page, 1);
  await toggleWalls('Tile 10');
  await level().toMatchObject({ ...flagged, rows: ['.##..', '..#..', '.....'] });
  await click(page, 'Undo');
  await kept().toMatch(/"values":\[2,10\].*\.###\.|\.###\..*"values":\[2,10\]/);

  const next = (await run(0, flags)).page;
  await choose(next, 'Open the file as it is');
  await click(next, 'Choose the walls');
  expect(await next.getByLabel('Options').inputValue()).toBe('{ walls: { values: [2, 10] } }');
});

it('asks which level of a project first, even after a reload, and offers the edits of that level', async () => {
  const project = JSON.parse(readFileSync('examples/levels/crypt.ldtk', 'utf8'));
  const [first] = project.levels;
  project.levels = [
    { ...first, identifier: 'Lost', layerInstances: null, externalRelPath: 'Lost.ldtkl' },
    ...['Hall', 'Cellar'].map((identifier) => ({ ...first, identifier })),
  ];
  const { run, kept } = workshop('a.ldtk', { 'a.ldtk': JSON.stringify(project) });
  const { page } = await run();
  await choose(page, 'Hall');
  await eventually(() => page.title()).toContain('Hall');
  await page.getByLabel('Diagonals').selectOption('always');
  await kept().toContain('always');
  await click(page, 'Another level');
  await choose(page, 'Cellar');
  await names(page).toEqual(['Cellar', 'Hall']);

  const next = (await run()).page;
  await next.getByRole('dialog', { name: 'Which level?' }).waitFor();
  await next.reload();
  await choose(next, 'Hall Has unsaved edits');
  await choose(next, 'Go on with my edits');
  expect(await next.getByLabel('Diagonals').inputValue()).toBe('always');
  await choose((await run(0, { level: 'hall' })).page, 'Go on with my edits');
});
