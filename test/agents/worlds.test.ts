import { fieldOfView, flowField, Grid, PixelLayout } from 'pathwright';
import { Collisions, Crowd, flee, patrol, wander } from 'pathwright/agents';
import { seededRandom } from 'pathwright/random';
import { World, WorldFinder } from 'pathwright/world';
import { describe, expect, test } from 'vitest';
import { FRAME, gap, leastGap, record, run } from './running.js';
import { arriveAll, drawn, gridOf, maze } from './scenes.js';

/** Far from the origin and off floor 0, so that a point that has lost its floor or its offset shows. */
const CORNER = { x: -3_000_007, y: 2_000_011, z: 3 };
const cell = (x, y, floor = 0) => ({ x: CORNER.x + x, y: CORNER.y + y, z: CORNER.z + floor });

/** A crowd on drawn floors, with stairs at these cells between each floor and the next. */
function house(floors, stairs = [], { mover = {}, ...options } = {}) {
  const world = new World({ chunkSize: 8 });
  floors.forEach((text, floor) => world.paste(gridOf(text), cell(0, 0, floor)));
  for (let floor = 1; floor < floors.length; floor++)
    for (const [x, y] of stairs) world.addLink(cell(x, y, floor - 1), cell(x, y, floor), { name: 'stairs' });
  const finder = new WorldFinder(world, mover);
  const crowd = new Crowd({ finder, ...options });
  const at = (x, y, floor = 0) => crowd.centreOf(cell(x, y, floor));
  const add = (x, y, floor = 0, more = {}) => crowd.add({ ...at(x, y, floor), ...more });
  return { world, finder, crowd, at, add };
}

const HALL = drawn(20, 9);
const placeOf = ({ x, y, z }) => ({ x, y, z });

