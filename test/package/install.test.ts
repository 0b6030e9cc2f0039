import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { entries, root } from '../../build/entries.js';
import { evaluate, install, makeProject, sh, write } from './projects.js';

const manifest = JSON.parse(fs.readFileSync(join(root, 'package.json'), 'utf8'));
const { work, clone, tarball } = inject('packed');

describe.each([
  ['a tarball', tarball],
  ['a git URL', `git+${pathToFileURL(clone)}`],
])('installed from %s', (_, source) => {
  const project = makeProject(work, { type: 'module' });
  const command = join(project, 'node_modules/.bin/pathwright');

  beforeAll(async () => {
    write(project, { 'my level.txt': 'S.#.G\n.....\n' });
    await install(project, source);
  });

  test('brings no development packages along', () => {
    const installed = fs.readdirSync(join(project, 'node_modules'));
    expect(installed).toContain('commander');
    expect(installed.filter((name) => ['phaser', 'preact', 'typescript', 'vite'].includes(name))).toEqual([]);
  });

  test.each([
    ['require', (required, imported) => required + imported],
    ['import', (required, imported) => imported + required],
  ])('import and require give the same classes for every entry, when %s comes first', async (_, inOrder) => {
    write(project, {
      'required.cjs': `module.exports = [${entries.map(({ specifier }) => `require('${specifier}')`)}];`,
    });
    const imports = entries.map(({ name, specifier }) => `import * as ${name} from '${specifier}';`).join('');
    const script = `${inOrder("import required from './required.cjs';", imports)}
      const isSame = (members, i) => members.length > 0 && members.every(([name, value]) => value === required[i][name]);
      console.log([${entries.map(({ name }) => name)}].map(Object.entries).map(isSame).join());`;
    expect(await evaluate(project, script)).toBe(`${entries.map(() => true)}\n`);
  });

  test.each(['await pool.close()', '// The pool is left open.'])(
    'Node waits for the answers of a pool, then exits: %s',
    async (ending) => {
      const script = `import { Grid } from 'pathwright';
        import { WorkerPool } from 'pathwright/workers';
        const pool = new WorkerPool({ size: 2 });
        console.log((await pool.finder(new Grid(5, 1)).find({ x: 0, y: 0 }, { x: 4, y: 0 })).cost);
        ${ending}`;
      expect(await evaluate(project, script)).toBe('4\n');
    },
  );

  test('the command runs', async () => {
    expect((await sh(project, command, '--version')).trim()).toBe(manifest.version);
    expect(JSON.parse(await sh(project, command, 'find', 'my level.txt', '--json')).cost).toBe(6);
    expect(JSON.parse(await sh(project, command, 'find', 'my level.txt', '--mesh', '--json')).status).toBe(
      'found',
    );
    expect(await sh(project, command, 'plan', join(root, 'examples/domains/camp.yaml'))).toContain(
      'cost 15.5',
    );
    expect(spawnSync(command, ['find'], { input: 'S#G' }).status).toBe(1);
    expect(spawnSync(command, ['find'], { input: 'S?G' }).status).toBe(2);
  });

  test('a closed pipe is no error', async () => {
    const child = spawn(command, ['find', 'my level.txt'], { cwd: project });
    child.stdout.destroy();
    const [errors, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect({ errors, status }).toEqual({ errors: '', status: 0 });
  });

  test('edit serves the editor and the level', async () => {
    const child = spawn(command, ['edit', 'my level.txt', '--port', '0', '--no-open'], { cwd: project });
    onTestFinished(() => void child.kill());
    let address = '';
    for await (const line of createInterface(child.stdout))
      if ((address = /http\S+/.exec(line)?.[0] ?? '')) break;
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?key=[\da-f]{32}$/);
    const get = (path: string) => fetch(new URL(path, address));
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await get('')).text())!;
    expect((await get(script)).headers.get('content-type')).toContain('javascript');
    expect(await (await get('level.json')).json()).toMatchObject({ rows: ['..#..', '.....'] });
    expect((await get('package.json')).status).toBe(404);
  });
});
