import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { serveFolder } from '../support/browser.js';
import { copyApp, expectAppAt, expectAppUnderVite } from '../workers/app-runner.js';
import { makeFolder, sh, write } from './projects.js';

const { project } = inject('packed');

const loadVite = (major: number) =>
  import(pathToFileURL(join(project, `node_modules/vite${major}/dist/node/index.js`)).href);

async function webpack(folder: string, config: object) {
  write(folder, {
    'webpack.config.js': `module.exports = ${JSON.stringify({ mode: 'production', optimization: { minimize: false }, ...config })}`,
  });
  await sh(folder, '../node_modules/.bin/webpack');
}

describe('the pool runs with no configuration', () => {
  test.each([
    [6, 'dev'],
    [7, 'dev'],
    [8, 'dev'],
    [8, 'built'],
  ] as const)('under Vite %i, %s', async (major, mode) =>
    expectAppUnderVite(await loadVite(major), makeFolder(project), mode),
  );

  test('under webpack 5', async () => {
    const folder = makeFolder(project);
    copyApp(folder);
    await webpack(folder, { entry: './main.js', output: { path: join(folder, 'dist') } });
    write(folder, { 'dist/index.html': '<output></output><script src="main.js"></script>' });
    const site = await serveFolder(join(folder, 'dist'));
    onTestFinished(() => site.close());
    await expectAppAt(site.url);
  });
});

const BUNDLERS = {
  webpack: (folder, resolve) =>
    webpack(folder, { entry: './main.js', resolve, output: { path: join(folder, 'dist') } }),
  async Vite(root, resolve) {
    const { build } = await loadVite(8);
    await build({
      root,
      resolve,
      logLevel: 'warn',
      build: { assetsDir: '', rolldownOptions: { input: join(root, 'main.js') } },
    });
  },
};

describe.each(Object.entries(BUNDLERS))('%s', (_, bundle) => {
  async function run(main: string, resolve = {}) {
    const folder = makeFolder(project, {
      'main.js': main,
      'old.cjs': "exports.Grid = require('pathwright').Grid;",
    });
    await bundle(folder, resolve);
    const [file] = readdirSync(join(folder, 'dist'));
    return {
      code: readFileSync(join(folder, 'dist', file), 'utf8'),
      printed: await sh(folder, 'node', `dist/${file}`),
    };
  }

  test('leaves out what a program does not import', async () => {
    const { code, printed } = await run(`import { RequestQueue } from 'pathwright';
      console.log(new RequestQueue().size);`);
    expect(printed).toBe('0\n');
    expect(code.length).toBeLessThan(20_000);
  });

  test('gives import and require one Grid', async () => {
    const main =
      "import { Grid } from 'pathwright'; import old from './old.cjs'; console.log(old.Grid === Grid);";
    expect((await run(main)).printed).toBe('true\n');
  });

  test('gives the drop-in through an alias, to the program and to another package', async () => {
    const main = `import dependent from 'dependent'; import PF from 'pathfinding';
      console.log(dependent.thereAndBack(), dependent.Grid === PF.Grid);`;
    expect((await run(main, { alias: { pathfinding: 'pathwright/compat' } })).printed).toBe('10 true\n');
  });
});