describe('on a world', () => {
  test('an order without a floor is refused as it is given, and the crowd goes on', () => {
    const { crowd, add, at } = house([HALL]);
    const agent = add(1, 1);
    const { x, y } = at(9, 1);
    agent.goTo(at(5, 5));
    for (const order of [
      () => agent.goTo({ x, y }),
      () => agent.goTo([at(2, 2), { x, y }]),
      () => agent.steer(flee({ x, y })),
      () => agent.steer(patrol([at(2, 2), { x, y }])),
    ])
      expect(order).toThrow('.z is undefined, but expected a finite number (on a world, z is the floor)');
    crowd.step(5);
    expect(placeOf(agent)).toEqual(at(5, 5));
  });

  test('sight says that it needs a grid, and offers no graph', () => {
    expect(() => fieldOfView(house([HALL]).finder, cell(1, 1), 3)).toThrow('on a Grid or a HexGrid: a world');
  });

  test('an agent goes up two floors to the spot right above it', () => {
    const { crowd, add, at } = house([HALL, HALL, HALL], [[15, 4]]);
    const [agent, log] = [add(1, 1), record(crowd)];
    agent.goTo(at(1, 1, 2));
    crowd.step(FRAME);
    expect(agent.path.map(({ z }) => z - CORNER.z)).toEqual([0, 0, 1, 2, 2]);
    expect(arriveAll(crowd, 20)).toBe(true);
    expect([log, placeOf(agent), crowd.cellAt(agent)]).toEqual([
      ['stairs', 'stairs', 'arrive'],
      at(1, 1, 2),
      cell(1, 1, 2),
    ]);
  });

  test.each([{}, { within: 3 }])('with no stairs, the floor above is out of reach: %j', (options) => {
    const { crowd, add, at } = house([HALL, HALL]);
    const agent = add(1, 1);
    agent.goTo(at(5, 1, 1), options);
    run(crowd, 5);
    expect([agent.status, agent.reason, agent.z]).toEqual(['blocked', 'no-route', CORNER.z]);
  });

  test('of goals above each other, it takes the nearest by path', () => {
    const { crowd, add, at } = house([HALL, HALL, HALL], [[15, 4]]);
    const agent = add(1, 1, 2);
    agent.goTo([at(3, 3), at(3, 3, 1)]);
    expect([arriveAll(crowd, 20), placeOf(agent)]).toEqual([true, at(3, 3, 1)]);
  });

  test('those on other floors are neither avoided, near nor touched', () => {
    const { crowd, add, at } = house([HALL, HALL]);
    const [walker, above] = [add(1, 4), add(9, 4, 1, { avoidance: 'firm' })];
    const hits = [];
    new Collisions(crowd).on('collide', (hit) => hits.push(hit));
    walker.goTo(at(18, 4));
    expect(arriveAll(crowd, 10, () => expect(walker.y).toBe(above.y))).toBe(true);
    expect([hits, crowd.near(at(18, 4, 1), 2), crowd.near(at(18, 4), 2)]).toEqual([[], [], [walker]]);
  });

  test('a ladder takes its time, and those who go up and down take turns', () => {
    const { crowd, add, at } = house([HALL, HALL], [[10, 4]], { crossing: () => ({ seconds: 1 }) });
    for (let i = 0; i < 6; i++) add(2, 1 + i, i % 2).goTo(at(17, 1 + i, 1 - (i % 2)));
    const climbing = [];
    const count = () => climbing.push(crowd.agents.filter(({ z }) => !Number.isInteger(z)).length);
    expect(arriveAll(crowd, 60, count)).toBe(true);
    expect([Math.max(...climbing), crowd.agents.map(({ z }) => z - CORNER.z)]).toEqual([
      1,
      [1, 0, 1, 0, 1, 0],
    ]);
  });

  test('a sentry in a door upstairs is gone round', () => {
    const doors = drawn(20, 9, (x, y) => x === 10 && y !== 1 && y !== 7);
    const { crowd, add, at } = house([HALL, doors], [[4, 1]]);
    add(10, 1, 1, { avoidance: 'firm', radius: 0.45 });
    add(1, 1).goTo(at(15, 1, 1));
    expect(arriveAll(crowd, 20)).toBe(true);
  });

  test.each([{}, { formation: 'wedge' }])('a group is sent upstairs with %j', (options) => {
    const { crowd, add, at } = house([HALL, HALL], [[10, 4]]);
    const units = Array.from({ length: 6 }, (_, i) => add(1 + (i % 2), 2 + (i >> 1)));
    const places = crowd.send(units, at(4, 4, 1), options);
    expect(arriveAll(crowd, 40)).toBe(true);
    expect([...places, ...units].map(({ z }) => z)).toEqual(Array(12).fill(CORNER.z + 1));
    crowd.surround(units, at(15, 4, 1), { within: 2 });
    expect(arriveAll(crowd, 40)).toBe(true);
    for (const unit of units) expect(gap(unit, at(15, 4, 1))).toBeCloseTo(2, 0);
  });

  test('a flow field leads downstairs, and follows its goal to another floor', () => {
    const { crowd, finder, add, at } = house([HALL, HALL], [[10, 4]]);
    const field = flowField(finder, cell(2, 2), { maxCost: 100 });
    const agent = add(2, 2, 1);
    agent.follow(field);
    expect([arriveAll(crowd, 20), placeOf(agent), agent.target]).toEqual([true, at(2, 2), at(2, 2)]);
    field.setGoals(cell(2, 2, 1));
    run(crowd, 12);
    expect(placeOf(agent)).toEqual(at(2, 2, 1));
  });

  test('those who steer stay on their floor and out of its walls', () => {
    const { crowd, world, add, at } = house([maze(seededRandom(1), 9)]);
    add(1, 1).steer(wander());
    add(3, 3).steer(flee(at(1, 1), { within: 20 }));
    add(5, 5).steer(patrol([at(1, 7), at(7, 1)]));
    add(7, 7).drive({ x: -1, y: -0.3 });
    run(crowd, 8, () => {
      for (const agent of crowd.agents) expect(world.costAt(crowd.cellAt(agent))).toBe(1);
    });
  });

  test('a pasted building leaves an agent on its own side of a thin wall, also through a snapshot', () => {
    const [whole, moved] = [0, 1].map(() => house(['......#.../......#.../......#...']));
    for (const { crowd, world, add } of [whole, moved]) {
      add(5, 1);
      crowd.step(FRAME);
      world.paste(gridOf('###/###/###'), cell(3, 0));
    }
    const restored = new Crowd({ finder: moved.finder });
    restored.restore(JSON.parse(JSON.stringify(moved.crowd.snapshot())));
    for (const crowd of [whole.crowd, restored]) {
      run(crowd, 3);
      expect(crowd.cellAt(crowd.agents[0])).toEqual(cell(2, 1));
    }
  });

  test('a large mover keeps to gaps that it fits, and works in pixels', () => {
    const layout = new PixelLayout(new Grid(1, 1), { tileWidth: 16, tileHeight: 16 });
    const gaps = drawn(20, 9, (x, y) => x === 10 && y !== 1 && y < 7);
    const { crowd, add, at } = house([gaps], [], { layout, mover: { size: { width: 2, height: 2 } } });
    const agent = add(2, 0);
    const rows = new Set();
    agent.goTo(at(16, 0));
    expect(arriveAll(crowd, 20, () => rows.add(crowd.cellAt(agent).y - CORNER.y))).toBe(true);
    expect([agent.x, rows.has(7)]).toEqual([16 * (CORNER.x + 17), true]);
  });

  test('a point with no floor is refused', () => {
    const { crowd } = house([HALL]);
    expect(() => crowd.add({ x: 1, y: 1 })).toThrow('agent.z');
    expect(() => crowd.centreOf({ x: 1, y: 1 })).toThrow('cell.z');
  });
});

