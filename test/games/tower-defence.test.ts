import fc from 'fast-check';
import { Grid, type Point } from 'pathwright';
import {
  createLevel,
  finderFor,
  packLevel,
  readLevel,
  stringifyLevel,
  unpackLevel,
} from 'pathwright/formats';
import { describe, expect, it } from 'vitest';
import { distance } from '../../apps/games/shared/numbers.js';
import { Builder } from '../../apps/games/tower-defence/builder.js';
import { LEVELS } from '../../apps/games/tower-defence/levels.js';
import { DefenceGame } from '../../apps/games/tower-defence/rules.js';
import { STARTING, TILE, WAVES } from '../../apps/games/tower-defence/tuning.js';

const levelOf = (rows: string) => readLevel(rows.replaceAll('/', '\n'));
const gameOn = async (rows: string) => new DefenceGame(await levelOf(rows));

function stepUntil(game: DefenceGame, isDone: () => boolean) {
  let steps = 0;
  for (; !isDone(); steps++) {
    if (steps > 100_000) throw new Error('The game is stuck');
    game.step();
  }
  return steps;
}

function playOut(game: DefenceGame, spend = () => {}) {
  while (game.phase === 'building') {
    spend();
    game.startWave();
    stepUntil(game, () => game.phase !== 'wave');
  }
  return game;
}

/** Builds sixteen towers, each where it keeps creeps longest under fire, and then upgrades them. */
function spendWell(game: DefenceGame) {
  const { field, spawns, layout, level } = game.maze;
  const exposure = (spawn: Point) => {
    const way = field.pathFrom(spawn).map((cell) => layout.toPixel(cell));
    return [...game.towers].flatMap((tower) => way.filter((at) => distance(at, tower.at) < 2 * TILE)).length;
  };
  const tryOut = (cell: Point) => {
    if (game.build(cell, 'bolt')) return -1;
    const worth = spawns.reduce((product, spawn) => product * (1 + exposure(spawn)), 1);
    game.sell(game.towerAt(cell)!);
    return worth;
  };
  while (game.towers.size < 16) {
    const way = spawns.flatMap((spawn) => field.pathFrom(spawn));
    const cells = way
      .flatMap((cell) => [cell, level.grid.neighbour(cell, 'south-east') ?? cell])
      .filter((cell) => !game.towerAt(cell));
    const worths = cells.map(tryOut);
    const kind = game.towers.size % 6 === 5 ? 'cannon' : 'bolt';
    if (game.build(cells[worths.indexOf(Math.max(...worths))], kind)) return;
  }
  for (const { cell, kind } of [...game.towers, ...game.towers]) game.build(cell, kind);
}

describe.each(LEVELS)('$name', (level) => {
  it('is won with well-placed towers', () => {
    const game = new DefenceGame(level);
    expect(playOut(game, () => spendWell(game))).toMatchObject({ phase: 'won', wave: WAVES.length });
  });

  it('is lost with no towers, or with only the first few', () => {
    expect(playOut(new DefenceGame(level))).toMatchObject({ phase: 'lost', lives: 0, wave: 2 });
    const game = new DefenceGame(level);
    spendWell(game);
    expect(playOut(game).phase).toBe('lost');
  });

  it('plays the same from a link or a file, and is left as it was', async () => {
    const saved = stringifyLevel(level);
    const outcomes = [level, unpackLevel(packLevel(level)), await readLevel(saved)].map((copy) => {
      const game = new DefenceGame(copy);
      spendWell(game);
      const { wave, gold } = playOut(game);
      return { wave, gold };
    });
    expect(outcomes.slice(1)).toEqual([outcomes[0], outcomes[0]]);
    expect(stringifyLevel(level)).toBe(saved);
  });
});

