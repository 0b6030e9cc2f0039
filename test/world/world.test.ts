import { Grid } from 'pathwright';
import { HexGrid } from 'pathwright/hex';
import { World, WorldFinder } from 'pathwright/world';
import { describe, expect, it } from 'vitest';

const at = (x, y, z = 0) => ({ x, y, z });

describe('a world of pasted grids', () => {
  it('holds a copy of each, across seams, and nothing elsewhere', () => {
    const grid = Grid.fromText('.#~\n3..', { costs: { '~': 5 }, origin: { x: 7, y: 7 } });
    const world = new World({ chunkSize: 2 });
    world.paste(grid, at(-1, -5_000_001, 3));
    grid.setTerrain({ x: 7, y: 7 }, '#');
    grid.setCost('~', 9);
    const row = (y) => [-2, -1, 0, 1, 2].map((x) => world.terrainAt(at(x, y, 3)));
    expect(row(-5_000_001)).toEqual([undefined, '.', '#', '~', undefined]);
    expect(row(-5_000_000)).toEqual([undefined, '3', '.', '.', undefined]);
    expect([world.costAt(at(1, -5_000_001, 3)), world.costAt(at(1, -5_000_001, 2))]).toEqual([5, Infinity]);
    expect(world.bounds).toEqual([{ x: -1, y: -5_000_001, z: 3, width: 3, height: 2 }]);
    expect(world.chunks).toHaveLength(4);
  });

  it('lets each grid keep its own cost for a name, until the world gives it one', () => {
    const world = new World();
    world.paste(Grid.fromText('~.', { costs: { '~': 2 } }), at(0, 0));
    world.paste(Grid.fromText('~.', { costs: { '~': 7 } }), at(2, 0));
    world.addTerrain('door', 4);
    world.setTerrain(at(1, 0), '~');
    world.setTerrain(at(3, 0), 'door');
    world.setTerrain(at(3, 0), '~');
    const costs = () => [0, 1, 2, 3].map((x) => world.costAt(at(x, 0)));
    expect(costs()).toEqual([2, 2, 7, 7]);
    expect(() => world.setTerrain(at(9, 9), '~')).toThrow(/"~" costs 2 or 7/);
    world.setCost('~', 3);
    world.setTerrain(at(9, 9), '~');
    expect([...costs(), world.costAt(at(9, 9))]).toEqual([3, 3, 3, 3, 3]);
  });

  it('reads numbers as the grids of numbers do', () => {
    const world = new World();
    world.paste(Grid.fromMatrix([[0, 1]]), at(0, 0));
    world.setTerrain(at(5, 0), 1);
    expect([world.terrainAt(at(1, 0)), world.costAt(at(5, 0))]).toEqual([1, Infinity]);
  });

  it('drops the links of a grid that is pasted over, and keeps those that were added', () => {
    const grid = new Grid(4, 1);
    grid.addLink({ x: 0, y: 0 }, { x: 3, y: 0 }, { name: 'rope' });
    const world = new World();
    world.paste(grid, at(10, 0, 1));
    const stairs = world.addLink(at(13, 0, 1), at(0, 0), { cost: 3 });
    expect(world.links).toEqual([
      { from: at(10, 0, 1), to: at(13, 0, 1), cost: 1, oneWay: false, name: 'rope' },
      stairs,
    ]);
    world.paste(new Grid(1, 1), at(13, 0, 1));
    expect(world.links).toEqual([stairs]);
    world.removeLink(stairs);
    expect(() => world.removeLink(stairs)).toThrow(/one of this world's links/);
  });

  it('refuses what it cannot hold, and changes nothing', () => {
    const world = new World();
    expect(() => world.paste(new HexGrid(2, 2), at(0, 0))).toThrow(/hex grid/);
    expect(() => world.paste(new Grid(2, 2, { wrap: 'x' }), at(0, 0))).toThrow(/wrap: "x"/);
    expect(() => world.paste(new Grid(2, 2, { cellSize: { width: 2, height: 1 } }), at(0, 0))).toThrow(
      /cellSize/,
    );
    expect(() => world.paste(new Grid(2, 2), { x: 0, y: 0 })).toThrow(/at\.z is undefined/);
    expect(() => world.paste(new Grid(2, 2), at(1e9, 0))).toThrow(/last cell/);
    expect(() => world.setTerrain(at(0, 0), 'lava')).toThrow(/terrain is "lava"/);
    expect(() => world.addLink(at(0, 0), at(0.5, 0))).toThrow(/to\.x is 0.5/);
    expect(() => new World({ chunksize: 8 })).toThrow(/unknown option "chunksize"/);
    expect([world.revision, world.chunks]).toEqual([0, []]);
  });
});

describe('a generated world', () => {
  it('makes a chunk when it is needed, and keeps edits and pastes through an unload', () => {
    const asked = [];
    const world = new World({ chunkSize: 4, generate: (corner) => (asked.push(corner), new Grid(4, 4)) });
    world.paste(Grid.fromText('5'), at(-2, 1));
    expect(asked).toEqual([]);
    world.setTerrain(at(-1, 1), '#');
    world.terrainAt(at(4, 4, 2));
    expect(asked).toEqual([at(-4, 0), at(4, 4, 2)]);
    const { revision } = world;
    expect([world.unload(({ z }) => z === 0), world.unload(at(5, 5, 2)), world.unload()]).toEqual([1, 1, 0]);
    expect([-3, -2, -1].map((x) => world.terrainAt(at(x, 1)))).toEqual(['.', '5', '#']);
    expect(world.revision).toBe(revision);
  });

  it('keeps generate from the world, whether or not what it asks for is loaded', () => {
    const uses = [() => world.costAt(at(0, 0)), () => finder.costAt(at(0, 0)), () => world.unload()];
    let use;
    const world = new World({ generate: () => (use?.(), new Grid(32, 32)) });
    const finder = new WorldFinder(world);
    finder.find(at(0, 0), at(5, 5));
    for (use of uses) expect(() => world.costAt(at(99, 0))).toThrow(/generate may not/);
  });

  const linked = new Grid(4, 4);
  linked.addLink({ x: 0, y: 0 }, { x: 3, y: 3 });
  it.each([
    [() => JSON.parse('{'), /generate failed for the chunk at \(4, -4, 1\)/],
    [() => new Grid(4, 3), /chunk at \(4, -4, 1\) is 4 by 3, but chunkSize is 4/],
    [async () => new Grid(4, 4), /chunk at \(4, -4, 1\) is a promise, but expected a Grid/],
    [
      () => new Grid(4, 4, { costs: { '.': 0.5 } }),
      /\(4, -4, 1\) has a terrain "." that costs 0.5.*leastCost/,
    ],
    [() => linked, /\(4, -4, 1\) has a link over 6 cells that costs 1/],
    [(world) => world.addLink(at(0, 0), at(1, 1)), /\(4, -4, 1\): generate may not edit/],
    [(world) => world.terrainAt(at(4, -4, 1)), /\(4, -4, 1\): generate may not read/],
  ])('names a chunk that is at fault, and goes on: %#', (fault, message) => {
    let isBroken = true;
    const world = new World({ chunkSize: 4, generate: () => (isBroken ? fault(world) : new Grid(4, 4)) });
    expect(() => world.costAt(at(5, -1, 1))).toThrow(message);
    isBroken = false;
    expect([world.costAt(at(5, -1, 1)), world.links]).toEqual([1, []]);
  });
});
