import { flowField, pathCost, pathTo, reachable } from 'pathwright';
import { WorldFinder } from 'pathwright/world';
import { describe, expect, it } from 'vitest';
import { dijkstra, key, walk } from '../support/reference.js';
import { EFFORT, randomWorld } from './scenes.js';

const isClose = (a, b) => a === b || Math.abs(a - b) <= 1e-9 * Math.max(1, Math.min(a, b));

function expectCost(found, cost, label) {
  if (!isClose(found, cost)) expect(found, label).toBe(cost);
}

function forSeeds(count, settings, check) {
  for (let seed = 0; seed < count * EFFORT; seed++) check(randomWorld(seed, settings), `seed ${seed}`);
}

/** A random query, for the twin and for the world. */
function randomQuery({ point, toWorld, below, pick, rare }) {
  const some = (most) => Array.from({ length: below(most) }, point);
  const goals = rare() ? [point(), ...some(pick([4, 60]))] : [point()];
  const plain = {
    ...(rare() && { blockers: some(12) }),
    ...(rare() && rare() && { zones: [{ places: some(6), leaveCost: pick([undefined, 2]) }] }),
    ...(rare() && { diagonalsTaken: 1 }),
  };
  const options = {
    ...plain,
    blockers: plain.blockers?.map(toWorld),
    zones: plain.zones?.map((zone) => ({ ...zone, places: zone.places.map(toWorld) })),
    ...(rare() && { within: below(4) }),
    ...(rare() && { allies: some(6).map(toWorld) }),
    ...(rare() && { heading: 'south' }),
  };
  const from = point();
  return { from, plain, options, start: toWorld(from), goals: goals.map(toWorld) };
}

/** The least cost to a cell that ends the query, and each cell on which the mover can stop, with its cost. */
function solve(scene, { from, plain, options, goals }) {
  const { size = { width: 1, height: 1 }, diagonals } = scene.options;
  const rules = scene.rules(plain);
  const costs = dijkstra(rules, from, options.heading);
  const gaps = (at, { x, y }) => [
    Math.max(0, at.x - x, x - at.x - size.width + 1),
    Math.max(0, at.y - y, y - at.y - size.height + 1),
  ];
  const steps = ([x, y]) => (diagonals === 'never' ? x + y : Math.max(x, y));
  const isNear = (at, goal) =>
    at.z === goal.z &&
    (options.within ? steps(gaps(at, goal)) <= options.within : at.x === goal.x && at.y === goal.y);
  const isTaken = (at) => options.allies?.some((ally) => ally.z === at.z && steps(gaps(at, ally)) === 0);
  const stops = scene.cells
    .filter((cell) => costs.has(key(cell)) && (key(cell) === key(from) || !isTaken(scene.toWorld(cell))))
    .map((cell) => ({ at: scene.toWorld(cell), cost: costs.get(key(cell)) }));
  const ends = stops.filter(({ at }) => goals.some((goal) => isNear(at, goal)));
  return { rules, stops, isNear, cost: Math.min(...ends.map(({ cost }) => cost)) };
}

function expectLegal(scene, rules, query, { path, links, cost }, label) {
  expect(path[0], label).toEqual(query.start);
  expectCost(walk(rules, path.map(scene.toTwin), links, query.options.heading), cost, label);
}

function expectCheapest(scene, query, result, label, { rules, cost, isNear } = solve(scene, query)) {
  expect(result.status, label).toBe(cost < Infinity ? 'found' : 'unreachable');
  expectCost(result.cost, cost, label);
  if (cost === Infinity) return;
  expectLegal(scene, rules, query, result, label);
  expect(result.goalIndex, label).toBe(query.goals.findIndex((goal) => isNear(result.path.at(-1), goal)));
}

const find = (finder, { start, goals, options }, more) => finder.find(start, goals, { ...options, ...more });

describe('a search on a world', () => {
  it.each([
    [0.05, 150],
    [0.35, 250],
  ])('costs what Dijkstra says, with richness %f, after edits and unloads', (richness, count) => {
    forSeeds(count, { richness }, (scene, label) => {
      for (let round = 0; round < 4; round++) {
        const query = randomQuery(scene);
        expectCheapest(scene, query, find(scene.finder, query), `${label}, round ${round}`);
        for (let i = scene.below(4); i > 0; i--) scene.edit();
        if (scene.chance(0.3)) scene.unload();
      }
    });
  });

  it('costs what one big grid gives over many pages, and does not depend on what was loaded', () => {
    forSeeds(40, { richness: 0.15, largest: 70 }, (scene, label) => {
      for (let round = 0; round < 3; round++) {
        const packed = scene.packed();
        for (let i = 0; i < 8; i++) {
          const { from, start, goals, plain, options } = randomQuery(scene);
          const { blockers } = options;
          const result = scene.finder.find(start, goals, { blockers });
          const { cost } = packed.find(from, goals.map(scene.toTwin), { blockers: plain.blockers });
          expectCost(result.cost, cost, label);
          expectCost(
            pathCost(packed, result.path.map(scene.toTwin), { blockers: plain.blockers }),
            cost,
            label,
          );
          if (i > 1) continue;
          scene.unload();
          expect(new WorldFinder(scene.world, scene.options).find(start, goals, { blockers }), label).toEqual(
            result,
          );
        }
        for (let i = scene.below(20); i > 0; i--) scene.edit();
      }
    });
  });

  it('ends at the closest approach, by floors first', () => {
    forSeeds(200, { richness: 0.2, given: { diagonalCost: undefined } }, (scene, label) => {
      for (let i = 0; i < 3; i++) {
        const query = randomQuery(scene);
        if (scene.chance(0.5)) scene.paint(scene.toTwin(query.goals[0]), '#');
        else if (scene.rare())
          query.goals = query.goals.map(({ x, y, z }) => ({
            x: x + scene.below(60) - 30,
            y: y + scene.below(60) - 30,
            z,
          }));
        const result = find(scene.finder, query, { closest: true });
        const solved = solve(scene, query);
        if (solved.cost < Infinity) {
          expectCheapest(scene, query, result, label, solved);
          continue;
        }
        const saving = scene.options.diagonals === 'never' ? 0 : 2 - Math.SQRT2;
        const between = (a, b, x = Math.abs(a.x - b.x), y = Math.abs(a.y - b.y)) =>
          1000 * Math.abs(a.z - b.z) + x + y - saving * Math.min(x, y);
        const distanceOf = (at) => Math.min(...query.goals.map((goal) => between(at, goal)));
        const least = Math.min(...solved.stops.map(({ at }) => distanceOf(at)));
        const nearest = solved.stops.filter(({ at }) => isClose(distanceOf(at), least));
        expect(result.status, label).toBe('partial');
        expectLegal(scene, solved.rules, query, result, label);
        expectCost(distanceOf(result.path.at(-1)), least, label);
        expectCost(result.cost, Math.min(...nearest.map(({ cost }) => cost)), label);
      }
    });
  });
});