describe('building', () => {
  it('refuses to seal the exit, and charges nothing', async () => {
    const game = await gameOn('S.G/...');
    expect(game.build({ x: 1, y: 0 }, 'bolt')).toBeUndefined();
    expect(game.build({ x: 1, y: 1 }, 'bolt')).toMatch(/seal/);
    expect([game.towers.size, game.gold]).toEqual([1, STARTING.gold - 10]);
    game.sell(game.towerAt({ x: 1, y: 0 })!);
    expect(game.gold).toBe(STARTING.gold);
    expect(game.build({ x: 1, y: 1 }, 'bolt')).toBeUndefined();
  });

  it('refuses to trap a creep, or to build on one', async () => {
    const game = await gameOn('S........G/.########./..........');
    game.startWave();
    stepUntil(game, () => [...game.creeps][0]?.to.x === 3);
    expect(game.build({ x: 3, y: 0 }, 'bolt')).toMatch(/in the way/);
    expect(game.build({ x: 7, y: 0 }, 'bolt')).toBeUndefined();
    for (const creep of [...game.creeps].slice(1)) game.creeps.delete(creep);
    expect(game.build({ x: 1, y: 0 }, 'bolt')).toMatch(/trap/);
  });

  it('upgrades twice, builds on walls, and refuses the ends, the outside and a debt', async () => {
    const game = await gameOn('S.G/###');
    const wall = { x: 1, y: 1 };
    expect([1, 2, 3, 4].map(() => game.build(wall, 'bolt'))).toEqual([
      undefined,
      undefined,
      undefined,
      expect.stringMatching(/fully/),
    ]);
    expect(game.build({ x: 0, y: 0 }, 'bolt')).toMatch(/stay clear/);
    expect(game.build({ x: 3, y: 0 }, 'bolt')).toMatch(/off the map/);
    expect(game.build({ x: 0, y: 1 }, 'cannon')).toBe('That costs 35 gold, and you have 30.');
  });

  it('leaves every creep and spawn a way out, whatever is built and sold during a wave', async () => {
    const level = await levelOf('S..3../.#..../...#../S....G');
    level.diagonals = 'no-corner-cutting';
    const judge = finderFor(level);
    const move = fc.record({ x: fc.nat(5), y: fc.nat(3), wait: fc.nat(40) });
    fc.assert(
      fc.property(fc.array(move, { minLength: 25, maxLength: 40 }), (moves) => {
        const game = new DefenceGame(level);
        game.gold = game.lives = 1000;
        for (const { x, y, wait } of moves) {
          game.startWave();
          for (let step = 0; step < wait; step++) game.step();
          const tower = game.towerAt({ x, y });
          if (tower) game.sell(tower);
          else game.build({ x, y }, 'frost');
          const blockers = [...game.towers].map(({ cell }) => cell);
          for (const from of [...game.maze.spawns, ...[...game.creeps].map(({ to }) => to)]) {
            expect(judge.find(from, game.maze.exits, { blockers }).status).toBe('found');
          }
        }
      }),
      { seed: 9, numRuns: 40 },
    );
  });
});

describe('a tap on a tower', () => {
  const [wall, other] = [1, 2].map((x) => ({ x, y: 1 }));

  it('shows the price of an upgrade, and only the next one pays it', async () => {
    const builder = new Builder(await gameOn('S.G/###'));
    const shown = [1, 2, 3, 4].map(() => {
      builder.use('bolt', wall);
      return [builder.defence.gold, builder.selected && builder.priceTag(builder.selected)];
    });
    expect(shown).toEqual([
      [90, undefined],
      [90, 'Upgrade: 20 gold'],
      [70, 'Upgrade: 40 gold'],
      [30, 'Fully upgraded'],
    ]);
    expect(builder.offer('bolt', builder.selected!)).toMatch(/fully upgraded/);
  });

  it('takes no gold after a tap elsewhere, and says when there is too little', async () => {
    const builder = new Builder(await gameOn('S.G/###'));
    for (const cell of [wall, wall, other, wall, other]) builder.use('cannon', cell);
    expect(builder.defence.gold).toBe(30);
    expect(builder.offer('cannon', builder.selected!)).toBe('An upgrade costs 70 gold, and you have 30.');
    builder.use('sell', other);
    expect([builder.defence.gold, builder.selected]).toEqual([65, undefined]);
  });
});

describe('creeps', () => {
  it.each([
    [undefined, '0,0 0,1 1,1 2,1 2,0'],
    ['no-corner-cutting', '0,0 1,1 2,0'],
  ])('go round dear ground as the level’s rule for diagonals allows: %s', async (diagonals, path) => {
    const { field, spawns } = new DefenceGame({ ...(await levelOf('S9G/...')), diagonals }).maze;
    expect(field.pathFrom(spawns[0]).map(({ x, y }) => `${x},${y}`)).toEqual(path.split(' '));
  });

  it('take as long over a cell as it costs', async () => {
    const game = await gameOn('S.4.G');
    game.startWave();
    game.step();
    const [creep] = game.creeps;
    const [floor, mud] = [2, 3].map((x) => stepUntil(game, () => creep.to.x === x));
    expect(mud / floor).toBeCloseTo(4, 0);
  });

  it('take a link that costs nothing', async () => {
    const level = await levelOf('S.#.G');
    level.grid.addLink({ x: 1, y: 0 }, { x: 3, y: 0 }, { cost: 0 });
    expect(playOut(new DefenceGame(level)).phase).toBe('lost');
  });
});

describe('a level that cannot be played', () => {
  const marked = (grid: Grid, goalX: number) =>
    createLevel(grid, {
      markers: [
        { name: 'Start', x: 0, y: 0 },
        { name: 'Exit', x: goalX, y: 0 },
      ],
    });

  it.each([
    ['..G', /no spawn/],
    ['S..', /no goal/],
    ['S#G', /No way leads from the spawn at \(0, 0\)/],
    [`S${'.'.repeat(99)}G`, /101 by 1 cells, and the most is 100/],
  ])('says why: case %#', async (rows, reason) => {
    await expect(gameOn(rows)).rejects.toThrow(reason);
  });

  it('names a marker that is in the wrong place', () => {
    expect(() => new DefenceGame(marked(Grid.fromText('..#'), 2))).toThrow(
      'The goal at (2, 0) is inside a wall',
    );
    expect(() => new DefenceGame(marked(Grid.fromText('...'), 0))).toThrow(/no ground between/);
  });
});