test('all arrive in mazes on two floors, and none overlap on the way', () => {
  for (let seed = 0; seed < 3; seed++) {
    const random = seededRandom(seed);
    const floors = [maze(random, 11), maze(random, 11)];
    const { crowd, add, at } = house(floors, [[5, 5]], { seed, mover: { diagonals: 'no-corner-cutting' } });
    const open = floors.flatMap((text, z) =>
      gridOf(text)
        .cellsWith('.')
        .map(({ x, y }) => [x, y, z]),
    );
    const [starts, ends] = [[...open], [...open]];
    const take = (cells) => cells.splice(random() * cells.length, 1)[0];
    for (let i = 0; i < 12; i++) add(...take(starts)).goTo(at(...take(ends)));
    expect(arriveAll(crowd, 120), `seed ${seed}`).toBe(true);
    expect(leastGap(crowd.agents.filter(({ z }) => z === CORNER.z))).toBeGreaterThan(-0.01);
  }
});

test('on endless ground, a run is the same whatever is unloaded, and goes on from a snapshot', () => {
  const generate = ({ x, y }) => {
    const grid = new Grid(16, 16);
    const random = seededRandom(x * 31 + y);
    for (let i = 0; i < 16; i++) if (i !== 8) grid.setTerrain({ x: 8, y: i }, '#');
    for (let i = 0; i < 12; i++)
      grid.setTerrain({ x: Math.floor(random() * 16), y: Math.floor(random() * 6) }, '3');
    return grid;
  };
  const [whole, moved] = [0, 1].map(() => {
    const world = new World({ chunkSize: 16, generate });
    const crowd = new Crowd({ finder: new WorldFinder(world), searchBudget: 1000 });
    for (let i = 0; i < 12; i++) {
      const [x, y] = [i % 2 ? 5.5 : 11.5, 5.5 + (i >> 1)];
      crowd.add({ x, y, z: -1 }).goTo({ x: i % 2 ? 30.5 : -14.5, y, z: -1 });
    }
    return { world, crowd };
  });
  for (let frame = 0; frame < 600; frame++) {
    if (frame % 50 === 7)
      for (const { world } of [whole, moved]) world.setTerrain({ x: (frame / 50) | 0, y: 14, z: -1 }, '#');
    if (frame % 7 === 0) moved.world.unload();
    if (frame % 19 === 7) {
      const saved = JSON.parse(JSON.stringify(moved.crowd.snapshot()));
      moved.crowd = new Crowd({ finder: new WorldFinder(moved.world), searchBudget: 1000 });
      moved.crowd.restore(saved);
    }
    for (const { crowd } of [whole, moved]) crowd.step(FRAME);
  }
  expect(moved.crowd.snapshot()).toEqual(whole.crowd.snapshot());
  expect(arriveAll(moved.crowd, 60)).toBe(true);
});

test('an agent in endless rock stays where it is', () => {
  const world = new World({ generate: () => gridOf(drawn(32, 32, () => true)) });
  const crowd = new Crowd({ finder: new WorldFinder(world) });
  const agent = crowd.add({ x: 0.5, y: 0.5, z: 0 });
  agent.goTo({ x: 9.5, y: 0.5, z: 0 });
  run(crowd, 1);
  expect([agent.x, agent.status]).toEqual([0.5, 'blocked']);
});
