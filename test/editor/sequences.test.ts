import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Grid } from 'pathwright';
import { createLevel, parseLevel, readLevel } from 'pathwright/formats';
import { HexGrid } from 'pathwright/hex';
import { describe, expect, it } from 'vitest';
import { History } from '../../apps/editor/level/history.js';
import { nextTerrain, withoutTerrain } from '../../apps/editor/level/palette.js';
import { resized } from '../../apps/editor/level/resize.js';
import { FLOOR, levelDataOf, WALL } from '../../apps/editor/level/level-data.js';
import { AgentPreview } from '../../apps/editor/search/agent-preview.js';
import { press, TOOLS } from '../../apps/editor/tools/catalogue.js';
import { closeObstacle } from '../../apps/editor/tools/shapes.js';
import { Toolbox } from '../../apps/editor/tools/tool.js';
import { SHAPES, levelDataFrom, textOf, use } from './harness.js';

const EFFORT = Number(process.env.PATHWRIGHT_EFFORT ?? 1);

function editing(levelData) {
  const history = new History(levelData);
  return { history, toolbox: new Toolbox(history, new AgentPreview({}, history, undefined, () => {})) };
}

function resize({ history }, width, height, x = 0, y = 0) {
  history.edit((levelData) => resized(levelData, { width, height, anchor: { x, y }, terrain: FLOOR }));
}

describe('a half-drawn join', () => {
  it('is dropped when Undo takes its waypoint', () => {
    const state = editing(levelDataFrom('......'));
    for (const x of [0, 2, 4]) use(state, 'waypoint', [x, 0]);
    use(state, 'edge', [4, 0]);
    state.history.undo();
    use(state, 'edge', [0, 0]);
    expect(state.toolbox.parts.waypoints.edges).toEqual([]);
    use(state, 'edge', [2, 0]);
    expect(state.toolbox.parts.waypoints.edges).toEqual([{ from: '1', to: '2' }]);
  });

  it('is dropped by a resize', () => {
    const state = editing(levelDataFrom('......'));
    use(state, 'link', [5, 0]);
    resize(state, 3, 1);
    use(state, 'link', [0, 0]);
    expect([state.toolbox.parts.links, state.toolbox.pending.value]).toEqual([[], [{ x: 0.5, y: 0.5 }]]);
  });

  it('outlasts an edit that leaves its first end alone', () => {
    const state = editing(levelDataFrom('......'));
    use(state, 'link', [5, 0]);
    state.history.change({ name: 'Renamed' });
    use(state, 'link', [0, 0]);
    expect(state.toolbox.parts.links).toMatchObject([{ from: { x: 5, y: 0 }, to: { x: 0, y: 0 } }]);
  });
});

