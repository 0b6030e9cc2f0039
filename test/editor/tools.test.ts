import { createLevel } from 'pathwright/formats';
import { HexGrid } from 'pathwright/hex';
import { describe, expect, it } from 'vitest';
import { levelDataOf, WALL } from '../../apps/editor/level/level-data.js';
import { editorOn, rowsOf, settled, levelDataFrom, use } from './harness.js';

const open = () => editorOn(levelDataFrom('S..../...../....G'));

describe('painting', () => {
  it('undoes a whole stroke at once, and records none that changed nothing', () => {
    const editor = open();
    use(editor, 'brush', [2, 0], [2, 1], [2, 9]);
    use(editor, 'brush', [2, 1]);
    expect(rowsOf(editor)).toBe('..#../..#../..#..');
    editor.history.undo();
    expect(rowsOf(editor)).toBe('...../...../.....');
  });

  it('keeps only the last shape of a dragged rectangle or line', () => {
    const editor = open();
    use(editor, 'rectangle', [1, 0], [4, 2], [2, 1]);
    use(editor, 'line', [0, 2], [4, 0], [2, 2]);
    expect(rowsOf(editor)).toBe('.##../.##../###..');
  });

  it('picks, fills and erases', () => {
    const editor = editorOn(levelDataFrom('~#./.#.'));
    use(editor, 'pick', [0, 0]);
    use(editor, 'fill', [2, 0]);
    use(editor, 'erase', [1, 1]);
    expect(rowsOf(editor)).toBe('~#~/..~');
  });

  it('spreads a large fill over frames, as one stroke that the next edit waits for', () => {
    const editor = editorOn(levelDataOf(createLevel(new HexGrid(600, 600))), { settings: { live: false } });
    const { history } = editor;
    const walls = () => history.levelData.value.cells.filter((terrain) => terrain === WALL).length;
    use(editor, 'fill', [0, 0]);
    expect([history.isStroking.value, walls() < 360_000]).toEqual([true, true]);
    use(editor, 'erase', [5, 5]);
    expect([walls(), history.past.value.length]).toEqual([359_999, 2]);
  });

  it('finishes a large fill before the level is saved or shared', () => {
    const editor = editorOn(levelDataOf(createLevel(new HexGrid(600, 600))), { settings: { live: false } });
    use(editor, 'fill', [0, 0]);
    expect(editor.history.finished().cells.every((terrain) => terrain === WALL)).toBe(true);
  });

  it('drags the Start and does not paint under it', () => {
    const editor = open();
    use(editor, 'brush', [0, 0], [1, 1], [-4, 1]);
    expect(editor.parts.value.markers[0]).toMatchObject({ x: 0, y: 1 });
    expect(rowsOf(editor)).not.toContain('#');
  });
});

