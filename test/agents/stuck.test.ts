import { flowField, Grid, GridFinder } from 'pathwright';
import { Crowd } from 'pathwright/agents';
import { NavMesh, NavMeshFinder } from 'pathwright/navmesh';
import { seededRandom } from 'pathwright/random';
import { describe, expect, test } from 'vitest';
import { box, gap, leastGap, record, run, settle } from './running.js';
import { arriveAll, counterflow, crowdOn, drawn, maze, randomTrips } from './scenes.js';

const KINDS = ['grid', 'diagonals', 'hexes', 'mesh'];
const EFFORT = Number(process.env.PATHWRIGHT_EFFORT ?? 1);

test.each([
  ['one order', 'diagonals'],
  ['one order', 'mesh'],
  ['an order each', 'grid'],
  ['an order each', 'hexes'],
])('an army with %s streams through a gate on %s, and never stops for a plan', (orders, kind) => {
  const gate = drawn(50, 25, (x, y) => x >= 22 && x < 26 && (y < 11 || y > 12));
  const { crowd, add, at } = crowdOn(gate, kind, { seed: 2 });
  const places = Array.from({ length: 80 }, (_, i) => [Math.floor(i / 8), 5 + (i % 8)]);
  const army = places.map(([x, y]) => add(4 + x, y));
  if (orders === 'one order') crowd.send(army, at(39, 12));
  else places.forEach(([x, y], i) => army[i].goTo(at(35 + x, y)));
  while (crowd.time < 30 && army.some(({ x }) => x < 26)) {
    crowd.step(0.25);
    expect(crowd.debugShapes({ kinds: ['knot'] })).toEqual([]);
  }
  expect(arriveAll(crowd, 40 - crowd.time)).toBe(true);
});

test.each([2, 3])('two armies pass each other in a gate %d wide with no plan', (width) => {
  const gate = drawn(50, 25, (x, y) => x >= 22 && x < 26 && (y < 11 || y >= 11 + width));
  const { crowd, add, at } = crowdOn(gate, 'diagonals');
  for (const [from, to] of [
    [5, 42],
    [36, 6],
  ]) {
    const army = Array.from({ length: 30 }, (_, i) => add(from + Math.floor(i / 6), 8 + (i % 6)));
    crowd.send(army, at(to, 12));
  }
  const expectNoPlan = () => expect(crowd.debugShapes({ kinds: ['knot'] })).toEqual([]);
  expect(arriveAll(crowd, 36, expectNoPlan, 0.25)).toBe(true);
});

test.each([
  ['grid', 0.4, 10],
  ['mesh', 0.4, 20],
  ['mesh', 0.45, 12],
  ['mesh', 0.45, 18],
])(
  'those whose places lie close together come to rest on them, on a %s with radius %d',
  (kind, radius, count) => {
    const { crowd, goals } = counterflow(kind, count, { radius });
    expect(arriveAll(crowd, 120)).toBe(true);
    expect(crowd.agents.every((agent, i) => gap(agent, goals[i]) < 1.1 * radius)).toBe(true);
  },
);

describe('an order that is given again', () => {
  test.each([
    ['grid', 0.1, 0],
    ['grid', 1 / 144, 0],
    ['grid', 0.1, 0.1],
    ['grid', 1 / 30, 0.2],
    ['mesh', 0.1, 0.05],
  ])('on a %s every %d s, moved by up to %d, keeps its progress and arrives once', (kind, frame, jitter) => {
    const { crowd, add } = crowdOn('...###.../........./...###...', kind);
    const [log, random] = [record(crowd), seededRandom(1)];
    const pair = [add(0, 1), add(8, 1)];
    while (crowd.time < 15) {
      pair.forEach((agent, i) => agent.goTo({ x: 8.5 - 8 * i, y: 1.5 + jitter * (2 * random() - 1) }));
      crowd.step(frame);
    }
    expect(log).toEqual(['arrive', 'arrive']);
    expect(pair.map(({ status, distance }) => [status, distance <= 2 * jitter])).toEqual(
      pair.map(() => ['arrived', true]),
    );
  });

  test.each(KINDS)('lets ten from each side through a door, on %s', (kind) => {
    const { crowd, goals } = counterflow(kind, 10);
    const log = record(crowd);
    const order = () => crowd.agents.forEach((agent, i) => agent.goTo({ ...goals[i] }));
    expect(arriveAll(crowd, 60, order)).toBe(true);
    expect(log.filter((event) => event === 'arrive')).toHaveLength(20);
  });

  test('does not swallow the arrivals of a chain of short steps', () => {
    const crowd = new Crowd();
    const agent = crowd.add({ x: 0, y: 0 });
    let steps = 1;
    crowd.on('arrive', () => steps < 9 && agent.goTo({ x: ++steps / 8, y: 0 }));
    agent.goTo({ x: 1 / 8, y: 0 });
    run(crowd, 5);
    expect(agent.x).toBe(9 / 8);
  });

  test('to a group keeps its places', () => {
    const { crowd, add, at } = crowdOn(drawn(30, 12, (x, y) => x === 14 && y !== 6));
    const group = Array.from({ length: 20 }, (_, i) => add(1 + (i % 4), 3 + (i >> 2)));
    const log = record(crowd);
    run(crowd, 25, () => crowd.send(group, at(24, 6)));
    expect(log.filter((event) => event === 'arrive')).toHaveLength(20);
    expect(group.every(({ status, x }) => status === 'arrived' && x > 20)).toBe(true);
  });
});

