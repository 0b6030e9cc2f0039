import { readFileSync } from 'node:fs';
import { flowField, Grid, GridFinder, regions } from 'pathwright';
import { Collisions, Crowd, goTo, seek } from 'pathwright/agents';
import { seededRandom } from 'pathwright/random';
import { describe, expect, test } from 'vitest';
import { FRAMES, LockstepGame, WORLDS } from './lockstep.js';
import { box, FRAME, record, run } from './running.js';
import { arriveAll, counterflow, crowdOn, drawn } from './scenes.js';

const throughJson = (saved) => JSON.parse(JSON.stringify(saved));

function playTo(game, frame, each = () => {}) {
  while (game.frame < frame) {
    game.play();
    each();
  }
  return game;
}

describe.each(WORLDS)('on a %s', (kind) => {
  test('a run goes on bit for bit when it is moved to a new crowd again and again', () => {
    const whole = new LockstepGame(kind);
    const seen = new Set();
    let moved = new LockstepGame(kind);
    const log = [];
    playTo(whole, FRAMES, () => {
      moved.play();
      // It also moves in the first search, knot and ride that it meets, and just after an edit.
      const { searches, knots, riders } = whole.crowd.state.shared;
      const underWay = { job: searches.job, knot: knots[0], ride: riders[0] };
      const isNew = Object.entries(underWay).some(([name, thing]) => thing !== undefined && !seen.has(name));
      if (whole.frame % 29 === 12 || whole.frame === 51 || isNew) {
        const text = JSON.stringify(moved.crowd.snapshot());
        for (const [, name] of text.matchAll(/"\$":"(\w+)"/g)) seen.add(name);
        const { player } = moved;
        log.push(...moved.log);
        moved = new LockstepGame(kind, whole.frame);
        Object.assign(moved.player, player);
        moved.crowd.restore(JSON.parse(text));
      }
      if (whole.frame % 29 === 12 || whole.frame % 8 === 0)
        expect(moved.state, `frame ${whole.frame}`).toBe(whole.state);
    });
    expect([...log, ...moved.log]).toEqual(whole.log);
    expect([...seen]).toEqual(
      expect.arrayContaining([
        'group',
        'march',
        'route',
        ...(kind === 'grid' ? ['job', 'ride', 'knotJob', 'knot'] : []),
      ]),
    );
  });

  test('a run does not depend on what else its finder is asked, nor on being looked at', () => {
    const [plain, asked] = [new LockstepGame(kind), new LockstepGame(kind)];
    const { finder, crowd } = asked;
    playTo(plain, 200, () => {
      asked.play();
      if (asked.frame % 20 === 11) crowd.debugShapes();
      if (asked.frame === 100) finder.prepare();
      if (kind === 'graph') finder.find(0, 23);
      else finder.find({ x: 1, y: 1 }, { x: 28, y: asked.frame % 17 });
    });
    expect(asked.state).toBe(plain.state);
  });
});

test('a search for a goal that has been walled in takes as long whether or not the finder knows', () => {
  const [unaware, aware] = [false, true].map((knows) => {
    const { grid, finder, crowd, add, at } = crowdOn(
      drawn(60, 60, (x, y) => x === 50 && y !== 30),
      'grid',
      { searchBudget: 50 },
    );
    const agent = add(2, 2);
    grid.setTerrain({ x: 50, y: 30 }, '#');
    if (knows)
      expect([finder.find({ x: 2, y: 2 }, { x: 55, y: 5 }).status, regions(finder).count]).toEqual([
        'unreachable',
        2,
      ]);
    agent.goTo(at(55, 5));
    run(crowd, 5);
    return [agent.x, agent.y];
  });
  expect(unaware[0]).toBeGreaterThan(3);
  expect(aware).toEqual(unaware);
});

test.each(['grid', 'mesh'])(
  'a plan for a jam on a %s goes on from any of its ticks, through edits',
  (kind) => {
    const searchBudget = kind === 'grid' ? 250 : 5000;
    const [whole, moved] = [0, 1].map(() => counterflow(kind, 10, { searchBudget, radius: 0.45 }));
    const stages = new Set();
    while (whole.crowd.state.shared.knots.length === 0 && whole.crowd.time < 20) {
      const stage = whole.crowd.state.shared.knotJob?.stage;
      const isFirst = stage !== undefined && !stages.has(stage);
      stages.add(stage);
      for (const { grid, finder } of isFirst ? [whole, moved] : []) {
        if (kind === 'mesh') finder.mesh.addObstacle(box(5, stages.size - 2, 0.4, 0.4));
        else grid.setTerrain({ x: 5, y: stages.size - 2 }, '#');
      }
      if (stage !== undefined) {
        const saved = throughJson(moved.crowd.snapshot());
        moved.crowd = new Crowd({ finder: moved.finder, searchBudget });
        moved.crowd.restore(saved);
      }
      for (const { crowd } of [whole, moved]) crowd.step(FRAME);
    }
    expect([...stages]).toEqual(expect.arrayContaining(['survey', 'plan']));
    expect(moved.crowd.snapshot()).toEqual(whole.crowd.snapshot());
    expect(arriveAll(moved.crowd, 30)).toBe(true);
  },
);

