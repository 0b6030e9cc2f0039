import { flowField, Grid, GridFinder, pathCost, reachable } from 'pathwright';
import { World, WorldFinder } from 'pathwright/world';
import { describe, expect, it } from 'vitest';
import { dice } from '../support/worlds.js';

const at = (x, y, z = 0) => ({ x, y, z });
const DIAGONAL = { diagonals: 'no-corner-cutting' };

/** Open ground, with a wall wherever `isWall` says. */
function plain(isWall?, options = {}) {
  const open = new Grid(32, 32);
  const generate = ({ x, y, z }) => {
    if (!isWall) return open;
    const cells = Uint8Array.from({ length: 1024 }, (_, i) => Number(isWall(x + (i & 31), y + (i >> 5), z)));
    return Grid.fromArray(cells, 32);
  };
  return new World({ generate, ...options });
}

function wallIn(world, { x, y, z }, radius) {
  for (let i = -radius; i <= radius; i++) {
    for (const [dx, dy] of [[i, -radius], [i, radius], [-radius, i], [radius, i]]) world.setTerrain(at(x + dx, y + dy, z), '#'); // prettier-ignore
  }
}

describe.each([{}, DIAGONAL, { ...DIAGONAL, algorithm: 'astar' }])(
  'on endless ground, with %j',
  (options) => {
    it('a short trip generates only its own chunk', () => {
      const world = plain();
      expect(new WorldFinder(world, options).find(at(2, 2), at(9, 2)).cost).toBe(7);
      expect(world.chunks).toEqual([{ x: 0, y: 0, z: 0, width: 32, height: 32 }]);
    });

    it('a long trip generates a band along its way', () => {
      const world = plain();
      const { cost } = new WorldFinder(world, options).find(at(-7_000_000, 10), at(-6_990_000, 10));
      expect(cost).toBe(10_000);
      expect(world.chunks.length).toBeLessThan(400);
    });

    it.each([at(3000, 1200), at(-1200, -3000)])('so does one aslant, to %j', (goal) => {
      const world = plain();
      expect(new WorldFinder(world, options).find(at(0, 0), goal).status).toBe('found');
      expect(world.chunks.length).toBeLessThan(600);
    });

    it('a road elsewhere costs a trip nothing, and one beside the way is taken', () => {
      const world = plain();
      const finder = new WorldFinder(world, options);
      const { expanded } = finder.find(at(0, 0), at(3000, 0));
      world.setCost('=', 0.1);
      for (let x = -900; x < -850; x++) world.setTerrain(at(x, 1), '=');
      expect(finder.find(at(0, 0), at(3000, 0))).toMatchObject({ cost: 3000, expanded });
      expect(finder.find(at(-1000, 0), at(-700, 0)).cost).toBeLessThan(258);
    });

    it('no path leaves the range of coordinates', () => {
      for (const edge of [1e9, -1e9]) {
        const world = new World({ chunkSize: 33, generate: () => new Grid(33, 33) });
        for (let i = 0; i < 9; i++) world.setTerrain(at(edge - Math.sign(edge) * i, 0), '#');
        const { path } = new WorldFinder(world, options).find(at(edge, -1), at(edge, 1));
        expect(Math.max(...path.map(({ x }) => Math.abs(x)))).toBe(1e9);
      }
    });

    it.each([1, 20])('a start or a goal that is walled in at %i cells is found out', (radius) => {
      const world = plain();
      const far = at(1_000_000, -2_000_000);
      wallIn(world, far, radius);
      const finder = new WorldFinder(world, options);
      for (const near of [at(0, 0), at(far.x + 50, far.y)]) {
        expect(finder.find(near, far)).toMatchObject({ status: 'unreachable', reason: 'no-route' });
        expect(finder.find(far, near)).toMatchObject({ status: 'unreachable', reason: 'no-route' });
      }
      const closest = finder.find(at(far.x + 50, far.y), far, { closest: true });
      expect([closest.status, closest.path.at(-1)]).toEqual(['partial', at(far.x + radius + 1, far.y)]);
    });

    it('a slice generates only its share, and a wide goal is headed for', () => {
      const world = plain();
      const search = new WorldFinder(world, options).begin(at(0, 0), at(9000, 0), { within: 20 });
      search.step(2000);
      expect(world.chunks.length).toBeLessThan(80);
      expect(search.finish().cost).toBe(8980);
      expect(search.expanded).toBeLessThan(10_000);
    });

    it('a goal in a closet is found out before much is generated', () => {
      const world = plain();
      wallIn(world, at(70, 40), 4);
      expect(new WorldFinder(world, options).find(at(0, 0), at(70, 40)).status).toBe('unreachable');
      expect(world.chunks.length).toBeLessThan(150);
    });

    it('a floor that no link leads to is out of reach at once', () => {
      const world = plain();
      world.addLink(at(0, 0, 2), at(0, 0, 1), { oneWay: true });
      world.addLink(at(5, 0, 0), at(5, 0, 1));
      const finder = new WorldFinder(world, options);
      expect(finder.find(at(0, 0), at(9, 0, 2))).toMatchObject({ status: 'unreachable', expanded: 0 });
      const closest = finder.find(at(0, 0), at(9, 0, 2), { closest: true });
      expect([closest.status, closest.cost, closest.path.at(-1)]).toEqual(['partial', 10, at(9, 0, 1)]);
    });

    it('a portal is taken, though it lies the other way', () => {
      const world = plain();
      const link = world.addLink(at(-40, 0), at(900_000_000, 0), { cost: 0 });
      const result = new WorldFinder(world, options).find(at(0, 0), at(900_000_005, 0));
      expect([result.cost, result.links]).toEqual([45, [{ index: 40, link }]]);
    });
  },
);

