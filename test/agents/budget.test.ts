import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Grid, GridFinder } from 'pathwright';
import { Crowd } from 'pathwright/agents';
import { expect, test, vi } from 'vitest';
import { RegionLabels } from '../../src/cells/tables/region-labels.js';
import { FRAME, run } from './running.js';
import { arriveAll, counterflow, crowdOn, drawn, gridOf } from './scenes.js';

/** Rooms joined at alternate ends, so that a way across is long. */
const SERPENT = drawn(120, 60, (x, y) => x % 30 === 29 && x < 100 && (x % 60 === 29 ? y < 54 : y > 5));

test.each([false, true])('no tick searches past the budget, and the search ends, with edits: %s', (edits) => {
  const grid = gridOf(SERPENT);
  let asked = 0;
  const crowd = new Crowd({
    finder: new GridFinder(grid, { canStep: () => ++asked > 0 }),
    searchBudget: 100,
  });
  const agent = crowd.add({ x: 1.5, y: 1.5 });
  const counts = [];
  agent.goTo({ x: 118.5, y: 1.5 });
  while (agent.path.length === 0 && counts.length < 500) {
    if (edits) grid.setTerrain({ x: 5, y: 58 }, counts.length % 2 ? '#' : '.');
    asked = 0;
    crowd.step(FRAME);
    counts.push(asked);
  }
  expect([counts.length > 30, agent.path.at(-1)]).toEqual([true, { x: 118.5, y: 1.5 }]);
  // An expansion asks about four steps, and as many again may look back from the goal.
  expect(Math.max(...counts.slice(0, -1))).toBeLessThan(1000);
});

test('after a wall is built, only a search that fails has the map labelled, and a few rows a tick', () => {
  const { grid, crowd, add, at } = crowdOn(
    drawn(200, 200, (x, y) => x === 100 && y !== 50),
    'grid',
    { searchBudget: 500 },
  );
  const joinRow = vi.spyOn(RegionLabels.prototype, 'joinRow');
  const [near, far] = [add(95, 50), add(95, 60)];
  grid.setTerrain({ x: 100, y: 50 }, '#');
  near.goTo(at(90, 50));
  run(crowd, 3);
  expect([near.status, joinRow.mock.calls.length]).toEqual(['arrived', 0]);
  const rows = [];
  far.goTo(at(150, 60));
  run(crowd, 3, () => rows.push(joinRow.mock.calls.splice(0).length));
  joinRow.mockRestore();
  expect([far.reason, crowd.cellAt(far)]).toEqual(['no-route', { x: 99, y: 60 }]);
  expect([rows.reduce((a, b) => a + b), Math.max(...rows) <= 21]).toEqual([200, true]);
});

test.each(['grid', 'mesh'])('the plan for a jam on a %s keeps to the budget', (kind) => {
  const { crowd } = counterflow(kind, 12, { searchBudget: 2000, radius: 0.45 });
  const { shared } = crowd.state;
  const overdrafts = [];
  const hasArrived = arriveAll(crowd, 90, () => shared.knotJob && overdrafts.push(-crowd.state.budget));
  expect([hasArrived, overdrafts.length > 3, Math.max(...overdrafts) < 1000]).toEqual([true, true, true]);
});

test('those who get new orders, or are removed, while their jam is being planned go their own way', () => {
  const { crowd, at } = counterflow('grid', 10, { searchBudget: 500, radius: 0.45 });
  const { shared } = crowd.state;
  while (shared.knotJob?.stage !== 'plan' && crowd.time < 20) crowd.step(FRAME);
  const [gone, driven, recalled] = shared.knotJob.entrants.slice(-3).map(({ id }) => crowd.get(id));
  crowd.remove(gone);
  driven.drive({ x: 0, y: 1 });
  recalled.goTo(at(8, 3));
  run(crowd, 0.5);
  expect(driven.vy).toBeGreaterThan(0);
  driven.stop();
  expect(arriveAll(crowd, 60)).toBe(true);
});

test('a wall that is built while a search is under way is not walked through', () => {
  const { grid, crowd, add, at } = crowdOn(SERPENT, 'grid', { searchBudget: 3 });
  const agent = add(1, 1, { maxSpeed: 30 });
  agent.goTo(at(50, 1));
  crowd.step(FRAME);
  for (let x = 0; x < 27; x++) grid.setTerrain({ x, y: 20 }, '#');
  expect(arriveAll(crowd, 120, () => expect(grid.costAt(crowd.cellAt(agent))).toBe(1))).toBe(true);
});

test.each([
  ['send', 'grid', 100],
  ['send', 'diagonals', 400],
  ['send', 'mesh', 100],
  ['goTo', 'hexes', 100],
])('by %s on a %s, %d share a search', (order, kind, count) => {
  const { finder, crowd, add, at } = crowdOn(SERPENT, kind);
  const units = Array.from({ length: count }, (_, i) => add(1 + (i % 20), 1 + Math.floor(i / 20)));
  const begin = vi.spyOn(Object.getPrototypeOf(finder), 'begin');
  if (order === 'send') crowd.send(units, at(105, 30));
  else for (const unit of units) unit.goTo(at(105, 30));
  run(crowd, 5 * FRAME);
  expect(units.every(({ path }) => path.at(-1)?.x > 90)).toBe(true);
  expect(begin).toHaveBeenCalledTimes(1);
  begin.mockRestore();
});

test('a group that shares a route gets through its bends to its places', () => {
  const { crowd, add, at } = crowdOn(
    drawn(60, 24, (x, y) => (x === 20 && y < 19) || (x === 36 && y > 4)),
    'diagonals',
  );
  const units = Array.from({ length: 40 }, (_, i) => add(1 + (i % 8), 1 + (i >> 3)));
  const places = crowd.send(units, at(52, 16));
  expect(arriveAll(crowd, 50)).toBe(true);
  expect(places.filter((place) => crowd.near(place, 0.6).length > 0).length).toBeGreaterThan(36);
});

test('an agent deep in rock looks for its way out once', () => {
  const { grid, crowd, add } = crowdOn(drawn(80, 80, (x) => x > 0));
  const agent = add(40, 40, { maxSpeed: 30 });
  crowd.step(FRAME);
  const costAt = vi.spyOn(grid, 'costAt');
  run(crowd, 2);
  expect([costAt.mock.calls.length, agent.x < 1]).toEqual([0, true]);
});

test('a crowd lets go of a finder with its last agent', async () => {
  setFlagsFromString('--expose-gc');
  const grid = new Grid(20, 20);
  const crowd = new Crowd({ finder: new GridFinder(grid), searchBudget: 2 });
  const finders = Array.from({ length: 5 }, () => {
    const finder = new GridFinder(grid, { algorithm: 'dijkstra' });
    const agent = crowd.add({ x: 0.5, y: 0.5, finder });
    agent.goTo({ x: 19.5, y: 19.5 });
    run(crowd, 0.1);
    crowd.remove(agent);
    return new WeakRef(finder);
  });
  run(crowd, 0.1);
  await new Promise((resolve) => setTimeout(resolve));
  runInNewContext('gc')();
  expect(finders.filter((finder) => finder.deref() !== undefined)).toHaveLength(0);
});