test('searches for what walls have cut off go on from any of their ticks, whenever the walls move', () => {
  const map = drawn(40, 30, (x, y) => x === 25 && y !== 15);
  const [whole, moved] = [0, 1].map(() => crowdOn(map, 'grid', { searchBudget: 40 }));
  const random = seededRandom(3);
  const states = new Set();
  for (const { add, at } of [whole, moved]) for (let y = 2; y < 30; y += 9) add(2, y).goTo(at(35, 30 - y));
  for (let frame = 0; frame < 200; frame++) {
    // The gate may also swing to and fro between two ticks, with a snapshot in between.
    for (let turn = 0; turn < 2; turn++) {
      const gate = random() < 0.03 ? '#' : random() < 0.02 ? '.' : undefined;
      for (const { grid } of gate ? [whole, moved] : []) grid.setTerrain({ x: 25, y: 15 }, gate);
      const saved = throughJson(moved.crowd.snapshot());
      states.add(saved.run.surfaces[0].regions);
      moved.crowd = new Crowd({ finder: moved.finder, searchBudget: 40 });
      moved.crowd.restore(saved);
    }
    for (const { crowd } of [whole, moved]) crowd.step(FRAME);
  }
  expect([...states].sort()).toEqual(['exact', 'labelling', 'stale']);
  expect(moved.crowd.snapshot()).toEqual(whole.crowd.snapshot());
});

describe('rolling back', () => {
  test('repeats a run in the middle of a knot, with the same agents, data and collisions', () => {
    const { crowd, add, at } = crowdOn('...####/......./...####');
    const collisions = new Collisions(crowd);
    const data = { hp: 3 };
    const sprite = new (class Sprite {
      frame = 0;
    })();
    const [first, second] = [add(5, 1, { data }), add(6, 1, { data: sprite })];
    const log = record(crowd);
    const gate = collisions.add({ ...at(3, 1), radius: 0.1 });
    collisions.on('collide', ({ a, b }) => log.push((a === gate ? b : a).id));
    add(0, 1).goTo(at(6, 1));
    while (crowd.debugShapes({ kinds: ['knot'] }).length === 0 && crowd.time < 20) crowd.step(0.07);
    run(crowd, 0.5);
    const saved = crowd.snapshot();
    const future = () => {
      log.length = 0;
      run(crowd, 8);
      return [crowd.snapshot(), [...log]];
    };
    const expected = future();
    expect(log).toContain('arrive');
    data.hp = 0;
    crowd.remove(second);
    const late = add(0, 0);
    run(crowd, 1);
    crowd.restore(saved);
    expect(crowd.agents.slice(0, 2).map((agent, i) => agent === [first, second][i])).toEqual([true, true]);
    expect([first.data === data, data.hp, second.data === sprite, second.isRemoved, late.isRemoved]).toEqual([
      true,
      3,
      true,
      false,
      true,
    ]);
    expect(future()).toEqual(expected);
  });

  test('brings back the plain fields of data beside a sprite, which stays', () => {
    const crowd = new Crowd();
    const sprite = new (class Sprite {
      frame = 0;
    })();
    const plain = () => ({ hp: 3, keys: new Set(['red']), ammo: new Map([['arrow', 5]]) });
    const data = { ...plain(), sprite };
    const { id } = crowd.add({ x: 0, y: 0, data });
    const saved = JSON.parse(JSON.stringify(crowd.snapshot()));
    Object.assign(data, { hp: 0, poisoned: true });
    data.keys.clear();
    sprite.frame = 7;
    crowd.restore(saved);
    expect(data).toEqual({ ...plain(), sprite: { frame: 7 } });
    expect(data.sprite).toBe(sprite);
    const loaded = new Crowd();
    loaded.restore(saved);
    expect(loaded.get(id).data).toEqual(plain());
    expect(loaded.snapshot()).toEqual(crowd.snapshot());
  });

  test('works from a snapshot that a handler took', () => {
    const crowd = new Crowd();
    const agent = crowd.add({ x: 0, y: 0 });
    let saved;
    agent.goTo({ x: 9, y: 3 });
    crowd.on('tick', () => (saved ??= crowd.snapshot()));
    crowd.step(1);
    const { x } = agent;
    crowd.restore(saved);
    crowd.step(59 / 60);
    expect(agent.x).toBe(x);
  });
});

