import { Crowd } from 'pathwright/agents';
import { Graph, GraphFinder } from 'pathwright/graph';
import { describe, expect, test } from 'vitest';
import { gap, leastGap, record, run, settle } from './running.js';
import { arriveAll, crowdOn, drawn } from './scenes.js';

const sameTeam = (a, b) => a.team === b.team;
const block = (add, count, x, y, options = () => ({})) =>
  Array.from({ length: count }, (_, i) => add(x + (i % 4), y + (i >> 2), options(i)));
const span = (agents, axis) =>
  Math.max(...agents.map((agent) => agent[axis])) - Math.min(...agents.map((agent) => agent[axis]));

describe('mass', () => {
  test('leaves most of the avoiding to the lighter', () => {
    const crowd = new Crowd();
    const pair = [crowd.add({ x: -8, y: 0, mass: 10 }), crowd.add({ x: 8, y: 0, heading: Math.PI })];
    const swerves = [0, 0];
    for (const agent of pair) agent.goTo({ x: -agent.x, y: 0 });
    settle(crowd, () => pair.forEach(({ y }, i) => (swerves[i] = Math.max(swerves[i], Math.abs(y)))));
    expect(swerves[1]).toBeGreaterThan(3 * swerves[0]);
  });

  test('lets the heavier go first through a passage', () => {
    for (const masses of [
      [5, 1],
      [1, 5],
    ]) {
      const { crowd, add, at } = crowdOn('...###.../........./...###...');
      const first = [];
      crowd.on('arrive', ({ agent }) => first.push(agent.mass));
      masses.forEach((mass, i) => add(8 * i, 1, { mass }).goTo(at(8 - 8 * i, 1)));
      expect([arriveAll(crowd, 15), first]).toEqual([true, [5, 1]]);
    }
  });
});

describe('canPush', () => {
  test.each(['red', 'blue'])('decides whether a %s guard makes way for red', (team) => {
    const { crowd, add, at } = crowdOn('...#.../......./...#...', 'grid', { canPush: sameTeam });
    const [guard, walker] = [add(3, 1, { team }), add(0, 1, { team: 'red' })];
    walker.goTo(at(6, 1));
    run(crowd, 8);
    if (team === 'red') return expect(walker.status).toBe('arrived');
    expect([gap(guard, at(3, 1)), walker.reason, walker.blockedBy]).toEqual([0, 'crowded', guard]);
    crowd.remove(walker.blockedBy);
    expect(arriveAll(crowd, 3)).toBe(true);
  });

  test('stops enemies who meet in the only passage, and each names the other', () => {
    const { crowd, add, at } = crowdOn('...###.../........./...###...', 'grid', { canPush: sameTeam });
    const pair = [0, 1].map((team) => add(8 * team, 1, { team }));
    pair.forEach((agent, i) => agent.goTo(at(8 - 8 * i, 1)));
    run(crowd, 10);
    expect(pair.map(({ blockedBy, reason, speed }) => [blockedBy?.id, reason, speed])).toEqual([
      [1, 'crowded', 0],
      [0, 'crowded', 0],
    ]);
  });

  test('has one of two enemies take another passage', () => {
    const { crowd, add, at } = crowdOn('...###.../........./...###.../...###.../.........', 'grid', {
      canPush: sameTeam,
    });
    [0, 1].forEach((team) => add(8 * team, 1, { team }).goTo(at(8 - 8 * team, 1)));
    expect(arriveAll(crowd, 25)).toBe(true);
  });
});

