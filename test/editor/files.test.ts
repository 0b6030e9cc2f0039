import { readFileSync } from 'node:fs';
import * as root from 'pathwright';
import { parseLevel } from 'pathwright/formats';
import * as graph from 'pathwright/graph';
import * as hex from 'pathwright/hex';
import * as navmesh from 'pathwright/navmesh';
import ts from 'typescript';
import { describe, expect, it } from 'vitest';
import { linkFragment, loadLink } from '../../apps/editor/files/loading.js';
import { typescriptFor } from '../../apps/editor/files/typescript.js';
import { sampleLevelData } from '../../apps/editor/level/sample.js';
import { levelDataOf } from '../../apps/editor/level/level-data.js';
import { DEFAULT_SETTINGS } from '../../apps/editor/search/settings.js';
import { editorOn, levelDataFrom, settled, textOf } from './harness.js';

describe('links', () => {
  it('carry the level and the settings', () => {
    const settings = { ...DEFAULT_SETTINGS, compare: 'greedy' };
    const loaded = loadLink(linkFragment(sampleLevelData(), settings));
    expect([textOf(loaded.levelData), loaded.settings]).toEqual([textOf(sampleLevelData()), settings]);
  });

  it('say so when they are cut short', () => {
    expect(() => loadLink(linkFragment(sampleLevelData(), DEFAULT_SETTINGS).slice(0, 200))).toThrow(
      'cut short',
    );
  });
});

describe('copy as TypeScript', () => {
  function run(program) {
    const { outputText } = ts.transpileModule(program, {
      compilerOptions: { module: 'commonjs', target: 'es2022' },
    });
    const modules = {
      pathwright: root,
      'pathwright/hex': hex,
      'pathwright/graph': graph,
      'pathwright/navmesh': navmesh,
    };
    const printed = [];
    new Function('require', 'exports', 'console', outputText)(
      (name) => modules[name],
      {},
      { log: (...values) => printed.push(values) },
    );
    return printed;
  }

  const saved = (file) => levelDataOf(parseLevel(readFileSync(file)));
  const named = (levelData) => ({
    ...levelData,
    parts: {
      ...levelData.parts,
      links: [
        {
          from: { x: 2, y: 14 },
          to: { x: 9, y: 1 },
          cost: 1,
          oneWay: true,
          name: '\n"\'`*/);console.log(1)//',
        },
      ],
    },
  });

  it.each([
    ['tiles', named(sampleLevelData()), { turnCost: 2, smooth: true, estimate: 'euclidean' }],
    ['table-top diagonals', sampleLevelData(), { diagonalCost: 'alternating', ties: 'few-turns' }],
    ['no diagonals', levelDataFrom('S./.G'), { diagonalCost: 1 }],
    ['two Ends', levelDataFrom('G#S..G/......'), {}],
    ['a mesh with two Ends', levelDataFrom('G#S..G/.#..../......'), { mode: 'mesh' }],
    ['breadth-first', sampleLevelData(), { algorithm: 'bfs' }],
    ['hexes', saved('examples/levels/isles.level.json'), { smooth: true }],
    ['every field', saved('test/formats/fixtures/version-1.level.json'), {}],
    ['waypoints', sampleLevelData(), { mode: 'waypoints' }],
    ['a mesh', sampleLevelData(), { mode: 'mesh', radius: 0.3 }],
  ])('prints what the editor shows, on %s', async (_, levelData, settings) => {
    const editor = editorOn(levelData, { settings });
    const [{ status, cost, length }] = (await settled(editor)).outcomes;
    expect(run(typescriptFor(levelData, editor.settings.value))).toEqual([
      [status, cost, expect.objectContaining({ length })],
    ]);
  });

  it.each([
    ['range', ({ overlay }) => Number(/\d+$/.exec(overlay.caption))],
    ['sight', ({ overlay }) => Number(/\d+$/.exec(overlay.caption))],
    ['regions', () => 1],
    ['contours', ({ outcomes }) => outcomes[0].cost],
    ['flow', () => ({ x: 3, y: 15 })],
  ])('works out the %s overlay too', async (overlay, shown) => {
    const editor = editorOn(sampleLevelData(), {
      settings: { overlay, diagonalCost: 1, sight: 5, opaque: { '#': false } },
    });
    expect(run(typescriptFor(sampleLevelData(), editor.settings.value))[1]).toEqual([
      shown(await settled(editor)),
    ]);
  });
});
