import { expect, test } from 'vitest';
import { recorded } from '../../bench/page/results.js';
import { readNavigation } from '../../site/navigation.js';
import { pages, readPage } from './pages.js';

test("every page is once in the README's table of pages, which is the site's navigation", () => {
  const listed = readNavigation().flatMap((section) => section.pages.map(({ file }) => file));
  expect(['README.md', ...listed].sort()).toEqual(pages.map(({ path }) => path).sort());
});

const LIBRARIES = ['Pathwright', 'PathFinding.js', 'EasyStar', 'Yuka', 'recast-navigation'];
const RATIOS = [
  'grids > Default',
  'other-peers > easystarjs',
  'navmesh > Speed against Yuka',
  'navmesh-3d > Speed against Detour, on the worst scene',
];

test.each([
  ['Time for a path', ['1x', ...RATIOS.map(recorded)]],
  ['Gzipped', LIBRARIES.map((name) => recorded(`size > ${name}`))],
])('the round figures of the README\'s row "%s" are within a fifth of the recorded ones', (name, figures) => {
  const row = readPage('README.md')
    .prose.split('\n')
    .find((line) => line.startsWith(`| ${name}`))!;
  const claims = row.split('|').slice(2, -1);
  figures.forEach((figure, i) => {
    const error = Math.abs(parseFloat(claims[i]) / parseFloat(figure) - 1);
    expect(error, `${LIBRARIES[i]} was measured at ${figure}`).toBeLessThan(0.2);
  });
});