describe('idle agents make way', () => {
  test.each([
    ['grid', 2, 0.3],
    ['grid', 6, 0.3],
    ['grid', 4, 0.48],
    ['hexes', 3, 0.3],
    ['mesh', 3, 0.4],
  ])('in a passage of a %s: %d of radius %d', (kind, count, radius) => {
    const { crowd, add, at } = crowdOn('...######.../............/...######...', kind, { radius });
    for (let i = 0; i < count; i++) add(8 - i, 1);
    const walker = add(0, 1);
    walker.goTo(at(11, 1));
    expect(arriveAll(crowd, 25)).toBe(true);
    expect(walker.distance).toBe(0);
  });

  test.each(KINDS)('out of a dead end, on %s', (kind) => {
    const { crowd, add, at } = crowdOn('...####/......./...####', kind);
    [4, 5, 6].forEach((x) => add(x, 1));
    add(0, 1).goTo(at(6, 1));
    expect(arriveAll(crowd, 30)).toBe(true);
  });

  test.each([
    ['through', 13.5],
    ['into', 7.5],
  ])('as a packed block from wall to wall, for one who goes %s it', (_, x) => {
    const { crowd, add } = crowdOn(drawn(15, 5));
    for (let i = 0; i < 64; i++) crowd.add({ x: 5.3 + 0.61 * (i % 8), y: 0.35 + 0.61 * (i >> 3) });
    add(1, 2).goTo({ x, y: 2.5 });
    expect(arriveAll(crowd, 15, () => expect(leastGap(crowd.agents)).toBeGreaterThan(-1e-6))).toBe(true);
  });

  test('as a packed block on the plane', () => {
    const crowd = new Crowd();
    for (let i = 0; i < 121; i++) crowd.add({ x: (i % 11) - 5, y: Math.floor(i / 11) - 5 });
    crowd.add({ x: -9, y: 0 }).goTo({ x: 0, y: 0 });
    expect(arriveAll(crowd, 20)).toBe(true);
  });
});

