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
  status,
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
    async run(port) {
      const command = await startEdit({ site: site.folder, path: path(name), drafts: path('kept'), port });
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

it('never saves over a change made outside, and loses neither side', async () => {
  expectErrors(/412|403/);
  const { run, file, kept, firstRow } = workshop();
  const { page, port, stop } = await run();
  await paint(page, 0);
  writeFileSync(file, levelWith({ name: 'Theirs', rows: ['....#', '.....', '.....'] }));
  await click(page, 'Save');
  await page.getByText('has been changed or removed').waitFor();
  await choose(page, 'Open the file as it is now');
  await names(page).toEqual(['Theirs', expect.stringMatching(/^Yard \(set aside/)]);
  expect(firstRow()).toBe('....#');
  await paint(page, 1);
  await click(page, 'Save');
  await eventually(firstRow).toBe('.#..#');
  await page.getByText('Saved yard.level.json').waitFor();

  await kept().toContain('set aside');
  await names((await run()).page).toEqual(['Theirs', expect.stringMatching(/^Yard \(set aside/)]);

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

it('asks for the walls of a served map, and shows its art', async () => {
  const { page } = await workshop('maps/meadow.tmx', GAME).run();
  await page.getByLabel('Tile 2', { exact: true }).check();
  await click(page, 'Open with these walls');
  await status(page).toContain('cost 7 ');
  expect(await page.getByRole('switch', { name: 'Tile art' }).isChecked()).toBe(true);
});