describe('a formation', () => {
  test.each([
    ['line', 12, 0, 11],
    ['column', 12, 11, 0],
    ['wedge', 10, 3, 3],
  ])('holds a %s on the move, at the pace of the slowest', (formation, count, depth, width) => {
    const { crowd, add, at } = crowdOn(drawn(70, 21));
    const group = block(add, count, 8, 9, (i) => ({ maxSpeed: i === 5 ? 2 : 4 }));
    const log = record(crowd);
    const places = crowd.send(group, at(60, 10), { formation, spacing: 1 });
    run(crowd, 12);
    run(crowd, 8, () => {
      expect(Math.abs(span(group, 'x') - depth) + Math.abs(span(group, 'y') - width)).toBeLessThan(0.7);
      expect(group.every(({ speed }) => speed > 1.7 && speed < 2.1)).toBe(true);
    });
    expect([log, arriveAll(crowd, 15), log.length]).toEqual([log, true, count]);
    expect(places.every((place) => crowd.near(place, 0.35).length === 1)).toBe(true);
  });

  test('of your own keeps each to its place, and faces as told', () => {
    const crowd = new Crowd();
    const group = [0, 2, 4].map((y) => crowd.add({ x: 0, y }));
    const formation = [
      { x: 0, y: 0 },
      { x: -3, y: 2 },
      { x: -3, y: -2 },
    ];
    const places = crowd.send(group, { x: 40, y: 2 }, { formation, facing: Math.PI / 2 });
    run(crowd, 6);
    expect([group[1].x - group[0].x, group[1].y - group[0].y]).toEqual([
      expect.closeTo(-3, 0),
      expect.closeTo(2, 0),
    ]);
    settle(crowd);
    expect(places).toEqual([
      { x: 40, y: 2 },
      { x: 38, y: -1 },
      { x: 42, y: -1 },
    ]);
    expect(group.map((agent, i) => gap(agent, places[i]) < 0.5)).toEqual([true, true, true]);
  });

  test.each([
    ['grid', 1],
    ['diagonals', 3],
    ['hexes', 3],
    ['mesh', 2],
  ])('narrows for a gap and opens out again, on %s with a gap of %d', (kind, width) => {
    const { crowd, add, at } = crowdOn(
      drawn(70, 21, (x, y) => x >= 22 && x < 26 && (y < 9 || y >= 9 + width)),
      kind,
    );
    const group = block(add, 10, 3, 9);
    const log = record(crowd);
    crowd.send(group, at(66, 10), { formation: 'line' });
    while (crowd.time < 40 && Math.min(...group.map(({ x }) => x)) < 56) crowd.step(0.1);
    expect(span(group, 'y')).toBeGreaterThan(6.5);
    expect(span(group, 'x')).toBeLessThan(1.5);
    expect([arriveAll(crowd, 8), log.includes('crowded')]).toEqual([true, false]);
  });

  test('keeps a long column straight where its route hooks on and off a road', () => {
    const { grid, crowd, add } = crowdOn(drawn(70, 31), 'diagonals');
    grid.setCost('=', 0.25);
    for (let x = 0; x < 70; x++) grid.setTerrain({ x, y: 15 }, '=');
    const group = Array.from({ length: 12 }, (_, i) => add(4 + i, 13));
    crowd.send(group, { x: 50, y: 14 }, { formation: 'column', spacing: 1 });
    let stray = 0;
    run(crowd, 30, () => (stray = Math.max(stray, ...group.map(({ y }) => Math.abs(y - 14)))));
    expect(stray).toBeLessThan(3);
    expect(arriveAll(crowd, 10)).toBe(true);
  });

  test('goes on without a member, and round a new wall', () => {
    const { grid, crowd, add, at } = crowdOn(drawn(40, 21));
    const group = block(add, 8, 3, 9);
    crowd.send(group, at(35, 10), { formation: 'wedge' });
    run(crowd, 2);
    crowd.remove(group[0]);
    group[1].stop();
    for (let y = 0; y < 17; y++) grid.setTerrain({ x: 22, y }, '#');
    expect(arriveAll(crowd, 40)).toBe(true);
    expect(group.slice(2).every(({ x }) => x > 30)).toBe(true);
  });
});

