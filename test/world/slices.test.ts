import { Grid } from 'pathwright';
import { World, WorldFinder } from 'pathwright/world';
import { describe, expect, it } from 'vitest';

const at = (x, y, z = 0) => ({ x, y, z });

/** Endless ground on which the cells from -radius to radius are a lake, or else a walled yard. */
function groundWith(kind, radius) {
  const isWall = (gap) => (kind === 'lake' ? gap <= radius : gap === radius);
  const generate = ({ x, y }) => {
    const gapOf = (i) => Math.max(Math.abs(x + (i & 7)), Math.abs(y + (i >> 3)));
    return Grid.fromArray(
      Uint8Array.from({ length: 64 }, (_, i) => Number(isWall(gapOf(i)))),
      8,
    );
  };
  return new World({ chunkSize: 8, generate });
}

describe.each([
  ['the look round a goal', 'lake', { closest: true }, 'partial'],
  ['the check of a wide goal', 'lake', { within: 60 }, 'unreachable'],
  ['the look back from a goal', 'yard', {}, 'unreachable'],
])('%s', (_, kind, options, status) => {
  const begin = (world, more = {}) =>
    new WorldFinder(world, { algorithm: 'astar' }).begin(at(90, 0), at(0, 0), { ...options, ...more });

  it('is shared among slices, and counts the same however it is sliced, loaded or edited', () => {
    const expected = begin(groundWith(kind, 64)).finish();
    expect(expected.status).toBe(status);
    const world = groundWith(kind, 64);
    const search = begin(world).pin();
    for (let slice = 0; search.result === undefined; slice++) {
      const [before, size] = [search.expanded, 1 + (slice % 7)];
      const isWatched = slice < 300;
      const loaded = isWatched ? world.chunks.length : 0;
      if (search.step(size) === undefined && search.expanded !== before + size) expect.fail('A short slice');
      if (!isWatched) continue;
      expect(world.chunks.length - loaded).toBeLessThan(50);
      if (slice % 50 === 49) world.unload();
      if (slice === 20) world.paste(new Grid(70, 1), at(0, 0));
    }
    expect(search.result).toEqual(expected);
    expect(search.expanded).toBeGreaterThan(400);
  });

  it('stops at the budget', () => {
    const world = groundWith(kind, 64);
    const { status, expanded, path } = begin(world, { maxExpansions: 50 }).finish();
    expect([status, expanded, path.at(-1)]).toEqual(['exhausted', 50, options.closest && at(65, 0)]);
    expect(world.chunks.length).toBeLessThan(100);
  });
});

it('a pinned search that runs out of budget answers for the world as it was', () => {
  const world = groundWith('yard', 30);
  const begin = () => new WorldFinder(world).begin(at(50, 0), at(0, 0), { closest: true, maxExpansions: 20 });
  const [expected, search] = [begin().finish(), begin().pin()];
  search.step(1);
  world.setTerrain(expected.path[2], '#');
  expect(search.finish()).toEqual(expected);
});
