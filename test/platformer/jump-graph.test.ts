import fc from 'fast-check';
import { Follower, JumpGraph, PlatformMap } from 'pathwright/platformer';
import { describe, expect, it } from 'vitest';
import { chaserOn } from '../../examples/platformer/chaser.js';
import { generateLevel } from '../../examples/platformer/generator.js';
import { simulate } from './reference.js';

const [WIDTH, HEIGHT] = [9, 8];
const tile = fc.constantFrom(
  ...Array(10).fill('empty'),
  'solid',
  'solid',
  'solid',
  'one-way',
  'ladder',
  'ladder',
  'hazard',
);
const maps = fc
  .array(tile, { minLength: WIDTH * HEIGHT, maxLength: WIDTH * HEIGHT })
  .map((tiles) => new PlatformMap(WIDTH, HEIGHT, (x, y) => tiles[y * WIDTH + x]));
const cells = fc.record({ x: fc.nat(WIDTH - 1), y: fc.nat(HEIGHT - 1) });
const characters = fc
  .record({
    speed: fc.constantFrom(3, 6, 7.3, 20),
    jumpHeight: fc.constantFrom(0, 1, 2.5, 4),
    minJumpHeight: fc.constantFrom(0.5, 4),
    gravity: fc.constantFrom(23, 60, 141),
    fallSpeed: fc.constantFrom(9, Infinity),
    climbSpeed: fc.constantFrom(0, 4, 7),
    dropsThrough: fc.boolean(),
    width: fc.constantFrom(0.4, 0.8, 1, 1.5),
    height: fc.constantFrom(0.6, 1, 1.8),
    frameRate: fc.constantFrom(20, 60),
  })
  .map((character) => ({
    ...character,
    minJumpHeight: Math.min(character.minJumpHeight, character.jumpHeight),
  }));

const WALKER = { speed: 6, jumpHeight: 3, gravity: 40 };

/** The kinds of move from S to G, with runs of one kind merged. Rows are separated by slashes. */
function movesOn(text: string, character = {}) {
  const rows = text.split('/');
  const at = (marker: string) => {
    const y = rows.findIndex((row) => row.includes(marker));
    return { x: rows[y].indexOf(marker), y };
  };
  const graph = new JumpGraph(PlatformMap.fromText(rows.join('\n')), { ...WALKER, ...character });
  const { status, edges } = graph.find(at('S'), at('G'));
  const kinds = edges.map((edge) => edge.data.kind).filter((kind, i, all) => kind !== all[i - 1]);
  return status === 'found' ? kinds.join(' ') : status;
}

