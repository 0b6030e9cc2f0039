import { flowField, Grid, GridFinder, PixelLayout } from 'pathwright';
import { cohesion, Collisions, Crowd, flee, pursue, seek } from 'pathwright/agents';
import { HexFinder, HexGrid } from 'pathwright/hex';
import { describe, expect, test } from 'vitest';
import { run, settle } from './running.js';
import { arriveAll, gridOf } from './scenes.js';

const belt = (height = 3) => new Crowd({ finder: new GridFinder(new Grid(20, height, { wrap: 'x' })) });

describe('on a map that wraps', () => {
  test('a target across the seam is near, and is walked to', () => {
    const crowd = belt();
    const agent = crowd.add({ x: 0.5, y: 1.5 });
    agent.goTo({ x: 19.5, y: 1.5 });
    expect([agent.distance, Math.abs(agent.bearing)]).toEqual([1, Math.PI]);
    expect(crowd.near({ x: 19.5, y: 1.5 }, 1)).toEqual([agent]);
    for (let last = 1; agent.status === 'moving'; last = agent.distance) {
      crowd.step(1 / 144);
      expect(Math.abs(agent.distance - last)).toBeLessThan(0.03);
      expect(agent.x >= 0 && agent.x < 20).toBe(true);
    }
    expect([agent.x, crowd.time < 1]).toEqual([19.5, true]);
  });

  test.each([
    ['seek', seek, -1],
    ['pursue', pursue, -1],
    ['flee', flee, 1],
    ['cohesion', () => cohesion(), -1],
  ])('%s sees across it', (_, behaviour, sign) => {
    const crowd = belt();
    const agent = crowd.add({ x: 0.5, y: 1.5, turnRate: Infinity });
    agent.steer(behaviour(crowd.add({ x: 18.5, y: 1.5 })));
    crowd.step(0.1);
    expect(Math.sign(agent.vx)).toBe(sign);
  });

  test('agents avoid each other across it', () => {
    const crowd = belt(4);
    for (let y = 0.5; y < 4; y++) {
      crowd.add({ x: 2.5, y }).goTo({ x: 17.5, y });
      crowd.add({ x: 17.5, y }).goTo({ x: 2.5, y });
    }
    const isApart = () =>
      expect(crowd.agents.every((agent) => crowd.near(agent, 0.599).length === 1)).toBe(true);
    expect(arriveAll(crowd, 6, isApart)).toBe(true);
  });

  test('a knot is undone across it', () => {
    const crowd = new Crowd({
      finder: new GridFinder(gridOf('###...#####/......#..../###...#####', { wrap: 'x' })),
    });
    crowd.add({ x: 9.5, y: 1.5 }).goTo({ x: 4.5, y: 1.5 });
    crowd.add({ x: 8.5, y: 1.5 });
    crowd.add({ x: 2.5, y: 1.5 }).goTo({ x: 7.5, y: 1.5 });
    expect(arriveAll(crowd, 40)).toBe(true);
  });

  test.each([undefined, 'line'])('a group gathers on the seam, in formation %s', (formation) => {
    const crowd = belt(9);
    const group = Array.from({ length: 9 }, (_, i) =>
      crowd.add({ x: 12.5 + (i % 3), y: 3.5 + Math.floor(i / 3) }),
    );
    const places = crowd.send(group, { x: 0.2, y: 4.5 }, { formation });
    expect(arriveAll(crowd, 8)).toBe(true);
    expect(places.every((place) => place.x >= 0 && crowd.near(place, 0.4).length === 1)).toBe(true);
  });

  test.each(['hexes', 'isometric', 'staggered'])(
    '%s are crossed at a corner, by path and by field',
    (kind) => {
      const stagger = kind === 'staggered' ? { axis: 'y', index: 'odd' } : undefined;
      const grid =
        kind === 'hexes'
          ? new HexGrid(16, 16, { wrap: 'both' })
          : new Grid(16, 16, { wrap: 'both', stagger });
      const finder = kind === 'hexes' ? new HexFinder(grid) : new GridFinder(grid);
      const layout =
        kind === 'isometric'
          ? new PixelLayout(grid, { tileWidth: 32, tileHeight: 16, projection: kind })
          : undefined;
      const crowd = new Crowd({ finder, layout });
      const agent = crowd.add(crowd.centreOf({ x: 1, y: 1 }));
      agent.goTo(crowd.centreOf({ x: 15, y: 15 }));
      settle(crowd);
      expect([crowd.cellAt(agent), agent.distance, crowd.time < 2.5]).toEqual([{ x: 15, y: 15 }, 0, true]);
      agent.follow(flowField(finder, { x: 0, y: 0 }));
      run(crowd, 2);
      expect([crowd.cellAt(agent), agent.status]).toEqual([{ x: 0, y: 0 }, 'arrived']);
    },
  );
});

test('collisions see across the seam, and its corner', () => {
  const crowd = new Crowd({ finder: new GridFinder(new Grid(20, 10, { wrap: 'both' })) });
  const collisions = new Collisions(crowd);
  const ship = crowd.add({ x: 0.1, y: 0.1 });
  const [beside, corner] = [
    [19.9, 0.1],
    [-0.1, 9.9],
    [19.3, 0.1],
  ].map(([x, y]) => collisions.add({ x, y, radius: 0.1 }, { isStatic: true }));
  collisions.update();
  expect(collisions.touching(ship)).toEqual([beside, corner]);
});
