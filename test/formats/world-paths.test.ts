import fc from 'fast-check';
import { finderFor, findMarker, readLevel, readWorld } from 'pathwright/formats';
import { WorldFinder } from 'pathwright/world';
import { expect, test } from 'vitest';
import { objects, tileset } from './samples.js';
import { floorsOf, mapOf, thing, worldOf } from './world-samples.js';

const [WIDTH, HEIGHT] = [6, 4];
const rowsOf = (digits: string) =>
  fc.array(fc.string({ unit: fc.constantFrom(...digits), minLength: WIDTH, maxLength: WIDTH }), {
    minLength: HEIGHT,
    maxLength: HEIGHT,
  });
const cell = fc.record({ x: fc.nat(WIDTH - 1), y: fc.nat(HEIGHT - 1) });

const RULED = tileset({
  2: { collides: true },
  3: { cost: 3 },
  4: { oneway: 'east' },
  5: { exit_from: 'left,up' },
  6: { cost_left: 4, collides_right: true },
});

test('a map that is cut in two, with or without an overlap, has the paths of the whole', async () => {
  const cuts = fc.tuple(fc.integer({ min: 1, max: WIDTH - 2 }), fc.nat(1));
  const diagonals = fc.constantFrom('never', 'no-corner-cutting', 'always' as const);
  await fc.assert(
    fc.asyncProperty(
      rowsOf('1111123456'),
      cuts,
      cell,
      cell,
      diagonals,
      async (rows, [cut, overlap], from, to, diagonals) => {
        const part = (start: number, end?: number) =>
          mapOf(rows.map((row) => row.slice(start, end)).join('/'), [], { tilesets: [RULED] });
        const options = { walls: (tile: { value: unknown }) => tile.value === 2 };
        const whole = finderFor(await readLevel(part(0), options), { diagonals }).find(from, to);
        const { world } = await worldOf(
          { a: [0, 0, part(0, cut + overlap)], b: [16 * cut, 0, part(cut)] },
          options,
        );
        const joined = new WorldFinder(world, { diagonals }).find({ ...from, z: 0 }, { ...to, z: 0 });
        expect(joined.cost).toBeCloseTo(whole.cost);
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});

test.each(['never', 'always'] as const)(
  'a fence along a seam holds, with diagonals %s',
  async (diagonals) => {
    const fence = {
      x: 32,
      y: 0,
      polyline: [
        { x: 0, y: 0 },
        { x: 0, y: 32 },
      ],
    };
    const west = JSON.parse(mapOf('11/11/11/21'));
    west.layers.push(objects('Collisions', [fence]));
    const { world } = await worldOf({
      west: [0, 0, JSON.stringify(west)],
      east: [32, 0, mapOf('11/11/11/11')],
    });
    const [a, b] = [1, 2].map((x) => ({ x, y: 0, z: 0 }));
    const finder = new WorldFinder(world, { diagonals });
    expect([finder.find(a, b).cost, finder.find(b, a).cost]).toEqual([5, 5]);
  },
);

/** Walks by grid-engine's rule: a step to a transition changes the floor first, and that floor then prices or blocks it. */
function cheapestWalk(floors: string[][], transitions: Map<string, number>, from: number[], to: number[]) {
  const prices = { '.': Infinity, 1: 1, 2: Infinity, 3: 3, 4: 0.5 };
  const best = new Map([[from.join(), 0]]);
  const open = [from];
  for (const [x, y, z] of open) {
    for (const [nx, ny] of [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ]) {
      const next = [nx, ny, transitions.get([nx, ny, z].join()) ?? z];
      const cost = best.get([x, y, z].join())! + prices[floors[next[2]][ny]?.[nx] ?? '.'];
      if (cost >= (best.get(next.join()) ?? Infinity)) continue;
      best.set(next.join(), cost);
      open.push(next);
    }
  }
  return best.get(to.join()) ?? Infinity;
}

test("transitions, from the map or the option, give the paths of grid-engine's own rule", async () => {
  const names = ['ground', 'bridge', 'roof'];
  const floors = fc.array(rowsOf('11111234.'), { minLength: 3, maxLength: 3 });
  const crossings = fc.array(fc.tuple(cell, fc.nat(2), fc.nat(2)), { minLength: 8, maxLength: 24 });
  let climbs = 0;
  await fc.assert(
    fc.asyncProperty(floors, crossings, cell, cell, fc.nat(2), async (floors, crossings, from, to, z) => {
      fc.pre(/[134]/.test(floors[0][from.y][from.x]));
      const all = crossings.map(([position, a, b]) => ({ position, fromLayer: names[a], toLayer: names[b] }));
      const things = all.slice(0, 6).map(({ position: { x, y }, ...ends }) => thing('', x, y, ends));
      const pictures = Object.fromEntries(names.map((name, z) => [name, floors[z].join('/')]));
      const { world } = await readWorld(floorsOf(pictures, things), {
        transitions: all.slice(6),
        walls: ['usual', () => false],
      });
      const rule = new Map(crossings.map(([{ x, y }, a, b]) => [[x, y, a].join(), b]));
      const { cost, links } = new WorldFinder(world).find({ ...from, z: 0 }, { ...to, z });
      climbs += links.length;
      expect(cost).toBe(cheapestWalk(floors, rule, [from.x, from.y, 0], [to.x, to.y, z]));
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(climbs).toBeGreaterThan(100);
});

test('a path passes under a bridge without climbing it', async () => {
  const steps = [thing('', 0, 1, { from: 'ground', to: 'bridge' }), thing('A', 1, 0), thing('B', 1, 2)];
  const loaded = await readWorld(floorsOf({ ground: '212/111/212', bridge: '.../111/...' }, steps));
  const { path } = new WorldFinder(loaded.world).find(findMarker(loaded, 'A'), findMarker(loaded, 'B'));
  expect(path.map(({ z }) => z)).toEqual([0, 0, 0]);
});