describe('agents that cannot be pushed', () => {
  test.each(KINDS)('are walked round when they stand in a line, on %s', (kind) => {
    const { crowd, add, at } = crowdOn(drawn(15, 15), kind);
    const line = Array.from({ length: 12 }, (_, y) => add(7, y, { radius: 0.45, avoidance: 'firm' }));
    const log = record(crowd);
    add(2, 3).goTo(at(12, 3));
    expect(arriveAll(crowd, 10)).toBe(true);
    expect([log, line.map((agent, y) => gap(agent, at(7, y)))]).toEqual([['arrive'], line.map(() => 0)]);
  });

  test('are walked round on the plane, and down a flow field', () => {
    const { crowd: onGrid, finder } = crowdOn(drawn(15, 15));
    for (const crowd of [new Crowd(), onGrid]) {
      for (let y = 0; y < 12; y++) crowd.add({ x: 7.5, y: y + 0.5, radius: 0.45, avoidance: 'firm' });
      const walker = crowd.add({ x: 2.5, y: 5.5, radius: 0.3 });
      if (crowd === onGrid) walker.follow(flowField(finder, { x: 12, y: 5 }));
      else walker.goTo({ x: 12.5, y: 5.5 });
      expect(arriveAll(crowd, 14)).toBe(true);
    }
  });

  test.each(KINDS)('send others to a second door, also when they come later, on %s', (kind) => {
    for (const delay of [0, 1]) {
      const { crowd, add, at } = crowdOn(
        drawn(17, 15, (x, y) => x === 8 && y !== 2 && y !== 12),
        kind,
      );
      const log = record(crowd);
      add(1, 2).goTo(at(15, 2));
      run(crowd, delay);
      add(8, 2, { avoidance: 'firm' });
      expect(arriveAll(crowd, 14)).toBe(true);
      expect(log).toEqual(['arrive']);
    }
  });

  test('send a large mover to a second door', () => {
    const grid = Grid.fromText(
      drawn(17, 15, (x, y) => x === 8 && ![2, 3, 11, 12].includes(y)).replaceAll('/', '\n'),
    );
    const crowd = new Crowd({ finder: new GridFinder(grid, { size: { width: 2, height: 2 } }) });
    crowd.add({ x: 8.5, y: 2.5, radius: 0.3, avoidance: 'firm', finder: new GridFinder(grid) });
    crowd.add({ x: 2, y: 3 }).goTo({ x: 14, y: 3 });
    expect(arriveAll(crowd, 8)).toBe(true);
  });

  test.each(KINDS)('on the goal bring a walker to rest beside them until they leave, on %s', (kind) => {
    const { crowd, add, at } = crowdOn(drawn(12, 7), kind);
    const [sentry, walker, log] = [add(8, 3, { avoidance: 'firm' }), add(1, 3), record(crowd)];
    walker.goTo(at(8, 3));
    run(crowd, 4);
    run(crowd, 4, () => expect(walker.speed).toBe(0));
    expect([walker.status, walker.blockedBy, log]).toEqual(['blocked', sentry, ['goal-blocked']]);
    expect(gap(walker, sentry)).toBeLessThan(0.8);
    sentry.teleport(at(1, 1));
    run(crowd, 2);
    expect([walker.distance, walker.blockedBy, log]).toEqual([0, undefined, ['goal-blocked', 'arrive']]);
  });

  test('on the goal, or in the only door, bring a whole crowd to rest', () => {
    for (const [x, reason] of [
      [12, 'goal-blocked'],
      [8, 'crowded'],
    ]) {
      const { crowd, add, at } = crowdOn(drawn(17, 9, (x, y) => x === 8 && y !== 4));
      const sentry = add(x, 4, { avoidance: 'firm' });
      const walkers = Array.from({ length: 10 }, (_, i) => add(i % 2, 2 + (i >> 1)));
      for (const walker of walkers) walker.goTo(at(12, 4));
      run(crowd, 20);
      expect(walkers.map((walker) => [walker.reason, walker.speed, walker.blockedBy?.id])).toEqual(
        walkers.map(() => [reason, 0, sentry.id]),
      );
      crowd.remove(sentry);
      expect(arriveAll(crowd, 20)).toBe(true);
    }
  });
});

test.each([
  ['grid', 0.3, 6, {}],
  ['grid', 0.45, 2, {}],
  ['grid', 0.49, 1, {}],
  ['grid', 0.3, 2, { tick: 0.1 }],
  ['squeezes', 0.2, 2, {}],
  ['hexes', 0.3, 3, {}],
  ['hexes', 0.42, 3, {}],
  ['mesh', 0.3, 2, {}],
])('all of 18 arrive in a maze, on %s with radius %d', (kind, radius, runs, options) => {
  for (let seed = 0; seed < runs * EFFORT; seed++) {
    const random = seededRandom(seed);
    const scene = crowdOn(maze(random), kind, { radius, ...options });
    const goals = randomTrips(scene, random, 18, () => (seed % 2 ? { maxSpeed: 2 + 3 * random() } : {}));
    const { crowd } = scene;
    let closest = 0;
    expect(
      arriveAll(crowd, 240, () => (closest = Math.min(closest, leastGap(crowd.agents))), 0.1),
      `seed ${seed}`,
    ).toBe(true);
    expect(closest).toBeGreaterThan(-0.02);
    expect(Math.max(...crowd.agents.map((agent, i) => gap(agent, goals[i])))).toBeLessThan(2.01 * radius);
  }
});