describe('JumpGraph', () => {
  it.each([
    ['a floor', 'S..G/####', {}, 'walk'],
    ['a gap', 'S....G/#....#', {}, 'jump'],
    ['a gap that is too wide', 'S......G/#......#', {}, 'unreachable'],
    ['a gap, with no jump', 'S.G/#.#', { jumpHeight: 0 }, 'unreachable'],
    ['a ledge exactly as high as the jump', '.G/.#/.#/S#/##', {}, 'jump'],
    ['a higher ledge', '.G/.#/.#/.#/S#/##', {}, 'unreachable'],
    ['a drop', 'S./#./#./#./#G/##', {}, 'fall'],
    ['a niche under the ledge', 'S./#./G./#.', { jumpHeight: 0 }, 'fall'],
    ['a block overhead', 'G./#./../S./#.', {}, 'jump'],
    ['up through a platform', 'G/=/S/#', {}, 'jump'],
    ['down through a platform', 'S/=/G/#', {}, 'fall'],
    ['a platform that holds', 'S/=/G/#', { dropsThrough: false }, 'unreachable'],
    ['up a ladder', '.G/H#/H#/HS/##', { jumpHeight: 0 }, 'walk climb walk'],
    ['down a ladder', 'S/H/H/G/#', { jumpHeight: 0 }, 'climb fall'],
    ['a ladder out of reach of the ground', 'G/H/H/H/H/./S/#', {}, 'jump climb'],
    ['a ladder, for one that cannot climb', 'G/H/H/H/H/S/#', { climbSpeed: 0 }, 'unreachable'],
    ['spikes', 'S^G/###', {}, 'jump'],
    ['spikes overhead', '^^^/.../.../S.G/#.#', {}, 'unreachable'],
    ['spikes overhead, with a low jump', '^^^/.../.../S.G/#.#', { minJumpHeight: 1 }, 'jump'],
    ['a low passage', '###/.#./S.G/###', { height: 1.8 }, 'unreachable'],
  ])('handles %s', (_, text, character, expected) => {
    expect(movesOn(text, character)).toBe(expected);
  });

  it('has only edges that work in an independent simulation', () => {
    const counts = { walk: 0, fall: 0, jump: 0, climb: 0 };
    fc.assert(
      fc.property(maps, characters, (map, character) => {
        for (const edge of new JumpGraph(map, character).edges()) {
          expect(simulate(map, character, edge), JSON.stringify(edge.from)).toEqual(edge.to);
          expect(edge.cost).toBe(edge.data.controls.length);
          counts[edge.data.kind]++;
        }
      }),
      { seed: 1, numRuns: 150 },
    );
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(200);
  });

  it('finds the quickest route between edits, as Dijkstra does on a fresh graph', () => {
    const edits = fc.array(fc.tuple(cells, tile, fc.nat(), fc.nat()), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(maps, characters, edits, (map, character, changes) => {
        const graph = new JumpGraph(map, character);
        for (const [cell, kind, first, second] of changes) {
          map.setTile(cell, kind);
          const edges = new JumpGraph(map, character).edges();
          if (edges.length === 0) continue;
          const { from } = edges[first % edges.length];
          const { to } = edges[second % edges.length];
          const costs = new Map([[from, 0]]);
          for (const open = new Set([from]); open.size > 0;) {
            const node = [...open].reduce((a, b) => (costs.get(a)! <= costs.get(b)! ? a : b));
            open.delete(node);
            for (const edge of edges.filter((edge) => edge.from === node)) {
              if (costs.get(node)! + edge.cost >= (costs.get(edge.to) ?? Infinity)) continue;
              costs.set(edge.to, costs.get(node)! + edge.cost);
              open.add(edge.to);
            }
          }
          expect(graph.find(from, to).cost).toBe(costs.get(to) ?? Infinity);
        }
      }),
      { seed: 2, numRuns: 60 },
    );
  });

  it('rebuilds only near an edit, and ends as a fresh graph would', () => {
    const { map } = generateLevel(3, { extras: 1 });
    const graph = new JumpGraph(map, WALKER);
    const last = graph.edges().at(-1);
    for (let x = 3; x < 30; x += 5) {
      map.setTile({ x, y: 13 + (x % 4) }, x % 2 ? 'solid' : 'one-way');
      expect(JSON.stringify(graph.edges())).toBe(JSON.stringify(new JumpGraph(map, WALKER).edges()));
    }
    expect(graph.edges().at(-1)).toBe(last);
  });

  it('gives the closest approach, and the cell under a position', () => {
    const graph = new JumpGraph(PlatformMap.fromText('............\n............\n###........#'), WALKER);
    const result = graph.find({ x: 0, y: 1 }, { x: 11, y: 1 }, { closest: true });
    expect([result.status, result.path.at(-1)]).toEqual(['partial', { x: 2, y: 1 }]);
    expect(graph.find({ x: 0, y: 1 }, { x: 0, y: 2 }).status).toBe('unreachable');
    expect(graph.cellUnder({ x: 1.2, y: -3 })).toEqual({ x: 1, y: 1 });
    expect(graph.cellUnder({ x: 3.2, y: 2 })).toEqual({ x: 2, y: 1 });
    expect(graph.cellUnder({ x: 5, y: 1 })).toBeUndefined();
  });

  it('names a bad argument', () => {
    const map = PlatformMap.fromText('..\n##');
    expect(() => new JumpGraph(map, { ...WALKER, jumpHeight: 96 })).toThrow('jumpHeight is 96');
    expect(() => new JumpGraph(map, { ...WALKER, gravity: 0 })).toThrow('gravity is 0');
    expect(() => new JumpGraph(map, { ...WALKER, jump: 3 })).toThrow('unknown option "jump"');
    expect(() => new JumpGraph('..', WALKER)).toThrow('expected a PlatformMap');
    expect(() => new JumpGraph(map, WALKER).find({ x: 0.5, y: 0 }, { x: 1, y: 0 })).toThrow('from.x is 0.5');
  });
});

