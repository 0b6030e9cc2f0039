import { describe, expect, it } from 'vitest';
import { createLevelData } from '../../apps/editor/level/create.js';
import { editorOn, levelDataFrom, use, withDiagonals } from './harness.js';

describe.each(['turns', 'free'])('agents (%s)', (pace) => {
  /** Drops an agent for each trip, which is a cell and perhaps a goal. */
  function dropped(levelData, trips, settings = {}) {
    const editor = editorOn(levelData, { settings: { live: false, ...settings } });
    editor.agentPreview.rewind(pace);
    for (const trip of trips) use(editor, 'agent', ...trip);
    return editor;
  }

  const placesOf = ({ agentPreview, toolbox }) =>
    agentPreview.agents.value
      .map(({ pixel }) => toolbox.geometry.layout.toCell(pixel))
      .map(({ x, y }) => `${x},${y}`);
  const statusesOf = ({ agentPreview }) => agentPreview.agents.value.map(({ status }) => status);

  /** Plays until play stops by itself, and gives the cells that the first agent passed. */
  async function playOut(editor) {
    const { agentPreview } = editor;
    const passed = new Set();
    agentPreview.isPlaying.value = true;
    for (let step = 0; step < 1000 && agentPreview.isPlaying.value; step++) {
      await agentPreview.step();
      passed.add(placesOf(editor)[0]);
    }
    expect([agentPreview.isPlaying.value, editor.notice.value]).toEqual([false, undefined]);
    return passed;
  }

  it('pass each other, come to rest at their goals, and can be sent back', async () => {
    const editor = dropped(levelDataFrom('S....../......./......G'), [
      [[0, 2]],
      [
        [6, 2],
        [0, 2],
      ],
    ]);
    await playOut(editor);
    expect(placesOf(editor)).toEqual(['6,2', '0,2']);
    editor.agentPreview.rewind();
    expect(placesOf(editor)).toEqual(['0,2', '6,2']);
  });

  it('all arrive in a maze, though one goes against the rest', async () => {
    const maze = createLevelData({
      name: '',
      kind: 'square',
      width: 21,
      height: 15,
      ground: 'maze',
      seed: 1,
    });
    const editor = dropped(maze, [
      [[1, 1]],
      [[3, 3]],
      [[5, 5]],
      [
        [19, 13],
        [1, 1],
      ],
    ]);
    await playOut(editor);
    expect(statusesOf(editor)).toEqual(Array(4).fill('arrived'));
    expect(placesOf(editor)).toContain('19,13');
    expect(placesOf(editor)[3]).toBe('1,1');
  });

  it('say why they cannot arrive', async () => {
    const editor = dropped(levelDataFrom('..#./..#./..#./..#.'), [
      [[0, 0]],
      [
        [0, 1],
        [3, 1],
      ],
      [
        [0, 3],
        [2, 3],
      ],
      [
        [3, 0],
        [3, 3],
      ],
    ]);
    await playOut(editor);
    expect(statusesOf(editor)).toEqual(['no-target', 'no-route', 'goal-blocked', 'arrived']);
  });

  it('keep trying while they are in each other’s way', async () => {
    const editor = dropped(levelDataFrom('#####/...../#####'), [
      [
        [0, 1],
        [4, 1],
      ],
      [
        [4, 1],
        [0, 1],
      ],
    ]);
    editor.agentPreview.isPlaying.value = true;
    for (let step = 0; step < 60; step++) await editor.agentPreview.step();
    expect(editor.agentPreview.isPlaying.value).toBe(true);
    use(editor, 'erase', [2, 0]);
    await playOut(editor);
    expect(placesOf(editor)).toEqual(['4,1', '0,1']);
  });

  it('each head for the End that is nearest by path', async () => {
    const editor = dropped(levelDataFrom('G#...G/.#..../......'), [[[2, 0]], [[1, 2]]]);
    await playOut(editor);
    expect(placesOf(editor)).toEqual(['5,0', '0,0']);
  });

  it('heed the cost of diagonals', async () => {
    // The top way has fewer steps, but they are diagonal.
    const level = withDiagonals(levelDataFrom('##.##/#.#.#/.###G/.###./.....'), 'always');
    const takesTop = async (diagonalCost) =>
      (await playOut(dropped(level, [[[0, 2]]], { diagonalCost }))).has('2,0');
    expect([await takesTop(1), await takesTop(3)]).toEqual([true, false]);
  });
});
