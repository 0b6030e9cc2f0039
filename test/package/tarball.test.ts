import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { linksOf, pages, targetOf } from '../docs/pages.js';

const { size, files, clone, project } = inject('packed');

test('the tarball is under 3 MB, and holds only a fresh build and its papers', () => {
  expect(size).toBeLessThan(3e6);
  const isBuilt = (path: string) =>
    /^dist\/((site|browser|required|cjs\/shared)\/|cjs\/(package\.json|licenses\.md)$)/.test(path) ||
    existsSync(
      join(clone, path.replace(/^dist(?:\/cjs)?(.*?)(\.d\.ts|\.js)$/, 'src$1.ts').replace(/^dist/, '')),
    );
  const isPaper = (path: string) =>
    /^((schema|examples|pathfinding|docs)\/|([A-Z]+\.md|package\.json|LICENSE)$)/.test(path);
  expect(files.filter((path) => !(path.startsWith('dist/') ? isBuilt : isPaper)(path))).toEqual([]);
  expect(files).toEqual(
    expect.arrayContaining(['LICENSE', 'dist/site/index.html', 'schema/level-1.schema.json']),
  );
});

test("its types need no other package's, which may ask more of a project's settings", () => {
  const importsPackage = (path: string) =>
    /(^(im|ex)port .*from |import\()['"][^.]/m.test(readFileSync(join(clone, path), 'utf8'));
  const declarations = files.filter((path) => /^dist\/.*\.d\.ts$/.test(path));
  expect(declarations).toContain('dist/cjs/formats/index.d.ts');
  expect(declarations.filter(importsPackage)).toEqual([]);
});

test('it holds the manual, and all that the manual links to or shows', () => {
  const wanted = pages.flatMap((page) => [
    page.path,
    ...linksOf(page).map((link) => targetOf(page, link).path),
  ]);
  expect(wanted).toEqual(
    expect.arrayContaining(['README.md', 'docs/grids.md', expect.stringMatching(/^docs\/images\//)]),
  );
  expect(wanted.filter((path) => !existsSync(join(project, 'node_modules/pathwright', path)))).toEqual([]);
});