describe('what cannot be saved', () => {
  const grid = new Grid(9, 9);
  const moving = (crowd, agent) => {
    const mouse = { x: 3, y: 3 };
    agent.goTo(mouse);
    mouse.x = 4;
    return mouse;
  };
  const given = (thing, give) => (crowd, agent) => (give(agent, thing, crowd), thing);

  test.each([
    [
      'a function of yours',
      given(
        () => () => {},
        (agent, own) => agent.steer(own),
      ),
    ],
    [
      'a function of yours',
      given(
        () => ({ x: 1, y: 1 }),
        (agent, pick) => agent.steer(seek(pick)),
      ),
    ],
    ['a target or a direction that has moved', moving],
    [
      'a list of targets that has changed',
      given([], (agent, list) => (agent.goTo(list), list.push({ x: 1, y: 1 }))),
    ],
    [
      'a flow field',
      given(flowField(new GridFinder(grid), { x: 1, y: 1 }), (agent, field) => agent.follow(field)),
    ],
    ['a GridFinder', given(new GridFinder(grid), (_, finder, crowd) => crowd.add({ x: 1, y: 1, finder }))],
  ])('is named, as %s, and can be once it is registered', (message, order) => {
    const [crowd, other] = [0, 1].map(() => new Crowd({ finder: new GridFinder(grid) }));
    const thing = order(crowd, crowd.add({ x: 4.5, y: 4.5 }));
    expect(() => crowd.snapshot()).toThrow(message);
    crowd.register('thing', thing);
    const saved = throughJson(crowd.snapshot());
    expect(() => other.restore(saved)).toThrow('call crowd.register("thing", thing) first');
    expect(other.agents).toEqual([]);
    other.register('thing', thing);
    other.restore(saved);
    for (const each of [crowd, other]) each.step(1);
    expect(other.snapshot()).toEqual(crowd.snapshot());
  });

  test('includes a behaviour that begins another later', () => {
    const crowd = new Crowd();
    crowd
      .add({ x: 0, y: 0 })
      .steer(crowd.register('lazy', (agent) => (velocity) => goTo({ x: 5, y: 0 })(agent)(velocity)));
    crowd.step(0.1);
    expect(() => crowd.snapshot()).toThrow('Begin them all at once');
  });
});

describe('a snapshot that cannot be restored changes nothing', () => {
  const edited = (edit) => (saved) => JSON.parse(edit(JSON.stringify(saved)));

  test.each([
    ['what snapshot() gave', () => null],
    ['JSON.parse it first', (saved) => JSON.stringify(saved)],
    ['version is 2', (saved) => ({ ...saved, version: 2 })],
    ['damaged', edited((text) => text.replace('"radius":0.3', '"radius":0.4'))],
    ['damaged', edited((text) => text.replace('"radius":0.3,', ''))],
    ['damaged', (saved) => ({ ...saved, run: undefined })],
    ['tick is 0.1', () => new Crowd({ tick: 0.1 }).snapshot()],
    [
      'out of order',
      (saved, crowd) => (
        crowd.register('zigzag', () => {
          throw new Error('out of order');
        }),
        saved
      ),
    ],
  ])('%s', (message, spoil) => {
    const [plain, tried] = [0, 1].map(() => playTo(new LockstepGame('grid'), 10));
    const saved = tried.crowd.snapshot();
    for (const game of [plain, tried]) playTo(game, 20);
    expect(() => tried.crowd.restore(spoil(saved, tried.crowd))).toThrow(message);
    expect(playTo(tried, 40).state).toBe(playTo(plain, 40).state);
  });
});

test('a snapshot survives having its keys put in another order', () => {
  const { crowd } = playTo(new LockstepGame('grid'), 30);
  const saved = crowd.snapshot();
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  crowd.restore(JSON.parse(JSON.stringify(saved), reversed));
  expect(crowd.snapshot()).toEqual(saved);
});

test('a snapshot of version 1 opens whole, and goes on', () => {
  const saved = JSON.parse(readFileSync(new URL('fixtures/version-1.crowd.json', import.meta.url), 'utf8'));
  const { crowd, player } = new LockstepGame('grid', saved.frame);
  Object.assign(player, saved.player);
  crowd.restore(saved.snapshot);
  expect(crowd.agents.map(({ id, x, y, status }) => [id, x, y, status])).toEqual(saved.agents);
  // A field that has been renamed would be set under its old name, beside the new one.
  const fresh = playTo(new LockstepGame('grid'), 1).crowd.get(0).body;
  expect([Object.keys(crowd.get(0).body), Object.keys(crowd.get(0).body.journey)]).toEqual([
    Object.keys(fresh),
    Object.keys(fresh.journey),
  ]);
  for (const { id } of crowd.agents) if (id >= 20) crowd.remove(crowd.get(id));
  expect(arriveAll(crowd, 90)).toBe(true);
});
