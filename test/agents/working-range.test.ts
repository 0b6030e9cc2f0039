import { Grid, GridFinder } from 'pathwright';
import { Crowd } from 'pathwright/agents';
import { World, WorldFinder } from 'pathwright/world';
import { describe, expect, test } from 'vitest';
import { record } from './running.js';

function worldWith(grid) {
  const world = new World();
  world.paste(grid, { x: 0, y: 0, z: 0 });
  return world;
}

describe.each([
  ['grid', (grid) => new GridFinder(grid), {}],
  ['world', (grid) => new WorldFinder(worldWith(grid)), { z: 0 }],
])('on a %s, an agent that is sent within range', (_, finderOn, floor) => {
  function trip(text, x, within) {
    const crowd = new Crowd({ finder: finderOn(Grid.fromText(text)) });
    const [agent, log] = [crowd.add({ x: 0.5, y: 0.5, ...floor }), record(crowd)];
    agent.goTo({ x, y: 0.5, ...floor }, { within });
    crowd.step(6);
    return { agent, log };
  }

  test.each([0.85, 1, 1.002, 1.5])('of a wall arrives %d from its middle', (within) => {
    const { agent, log } = trip('....#', 4.5, within);
    expect(log).toEqual(['arrive']);
    expect(agent.distance).toBeCloseTo(within, 2);
  });

  test('of a spot behind a wall stays on its own side', () => {
    const { agent } = trip('....#.', 5.5, 1.9);
    expect([agent.status, agent.x < 3.7]).toEqual(['arrived', true]);
  });

  test('is blocked if its body cannot get that near', () => {
    const { agent } = trip('....#', 4.5, 0.7);
    expect([agent.status, agent.reason]).toEqual(['blocked', 'goal-blocked']);
  });
});