describe('Follower', () => {
  it.each([1, 2, 3])('crosses generated level %i in the frames that its route costs', (seed) => {
    const level = generateLevel(seed);
    const chaser = chaserOn(level);
    const { graph } = chaser;
    const { cost } = graph.find(graph.cellUnder(level.start)!, graph.cellUnder(level.goal)!);
    for (let frame = 0; frame < cost; frame++) chaser.step(level.goal);
    expect(chaser.body.x).toBeCloseTo(level.goal.x, 5);
    expect(chaser.body.y).toBeCloseTo(level.goal.y, 5);
    expect(chaser.edges).toEqual([]);
  });

  it('has clones that go on just as it would, and leave it as it was', () => {
    const level = generateLevel(1);
    const [plain, original] = [chaserOn(level), chaserOn(level)];
    let clone = original;
    for (let frame = 0; frame < 400; frame++) {
      const target = frame < 250 ? level.goal : level.start;
      clone.clone().step(level.start);
      clone = clone.clone();
      expect(clone.step(target)).toEqual(plain.step(target));
    }
    expect([original.body.x, original.edges]).toEqual([level.start.x, []]);
  });

  it('falls to the ground first, and turns round when its target moves', () => {
    const graph = new JumpGraph(PlatformMap.fromText('.......\n.......\n###..##'), WALKER);
    const follower = new Follower(graph, { x: 1, y: 0 });
    for (const x of [6.5, 0.5]) {
      for (let frame = 0; frame < 150; frame++) follower.step({ x, y: 2 });
      expect(follower.body.x).toBeCloseTo(x);
    }
  });

  it('gives up a jump whose landing is taken away during the run-up, and goes on when it is back', () => {
    const map = PlatformMap.fromText('.......\n#.....#');
    const follower = new Follower(new JumpGraph(map, WALKER), { x: 0, y: 0 });
    const run = (frames: number) =>
      Array.from({ length: frames }, () => follower.step({ x: 6.5, y: 1 })).at(-1);
    expect(run(2)).toMatchObject({ x: expect.closeTo(0.7), footing: 'ground' });
    map.setTile({ x: 6, y: 1 }, 'empty');
    expect(run(100)).toMatchObject({ x: expect.closeTo(0.5), y: 1 });
    map.setTile({ x: 6, y: 1 }, 'solid');
    expect(run(100)).toMatchObject({ x: expect.closeTo(6.5), y: 1 });
  });
});

it('gives the bodies along each edge, from rest in its first cell to rest in its last', () => {
  const graph = new JumpGraph(generateLevel(1, { extras: 0 }).map, WALKER);
  expect(graph.edges().length).toBeGreaterThan(100);
  for (const edge of graph.edges()) {
    const bodies = graph.bodiesAlong(edge);
    expect(bodies).toHaveLength(edge.data.controls.length + 1);
    expect(bodies[0]).toMatchObject({ x: edge.from.x + 0.5, y: edge.from.y + 1 });
    expect(bodies.at(-1)).toMatchObject({
      x: expect.closeTo(edge.to.x + 0.5),
      y: expect.closeTo(edge.to.y + 1),
    });
  }
});
