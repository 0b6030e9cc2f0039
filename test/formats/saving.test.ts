import { readFileSync } from 'node:fs';
import { toJsonSchema } from '@valibot/to-json-schema';
import fc from 'fast-check';
import { Grid, PixelLayout, type Point } from 'pathwright';
import {
  createLevel,
  exportLevel,
  finderFor,
  graphOf,
  LevelError,
  packLevel,
  parseLevel,
  pixelAt,
  positionAt,
  readLevel,
  renderSvg,
  stringifyLevel,
  unpackLevel,
  type Level,
} from 'pathwright/formats';
import { GraphFinder } from 'pathwright/graph';
import { HexGrid } from 'pathwright/hex';
import { describe, expect, test } from 'vitest';
import { levelSchema } from '../../src/formats/json/schema.js';
import { picture } from './samples.js';

/** Written by version 1. Never regenerate it: it stands for the files that users have. */
const VERSION_1 = readFileSync('test/formats/fixtures/version-1.level.json', 'utf8');

const COSTS = { '~': 0.5, mud: 2.25, '🌲': Infinity, ' ': 3 };
const index = fc.nat(999);

const levels = fc
  .record({
    kind: fc.constantFrom('orthogonal', 'isometric', 'oblique', 'staggered', 'hex'),
    axis: fc.constantFrom('x', 'y'),
    parity: fc.constantFrom('odd', 'even'),
    origin: fc.record({ x: fc.integer({ min: -3, max: 3 }), y: fc.integer({ min: -3, max: 3 }) }),
    wrap: fc.constantFrom('none', 'none', 'x', 'both'),
    fill: fc.constantFrom('.', 0),
    cells: fc.array(fc.constantFrom('.', '.', '.', '#', 1, ...Object.keys(COSTS)), {
      minLength: 16,
      maxLength: 16,
    }),
    edits: fc.array(
      fc.tuple(
        fc.constantFrom('link', 'oneWay', 'wall', 'side', 'marker'),
        index,
        index,
        fc.string({ unit: 'binary', minLength: 1 }),
      ),
      { maxLength: 8 },
    ),
  })
  .map(({ kind, axis, parity, origin, wrap, fill, cells, edits }) => {
    const options = { origin, wrap, fill, costs: COSTS };
    const grid =
      kind === 'hex'
        ? new HexGrid(4, 4, { ...options, orientation: axis === 'y' ? 'pointy' : 'flat', offset: parity })
        : new Grid(4, 4, { ...options, stagger: kind === 'staggered' ? { axis, index: parity } : undefined });
    const level = createLevel(grid);
    if (kind === 'isometric' || kind === 'oblique') {
      level.layout = new PixelLayout(grid, {
        tileWidth: 64,
        tileHeight: 32,
        projection: kind,
        skew: { x: 8, y: 4 },
      });
    }
    const points = cellsOf(level);
    cells.forEach((terrain, cell) => grid.setTerrain(points[cell], terrain));
    for (const [edit, a, b, name] of edits) {
      const [at, heading] = [points[a % 16], grid.headings[b % grid.headings.length]];
      const next = grid.neighbour(at, grid.headings[2 * (b % 3)]);
      if (edit === 'link') grid.addLink(at, points[b % 16], { cost: a % 3, oneWay: b % 2 === 0, name });
      if (edit === 'oneWay') grid.setOneWay(at, a % 5 === 0 ? [] : heading);
      if (edit === 'wall' && next) grid.setWallBetween(at, next);
      if (edit === 'side') grid.setSideCost(at, heading, [0.25, 7, Infinity][a % 3]);
      if (edit === 'marker') level.markers.push({ name, ...at });
    }
    return level;
  });

function cellsOf({ grid: { origin, width, height } }: Level): Point[] {
  return Array.from({ length: width * height }, (_, i) => ({
    x: origin.x + (i % width),
    y: origin.y + Math.floor(i / width),
  }));
}

function allPaths(level: Level) {
  const finder = finderFor(level, { diagonals: 'no-squeezing' });
  const cells = cellsOf(level);
  return JSON.stringify(
    cells.flatMap((from) => cells.map((to) => finder.find(from, to)).map(({ cost, path }) => [cost, path])),
  );
}