describe('surrounding', () => {
  test.each(['grid', 'mesh'])(
    'leaves no wide gap in the ring, and keeps up with the target, on %s',
    (kind) => {
      const { crowd, add, at } = crowdOn(drawn(40, 21), kind);
      const [prey, group] = [add(20, 10, { maxSpeed: 1 }), block(add, 8, 3, 9)];
      const expectRing = () => {
        const angles = group.map(({ x, y }) => Math.atan2(y - prey.y, x - prey.x)).sort((a, b) => a - b);
        expect(
          Math.max(...angles.map((angle, i) => (angles[i + 1] ?? angles[0] + 2 * Math.PI) - angle)),
        ).toBeLessThan(1);
        expect(Math.max(...group.map((agent) => Math.abs(gap(agent, prey) - 2)))).toBeLessThan(0.35);
      };
      crowd.surround(group, prey, { within: 2 });
      expect(arriveAll(crowd, 12)).toBe(true);
      expectRing();
      prey.goTo(at(28, 10));
      run(crowd, 12, () => crowd.surround(group, prey, { within: 2 }));
      expectRing();
    },
  );

  test('makes more rings for more than fit, and none in a wall', () => {
    const { crowd, add } = crowdOn(drawn(24, 12, (x) => x > 16));
    const [prey, group] = [add(16, 6, { avoidance: 'firm' }), block(add, 16, 3, 4)];
    crowd.surround(group, prey);
    expect(arriveAll(crowd, 20)).toBe(true);
    expect(crowd.near(prey, 0.8).length).toBeGreaterThan(3);
    expect(crowd.near(prey, 3.2)).toHaveLength(17);
  });

  test('is what chasers do by themselves', () => {
    const { crowd, add } = crowdOn(drawn(24, 12));
    const prey = add(16, 6, { radius: 0.8, avoidance: 'firm' });
    for (const agent of block(add, 8, 3, 5)) agent.goTo(prey);
    expect(arriveAll(crowd, 12)).toBe(true);
    expect(crowd.near(prey, 1.25)).toHaveLength(9);
  });
});

describe('a link that takes time', () => {
  function ladder(crossing, text = drawn(21, 7, (x) => x === 10)) {
    const scene = crowdOn(text, 'grid', {
      crossing: ({ name }) => (name === 'ladder' ? crossing : undefined),
    });
    const link = scene.grid.addLink({ x: 8, y: 3 }, { x: 12, y: 3 }, { name: 'ladder' });
    const riders = () => scene.crowd.agents.filter((agent) => agent.link === link);
    return { ...scene, link, riders };
  }

  test('carries an agent evenly, with events at both ends', () => {
    const { crowd, add, at, link } = ladder({ seconds: 2 });
    const [agent, times] = [add(2, 3), []];
    for (const kind of ['board', 'link'])
      crowd.on(kind, (event) => times.push([event.link === link, crowd.time, agent.x]));
    agent.goTo(at(18, 3));
    settle(crowd, () => agent.link && expect(agent.speed).toBeCloseTo(2, 0));
    expect(times).toEqual([
      [true, expect.any(Number), expect.closeTo(8.5, 0)],
      [true, expect.closeTo(times[0][1] + 2, 1), 12.5],
    ]);
    expect(agent.distance).toBe(0);
  });

  test.each([1, 3])('holds %d at a time, all going one way, while the rest queue', (capacity) => {
    const { crowd, add, at, riders } = ladder({ seconds: 1.5, capacity });
    const log = record(crowd);
    for (let y = 1; y < 6; y++) for (const x of [2, 18]) add(x, y).goTo(at(20 - x, y));
    let most = 0;
    const isDone = arriveAll(crowd, 40, () => {
      most = Math.max(most, riders().length);
      expect(new Set(riders().map(({ vx }) => Math.sign(vx))).size).toBeLessThan(2);
    });
    expect([isDone, most > 1, most <= capacity, log.includes('crowded')]).toEqual([
      true,
      capacity > 1,
      true,
      false,
    ]);
  });

  test('works at the end of a passage, from both sides', () => {
    const { crowd, add, at } = ladder(
      { seconds: 1 },
      drawn(21, 7, (x, y) => Math.abs(x - 10) < 2 || (Math.abs(x - 10) < 6 && y !== 3)),
    );
    for (let y = 2; y < 5; y++) for (const x of [1, 19]) add(x, y).goTo(at(20 - x, y));
    expect(arriveAll(crowd, 90)).toBe(true);
  });

  test('is ridden to its end whatever the orders, and freed by one who is removed', () => {
    const { crowd, add, at, riders } = ladder({ seconds: 3 });
    const [first, second] = [add(6, 3), add(3, 3)];
    for (const agent of [first, second]) agent.goTo(at(18, 3));
    run(crowd, 2);
    crowd.remove(first);
    run(crowd, 1.5);
    expect(riders()).toEqual([second]);
    second.stop();
    run(crowd, 4);
    expect([second.x, second.link]).toEqual([12.5, undefined]);
  });
});

