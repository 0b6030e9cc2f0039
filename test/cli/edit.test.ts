import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GAME } from '../support/art-map.js';
import { startEdit } from '../support/edit-command.js';
import { folderWith, levelWith } from './running.js';

const [FIRST, MINE, THEIRS] = ['First', 'Mine', 'Theirs'].map((name) => levelWith({ name }));

async function editing(name, files, options = {}) {
  const path = folderWith({ 'index.html': 'editor' });
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(path(file)), { recursive: true });
    if (content.target) symlinkSync(content.target, path(file));
    else writeFileSync(path(file), content);
  }
  const start = async () => {
    const { origin, key } = await startEdit({
      site: path(),
      path: name === '-' ? name : path(name),
      drafts: path('kept'),
      ...options,
    });
    const own = { authorization: `Bearer ${key}`, origin };
    const form = async () => (await fetch(`${origin}/opened`, { headers: own })).formData();
    const read = async () => JSON.parse((await form()).get('reading'));
    const put = (address, body, headers) => fetch(origin + address, { method: 'PUT', body, headers });
    const save = (body, version, headers = own) =>
      put('/level.json', body, { ...headers, 'if-match': version });
    return { origin, own, form, read, put, save };
  };
  return { ...(await start()), start, path, content: (file = name) => readFileSync(path(file), 'utf8') };
}

describe('Save', () => {
  test('writes back to a file in our own format, again and again, and leaves nothing beside it', async () => {
    const { read, save, content, path } = await editing('a.json', { 'a.json': FIRST });
    const version = await (await save(THEIRS, (await read()).version)).text();
    expect((await save(MINE, version)).status).toBe(200);
    expect([content(), readdirSync(path())]).toEqual([MINE, ['a.json', 'index.html']]);
  });

  test('writes through a symbolic link', async () => {
    const { read, save, content, path } = await editing('a.json', {
      'b.json': FIRST,
      'a.json': { target: 'b.json' },
    });
    await save(MINE, (await read()).version);
    expect([content('b.json'), lstatSync(path('a.json')).isSymbolicLink()]).toEqual([MINE, true]);
  });

  test('is taken only from the page that the command opened', async () => {
    const { origin, own, read, save, put, content } = await editing('a.json', { 'a.json': FIRST });
    const { version } = await read();
    const { authorization } = own;
    for (const headers of [
      { origin },
      { authorization },
      { origin, authorization: 'Bearer other' },
      { authorization, origin: 'null' },
    ]) {
      expect((await save(MINE, version, headers)).status).toBe(403);
      expect((await put('/drafts/1', '{}', headers)).status).toBe(403);
    }
    expect((await fetch(`${origin}/opened`)).status).toBe(403);
    expect(content()).toBe(FIRST);
  });

  test('writes no other file, and nothing but a level', async () => {
    const { own, read, save, put, content } = await editing('a.json', { 'a.json': FIRST, 'b.json': FIRST });
    for (const address of ['/b.json', '/drafts/..%2fb', '/drafts/b'])
      expect((await put(address, MINE, own)).status).toBe(405);
    expect((await save(MINE.slice(0, 40), (await read()).version)).status).toBe(400);
    expect([content(), content('b.json')]).toEqual([FIRST, FIRST]);
  });

  test('leaves alone a file that was changed, spoilt or removed outside', async () => {
    const { read, save, content, path } = await editing('a.json', { 'a.json': FIRST });
    const { version } = await read();
    for (const outside of ['<<<<<<< ours', THEIRS]) {
      writeFileSync(path('a.json'), outside);
      expect([(await save(MINE, version)).status, content()]).toEqual([412, outside]);
    }
    expect((await read()).level).toContain('Theirs');
    rmSync(path('a.json'));
    expect([(await save(MINE, version)).status, readdirSync(path())]).toEqual([412, ['index.html']]);
  });

  test('takes one of two that come at once from the same version', async () => {
    const { read, save, content } = await editing('a.json', { 'a.json': FIRST });
    const { version } = await read();
    const statuses = (await Promise.all([MINE, THEIRS].map((text) => save(text, version)))).map(
      ({ status }) => status,
    );
    expect([statuses.toSorted(), content()]).toEqual([[200, 412], [MINE, THEIRS][statuses.indexOf(200)]]);
  });

  test.each([
    ['another format', 'a.txt', {}],
    ['a pipe', '-', { input: FIRST }],
  ])('never writes to %s', async (_, name, options) => {
    const { read, save, content } = await editing(name, { 'a.txt': '.#' }, options);
    const { version, isWritable } = await read();
    expect([isWritable, (await save(MINE, version)).status, content('a.txt')]).toEqual([false, 409, '.#']);
  });
});

test('a later run finds the drafts of the last', async () => {
  const { own, put, start, read } = await editing('a.json', { 'a.json': FIRST });
  await put('/drafts/1-2', '{ "id": "1-2" }', own);
  expect(await (await start()).read()).toMatchObject({ id: (await read()).id, drafts: [{ id: '1-2' }] });
});

test('a map comes with its tilesets and images, and no other file that it names', async () => {
  const files = { ...GAME, 'props/tiles.tsx': GAME['props/tiles.tsx'].replace('fence.png', '../README.txt') };
  const { read, form, path } = await editing('maps/meadow.tmx', files);
  const { level, map } = await read();
  expect(level).toBeUndefined();
  expect(map.paths).toEqual(
    ['maps/meadow.tmx', 'ground/tiles.tsx', 'props/tiles.tsx', 'ground/sheet.png'].map((name) => path(name)),
  );
  expect(Buffer.from(await (await form()).getAll('file')[3].arrayBuffer())).toEqual(GAME['ground/sheet.png']);
});

test('a map has a new version, and is read afresh, once its tileset has changed', async () => {
  const { read, path } = await editing('maps/meadow.tmx', GAME);
  const { version } = await read();
  writeFileSync(path('props/tiles.tsx'), `${GAME['props/tiles.tsx']}\n`);
  expect((await read()).version).not.toBe(version);
});