describe('on endless ground', () => {
  it('a wall with no end gives exhausted, and a gap far along it is found', () => {
    const world = plain((x) => x === 10);
    const finder = new WorldFinder(world, DIAGONAL);
    const result = finder.find(at(0, 0), at(20, 0), { closest: true });
    expect(result).toMatchObject({ status: 'exhausted', reason: 'budget' });
    expect([result.path.at(-1), pathCost(finder, result.path)]).toEqual([
      at(9, 0),
      expect.closeTo(result.cost),
    ]);
    expect(world.chunks.length).toBeLessThan(6000);
    world.setTerrain(at(10, 700), '.');
    expect(finder.find(at(0, 0), at(20, 0)).cost).toBeCloseTo(1402 + 18 * (Math.SQRT2 - 1));
  });

  it.each([{}, DIAGONAL, { diagonals: 'always' }])(
    'among lakes, costs what one big grid gives, whatever is loaded: %j',
    (options) => {
      const { below } = dice(5);
      const sizes = Array.from({ length: 128 }, () => below(32));
      const isWall = (x, y) => {
        const lake = 2 * (((x >> 6) * 7 + (y >> 6) * 19) & 63);
        return Math.abs((x & 63) - 32) < sizes[lake] && Math.abs((y & 63) - 32) < sizes[lake + 1] - 8;
      };
      const [world, fresh] = [plain(isWall), plain(isWall)];
      const finder = new WorldFinder(world, options);
      const cells = Uint8Array.from({ length: 640 * 640 }, (_, i) =>
        Number(isWall((i % 640) - 320, Math.floor(i / 640) - 320)),
      );
      const whole = new GridFinder(Grid.fromArray(cells, 640, { origin: { x: -320, y: -320 } }), options);
      for (let i = 0; i < 60; i++) {
        const [from, to] = [0, 1].map(() => at(below(640) - 320, below(640) - 320));
        const result = finder.find(from, to);
        expect(result.cost).toBeCloseTo(whole.find(from, to).cost, 8);
        if (i % 10 === 9) expect(new WorldFinder(fresh, options).find(from, to)).toEqual(result);
      }
    },
  );

  it('a road is followed if leastCost allows for it, and throws if not', () => {
    const rows = ['='.repeat(8), ...Array(7).fill('.'.repeat(8))].join('\n');
    const generate = () => Grid.fromText(rows, { costs: { '=': 0.25 } });
    const find = (options) =>
      new WorldFinder(new World({ chunkSize: 8, generate, ...options })).find(at(0, 3), at(100, 3));
    expect(find({ leastCost: 0.25 }).cost).toBe(2 + 101 * 0.25 + 3);
    expect(find({ costs: { '=': 1 } }).cost).toBe(100);
    expect(() => find({ leastCost: 0.25, costs: { '=': 0.1 } })).toThrow(/"=" that costs 0.1/);
    expect(() => find({})).toThrow(/chunk at \(96, 0, 0\) has a terrain "=" that costs 0.25/);
  });

  it('setCost refuses to take generated terrain below leastCost, and changes nothing', () => {
    const world = plain();
    world.costAt(at(0, 0));
    expect(() => world.setCost('.', 0.5)).toThrow(/"\." that costs 0.5.*lower leastCost/);
    expect([world.costAt(at(0, 0)), world.revision]).toEqual([1, 0]);
  });

  it('thousands of scattered goals leave the budget alone, and too many are refused', () => {
    const goals = (length) =>
      Array.from({ length }, (_, i) => at(5 + (i % 200) * 40, Math.floor(i / 200) * 40));
    const world = plain();
    const finder = new WorldFinder(world, DIAGONAL);
    expect(finder.find(at(0, 0), goals(3000)).cost).toBe(5);
    expect(world.chunks.length).toBeLessThan(100);
    expect(() => finder.find(at(0, 0), goals(40_000))).toThrow(/more than 32768 squares/);
  });

  it('a search over tiny chunks gives up before they fill the memory', () => {
    const [floor, wall] = [new Grid(2, 2), new Grid(2, 2, { fill: '#' })];
    const world = new World({ chunkSize: 2, generate: ({ x }) => (x === 10 ? wall : floor) });
    const finder = new WorldFinder(world, { turnCost: 1 });
    expect(finder.find(at(0, 0), at(20, 0)).status).toBe('exhausted');
    expect(world.chunks.length).toBeLessThan(40_000);
  });

  it('a finder goes on after a chunk has failed, and so does its sliced search', () => {
    let isBroken = true;
    const world = plain((x) => (isBroken && x === 32 ? JSON.parse('{') : false));
    const finder = new WorldFinder(world, DIAGONAL);
    const search = finder.begin(at(5, 5), at(70, 5));
    expect(() => search.finish()).toThrow(/generate failed for the chunk at \(32, 0, 0\)/);
    expect(finder.find(at(1, 1), at(28, 1)).cost).toBe(27);
    isBroken = false;
    expect(search.finish().cost).toBe(65);
  });

  it('range and flow fields need a bound, and generate no more than it takes', () => {
    const world = plain();
    const finder = new WorldFinder(world);
    expect(() => reachable(finder, at(0, 0), Infinity)).toThrow(/budget is Infinity.*endless/);
    expect(() => flowField(finder, at(0, 0))).toThrow(/maxCost is Infinity.*endless/);
    expect(reachable(finder, at(0, 0), 10)).toHaveLength(221);
    const field = flowField(finder, at(0, 0), { maxCost: 10 });
    expect([at(-4, 6), at(-5, 6), at(9e6, 0)].map((cell) => field.distanceAt(cell))).toEqual([
      10,
      Infinity,
      Infinity,
    ]);
    expect([field.next(at(-3, 0)), field.next(at(11, 0)), field.pathFrom(at(0, 0, 1))]).toEqual([
      at(-2, 0),
      undefined,
      [],
    ]);
    expect(field.bands(1).map(({ length }) => length)).toEqual([1, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40]);
    expect(world.chunks).toHaveLength(4);
  });
});