describe('on a waypoint graph', () => {
  function town(options = {}) {
    const graph = new Graph();
    const corners = { a: [0, 0], b: [20, 0], c: [20, 12], d: [0, 20], e: [40, 40] };
    for (const [key, [x, y]] of Object.entries(corners)) graph.addNode(key, { x, y });
    const edges = ['ab', 'bc', 'cd', 'da'].map(([from, to]) => graph.addEdge(from, to));
    return { graph, edges, crowd: new Crowd({ finder: new GraphFinder(graph), ...options }) };
  }

  test('an agent keeps to the edges, from the middle of one to the middle of another', () => {
    const { crowd } = town();
    const agent = crowd.add({ x: 4, y: 0 });
    agent.goTo({ x: 20, y: 5 });
    settle(crowd, () => expect(Math.min(Math.abs(agent.y), Math.abs(agent.x - 20))).toBeLessThan(1.5));
    expect([agent.distance, crowd.time < 5]).toEqual([0, true]);
  });

  test.each(['closed', 'guarded'])('it goes round an edge that is %s', (how) => {
    const { graph, edges, crowd } = town();
    const agent = crowd.add({ x: 0, y: 0 });
    let farthest = 0;
    agent.goTo({ x: 20, y: 12 });
    run(crowd, 0.5);
    if (how === 'closed') graph.setCost(edges[1], Infinity);
    else crowd.add({ x: 12, y: 0, avoidance: 'firm' });
    settle(crowd, () => (farthest = Math.max(farthest, agent.y)));
    expect([agent.status, farthest > 18]).toEqual(['arrived', true]);
  });

  test('a node with no way to it is reported', () => {
    const { crowd } = town();
    const log = record(crowd);
    crowd.add({ x: 0, y: 0 }).goTo({ x: 40, y: 40 });
    settle(crowd);
    expect(log).toEqual(['no-route']);
  });

  test('two groups pass on an edge', () => {
    const { crowd } = town();
    for (const x of [0, 20]) {
      const group = Array.from({ length: 6 }, (_, i) =>
        crowd.add({ x: x + 1.2 * (i % 2), y: 1.2 * (i >> 1) }),
      );
      crowd.send(group, { x: 20 - x, y: 8 });
    }
    expect(arriveAll(crowd, 25, () => expect(leastGap(crowd.agents)).toBeGreaterThan(-1e-6))).toBe(true);
  });

  test('a node with no position is refused', () => {
    const graph = new Graph();
    graph.addNode('attic');
    expect(() => new Crowd({ finder: new GraphFinder(graph) })).toThrow('attic has no position');
  });
});

test('debug shapes are plain data', () => {
  const { crowd, add, at } = crowdOn('...../.###./.....');
  const [walker] = [add(0, 0), add(0, 1)];
  walker.goTo(at(4, 2));
  run(crowd, 0.2);
  const shapes = crowd.debugShapes();
  const pointsOf = (kind) =>
    crowd.debugShapes({ agents: [walker], kinds: [kind] }).map(({ points }) => points);
  expect(JSON.parse(JSON.stringify(shapes))).toEqual(shapes);
  expect(new Set(shapes.map(({ kind }) => kind))).toEqual(
    new Set(['body', 'path', 'velocity', 'wish', 'neighbour', 'wall']),
  );
  expect(pointsOf('path')).toEqual([walker.path]);
  expect(pointsOf('wall')).toContainEqual([
    { x: 0, y: 0 },
    { x: 1, y: 0 },
  ]);
});
