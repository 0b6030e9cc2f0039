import { Grid } from 'pathwright';
import { createLevel, stringifyLevel } from 'pathwright/formats';
import { HexGrid } from 'pathwright/hex';
import { expect, vi } from 'vitest';
import { Editor } from '../../apps/editor/editor.js';
import { Autosave } from '../../apps/editor/files/autosave.js';
import { Drafts } from '../../apps/editor/files/drafts.js';
import { levelOf, levelDataOf } from '../../apps/editor/level/level-data.js';
import { SearchService } from '../../apps/editor/search/service.js';
import { DEFAULT_SETTINGS } from '../../apps/editor/search/settings.js';
import { press } from '../../apps/editor/tools/catalogue.js';

/** A level from rows joined by `/`, with a Start at `S` and an End at `G`. */
export function levelDataFrom(rows, Kind = Grid, options = {}) {
  const grid = Kind.fromText(rows.replaceAll('/', '\n'), { costs: { '~': 5 }, ...options });
  const markers = [
    ['S', 'spawn'],
    ['G', 'goal'],
  ].flatMap(([name, kind]) => grid.cellsWith(name).map((at) => ({ name, kind, ...at })));
  for (const marker of markers) grid.setTerrain(marker, '.');
  return levelDataOf(createLevel(grid, { markers }));
}

export function withDiagonals(levelData, diagonals = 'no-corner-cutting') {
  return { ...levelData, parts: { ...levelData.parts, diagonals } };
}

export const SHAPES = {
  square: (width, height) => new Grid(width, height, { origin: { x: -3, y: 1 } }),
  pointy: (width, height) => new HexGrid(width, height),
  flat: (width, height) =>
    new HexGrid(width, height, { orientation: 'flat', offset: 'even', origin: { x: -1, y: -1 } }),
  staggered: (width, height) => new Grid(width, height, { stagger: { axis: 'y', index: 'odd' } }),
};

export const textOf = (levelData) => stringifyLevel(levelOf(levelData));

/** One browser's storage. Each call of `tab` gives the drafts as another tab sees them. */
export function browserStorage({ hasLocks = true } = {}) {
  const [stored, locks, listeners] = [new Map(), new Set(), new Map()];
  const lock = async (id) => (locks.size < locks.add(id).size ? () => locks.delete(id) : undefined);
  const maps = new Map();
  const storage = {
    stored,
    maps,
    locks,
    isFull: false,
    tab() {
      const tab = new Drafts({
        values: async () => [...stored.values()],
        get: async (id) => stored.get(id),
        set: async (id, draft) => {
          if (storage.isFull) throw new Error('The quota is used up');
          stored.set(id, draft);
        },
        getMap: async (id) => maps.get(id),
        setMap: async (id, map) => void maps.set(id, map),
        del: async (id) => {
          maps.delete(id);
          stored.delete(id);
          listeners.forEach((listener, other) => other !== tab && listener(id));
        },
        onDeleted: (listener) => listeners.set(tab, listener),
        lock: hasLocks ? lock : undefined,
      });
      return tab;
    },
  };
  return storage;
}

/** An editor whose worker is a plain object, with arguments copied as a message would copy them. */
export function editorOn(levelData, { settings = {}, drafts = browserStorage().tab(), ...loaded } = {}) {
  const searchService = new SearchService();
  const remote = Object.fromEntries(
    ['respond', 'outdate', 'moveAgents'].map((name) => [
      name,
      async (...given) => searchService[name](...structuredClone(given)),
    ]),
  );
  const autosave = new Autosave(drafts, async (each) => textOf(each));
  return new Editor(remote, autosave, {
    levelData,
    settings: { ...DEFAULT_SETTINGS, ...settings },
    ...loaded,
  });
}

export async function settled(editor) {
  await vi.waitFor(
    () => expect(editor.searchClient.isBusy.value || editor.autosave.isWriting.value).toBe(false),
    {
      interval: 1,
      timeout: 60_000,
    },
  );
  return editor.searchClient.response.value;
}

/** Presses a tool at the first cell, drags it through the others, and lets go. */
export function use({ toolbox }, tool, ...cells) {
  if (toolbox.tool.value !== tool) toolbox.choose(tool);
  const inputs = cells.map(([x, y]) => ({
    cell: { x, y },
    pixel: toolbox.geometry.layout.toPixel({ x, y }),
    reach: 8,
    isShifted: false,
  }));
  const gesture = press(toolbox, inputs[0]);
  inputs.slice(1).forEach(gesture.move);
  gesture.end(inputs.at(-1));
}

export function rowsOf(editor) {
  return JSON.parse(textOf(editor.history.levelData.value)).rows.join('/');
}