describe('round trips', () => {
  test('saving and loading changes no path, and no byte of the next save', () => {
    const property = fc.property(levels, (level) => {
      const text = stringifyLevel(level);
      const loaded = parseLevel(Buffer.from(text));
      expect(allPaths(loaded)).toBe(allPaths(level));
      expect([loaded.markers, loaded.grid.toArray()]).toEqual([level.markers, level.grid.toArray()]);
      expect(stringifyLevel(unpackLevel(packLevel(loaded)))).toBe(text);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test('an export reads back, and changes a path only if it says what it dropped', async () => {
    const property = fc.asyncProperty(
      levels,
      fc.constantFrom('tiled', 'tiled', 'text', 'csv'),
      async (level, format) => {
        const { text, dropped } = exportLevel(level, format);
        const loaded = await readLevel(text);
        expect(picture(loaded).replace(/[^#/]+/g, '.')).toBe(picture(level).replace(/[^#/]+/g, '.'));
        if (dropped.every((phrase) => /symbols|pixel|marker/.test(phrase)))
          expect(allPaths(loaded)).toBe(allPaths(level));
        if (format === 'tiled') expect(loaded.markers).toEqual(level.markers);
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 300 });
  });

  test('a position is the same after a trip through pixels', () => {
    const share = fc.double({ min: 0.3, max: 0.7, noNaN: true });
    const property = fc.property(levels, share, share, (level, x, y) => {
      const position = positionAt(level, pixelAt(level, { x: x - 3, y: y + 1 }));
      expect([position.x, position.y]).toEqual([expect.closeTo(x - 3, 9), expect.closeTo(y + 1, 9)]);
    });
    fc.assert(property, { seed: 3 });
  });

  test('every kind of level is drawn with finite numbers', () => {
    const property = fc.property(levels, (level) => {
      const cells = cellsOf(level);
      const svg = renderSvg(level, {
        path: cells,
        explored: cells,
        flow: { next: (cell) => level.grid.neighbour(cell, level.grid.headings[0]) },
      });
      expect(svg).not.toMatch(/NaN|Infinity|undefined/);
    });
    fc.assert(property, { seed: 4, numRuns: 50 });
  });
});

describe('the format', () => {
  test('a file of version 1 still reads', () => {
    const level = parseLevel(VERSION_1);
    const [start, goal] = level.markers;
    expect(finderFor(level).find(start, goal).cost).toBeCloseTo(Math.sqrt(5) + 2 + 0.5 + 1, 12);
    expect(new GraphFinder(graphOf(level)).find('a', 'c').cost).toBeCloseTo(Math.hypot(3, 3) + 2, 12);
    expect(level.grid.terrainAt({ x: 3, y: 2 })).toBe('lava');
    expect(stringifyLevel(level)).toBe(VERSION_1);
  });

  test("the published schema is the reader's own", () => {
    const published = JSON.parse(readFileSync('schema/level-1.schema.json', 'utf8'));
    expect(published).toEqual({ title: 'Pathwright level, version 1', ...toJsonSchema(levelSchema) });
  });

  test.each([
    ['"version": 1', '"version": 2, "novelty": 0', 'version 2 of pathwright-level'],
    ['"markers"', '"marker"', 'marker is not a field'],
    ['"cost": 2.5', '"cost": 0', 'terrains[2].cost is 0, but expected a number above 0'],
    ['".....l"', '".....?"', 'rows[3], column 6: "?" is not the symbol of a terrain'],
    ['".....l"', '"....."', 'rows[3]: there are 5 cells'],
    ['"to": "c"', '"to": "d"', 'edges[1].to is "d"'],
    ['"at": { "x": 0', '"at": { "x": 9', 'oneWayCells[0]: point.x is 9'],
    ['"width": 6', '"width": 1000000000', 'over the limit'],
  ])('%s changed to %s is refused', (from, to, message) => {
    expect(() => parseLevel(VERSION_1.replace(from, to))).toThrow(message);
  });

  test('a level that could not be read back is not written', () => {
    const level = parseLevel(VERSION_1);
    level.waypoints.nodes.pop();
    expect(() => stringifyLevel(level)).toThrow('edges[1].to is "c"');
  });

  test('a damaged link is refused in plain words', () => {
    const link = packLevel(parseLevel(VERSION_1));
    for (const damaged of [link.slice(0, 200), link.slice(0, 201), link.slice(4), `${link}%`, ''])
      expect(() => unpackLevel(damaged)).toThrow(/^the link: it is damaged or cut short$/);
  });

  test('a Tiled export keeps the name', async () => {
    const { text } = exportLevel(createLevel(new Grid(2, 1), { name: 'The “Keep”' }), 'tiled');
    expect((await readLevel(text, { file: 'other.tmj' })).name).toBe('The “Keep”');
  });
});

test('a damaged file gives a level that can be saved, or a LevelError that is safe to print', async () => {
  const load = (path: string) => readFileSync(path, 'utf8');
  const samples = ['village.tmx', 'crypt.ldtk', 'yard.csv'].map((name) => load(`examples/levels/${name}`));
  const level = parseLevel(VERSION_1);
  samples.push(
    VERSION_1,
    exportLevel(level, 'tiled').text,
    exportLevel(level, 'text').text,
    'type octile\nheight 1\nwidth 2\nmap\n.@',
  );
  const junk = fc.constantFrom(
    '',
    '0',
    '-1',
    '0.5',
    '1e999',
    '1e300',
    '99999999999',
    'null',
    '[]',
    '{}',
    '""',
    '"__proto__"',
    '<',
    ',',
    '\n',
    '\u001b',
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...samples),
    fc.nat(),
    junk,
    fc.nat(9),
    async (text, place, insert, mode) => {
      const tokens = [...text.matchAll(/"[^"]*"|-?[\d.]+|\S/g)];
      const { index, 0: token } = tokens[place % tokens.length];
      const damaged =
        text.slice(0, index) +
        (mode === 0 ? '' : (mode < 4 ? `"${insert}"` : insert) + text.slice(index + token.length));
      const result = await readLevel(damaged, { file: 'examples/levels/a', load }).catch((error) => error);
      if (!(result instanceof Error))
        expect(picture(parseLevel(stringifyLevel(result)))).toBe(picture(result));
      else if (result instanceof LevelError)
        expect(result.message).toMatch(/^examples\/levels\/[\P{Cc}\n]*$/u);
      else throw result;
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 1500 });
});