describe('any sequence of edits', () => {
  /** With walls between cells and costs by side all round the rim, which no tool draws but a resize moves. */
  function furnished(grid) {
    const { x, y } = grid.origin;
    for (const at of [
      grid.origin,
      { x: x + grid.width - 1, y: y + grid.height - 1 },
      { x: x + 1, y: y + 1 },
    ]) {
      const sides = grid.headings.filter((_, index) => grid.kind === 'hex' || index % 2 === 0);
      for (const side of sides.filter((each) => grid.neighbour(at, each))) {
        grid.setWallBetween(at, grid.neighbour(at, side));
        grid.setSideCost(at, side, 3);
      }
    }
    const nodes = [0, 1, 3].map((step) => ({ id: `n${step}`, x: x + step + 0.5, y: y + step + 0.5 }));
    return createLevel(grid, { waypoints: { nodes, edges: [{ from: 'n0', to: 'n3' }] } });
  }

  const LEVELS = {
    ...Object.fromEntries(Object.entries(SHAPES).map(([name, make]) => [name, () => furnished(make(4, 4))])),
    'wrapped squares': () => furnished(new Grid(4, 4, { wrap: 'both' })),
    'wrapped hexes': () => furnished(new HexGrid(4, 4, { wrap: 'both' })),
    'numbered terrains': () => readLevel('0,1,2\n3,0,0\n0,0,1', { file: 'a.csv', costs: { 2: 4, 3: 2 } }),
    'every field': () => parseLevel(readFileSync('test/formats/fixtures/version-1.level.json')),
  };

  /** Numbers choose a cell, which may be just outside the level, or else a waypoint. */
  function inputAt({ geometry, parts }, [a, b, c]) {
    const { origin } = geometry.grid;
    const node = c % 3 > 0 && parts.waypoints.nodes.at(-1 - (a % 3));
    const cell = {
      x: origin.x + (a % (geometry.width + 2)) - 1,
      y: origin.y + (b % (geometry.height + 2)) - 1,
    };
    const pixel = node ? geometry.pixelAt(node) : geometry.layout.toPixel(cell);
    return { cell: geometry.layout.toCell(pixel), pixel, reach: 8, isShifted: c % 7 === 0 };
  }

  const TOOL_NAMES = Object.keys(TOOLS);
  const choose = ({ toolbox }, [a]) => toolbox.choose(TOOL_NAMES[a % TOOL_NAMES.length]);
  const click = ({ toolbox }, at) => press(toolbox, inputAt(toolbox, at)).end(inputAt(toolbox, at));
  const clickWith = (tool) => (state, at) => {
    // Choosing it again would drop a half-drawn join.
    if (state.toolbox.tool.value !== tool) state.toolbox.choose(tool);
    click(state, at);
  };
  /** A press may stay down through any other action, as it can with a mouse in one hand and keys under the other. */
  const ACTIONS = {
    choose,
    click,
    chooseAndClick: (state, [a, b, c]) => [choose(state, [b + c]), click(state, [a, b, c])],
    link: clickWith('link'),
    edge: clickWith('edge'),
    waypoint: clickWith('waypoint'),
    press: ({ toolbox, held }, at) => held.push(press(toolbox, inputAt(toolbox, at))),
    move: ({ toolbox, held }, at) => held[at[2] % held.length]?.move(inputAt(toolbox, at)),
    release: ({ toolbox, held }, at) => held.shift()?.end(inputAt(toolbox, at)),
    escape: ({ history }) => history.cancel(),
    undo: ({ history }) => history.undo(),
    redo: ({ history }) => history.redo(),
    closeObstacle: ({ toolbox }) => toolbox.tool.value === 'obstacle' && closeObstacle(toolbox),
    resize(state, [a, b, c]) {
      try {
        resize(state, 1 + (a % 6), 1 + (b % 6), (c % 3) / 2, (Math.floor(c / 3) % 3) / 2);
      } catch (error) {
        // The dialog shows this, and nothing changes.
        expect(error.message).toMatch(/wrap/);
      }
    },
    addTerrain({ history, toolbox }) {
      const { terrains } = toolbox.parts;
      history.change({ terrains: [...terrains, nextTerrain(terrains)] });
      toolbox.chooseTerrain(terrains.length);
    },
    editTerrain({ history, toolbox }, [a, b, c]) {
      const { terrains } = toolbox.parts;
      const index = a % terrains.length;
      const changes = { cost: [1, 0.5, Infinity][b % 3], name: ['', 'Wall', '.', 'water'][c % 4] };
      history.change({ terrains: terrains.with(index, { ...terrains[index], ...changes }) });
    },
    removeTerrain({ history, toolbox }, [a]) {
      const index = a % toolbox.parts.terrains.length;
      if (index > WALL) history.edit((levelData) => withoutTerrain(levelData, index));
    },
  };

  const often = ['click', 'click', 'chooseAndClick', 'chooseAndClick', 'link', 'edge', 'undo', 'resize'];
  const numbers = fc.noBias(fc.tuple(fc.nat(999), fc.nat(999), fc.nat(999)));
  const action = fc.noBias(fc.constantFrom(...Object.keys(ACTIONS), ...often));
  const steps = fc.array(fc.tuple(action, numbers), { maxLength: 50, size: 'max' });

  /** What a player would meet. The palette's order and its unused entries may differ once it is reopened. */
  function contentOf(levelData) {
    const { cells, parts } = levelData;
    const rows = Array.from(cells, (index) => parts.terrains[index]);
    return { ...JSON.parse(textOf(levelData)), terrains: undefined, rows };
  }

  it.each(Object.keys(LEVELS))('leaves a level that saves and reopens, on %s', async (name) => {
    const first = textOf(levelDataOf(await LEVELS[name]()));
    const check = (steps) => {
      const state = { ...editing(levelDataOf(parseLevel(first))), held: [] };
      const { history } = state;
      const original = textOf(history.levelData.value);
      let checked;
      for (const [action, given] of steps) {
        ACTIONS[action](state, given);
        const levelData = history.finished();
        if (levelData !== checked)
          expect(contentOf(levelDataOf(parseLevel(textOf(levelData))))).toEqual(contentOf(levelData));
        checked = levelData;
      }
      history.end();
      const [last, { length }] = [textOf(history.levelData.value), history.past.value];
      for (let count = 0; count < length; count++) history.undo();
      expect(textOf(history.levelData.value)).toBe(original);
      for (let count = 0; count < length; count++) history.redo();
      expect(textOf(history.levelData.value)).toBe(last);
    };
    fc.assert(fc.property(steps, check), { seed: 13, numRuns: 100 * EFFORT });
  });
});