describe('placing', () => {
  it('keeps to one Start and one End, and numbers other markers', () => {
    const editor = editorOn(levelDataFrom('....'));
    for (const [tool, x] of [
      ['start', 1],
      ['start', 0],
      ['end', 3],
      ['marker', 1],
      ['marker', 2],
    ])
      use(editor, tool, [x, 0]);
    expect(editor.parts.value.markers.map(({ name, x }) => `${name} ${x}`)).toEqual([
      'Start 0',
      'End 3',
      'Marker 1 1',
      'Marker 2 2',
    ]);
  });

  it('links by a drag or by two clicks, and erases a link without its ground', async () => {
    const editor = editorOn(levelDataFrom('S~#.#.G'));
    use(editor, 'link', [1, 0], [3, 0]);
    use(editor, 'link', [3, 0]);
    use(editor, 'link', [5, 0]);
    expect((await settled(editor)).outcomes[0].cost).toBe(8);
    use(editor, 'erase', [1, 0]);
    expect([editor.parts.value.links.length, rowsOf(editor)]).toEqual([1, '.~#.#..']);
  });

  it('links two cells only once, from either end', () => {
    const editor = open();
    use(editor, 'link', [1, 0], [3, 0]);
    use(editor, 'link', [1, 0], [3, 0]);
    use(editor, 'link', [3, 0], [1, 0]);
    expect([editor.parts.value.links.length, editor.history.past.value.length]).toEqual([1, 1]);
  });

  it('drags whichever End the End tool is pressed on', () => {
    const editor = editorOn(levelDataFrom('G.G.'));
    use(editor, 'end', [2, 0], [3, 0]);
    expect(editor.parts.value.markers.map(({ x }) => x)).toEqual([0, 3]);
  });

  it('points one-way cells along a drag, and turns one with each click', async () => {
    const editor = editorOn(levelDataFrom('S..G'));
    use(editor, 'oneWay', [2, 0], [1, 0]);
    expect(editor.parts.value.oneWayCells.map(({ headings }) => headings)).toEqual([['west'], ['west']]);
    expect((await settled(editor)).outcomes[0].status).toBe('unreachable');
    for (const x of [1, 1, 2, 2, 2]) use(editor, 'oneWay', [x, 0]);
    expect(editor.parts.value.oneWayCells).toEqual([{ at: { x: 2, y: 0 }, headings: ['east'] }]);
  });

  it('builds a graph, and removes a waypoint with its edges', async () => {
    const editor = editorOn(levelDataFrom('S..../...../....G'), { settings: { mode: 'waypoints' } });
    for (const cell of [
      [0, 0],
      [4, 0],
      [4, 2],
    ])
      use(editor, 'waypoint', cell);
    use(editor, 'edge', [0, 0], [4, 0]);
    use(editor, 'edge', [4, 0], [4, 2]);
    use(editor, 'edge', [4, 2], [4, 0]);
    expect([editor.parts.value.waypoints.edges.length, (await settled(editor)).outcomes[0].cost]).toEqual([
      2, 6,
    ]);
    use(editor, 'removeWaypoint', [4, 0]);
    expect((await settled(editor)).outcomes[0].why).toBe('No edges lead from waypoint 1 to waypoint 3.');
  });

  it('draws an obstacle that the path on the mesh goes round', async () => {
    const editor = editorOn(levelDataFrom('...../...../S...G/...../.....'), { settings: { mode: 'mesh' } });
    for (const cell of [
      [2, 1],
      [2, 4],
      [3, 4],
      [2, 1],
    ])
      use(editor, 'obstacle', cell);
    expect((await settled(editor)).outcomes[0].cost).toBeCloseTo(2 * Math.sqrt(5));
    use(editor, 'removeObstacle', [2, 4]);
    expect((await settled(editor)).outcomes[0].cost).toBe(4);
  });
});

describe('undo in an unfinished obstacle', () => {
  it('takes the last corner, which redo brings back', () => {
    const editor = editorOn(levelDataFrom('....../....../......'), { settings: { mode: 'mesh' } });
    const { toolbox } = editor;
    const corners = (...cells) => cells.forEach((cell) => use(editor, 'obstacle', cell));
    const state = () => [
      toolbox.parts.obstacles.length,
      toolbox.pending.value.map(({ x }) => x - 0.5).join(''),
    ];
    const after = (...commands) => commands.map((command) => (toolbox[command](), state()));
    corners([0, 0], [1, 0], [1, 1], [0, 0], [3, 0], [5, 0], [4, 2]);
    expect(after('undo', 'undo', 'redo')).toEqual([
      [1, '35'],
      [1, '3'],
      [1, '35'],
    ]);
    corners([2, 2]);
    expect([toolbox.canRedo, ...after('redo')]).toEqual([false, [1, '352']]);
    expect(after('undo', 'undo', 'undo', 'undo', 'redo').slice(2)).toEqual([
      [1, ''],
      [0, ''],
      [1, ''],
    ]);
  });

  it('is offered before the first stroke, and for the first end of a link too', () => {
    const editor = open();
    use(editor, 'link', [1, 1]);
    expect(editor.toolbox.canUndo).toBe(true);
    editor.toolbox.undo();
    expect([editor.toolbox.pending.value, editor.toolbox.canUndo]).toEqual([[], false]);
  });
});