describe('with a range', () => {
  test.each([
    ['grid', 20, 3],
    ['grid', 30, 3],
    ['grid', 12, 1.6],
    ['hexes', 20, 3],
    ['mesh', 20, 3],
  ])('on %s, %d spread round the point, and arrive only within %d', (kind, count, within) => {
    const { crowd, add, at } = crowdOn(drawn(30, 20), kind, { radius: 0.4 });
    const [point, log] = [at(20, 10), record(crowd)];
    for (let i = 0; i < count; i++) add(1 + (i % 4), 6 + (i >> 2)).goTo(point, { within });
    const check = () =>
      expect(crowd.agents.filter((agent) => agent.status === 'arrived' && agent.distance > within)).toEqual(
        [],
      );
    expect(arriveAll(crowd, 25, check)).toBe(true);
    expect(log.filter((event) => event === 'arrive')).toHaveLength(count);
    run(crowd, 3, check);
    expect(Math.max(...crowd.agents.map(({ speed }) => speed))).toBeLessThan(0.01);
  });

  test('those for whom there is no room say so, rest, and move up when there is', () => {
    const { crowd, add, at } = crowdOn(drawn(20, 12), 'grid', { radius: 0.4 });
    for (let i = 0; i < 16; i++) add(1 + (i % 4), 4 + (i >> 2)).goTo(at(14, 6), { within: 1 });
    const withStatus = (wanted) => crowd.agents.filter(({ status }) => status === wanted);
    run(crowd, 25);
    expect(Math.max(...crowd.agents.map(({ speed }) => speed))).toBeLessThan(0.01);
    expect(new Set(withStatus('blocked').map(({ reason }) => reason))).toEqual(new Set(['crowded']));
    expect(withStatus('arrived').every(({ distance }) => distance <= 1)).toBe(true);
    for (const agent of withStatus('arrived')) crowd.remove(agent);
    run(crowd, 8);
    expect(withStatus('arrived').length).toBeGreaterThan(3);
  });

  test('a target that walks on is kept in range', () => {
    const crowd = new Crowd();
    const [leader, follower] = [crowd.add({ x: 4, y: 0, maxSpeed: 1 }), crowd.add({ x: 0, y: 0 })];
    const log = record(crowd);
    leader.goTo({ x: 14, y: 0 });
    follower.goTo(leader, { within: 3 });
    run(crowd, 12, () => expect(follower.distance).toBeLessThan(follower.status === 'arrived' ? 3.02 : 4.1));
    expect([follower.status, log.includes('crowded')]).toEqual(['arrived', false]);
  });
});

describe('of several targets', () => {
  test.each(KINDS)('the nearest by path is taken, on %s', (kind) => {
    const { crowd, add, at } = crowdOn('..#.......', kind);
    const [agent, log, targets] = [add(3, 0), record(crowd), [at(1, 0), at(9, 0)]];
    agent.goTo(targets);
    settle(crowd);
    expect([agent.target, agent.distance, log]).toEqual([targets[1], 0, ['arrive']]);
  });

  test('the next is taken when that one is gone', () => {
    const { crowd, add } = crowdOn('..#......./..#......./..#......./..........');
    const [agent, ...prey] = [add(3, 0), add(1, 0), add(8, 0)];
    agent.goTo(prey);
    run(crowd, 0.3);
    expect(agent.target).toBe(prey[1]);
    crowd.remove(prey[1]);
    expect([arriveAll(crowd, 8), agent.target]).toEqual([true, prey[0]]);
  });
});

describe('an agent that a building lands on', () => {
  test.each(['grid', 'hexes', 'thin'])('leaves on its own side of a wall, on %s', (kind) => {
    const { crowd, add, finder, at } = crowdOn(
      drawn(14, 9, (x) => x === 4 && kind !== 'thin'),
      kind === 'thin' ? 'grid' : kind,
    );
    const { grid } = finder;
    for (let y = 0; y < 9 && kind === 'thin'; y++) grid.setWallBetween({ x: 4, y }, { x: 5, y });
    const agent = add(5, 4);
    run(crowd, 0.1);
    for (let i = 0; i < 45; i++) grid.setTerrain({ x: 5 + (i % 5), y: Math.floor(i / 5) }, '#');
    run(crowd, 3);
    expect(agent.x).toBeGreaterThan(at(9, 4).x);
    expect(grid.costAt(crowd.cellAt(agent))).toBe(1);
  });

  test('does so on a mesh', () => {
    const mesh = NavMesh.fromOutline(box(0, 0, 14, 9), { obstacles: [box(4.8, -1, 0.2, 11)], radius: 0.3 });
    const crowd = new Crowd({ finder: new NavMeshFinder(mesh) });
    const agent = crowd.add({ x: 5.5, y: 4.5 });
    mesh.addObstacle(box(5, 1, 5, 7));
    run(crowd, 3);
    expect([agent.x > 5, mesh.contains(agent)]).toEqual([true, true]);
  });
});
