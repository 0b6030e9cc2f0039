import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { evaluate, install, makeProject, sh } from './projects.js';

const { work, tarball, dependent } = inject('packed');

test('the stand-in takes the place of pathfinding for every package, also in a fresh clone', async () => {
  const project = makeProject(work);
  const script = `import dependent from 'dependent'; import PF from 'pathfinding'; import { Grid } from 'pathwright/compat';
    console.log(dependent.Grid === Grid, PF.Grid === Grid, dependent.thereAndBack() === 10);`;
  await install(project, tarball, dependent);
  expect(await evaluate(project, script)).toBe('false false false\n');

  // The steps in docs/moving-over.md.
  await sh(project, 'npm', 'pack', './node_modules/pathwright/pathfinding');
  await sh(project, 'npm', 'pkg', 'set', 'overrides.dependent.pathfinding=0.4.18');
  await install(project, './pathfinding-0.4.18.tgz');
  expect(await evaluate(project, script)).toBe('true true true\n');

  for (const name of ['node_modules', 'package-lock.json']) rmSync(join(project, name), { recursive: true });
  await install(project);
  expect(await evaluate(project, script)).toBe('true true true\n');
});
