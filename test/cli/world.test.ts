import { expect, test } from 'vitest';
import { entity, floorsOf, ldtkLevel, project, thing } from '../formats/world-samples.js';
import { example, pathwright } from './running.js';

const valley = example('levels/valley/valley.world');

const castle = project({
  worldLayout: 'Free',
  levels: [
    ldtkLevel('Hall', '.1./...', { worldX: 160 }, [
      entity('Player', 0, 0),
      entity('Exit', 2, 0),
      entity('Chest', 0, 1),
    ]),
    ldtkLevel('Yard', '1../...', { worldX: 208 }, [entity('Stairs', 2, 1, { up: 'Stairs 0,0' })]),
    ldtkLevel('Tower', '..1', { worldX: 240, worldDepth: 1 }, [
      entity('Stairs', 0, 0),
      entity('Chest', 1, 0),
      entity('Bell', 1, 0),
    ]),
  ],
});

async function json(args: string, input: string) {
  return JSON.parse((await pathwright([...args.split(' '), '--json'], { input })).out);
}

test('find draws a path floor by floor, with a letter for each change of floor', async () => {
  const { status, out } = await pathwright(['find', valley]);
  expect(status).toBe(0);
  expect(out.replace(/ +$/gm, '').replace(/\d+ expanded/, 'some expanded')).toMatchInlineSnapshot(`
    "valley: 3 levels on 2 floors; walls: tile property "collides", cells with no tile, as in grid-engine

    Floor 0 (ground): farm, river/ground, from 0,0,0
    ##########
    #S..#....#
    #**.#.44.######~~~######
    #.**#.44.##....~~~.....#
    #..**********A.~~~.B***#
    #........##....~~~..#.*#
    ###########....~~~..#.G#
              #####~~~######

    Floor 1 (bridge): river/bridge, from 0,3,1
                #########
                #.A***B.#
                #########

    Path from farm/Player (1,1,0) to river/ground/Mill (22,6,0): cost 26, 26 steps, some expanded
    Through farm, river/ground, river/bridge, river/ground
    A: transition from 13,4,0 to 14,4,1, cost 1
    B: transition from 18,4,1 to 19,4,0, cost 1
    "
  `);
});

test('a floor that is too wide is drawn level by level, or as one overview if that would take many pictures', async () => {
  const levels = [...'ABCDE'].map((name) => ldtkLevel(name, `${'.'.repeat(30)}/1${'.'.repeat(29)}`));
  const setting = {
    input: project({ worldLayout: 'LinearHorizontal', levels }),
    columns: 40,
    env: { NO_COLOR: '1' },
  };
  const drawn = async (to: string) => (await pathwright(['find', '--from', '0,0', '--to', to], setting)).out;
  expect((await drawn('B/5,0')).match(/^Floor.*/gm)).toEqual([
    'Floor 0: A, from 0,0,0',
    'Floor 0: B, from 30,0,0',
  ]);
  expect(await drawn('E/5,0')).toMatch(/Floor 0: A, B, C, D, E, from 0,0,0\n.*\nAn overview/);
});

test('a project stands for its first level while the places are in it', async () => {
  expect((await json('find', castle)).path.at(-1)).toEqual({ x: 2, y: 0 });
  expect((await json('find --to Chest', castle)).path.at(-1)).toEqual({ x: 0, y: 1 });
  expect(await json('info', castle)).toMatchObject({ name: 'Hall', levels: ['Hall', 'Yard', 'Tower'] });
  const alone = await pathwright(['find', '--level', 'Hall', '--to', 'Bell'], { input: castle });
  expect(alone.status).toBe(2);
  const stuck = await pathwright(['find', '--block', '1,1'], { input: castle });
  expect(stuck.err).toContain('only Hall was searched; --world');
});

test.each([
  ['--to Bell', 8],
  ['--to tower/Chest', 8],
  ['--to Tower/1,0', 8],
  ['--to 16,0,1', 8],
  ['--from 2,1 --to Bell', 5],
  ['--world --from 12,1 --to Bell', 5],
  ['--to Bell --link Player:Tower/Stairs=2', 3],
  ['--to Bell --within 1', 7],
])('find %s joins the levels', async (args, cost) => {
  expect(await json(`find ${args}`, castle)).toMatchObject({ status: 'found', cost });
});

test('floors are joined by the transitions of the map, or of a flag', async () => {
  const floors = { ground: '11211', bridge: '.111.' };
  const ends = [thing('Spawn', 0, 0), thing('Goal', 4, 0)];
  const steps = [
    thing('', 1, 0, { from: 'ground', to: 'bridge' }),
    thing('', 4, 0, { from: 'bridge', to: 'ground' }),
  ];
  const crossed = { cost: 4, levels: ['ground', 'bridge', 'ground'] };
  expect(await json('find', floorsOf(floors, [...ends, ...steps]))).toMatchObject(crossed);
  const bare = floorsOf(floors, ends);
  expect(await json('find', bare)).toMatchObject({ status: 'unreachable' });
  expect(
    await json('find --transition 1,0:ground:bridge --transition 4,0:bridge:ground', bare),
  ).toMatchObject(crossed);
});

test('info lists the levels, and which markers the spawn can reach', async () => {
  const { levels, markers } = await json('info --world', castle.replace('"Stairs 0,0"', '"lost"'));
  expect(levels[1]).toMatchObject({
    name: 'Yard',
    x: 13,
    y: 0,
    z: 0,
    width: 3,
    height: 2,
    neighbours: ['Hall'],
  });
  expect(markers.filter(({ reached }) => !reached).map(({ level }) => level)).toEqual([
    'Tower',
    'Tower',
    'Tower',
  ]);
  expect((await pathwright(['info', valley])).out).toMatch(/Mill +goal +river\/ground +22,6,0 +yes/);
});

test.each([
  [['find', valley, '--to', 'Mil'], 'or a marker: "farm/Player"'],
  [['find', valley, '--to', 'lake/1,1'], 'the levels are "farm", "river/ground"'],
  [['find', valley, '--to', '12,0,0'], 'which is in no level'],
  [['find', valley, '--to', '1.5,1'], 'between cells'],
  [['find', valley, '--mesh'], '--mesh does not apply to a world'],
  [['find', valley, '--transition', '1,1:ground'], 'X,Y:FLOOR:FLOOR'],
  [['render', valley], 'this is a Tiled world; give it to find or info'],
])('a bad call is refused, case %#', async (args, message) => {
  const { status, err } = await pathwright(args);
  expect(err).toContain(message);
  expect(status).toBe(2);
});
