import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { request, type RequestOptions } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { serveEditor } from '../../src/cli/editor-server.js';
import { folderWith } from './running.js';

async function serve() {
  const path = folderWith({ 'beside.txt': 'private' });
  mkdirSync(path('site/games'), { recursive: true });
  writeFileSync(path('site/index.html'), 'editor');
  writeFileSync(path('site/games/index.html'), 'gallery');
  const { server, origin } = await serveEditor({ site: path('site'), port: 0 });
  onTestFinished(() => void server.close());
  async function get(path: string, options: RequestOptions = {}) {
    const [response] = await once(request(origin, { path, agent: false, ...options }).end(), 'response');
    return { status: response.statusCode, body: await text(response), location: response.headers.location };
  }
  return { get, site: path('site'), ...(server.address() as AddressInfo) };
}

test('serves the site, on loopback', async () => {
  const { get, address } = await serve();
  expect(address).toBe('127.0.0.1');
  expect(await get('/?key=1')).toMatchObject({ status: 200, body: 'editor' });
  expect(await get('/games/')).toMatchObject({ status: 200, body: 'gallery' });
  expect(await get('/games?x=1')).toMatchObject({ status: 302, location: '/games/?x=1' });
});

test('serves nothing else', async () => {
  const { get } = await serve();
  for (const path of [
    '/level.json',
    '/../beside.txt',
    '/%2e%2e/beside.txt',
    '/games/..%2f..%2fbeside.txt',
    '/%',
  ])
    expect((await get(path)).status, path).toBe(404);
  expect((await get('/', { method: 'PUT' })).status).toBe(405);
});

test('answers only to its own name', async () => {
  const { get, port } = await serve();
  const statusFor = async (host: string) => (await get('/', { headers: { host } })).status;
  expect(await statusFor(`localhost:${port}`)).toBe(200);
  expect(await statusFor(`elsewhere.test:${port}`)).toBe(403);
  expect(await statusFor(`localhost.elsewhere.test:${port}`)).toBe(403);
});

test('says when the port is taken, or the editor is not built', async () => {
  const { site, port } = await serve();
  await expect(serveEditor({ site, port })).rejects.toThrow(
    `port ${port} is in use; choose another with --port`,
  );
  await expect(serveEditor({ site: folderWith()(), port: 0 })).rejects.toThrow('npm run build');
});
