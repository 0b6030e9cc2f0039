import { attackRange, flowField, Grid, GridFinder, lineOfSight, regions, RequestQueue } from 'pathwright';
import { World, WorldFinder } from 'pathwright/world';
import { describe, expect, it } from 'vitest';

const at = (x, y, z = 0) => ({ x, y, z });
const DIAGONAL = { diagonals: 'no-corner-cutting' };

function worldOf(grid, floors = 1) {
  const world = new World();
  for (let z = 0; z < floors; z++) world.paste(grid, at(0, 0, z));
  return world;
}

describe('a finder on a world', () => {
  it('jumps across seams without a stop', () => {
    const finder = new WorldFinder(worldOf(new Grid(500, 300)), DIAGONAL);
    expect(finder.find(at(1, 1), at(490, 280)).expanded).toBeLessThan(10);
  });

  it('finds the closest approach to a goal that is very many floors away', () => {
    const finder = new WorldFinder(worldOf(Grid.fromText('.....#.')));
    expect(finder.find(at(0, 0), at(6, 0, 1e9), { closest: true }).path.at(-1)).toEqual(at(4, 0));
  });

  it('is not slowed everywhere by one cheap cell', () => {
    const world = worldOf(new Grid(200, 200));
    const finder = new WorldFinder(world, { algorithm: 'astar' });
    world.setCost('=', 0.1);
    world.setTerrain(at(100, 100), '=');
    const { cost, expanded } = finder.find(at(0, 100), at(199, 100));
    expect(cost).toBeCloseTo(198.1);
    expect(expanded).toBeLessThan(300);
  });

  it('goes straight to the edge for a goal that lies far outside', () => {
    const finder = new WorldFinder(worldOf(new Grid(500, 300)), DIAGONAL);
    for (const [goal, end] of [
      [at(90_000, 77), at(499, 77)],
      [at(-5e6, 4e6, 3), at(0, 299)],
    ]) {
      const { status, path, expanded } = finder.find(at(250, 150), goal, { closest: true });
      expect([status, path.at(-1)]).toEqual(['partial', end]);
      expect(expanded).toBeLessThan(100);
    }
  });

  it.each(['straight', 'few-turns'])('settles ties as a grid does: %s', (ties) => {
    const grid = new Grid(100, 70);
    const { path } = new GridFinder(grid, { ...DIAGONAL, ties }).find({ x: 3, y: 66 }, { x: 95, y: 20 });
    const result = new WorldFinder(worldOf(grid), { ...DIAGONAL, ties }).find(at(3, 66), at(95, 20));
    expect(result.path).toEqual(path.map(({ x, y }) => at(x, y)));
  });

  it.each([4, 150])('heads for the right stairs, of %i between each pair of five floors', (count) => {
    const world = worldOf(new Grid(200, 200), 5);
    for (let i = 0; i < 4 * count; i++) {
      const [x, y, z] = [(i * 73) % 200, (i * i * 31) % 199, i % 4];
      world.addLink(at(x, y, z), at(x, y, z + 1), { cost: 3 });
    }
    const [exact, blind] = ['auto', 'dijkstra'].map((algorithm) =>
      new WorldFinder(world, { algorithm }).find(at(10, 10), at(60, 40, 4)),
    );
    expect(exact.cost).toBe(blind.cost);
    expect(exact.expanded).toBeLessThan(blind.expanded / 20);
  });

  it('says why there is no path', () => {
    const world = worldOf(Grid.fromText('..#.\n..#.'));
    const reasonFor = (to, options?) => new WorldFinder(world, options).find(at(0, 0), to).reason;
    expect([at(2, 0), at(9, 9, 9), at(3, 0), []].map((to) => reasonFor(to))).toEqual([
      'goal-blocked',
      'goal-blocked',
      'no-route',
      'no-goal',
    ]);
    expect(reasonFor(at(1, 0), { size: { width: 2, height: 2 } })).toBe('mover-too-big');
  });

  it('takes a test for a goal, a budget, a watcher and the queue', async () => {
    const world = worldOf(new Grid(40, 40), 2);
    world.addLink(at(35, 0), at(35, 0, 1));
    const finder = new WorldFinder(world);
    expect(finder.find(at(0, 0), ({ z }) => z === 1).cost).toBe(36);
    expect(finder.find(at(0, 0), at(0, 0, 1), { maxExpansions: 1 }).status).toBe('exhausted');
    const watched = finder.begin(at(0, 0), at(0, 0, 1), { watch: true });
    watched.finish();
    world.unload();
    expect(watched.nodes()).toContainEqual(
      expect.objectContaining({ at: at(35, 0, 1), parent: at(35, 0), state: 'closed', g: 36, h: 35 }),
    );
    const queue = new RequestQueue();
    const answer = queue.find(finder, at(0, 0), at(0, 0, 1));
    while (queue.size > 0) queue.update(1);
    expect((await answer).cost).toBe(71);
  });

  it.each([
    [{ algorithm: 'bfs' }, 12],
    [{ algorithm: 'greedy' }, 12],
    [{ weight: 0 }, 6],
    [{ estimate: 'euclidean' }, 6],
    [{ estimate: (from, goal) => Math.abs(from.z - goal.z) }, 6],
  ])('follows %j', (options, cost) => {
    const finder = new WorldFinder(worldOf(Grid.fromText('..9..\n.....')), options);
    expect(finder.find(at(0, 0), at(4, 0)).cost).toBe(cost);
  });

  it('refuses by name what it cannot do', () => {
    const world = worldOf(new Grid(4, 4, { costs: { water: 3 } }));
    const finder = new WorldFinder(world);
    expect(() => new WorldFinder(new Grid(1, 1))).toThrow(/expected a World/);
    expect(() => new WorldFinder(world, { layers: [] })).toThrow(/takes no layers/);
    expect(() => new WorldFinder(world, { diagonal: 'always' })).toThrow(/unknown option "diagonal"/);
    expect(() => new WorldFinder(world, { costs: { watre: 1 } })).toThrow(/did you mean "water"/);
    expect(() => finder.find({ x: 0, y: 0 }, at(1, 1))).toThrow(/start\.z is undefined/);
    expect(() => finder.find(at(0, 0), [at(1, 1), at(2e9, 1)])).toThrow(/goal\[1\]\.x is 2000000000/);
    expect(() => finder.find(at(0, 0), at(1, 1), { within: attackRange({ max: 2 }) })).toThrow(/attackRange/);
    expect(() => regions(finder)).toThrow(/finder is a WorldFinder/);
    expect(() => lineOfSight(finder, at(0, 0), at(1, 1))).toThrow(/finder is a WorldFinder/);
    expect(() => flowField(finder, at(0, 0)).flee()).toThrow(/flee/);
    expect(() => flowField(finder, at(0, 0)).directionAt(at(1, 1))).toThrow(/a world is not one rectangle/);
  });
});