describe('a sliced search on a world', () => {
  /** Steps a search to its end, and calls `between` with the number of each slice that it has made. */
  function runInSlices(search, between) {
    for (let slice = 0; search.step(1 + (slice % 3)) === undefined; slice++) between(slice);
    return search.result;
  }
  const begin = ({ finder }, { start, goals, options }) => finder.begin(start, goals, options);

  it('gives the same result whatever is unloaded, or asked, between slices', () => {
    forSeeds(60, { largest: 20 }, (scene, label) => {
      const query = randomQuery(scene);
      const result = runInSlices(begin(scene, query), (slice) => {
        scene.unload();
        if (slice % 16 === 0) find(scene.finder, randomQuery(scene));
      });
      expect(result, label).toEqual(find(scene.finder, query));
    });
  });

  it('answers for the world as it is after a few edits', () => {
    forSeeds(100, {}, (scene, label) => {
      const query = randomQuery(scene);
      const result = runInSlices(begin(scene, query), (slice) => slice < 2 && (scene.edit(), scene.unload()));
      expectCheapest(scene, query, result, label);
    });
  });

  it('ends while edits never do, with a path that is legal now', () => {
    forSeeds(100, {}, (scene, label) => {
      const query = randomQuery(scene);
      const result = runInSlices(begin(scene, query), () => (scene.edit(), scene.unload()));
      if (result.path.length > 0) expectLegal(scene, scene.rules(query.plain), query, result, label);
      if (result.status === 'unreachable') expect(solve(scene, query).cost, label).toBe(Infinity);
    });
  });

  it('answers, if it is pinned, for the world as it was', () => {
    forSeeds(80, { largest: 20 }, (scene, label) => {
      const searches = [0, 1].map(() => {
        const query = randomQuery(scene);
        const [expected, search] = [find(scene.finder, query), begin(scene, query).pin()];
        search.step(1);
        scene.edit();
        return { search, expected };
      });
      for (const { search, expected } of searches)
        expect(
          runInSlices(search, (slice) => slice < 20 && (scene.edit(), scene.unload())),
          label,
        ).toEqual(expected);
    });
  });
});

describe('on a world', () => {
  it('range lists what Dijkstra reaches', () => {
    forSeeds(100, {}, (scene, label) => {
      const query = randomQuery(scene);
      const { blockers, allies, zones, heading, diagonalsTaken } = query.options;
      const budget = 0.123 + scene.below(15);
      const range = reachable(scene.finder, query.start, budget, {
        blockers,
        allies,
        zones,
        heading,
        diagonalsTaken,
      });
      const stops = solve(scene, query).stops.filter(({ cost }) => cost <= budget);
      expect(range, label).toHaveLength(stops.length);
      for (const { at, cost } of stops) {
        const entry = range.find(({ x, y, z }) => x === at.x && y === at.y && z === at.z);
        expectCost(entry.cost, cost, label);
        expect([pathTo(entry)[0], pathTo(entry).at(-1)], label).toEqual([query.start, at]);
      }
    });
  });

  it('a flow field has the distances of one on a big grid, up to its bound, through edits', () => {
    forSeeds(120, { largest: 14 }, (scene, label) => {
      const { toWorld, toTwin } = scene;
      const maxCost = 0.123 + scene.pick([2, 6, 15, 5000]);
      let goals = [scene.point(), scene.point()];
      const field = flowField(scene.finder, goals.map(toWorld), { maxCost });
      for (let round = 0; round < 4; round++) {
        const packed = scene.packed();
        const [whole, bounded] = [flowField(packed, goals), flowField(packed, goals, { maxCost })];
        for (const cell of scene.cells) {
          const distance = whole.distanceAt(cell) <= maxCost ? whole.distanceAt(cell) : Infinity;
          expectCost(field.distanceAt(toWorld(cell)), distance, `${label}, round ${round}`);
          expectCost(bounded.distanceAt(cell), distance, label);
        }
        const from = scene.point();
        const path = field.pathFrom(toWorld(from));
        expectCost(pathCost(scene.finder, path), pathCost(packed, bounded.pathFrom(from)), label);
        expectCost(pathCost(packed, path.map(toTwin)), pathCost(scene.finder, path), label);
        for (let i = scene.below(4); i > 0; i--) scene.edit();
        if (scene.chance(0.3)) scene.unload();
        if (scene.chance(0.2)) field.setGoals((goals = [scene.point()]).map(toWorld));
      }
    });
  });
});
