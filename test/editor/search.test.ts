import fc from 'fast-check';
import { cornersOf, pathCost } from 'pathwright';
import { finderFor } from 'pathwright/formats';
import { HexGrid } from 'pathwright/hex';
import { describe, expect, it } from 'vitest';
import { sampleLevelData } from '../../apps/editor/level/sample.js';
import { levelOf } from '../../apps/editor/level/level-data.js';
import { listingOf } from '../../apps/editor/search/messages.js';
import { WHY } from '../../apps/editor/search/tiles.js';
import { DEFAULT_SETTINGS, readSettings, writeSettings } from '../../apps/editor/search/settings.js';
import { CLOSED, Playhead, OPEN } from '../../apps/editor/search/timeline.js';
import { editorOn, settled, levelDataFrom, use, withDiagonals } from './harness.js';

describe('the response', () => {
  it('is that of a fresh finder after any strokes, whether or not they wait for it', async () => {
    const cell = fc.tuple(fc.nat(29), fc.nat(19));
    const stroke = fc.tuple(
      fc.constantFrom('brush', 'line', 'erase', 'link', 'oneWay', 'end'),
      fc.nat(4),
      cell,
      cell,
      fc.boolean(),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(stroke, { maxLength: 6 }), async (strokes) => {
        const editor = editorOn(sampleLevelData());
        for (const [tool, terrain, from, to, waits] of strokes) {
          editor.toolbox.terrain.value = terrain;
          use(editor, tool, from, to);
          if (waits) await settled(editor);
        }
        const level = levelOf(editor.history.levelData.value);
        const { cost } = finderFor(level, { algorithm: 'dijkstra' }).find(...level.markers);
        expect((await settled(editor)).outcomes[0].cost).toBeCloseTo(cost, 9);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it.each([
    ['S.#G', {}, WHY.separate],
    ['S...G/.....', { bodyWidth: 2 }, WHY.tightEnd],
    ['S.#G./.....', { bodyWidth: 2, bodyHeight: 2 }, WHY.tightWay],
    ['.#S/G#.', { bodyWidth: 2 }, WHY.tightStart],
    ['S..', {}, 'Place an End to see a path.'],
  ])('says why %s has no path', async (rows, settings, why) => {
    expect((await settled(editorOn(levelDataFrom(rows), { settings }))).outcomes[0].why).toBe(why);
  });

  it('shows the two regions, or that the End is blocked', async () => {
    const editor = editorOn(levelDataFrom('S.#.#G'));
    expect([...(await settled(editor)).overlay.zones]).toEqual([1, 1, 0, 0, 0, 2]);
    use(editor, 'end', [4, 0]);
    expect((await settled(editor)).outcomes[0].why).toBe(WHY.blockedEnd);
  });

  it.each([
    ['S#..G', 'stepped-out', WHY.steppedOut],
    ['S#.#G', 'unreachable', WHY.blockedStart],
  ])('says that the Start is blocked, on the first wall of %s', async (rows, status, why) => {
    const editor = editorOn(levelDataFrom(rows));
    use(editor, 'start', [1, 0]);
    const { outcomes, overlay } = await settled(editor);
    expect([outcomes[0].status, outcomes[0].why, overlay]).toEqual([status, why, undefined]);
  });

  it.each(['tiles', 'waypoints', 'mesh'])(
    'goes to the End that is nearest by path, in the %s mode',
    async (mode) => {
      const editor = editorOn(levelDataFrom('G#S..G/.#..../......'), { settings: { mode } });
      for (const x of [0, 2, 5]) use(editor, 'waypoint', [x, 0]);
      use(editor, 'edge', [2, 0], [5, 0]);
      expect((await settled(editor)).outcomes[0].cost).toBe(3);
    },
  );

  it.each([
    ['no-corner-cutting', 'length', 3 * Math.SQRT2, 11, 11],
    ['no-corner-cutting', 1, 3, 16, 16],
    ['no-corner-cutting', 'alternating', 4, 13, 13],
    ['no-corner-cutting', 2, 6, 10, 10],
    [undefined, 1, 6, 10, 11],
  ])(
    'counts diagonals under %s at %s, in the path, the range and the view',
    async (diagonals, diagonalCost, ...expected) => {
      const level = levelDataFrom('S.../..../..../...G');
      const shown = (overlay) =>
        settled(
          editorOn(diagonals ? withDiagonals(level) : level, {
            settings: { diagonalCost, overlay, range: 3, sight: 3 },
          }),
        );
      const [range, sight] = [await shown('range'), await shown('sight')];
      const count = ({ overlay }, zone) => overlay.zones.filter((each) => each === zone).length;
      expect([range.outcomes[0].cost, count(range, 1), count(sight, 0)]).toEqual(
        expected.map((value) => expect.closeTo(value)),
      );
    },
  );

  it.each([
    [{}, '00111'],
    [{ '#': false }, '00000'],
    [{ '#': false, '~': true, gone: true }, '00001'],
  ])('sees past the terrains that do not block sight: %o', async (opaque, shaded) => {
    const { overlay } = await settled(
      editorOn(levelDataFrom('S#.~.'), { settings: { overlay: 'sight', opaque } }),
    );
    expect(overlay.zones.join('')).toBe(shaded);
  });

  it.each(['tiles', 'mesh'])('passes over an End that is blocked, in the %s mode', async (mode) => {
    const editor = editorOn(levelDataFrom('G#S..G'), { settings: { mode } });
    use(editor, 'end', [1, 0]);
    expect((await settled(editor)).outcomes[0]).toMatchObject({ status: 'found', cost: 3 });
  });

  it('settles ties as asked', async () => {
    const level = levelDataFrom('S..../...../....G');
    const corners = async (ties) => {
      const { listing } = (await settled(editorOn(level, { settings: { ties } }))).outcomes[0];
      const path = [...listing.matchAll(/(\d+),\s(\d+)/g)].map(([, x, y]) => ({
        x: Number(x),
        y: Number(y),
      }));
      return cornersOf(finderFor(levelOf(level)), path).length - 2;
    };
    expect([await corners('straight'), await corners('few-turns')]).toEqual([4, 1]);
  });

  it.each([
    [{ turnCost: 3 }, true],
    [{ diagonalCost: 'alternating' }, true],
    [{ ties: 'few-turns' }, true],
    [{ turnCost: 3, algorithm: 'greedy' }, false],
  ])('has flow arrows that lead the cheapest way from the Start, with %o', async (settings, isOnScreen) => {
    const { overlay, outcomes } = await settled(
      editorOn(sampleLevelData(), { settings: { ...settings, overlay: 'flow' } }),
    );
    const level = levelOf(sampleLevelData());
    const follow = (cell) =>
      cell < 0 ? [] : [{ x: cell % 30, y: Math.floor(cell / 30) }, ...follow(overlay.arrows[cell])];
    const way = follow(15 * 30 + 2);
    const finder = finderFor(level, { ...settings, algorithm: 'dijkstra' });
    expect(pathCost(finder, way)).toBeCloseTo(finder.find(...level.markers).cost);
    expect(listingOf(way) === outcomes[0].listing).toBe(isOnScreen);
    const ends = [...overlay.arrows.keys()]
      .filter((cell) => overlay.zones[cell] > 0)
      .map((cell) => listingOf(follow(cell).slice(-1)));
    expect(new Set(ends)).toEqual(new Set([listingOf([level.markers[1]])]));
  });

  it('waits for Find path when it does not follow strokes', async () => {
    const editor = editorOn(levelDataFrom('S.G/...'), { settings: { live: false } });
    await editor.searchClient.refresh();
    use(editor, 'brush', [1, 0]);
    expect(await settled(editor)).toBeUndefined();
    await editor.searchClient.refresh();
    expect(editor.searchClient.response.value.outcomes[0].cost).toBe(4);
  });

  it('compares two algorithms', async () => {
    const { outcomes } = await settled(editorOn(levelDataFrom('S~G/...'), { settings: { compare: 'bfs' } }));
    expect(outcomes.map(({ cost }) => cost)).toEqual([4, 6]);
  });

  it('leaves out the settings that hexes do not take', async () => {
    const settings = { estimate: 'octile', bodyWidth: 2, smooth: true, turnCost: 1 };
    const [outcome] = (await settled(editorOn(levelDataFrom('S..G', HexGrid), { settings }))).outcomes;
    expect(outcome).toMatchObject({ cost: 3, length: 2 });
  });

  it.each([
    ['range', 'zones', [1, 1, 0, 0, 0]],
    ['sight', 'zones', [0, 0, 0, 0, 1]],
    ['regions', 'zones', [1, 1, 1, 0, 2]],
    ['flow', 'arrows', [1, 2, -1, -1, -1]],
    ['contours', 'zones', [11, 6, 1, 0, 0]],
  ])('has a %s overlay', async (overlay, field, expected) => {
    const response = await settled(editorOn(levelDataFrom('S.G#.'), { settings: { overlay, range: 1 } }));
    expect([...response.overlay[field]]).toEqual(expected);
  });
});

describe('replay', () => {
  it('shows each moment as the search had it, in any order', async () => {
    const { timeline, expanded } = (await settled(editorOn(sampleLevelData()))).outcomes[0];
    const level = levelOf(sampleLevelData());
    const search = finderFor(level, { algorithm: 'astar' }).begin(...level.markers, {
      watch: true,
    });
    search.finish();
    const playhead = new Playhead(600);
    for (const step of [expanded, 0, 1, 200, 17, 16, 300]) {
      playhead.seek(timeline, step);
      const expected = new Uint16Array(600);
      for (const { at, state, g } of search.nodes(step)) {
        expected[at.y * 30 + at.x] = state === 'open' ? OPEN : CLOSED;
        expect(timeline.g[playhead.events[at.y * 30 + at.x]]).toBeCloseTo(g, 4);
      }
      expect(playhead.states).toEqual(expected);
    }
  });

  it.each(['astar', 'dijkstra', 'bfs', 'greedy', 'auto'])(
    'has a step for each cell that %s is said to expand',
    async (algorithm) => {
      const { timeline, expanded } = (await settled(editorOn(sampleLevelData(), { settings: { algorithm } })))
        .outcomes[0];
      expect(timeline.steps.length - 1).toBe(expanded);
    },
  );

  it.each(['astar', 'dijkstra'])('shows %s closing cells in order of f', async (algorithm) => {
    const { states, g, h } = (await settled(editorOn(sampleLevelData(), { settings: { algorithm } })))
      .outcomes[0].timeline;
    const closed = [...states.keys()]
      .filter((event) => states[event] === CLOSED)
      .map((event) => g[event] + h[event]);
    expect(Math.max(...closed.slice(1).map((f, index) => closed[index] - f))).toBeLessThan(1e-4);
  });

  it('gives a greedy search its cost so far, and no f', async () => {
    const { timeline } = (
      await settled(editorOn(levelDataFrom('S~G'), { settings: { algorithm: 'greedy' } }))
    ).outcomes[0];
    expect([timeline.numbers, new Set(timeline.g)]).toEqual([['g', 'h'], new Set([0, 5, 6])]);
  });

  it('plays from the start, pauses, steps back, and stops at the end', async () => {
    const editor = editorOn(sampleLevelData());
    const { playback } = editor;
    await settled(editor);
    playback.toggle();
    playback.tick(0.5);
    playback.nudge(-1);
    playback.tick(0.5);
    expect([playback.step.value, playback.isPlaying.value]).toEqual([24, false]);
    playback.toggle();
    playback.tick(100);
    expect([playback.step.value, playback.isPlaying.value]).toEqual([Infinity, false]);
  });
});

describe('settings', () => {
  it.each([
    ['1.5', 1.5],
    ['alternating', 'alternating'],
    ['0.5', 'length'],
    ['cheap', 'length'],
  ])('read a diagonal cost of %s', (written, diagonalCost) => {
    expect(readSettings({ diagonalCost: written })).toEqual({ ...DEFAULT_SETTINGS, diagonalCost });
  });

  it('hold which terrains block sight', () => {
    const settings = { ...DEFAULT_SETTINGS, opaque: { '~': true } };
    expect(readSettings(writeSettings(settings))).toEqual(settings);
    for (const opaque of ['{', '{"~":1}', '{}']) expect(writeSettings(readSettings({ opaque }))).toEqual({});
  });

  it('come back from text, and fall back one by one', () => {
    const settings = { ...DEFAULT_SETTINGS, compare: 'dijkstra', turnCost: 0.5, smooth: true };
    expect(writeSettings(settings)).toEqual({ compare: 'dijkstra', turnCost: '0.5', smooth: 'true' });
    expect(
      readSettings({
        ...writeSettings(settings),
        algorithm: 'toString',
        bodyWidth: '1.5',
        weight: '',
        other: '1',
      }),
    ).toEqual(settings);
  });
});
