/** Every declaration is checked too, as `skipLibCheck` is off. */
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { entries, root } from '../../build/entries.js';
import { pages } from '../docs/pages.js';
import { fixture, makeProject, sh, write } from './projects.js';

const { project } = inject('packed');
const COMPILERS = {
  '5.0': join(project, 'node_modules/oldest-typescript/bin/tsc'),
  5: join(project, 'node_modules/typescript/bin/tsc'),
  6: join(root, 'node_modules/typescript/bin/tsc'),
};
const typedProgram = readFileSync(join(root, 'test/compat/typed-program.cts'), 'utf8');
const importing = (line: string) => typedProgram.replace("import PF = require('pathfinding')", line);

test.concurrent.each([
  [5, 'commonjs', { module: 'commonjs', moduleResolution: 'node10' }],
  ['5.0', 'commonjs', { module: 'commonjs', moduleResolution: 'node16', target: 'es2020' }],
  // From 5.2, this resolution needs this `module`, which emits CommonJS in such a project.
  [5, 'commonjs', { module: 'node16', moduleResolution: 'node16' }],
  [5, 'module', { module: 'esnext', moduleResolution: 'bundler', target: 'es2020' }],
  [6, 'module', { module: 'nodenext' }],
])(
  'TypeScript %s in a project of type %s compiles programs that run, with %o',
  async (version, type, options) => {
    const folder = makeProject(project, { type });
    const dropIns = {
      'default.ts': importing("import PF from 'pathwright/compat'"),
      'namespace.ts': importing("import * as PF from 'pathwright/compat'"),
      ...(type === 'commonjs' && { 'required.ts': importing("import PF = require('pathwright/compat')") }),
    };
    write(folder, {
      ...dropIns,
      'consumer.ts': readFileSync(fixture('typescript/consumer.ts'), 'utf8'),
      'all.ts': entries.map(({ name, specifier }) => `export * as ${name} from '${specifier}';`).join('\n'),
      'tsconfig.json': JSON.stringify({
        compilerOptions: { strict: true, skipDefaultLibCheck: true, types: [], ...options },
      }),
    });
    await sh(folder, 'node', COMPILERS[version]);
    await sh(folder, 'node', 'all.js');
    expect(await sh(folder, 'node', 'consumer.js')).toBe('10 1 2 2 5\n');
    for (const file in dropIns)
      expect(await sh(folder, 'node', file.replace(/ts$/, 'js'))).toBe('3,3,3,3 2 1\n');
  },
);

test.concurrent("the manual's programs compile against the shipped declarations", async () => {
  const folder = makeProject(project, { type: 'module' });
  const programs = pages.flatMap(({ blocks }) => blocks).filter(({ kind }) => kind === 'ts');
  write(folder, {
    ...Object.fromEntries(programs.map(({ page, line, code }) => [`${basename(page)}-${line}.ts`, code])),
    'tsconfig.json': JSON.stringify({
      compilerOptions: {
        strict: true,
        noEmit: true,
        skipLibCheck: true,
        module: 'nodenext',
        typeRoots: [join(root, 'node_modules/@types')],
        types: ['node'],
      },
    }),
  });
  expect(await sh(folder, 'node', COMPILERS[6])).toBe('');
});

test.concurrent('a Grid from a CommonJS file has the type that an ES module expects', async () => {
  const folder = makeProject(project);
  write(folder, {
    'level.cts': "import { Grid } from 'pathwright'; export const grid = new Grid(3, 1);",
    'game.mts': `import { GridFinder } from 'pathwright'; import { grid } from './level.cjs';
      console.log(new GridFinder(grid).find({ x: 0, y: 0 }, { x: 2, y: 0 }).cost);`,
  });
  await sh(folder, 'node', COMPILERS[5], '--strict', '--skipLibCheck', '--module', 'node16', 'game.mts');
  expect(await sh(folder, 'node', 'game.mjs')).toBe('2\n');
});

test.concurrent('the program for the drop-in is one that @types/pathfinding takes', async () => {
  const flags = [
    '--ignoreConfig',
    '--skipLibCheck',
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--types',
    'pathfinding',
  ];
  expect(await sh(root, 'node', COMPILERS[6], ...flags, 'test/compat/typed-program.cts')).toBe('');
});
